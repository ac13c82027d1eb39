"""One module for each of the game's topics."""
