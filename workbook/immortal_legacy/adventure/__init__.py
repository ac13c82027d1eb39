"""The words and pictures of the first adventure. `learning/adventure.py` makes its ordeal."""
