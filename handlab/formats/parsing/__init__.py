"""What every reader builds on: the grammar runner, the reader base, times and local spellings."""
