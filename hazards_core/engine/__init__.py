"""Chances, dice, the clock and the runners. Knows no game."""
