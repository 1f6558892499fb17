"""The commands that fill the store and look after it."""
