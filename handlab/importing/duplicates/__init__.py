"""What to do when a hand comes twice."""
