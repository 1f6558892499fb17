"""Tells the remains of a hand, whose header is lost or unknown, from a letter or a title."""

import re

# Lines that only a hand has, whatever the room.
_HAND_LINE = re.compile(
    r"""^[ \t>]{0,40}(?:
        Seat[ +]\d{1,4}\ ?:
      | \*{2,3}\ ?(?i:hole\ cards|pre-?flop|flop|turn|river|show\ ?down|summary|dealing)
      | Total\ pot\b | Pot:\ \d | Board:?\ \[ | Dealt\ to\ .{1,64}\[ | Uncalled\ bet
      | Game\ (?:ID:\ \d|started\ at:|ended\ at:)
      | (?:[\w.']{1,20}\ ){0,4}(?:Hand|Game)\ \#\w{0,4}\d{5}[\w-]{0,30}(?::|\ -|\ TBL)
      | <(?:game|round|action|player)\ | "?(?:--\ (?:starting|ending)\ hand|Player\ stacks:)
      | You\ (?:finished\ (?:in\ \d|the\ tournament)|(?:made|collected)\ \d{1,4}\ .{1,40}\ total)
      | Tournament\ started\ \d{4}/
      | (?:actions|starting_stacks)\ =\ \[
    )""",
    re.MULTILINE | re.VERBOSE,
)
# A letter may have one line that reads like an action, so only two count as a hand's.
_ACTION = re.compile(
    r"^[ \t>]{0,40}\S.{0,64}? (?:folds|checks|Folds|Checks"
    r"|(?i:calls|bets|raises|posts (?:small|big) blind|collected|wins) "
    r"[\[($€£ ]{0,3}\d.{0,40}) ?$",
    re.MULTILINE,
)


def looks_like_a_hand(text: str) -> bool:
    """Whether any of `text` seems to be part of a hand."""
    return first_hand_line(text) is not None


def first_hand_line(text: str) -> int | None:
    """Where in `text` the first line begins that seems to be a hand's."""
    if found := _HAND_LINE.search(text):
        return found.start()
    first = _ACTION.search(text)
    return first.start() if first and _ACTION.search(text, first.end()) else None
