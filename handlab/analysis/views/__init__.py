"""Lists and summaries of the chosen hands: sessions, opponents, rake and swings."""
