"""The commands that answer questions about stored hands."""
