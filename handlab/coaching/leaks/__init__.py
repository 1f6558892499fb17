"""Finding what is wrong with a player's game."""
