"""A coach's commands."""
