"""What every game is made of, as pure values and pure code. It knows no game, store or camera."""
