"""What the writers of every format share."""
