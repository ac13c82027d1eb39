"""The kinds of scenario, and their answers."""
