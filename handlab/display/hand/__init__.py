"""One hand, told in words and stepped through in the replayer."""
