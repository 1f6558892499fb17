"""Seats players who sat down after the seat list was printed, from the order of the action."""

from handlab.model.hand import Hand, Seat

_ACTIONS = frozenset(("fold", "check", "call", "raise"))
_LARGEST_TABLE = 10


def seat_latecomer(hand: Hand, name: str, person: str | None) -> None:
    """Give `name` a free seat and an unknown stack. With no seat that fits, leave them out."""
    playing = {seat.name: seat.number for seat in hand.seats if seat.dealt_in}
    after = playing.get(_on_their_right(hand, name), hand.button or 0)
    size = hand.table_size or _LARGEST_TABLE
    between = []
    for step in range(size):
        number = (after + step) % size + 1
        if number in playing.values():
            break
        between.append(number)
    listed = {seat.number for seat in hand.seats}
    # Failing an empty seat, they have taken that of someone who left.
    for number in sorted(between, key=listed.__contains__)[:1]:
        hand.seats[:] = [seat for seat in hand.seats if seat.number != number]
        hand.seats.append(Seat(number, name, None, person))
        hand.derived.append("seat")


def _on_their_right(hand: Hand, name: str) -> str:
    """Whoever comes before `name` in the first round; empty if that is the button."""
    blinds: dict[str, str] = {}
    actors = []
    for event in hand.events:
        if event.kind == "street":
            break
        if event.detail in ("small_blind", "big_blind"):
            blinds.setdefault(event.detail, event.player)
        elif event.kind in _ACTIONS:
            actors.append(event.player)
    order = list(dict.fromkeys(["", *blinds.values(), *actors]))
    return order[order.index(name) - 1] if name in order else ""
