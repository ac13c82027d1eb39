"""Encumbrance, exhaustion, survival journeys and Chi in Incarna, by Kelly Berger. Numbers are in `data/`."""
