"""The search behind `fit`: the changes that a book could print, trials of them, and the order to try them in."""
