"""Walking through a store for the hands that the filters choose."""
