"""Tournament results."""
