"""Home games: who is who, who is up, and who pays whom."""
