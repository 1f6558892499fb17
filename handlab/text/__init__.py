"""Spelling of amounts and counts, and escaping. It knows nothing of hands."""
