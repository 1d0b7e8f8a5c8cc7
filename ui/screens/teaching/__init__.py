"""Teaching a box, looking through it, and carrying it on a USB stick."""
