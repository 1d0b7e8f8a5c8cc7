"""One folder for each game. Shared code finds them through `catalog` alone."""
