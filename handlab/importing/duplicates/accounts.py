"""What one text tells of its hand: how good an account it is, and how two accounts differ."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from handlab.importing.duplicates.copies import Copy
from handlab.model.cards import UNKNOWN, Card
from handlab.model.money import Money, spell
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.outcome import Outcome, Player
from handlab.store.keys import digest, marked_key

# How far reading got. The other verdicts are of hands that were read to the end, and are at fault.
_REACH = {"incomplete": 0, "unreadable": 1, "unsupported": 1, "verified": 3, "unverified": 3}
_READ_TO_THE_END = 2
# Formats that any program may write a hand in, at second hand.
_RETELLINGS = ("handlab", "ohh", "phh")


class Merit(NamedTuple):
    """The greater, the better the account. Each field outweighs all those after it."""

    reach: int
    has_hero: bool = False
    verified: bool = False
    hero_cards_known: bool = False
    hero_is_named_as_the_owner: bool = False
    # An export fills in what its format demands, such as a table's size, and so seems to tell more.
    not_our_export: bool = False
    from_the_room: bool = False
    cards_known: int = 0
    other_facts_known: int = 0


@dataclass(eq=False)
class Account:
    """A copy, read again from `source`."""

    copy: Copy
    source: Source
    result: Outcome | Summary
    owner: str

    @cached_property
    def merit(self) -> Merit:
        if isinstance(self.result, Summary):
            return Merit(reach=not self.result.fault)
        outcome, hand = self.result, self.result.hand
        hero = _hero(outcome)
        facts = [hand.time, not hand.time_assumed, hand.table, hand.table_size, hand.tournament]
        return Merit(
            reach=_REACH.get(outcome.verdict, _READ_TO_THE_END),
            has_hero=hand.hero is not None,
            verified=outcome.verdict == "verified",
            hero_cards_known=bool(hero and _known(hero)),
            hero_is_named_as_the_owner=(hand.hero or "").casefold() == self.owner.casefold(),
            not_our_export=not (hand.exported or marked_key(self.owner, hand.id_scope or "")),
            from_the_room=self.source.format not in _RETELLINGS,
            cards_known=sum(len(_known(player)) for player in outcome.players),
            other_facts_known=sum(
                map(bool, [*facts, *hand.finishes, *map(_stack, outcome.players)])
            ),
        )

    @cached_property
    def gist(self) -> str:
        """The same for two accounts that give the same figures, whatever their chat or layout."""
        if isinstance(self.result, Summary) or not self.result.counted:
            return digest(self.copy.bare)
        outcome, hand = self.result, self.result.hand
        facts = [
            (hand.time, hand.game, hand.limit, hand.kind, hand.currency, hand.stakes, hand.hero),
            (hand.table, hand.table_size, hand.fast, hand.tournament, hand.finishes),
            (outcome.boards, outcome.pot, outcome.rake, outcome.fees),
            [(p.seat, p.position, p.down, p.up, p.net) for p in outcome.players],
            [(d.player.index, d.action, d.amount) for d in outcome.decisions],
        ]
        return digest(repr(facts))


def two_heroes(here: Account, there: Account) -> str | None:
    """Names may differ between copies, so the heroes are compared by their place at the table."""
    if isinstance(here.result, Summary) or isinstance(there.result, Summary):
        return None
    ours, theirs = _hero(here.result), _hero(there.result)
    if ours and theirs and ours.index != theirs.index and ours.name != theirs.name:
        return f"the hero is {ours.name} here and {theirs.name} there"
    return None


def disagreement(here: Account, there: Account) -> str | None:
    """The first thing that cannot be true of both. To tell less is not to disagree."""
    ours, theirs = here.result, there.result
    if isinstance(ours, Summary) or isinstance(theirs, Summary):
        return None
    if min(here.merit.reach, there.merit.reach) < _READ_TO_THE_END:
        return None
    if ours.counted and theirs.counted:
        return _in_heros_seat(ours, theirs) or _in_money(ours, theirs) or _in_cards(ours, theirs)
    if theirs.counted and ours.fault:
        return f"this copy is {ours.verdict} ({ours.fault.message}) and that one is sound"
    return None


def _in_heros_seat(ours: Outcome, theirs: Outcome) -> str | None:
    """Some rooms call every player "Hero" in their own file, so `--hero` cannot choose."""
    here, there = _hero(ours), _hero(theirs)
    if here and there and here.index != there.index and here.seat.number != there.seat.number:
        return f"the hero is in seat {here.seat.number} here and in seat {there.seat.number} there"
    return None


def _in_money(ours: Outcome, theirs: Outcome) -> str | None:
    def differs(what: str, here: Money | None, there: Money | None) -> str | None:
        if here is None or there is None or here == there:
            return None
        currency = ours.hand.currency
        return f"{what} is {spell(here, currency)} here and {spell(there, currency)} there"

    if len(ours.players) != len(theirs.players):
        return f"{len(ours.players)} players are dealt in here and {len(theirs.players)} there"
    pairs = zip(ours.players, theirs.players, strict=True)
    nets = (differs(f"{a.name}'s net", a.net, b.net) for a, b in pairs)
    return differs("the pot", ours.pot, theirs.pot) or next(filter(None, nets), None)


def _in_cards(ours: Outcome, theirs: Outcome) -> str | None:
    boards = zip_longest(ours.boards, theirs.boards, fillvalue=list[Card]())
    pairs = zip(ours.players, theirs.players, strict=True)
    for what, here, there in [
        *(("the board is", a, b) for a, b in boards),
        *((f"{a.name} has", _known(a), _known(b)) for a, b in pairs),
    ]:
        if set(here) - set(there) and set(there) - set(here):
            return f"{what} {' '.join(here)} here and {' '.join(there)} there"
    return None


def _hero(outcome: Outcome) -> Player | None:
    return next((player for player in outcome.players if player.name == outcome.hand.hero), None)


def _known(player: Player) -> list[Card]:
    return [card for card in player.down + player.up if card != UNKNOWN]


def _stack(player: Player) -> Money | None:
    return player.seat.stack
