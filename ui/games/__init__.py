"""Each game's screens. The wiring finds them through `catalog` alone."""
