"""Makes text from a history safe where it could act as something else."""

import re

# Control characters, marks that reverse the direction of text, and stray surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line for a terminal: control characters, line ends included, are spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def spreadsheet_safe(text: str) -> str:
    """A CSV cell. What a spreadsheet would take for a formula gets a leading apostrophe."""
    text = printable(text)
    return f"'{text}" if text.startswith("\t") or text.lstrip()[:1] in tuple("=+-@") else text
