"""A table that exists only as pictures, for the demo, the tests and the benchmarks."""
