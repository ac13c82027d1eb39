"""Events on a character over time, for any game: ordeals and their odds, parties, play, shelves and ratings.

A game gives its `Mechanics`, and gets the rest from `TimelineGame`.
"""
