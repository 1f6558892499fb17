"""From replayed hands to the rows of the derived tables."""
