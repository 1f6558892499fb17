"""From files to hands, and from hands back to text.

- `files/` opens folders, zips and mail, decodes the text, and cuts it into hands.
- `rooms/` has a module for each format, which declares a `format.Format`; `registry` finds them.
- A room's reader builds on `grammar` and on `reader` or `summary_reader`. Rooms that word hands
  alike share `stars_style`, `plain_style` or `party_style`. `terminals` joins a grammar's lines.
- `ipoker_session`, `pokernow_log` and `pokernow_rows` cut those rooms' documents into hands.
- `clock`, `months` and `locale` read times, numbers and cards. `stakes`, `late_seats`,
  `unmarked`, `unpaid` and `unstated` work out what a file leaves out.
- `writers/` has a module for each export. `notation/` and `interchange/` hold what they share with
  the readers of those formats, and `anonymize` replaces names.
"""
