"""From the text of one hand to a `Hand`, and back.

- `rooms/` has a module or a folder for each room; `phh/`, `ohh/` and `notation/` are the formats
  that hold any room's hands. Each declares a `format.Format`, and `registry` finds them.
- `parsing/` is what every reader builds on, and `inference/` works out what a file leaves out.
- `export/` is what the writers share, and `interchange/` what PHH and OHH share.
"""
