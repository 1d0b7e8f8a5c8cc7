"""How a box of each game is taught. Shared code finds them through `catalog` alone."""
