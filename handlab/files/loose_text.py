"""Text that is in no hand: harmless if it is a title or a letter, reported if it may be a hand."""

import re

from handlab.files.headers import begins_a_header
from handlab.formats.registry import read
from handlab.formats.remains import first_hand_line, looks_like_a_hand
from handlab.model.hand import Hand
from handlab.model.problem import Problem
from handlab.model.source import Source

_OTHER_ROOMS = {
    "SwC Poker": r"Site: Seals With Clubs|SwCPoker Hand #",
    "KingsClub": r"^#\d{1,20}: (?:No Limit|Pot Limit|Limit) ",
    "Absolute Poker or UltimateBet": r"^Stage #\w?\d{5}",
    "Merge": r"<description type=",
    "Microgaming": r"<Game hhversion=",
    "Boss Media": r"<HISTORY ID=",
    "Ongame": r"\*{5} History for hand ",
    "Betfair": r"\*{5} Betfair Poker Hand History",
    "Everleaf": r"^Everleaf Gaming Game #",
    "Unibet": r"^Game #\d{1,20}: Table |Unibet Hand #",
    "PKR": r"^Starting Hand #\d",
    "Entraction": r"^Game # \d{1,20} - ",
    "BetOnline": r"^(?:BetOnline|PayNoRake|SportsBetting|Tiger ?Gaming)\b.{0,20} (?:Game|Hand) #",
    "Poker Mavens": r"^Hand #\d{1,20}-\d{1,9} - \d{4}-",
}
_SEAT_WORDS = {
    "German": "Platz|Sitz",
    "French": "Siège|Place",
    "Spanish": "Asiento",
    "Italian": "Posto",
    "Portuguese": "Lugar|Assento",
    "Dutch": "Plaats|Stoel",
    "Polish": "Miejsce",
    "Swedish": "Plats",
    "Danish": "Plads|Sæde",
    "Norwegian": "Plass|Sete",
    "Finnish": "Paikka",
    "Czech": "Místo|Sedadlo",
    "Romanian": "Locul|Loc",
    "Russian": "Место",
    "Ukrainian": "Місце",
    "Greek": "Θέση",
    "Japanese": "シート",
    "Chinese": "座位",
}
_ROOM_NAME = r"PokerStars|Winamax|888poker|partypoker|PartyPoker|Full ?Tilt"
_OTHER_FILES = {
    r"\A.{0,200}Full Tilt Poker Tournament Summary|^Full Tilt Poker Tournament Summary": (
        "a Full Tilt tournament summary, which handlab does not read"
    ),
    r"\*{5} .{0,30}Tournament Summary \*{5}": (
        "an 888poker tournament summary, which handlab does not read"
    ),
    r"\A\s{0,99}(?i:<!doctype html|<html)": "a web page; copy the hands into a plain text file",
}
_AMOUNT = re.compile(r"\b\d")
_OUR_PAGE = re.compile(r'(?s)<!doctype html>.{0,99}<meta name="generator" content="handlab">')
# What kind of file it is shows within this many characters.
_SAMPLE = 20_000


def stray_problem(text: str, file: str, line: int) -> Problem | None:
    """The problem with text outside any hand, whose first line is `line`. None if harmless."""
    body = text.strip()
    if not body:
        return None
    line += text.count("\n", 0, text.index(body[0]))
    if reason := _known_reason(body[:_SAMPLE]):
        return Problem(file, line, "no_hands", reason)
    if _hides_a_hand(body):
        reason = "the file changes encoding here; import its parts as separate files"
        return Problem(file, line, "fragment", reason)
    at = first_hand_line(body)
    last = text.rpartition("\n")[2].lstrip(" \t>")
    if at is None and begins_a_header(last):
        at = body.rfind("\n") + 1
    if at is None:
        return None
    # Point at the top of the paragraph, where the header should have been.
    top = body.rfind("\n\n", 0, at)
    top = top + 2 if top >= 0 else 0
    shown = body[top : top + 100].partition("\n")[0].strip()
    reason = (
        "this looks like part of a hand, but its header is missing, damaged "
        f"or from a room that handlab does not read: {shown}"
    )
    return Problem(file, line + body.count("\n", 0, top), "fragment", reason)


def orphan_problem(text: str, line: int, above: Source) -> Problem | None:
    """The problem with a line that begins with a player of the hand `above` and has an amount.

    An empty line sets it off, as it would a letter, but it may be the room's and may move money.
    """
    # Reading a hand twice is for the few lines whose first word it has at all.
    lines = [
        (number, bare)
        for number, each in enumerate(text.split("\n"), line)
        for bare in dict.fromkeys((each.strip(), each.lstrip(" \t>").rstrip()))
        if _AMOUNT.search(bare) and bare.split()[0].strip(":,") in above.text
    ]
    hand = read(above) if lines else None
    names = [seat.name for seat in hand.seats if seat.name] if isinstance(hand, Hand) else []
    for number, bare in lines:
        for rest in (bare.removeprefix(name) for name in names if bare.startswith(name)):
            if not rest[:1].isalnum() and _AMOUNT.search(rest):
                reason = (
                    "this line has a player of the hand above and an amount, "
                    f"but is not counted in that hand: {bare[:100]}"
                )
                return Problem(above.file, number, "fragment", reason)
    return None


def undecoded_line(source: Source) -> int | None:
    """The line at which a hand fails, if it has bytes that did not fit the file's encoding."""
    fault = read(source).fault
    lines = dict(enumerate(source.text.split("\n"), source.line))
    return fault.line if fault and "\ufffd" in lines.get(fault.line, "") else None


def is_our_page(text: str) -> bool:
    """Whether this is a report or a lesson, which may have been written beside its hands."""
    return _OUR_PAGE.match(text) is not None


def other_language(text: str) -> str | None:
    """The reason to give if `text` was written by a client that is not set to English."""
    for language, words in _SEAT_WORDS.items():
        seats = re.findall(rf"(?m)^[ \t>]{{0,40}}(?:{words}) ?\d\d? ?[:：] ?\S.{{0,70}}\(", text)
        if len(seats) >= 2:
            return _set_to(language)
    return None


def _set_to(language: str) -> str:
    return (
        f"the poker client wrote this in {language}; "
        "set it to save hand histories in English, or request them again from the room"
    )


def _known_reason(text: str) -> str | None:
    for room, pattern in _OTHER_ROOMS.items():
        if re.search(pattern, text, re.MULTILINE):
            return f"hands from {room}, a room that handlab does not read"
    for pattern, reason in _OTHER_FILES.items():
        if re.search(pattern, text, re.MULTILINE):
            return reason
    if reason_given := other_language(text):
        return reason_given
    # A room that we know, and cards, but not a word that we know.
    cards = re.search(r"\[ ?[2-9TJQKA][cdhs],? [2-9TJQKA][cdhs]", text)
    seats = re.findall(r"(?m)^.{0,15}\d\d?.{0,8}[:：] .{1,64} \(.{0,3}\d", text)
    if cards and len(seats) >= 2 and re.search(_ROOM_NAME, text) and "Seat " not in text:
        return _set_to("another language")
    return None


def _hides_a_hand(text: str) -> bool:
    """Whether this is an 8-bit file that was joined to a UTF-16 one, and decoded as part of it."""
    foreign = "".join(re.findall(r"[^\0-\xff]+", text[:_SAMPLE]))
    undone = (foreign.encode(order, "replace") for order in ("utf-16-le", "utf-16-be"))
    return any(looks_like_a_hand(each.decode("latin-1")) for each in undone)
