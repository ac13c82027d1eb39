"""What the course, the practice problems and the adventure are made of."""
