"""What the manual says, for tests that hold the code to it."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def differ_by_design():
    """The groups whose rows the filter of the same name does not choose."""
    section = page("filters").partition("### Where a filter and its group differ")[2]
    first_cells = re.findall(r"^\| (.*?) \|", section.partition("\n#")[0], re.M)
    return set(re.findall(r"`(\w+)`", "".join(first_cells)))
