"""The commands that look things up, work things out or make hand histories."""
