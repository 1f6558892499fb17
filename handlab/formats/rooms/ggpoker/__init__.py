"""GGPoker."""
