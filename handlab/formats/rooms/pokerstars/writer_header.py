"""The lines of a PokerStars hand that come before the posts, and how it spells names and money."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import blake2b

from handlab.formats.export.refusals import Refused, unknown_game
from handlab.formats.parsing import clock
from handlab.games.catalog import GAMES
from handlab.model.hand import Hand, Seat
from handlab.model.money import PLAY_MONEY, Money, spell
from handlab.model.tournament import Tournament

_HIGH_GAMES = {
    "omaha": "Omaha",
    "omaha5": "5 Card Omaha",
    "omaha6": "6 Card Omaha",
    "courchevel": "Courchevel",
    "stud": "7 Card Stud",
}
_GAMES = {
    **_HIGH_GAMES,
    **{f"{game}_hilo": f"{title} Hi/Lo" for game, title in _HIGH_GAMES.items()},
    "holdem": "Hold'em",
    "short_deck": "6+ Hold'em",
    "razz": "Razz",
    "five_card_draw": "5 Card Draw",
    "deuce_seven_single_draw": "Single Draw 2-7 Lowball",
    "deuce_seven_triple_draw": "Triple Draw 2-7 Lowball",
    "badugi": "Badugi",
}
_LIMITS: dict[tuple[str, str | None], str] = {
    ("NL", None): "No Limit",
    ("PL", None): "Pot Limit",
    ("FL", None): "Limit",
    ("PL", "NL"): "Pot Limit Pre-Flop, No Limit Post-Flop",
}
# The date is required.
_NO_TIME = datetime(2000, 1, 1, 12, tzinfo=UTC)
_LONGEST_NAME = 40
_MOST_SEATS = 10
# What a tracker, which reads by patterns alone, would take for the rest of a line or for a header.
_IN_THE_WAY = re.compile(
    r"""[:"*#]| (?=[(\[]|said,|collected |cashed |wins |finished |showed |folded |mucked )"""
    r"|^\s|\s$|^>|(?<=^Seat) |(?<=^Dealt) "
)


def safe_name(name: str) -> str:
    """A name that must change ends in a mark of the original, so that it stays one player's own."""
    safe = "".join(c if c.isprintable() else "_" for c in _IN_THE_WAY.sub("_", name))
    if name and safe == name and len(name) <= _LONGEST_NAME:
        return name
    return f"{safe[: _LONGEST_NAME - 7]}~{_digest(name) % 16**6:06x}"


def printed_names(hand: Hand) -> dict[str, str]:
    """Where seats are named for their positions, a tracker still needs one name for the hero."""
    names = {seat.name: safe_name(seat.name) for seat in hand.seats}
    known = [seat for seat in hand.seats if seat.person]
    if len(known) == 1 and known[0].name == hand.hero and known[0].person not in names:
        names[known[0].name] = safe_name(known[0].person or "")
    return names


def _digest(*parts: object) -> int:
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=8).digest())


def _number(id: str, *identity: object) -> str:
    """Trackers want digits that fit 64 bits. An id that may not be unique gets 18 of its own."""
    digits = re.sub(r"[^0-9]", "", id)
    return (
        digits
        if 0 < len(digits) < 18 and not identity
        else str(10**17 + _digest(id, *identity) % 10**17)
    )


def price(amount: Money, currency: str | None) -> str:
    """An amount without thousands separators, at which some readers stop."""
    return spell(amount, _currency(currency) or "").replace(",", "")


def _currency(code: str | None) -> str | None:
    """The code to print; None for chips. No tracker knows USDT, which is pegged to the dollar."""
    code = "USD" if code == "USDT" else code
    return code if code and re.fullmatch("[A-Z]{3}", code) else None


def seat_numbers(hand: Hand) -> dict[str, int]:
    """The seats' own numbers, unless PokerStars has no such seats."""
    seats = sorted(hand.seats, key=lambda seat: seat.number)
    if all(1 <= seat.number <= _MOST_SEATS for seat in seats):
        return {seat.name: seat.number for seat in seats}
    return {seat.name: number for number, seat in enumerate(seats, 1)}


def header_lines(hand: Hand, button: Seat) -> Iterator[str]:
    yield _header(hand)
    numbers, names = seat_numbers(hand), printed_names(hand)
    size = max(hand.table_size or 0, *numbers.values())
    play = " (Play Money)" if hand.currency == PLAY_MONEY else ""
    has_button = GAMES[hand.game].family != "stud"
    place = f" Seat #{numbers[button.name]} is the button" if has_button else ""
    yield f"Table '{_table(hand)}' {size}-max{play}{place}"
    for seat in sorted(hand.seats, key=lambda seat: seat.number):
        currency = hand.tournament.currency if hand.tournament else None
        bounty = f", {price(seat.bounty, currency)} bounty" if seat.bounty else ""
        stack = price(seat.stack or 0, hand.currency)
        out = "" if seat.dealt_in else " is sitting out"
        yield f"Seat {numbers[seat.name]}: {names[seat.name]} ({stack} in chips{bounty}){out}"


def _header(hand: Hand) -> str:
    limit = _LIMITS.get((hand.limit, hand.later_limit))
    if hand.game not in _GAMES or not limit:
        raise unknown_game(hand)
    game = f"{_GAMES[hand.game]} {limit}"
    time = (hand.time or _NO_TIME).astimezone(clock.zone("ET"))
    when = f"{time:%Y/%m/%d} {time.hour}:{time:%M:%S} ET"
    if hand.id_scope is not None and len(hand.hand_id) > 6 and not hand.simulated:
        number = _number(hand.hand_id)
    else:
        stacks = [seat.stack for seat in hand.seats]
        number = _number(hand.hand_id, hand.site, hand.id_scope, when, stacks)
    if hand.kind != "tournament":
        title = "PokerStars Zoom Hand" if hand.fast else "PokerStars Hand"
        code = _currency(hand.currency)
        return f"{title} #{number}:  {game} ({_stakes(hand)}{f' {code}' if code else ''}) - {when}"
    event = (
        f"{'Zoom ' * hand.fast}Tournament #{_tournament_number(hand)}, {_buy_in(hand.tournament)}"
    )
    return f"PokerStars Hand #{number}: {event}{game} - Level I ({_stakes(hand)}) - {when}"


def _stakes(hand: Hand) -> str:
    stakes = hand.stakes
    fixed = hand.limit == "FL"
    pair = (stakes.small_bet, stakes.big_bet) if fixed else (stakes.small_blind, stakes.big_blind)
    if not pair[1]:
        raise Refused("no-limit or pot-limit without blinds")
    low, high, ante, cap = (price(each, hand.currency) for each in (*pair, stakes.ante, stakes.cap))
    if not fixed and any(event.detail == "button_blind" for event in hand.events):
        return f"Button Blind {high} - Ante {ante}"
    return f"{low}/{high} - {cap} Cap - " if stakes.cap else f"{low}/{high}"


def _tournament_number(hand: Hand) -> str:
    return _number(hand.tournament.id if hand.tournament else hand.site)


def _buy_in(event: Tournament | None) -> str:
    if event is None or event.buy_in is None:
        return ""
    if not event.buy_in:
        return "Freeroll  "
    fee, bounty = event.fee or 0, event.bounty_part or 0
    parts = [event.buy_in - fee - bounty, *([bounty] if bounty else []), fee]
    code = _currency(event.currency)
    return "+".join(price(part, event.currency) for part in parts) + (f" {code} " if code else " ")


def _table(hand: Hand) -> str:
    if hand.kind == "tournament" and not hand.simulated:
        # Trackers read the tournament and the table's number from it.
        number = re.search(r"(?<!\d)\d{1,4}$", hand.table)
        return f"{_tournament_number(hand)} {number[0] if number else 1}"
    name = "".join(
        c if c.isprintable() and c not in "':#" else " " for c in hand.table[:60]
    ).strip()
    if hand.simulated and "simulated" not in name.lower():
        return f"Simulated {name}".strip()
    return name or "Table"
