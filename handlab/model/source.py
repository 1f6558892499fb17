"""The original text of one hand or summary: what the store's record keeps."""

from dataclasses import dataclass
from typing import NamedTuple


class Options(NamedTuple):
    """The user's `--hero` names and `--tz`."""

    heroes: tuple[str, ...] = ()
    tz: str | None = None

    def over(self, earlier: "Options") -> "Options":
        """An option that is left out never undoes one that was given."""
        return Options(self.heroes or earlier.heroes, self.tz or earlier.tz)


@dataclass(slots=True)
class Source:
    """All that it takes to read one hand or summary again, with no other file at hand."""

    format: str
    # Decoded, with "\n" for line ends.
    text: str
    file: str = ""
    # The number in `file` of the text's first line.
    line: int = 1
    # What the rest of the file adds, such as a session header or a locale. The format decides.
    context: str = ""
    # The user's `--hero` names and `--tz`.
    heroes: tuple[str, ...] = ()
    tz: str | None = None
    # Where `file` is, whichever folder a command is run from. Empty for standard input, and None
    # where it is not known.
    path: str | None = None
    # For a typed hand that has since been corrected: the key of the hand that took its place.
    corrected_by: str | None = None

    @property
    def options(self) -> Options:
        return Options(self.heroes, self.tz)
