"""Open Hand History: its reader and its writer."""
