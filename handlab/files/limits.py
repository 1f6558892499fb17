"""How much input is too much. Each limit is far above what a room writes; see docs/files.md."""

# Characters in one line of a hand. The longest seen in real files has under 5,000.
LINE = 100_000
# Characters in one hand.
HAND = 1_000_000
# Characters in a summary, or in an XML, CSV, TOML or JSON document: these are held whole.
DOCUMENT = 100_000_000
# Zips inside one another, the outermost included.
NESTING = 8
# A zip, with all the zips in it, may unpack to this many bytes plus this many times its own size.
# Histories shrink to about a tenth.
UNPACKED = 250_000_000
EXPANSION = 100
