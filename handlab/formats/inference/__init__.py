"""Working out what a file leaves out."""
