"""What every page is built from. It knows no game."""
