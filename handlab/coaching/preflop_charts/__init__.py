"""A coach's preflop charts, and play held against them."""
