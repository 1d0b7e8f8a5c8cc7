"""The host of a game: commands and sightings in, views out. One thread owns it and the store."""
