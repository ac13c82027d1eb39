"""What the pages of any game with a timeline share."""
