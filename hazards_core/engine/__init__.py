"""Dice, distributions, the clock, the runners and the reading of input. Knows no game."""
