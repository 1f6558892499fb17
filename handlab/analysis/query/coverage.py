"""Which hands a result stands on, and which it leaves out."""

from collections import Counter
from dataclasses import dataclass, field

from handlab.analysis.query.frames import Column
from handlab.analysis.query.scan import HEROES, Rows, counted
from handlab.text.counts import count, listing

NO_HERO = "with no hero"


@dataclass
class Coverage:
    # Hands that count.
    hands: int = 0
    # Whose files they are from. Empty in a store of one owner.
    owners: set[str] = field(default_factory=set)
    # By verdict, or `NO_HERO`. Filters on a seat cannot be tried on these, so they stay in.
    left_out: Counter[str] = field(default_factory=Counter)
    # The subject's all-in showdowns: "priced", or each reason why not.
    pricing: Counter[str] = field(default_factory=Counter)
    # Results that are missing: with no known winner, no big blind, or luck that is not measured.
    no_net: int = 0
    no_bb: int = 0
    no_ev: int = 0
    # Where no hand is left, why.
    emptied_by: str | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def all_ins(self) -> int:
        return self.pricing.total()

    @property
    def priced(self) -> int:
        return self.pricing["priced"]

    def add(self, hands: Rows, seats: Rows) -> None:
        hands.load(("verdict", "all_in_pricing"))
        has_subject = hands.having(seats)
        self.hands += int(has_subject.sum())
        if len(hands.scope.snapshot.owners) > 1:
            self.owners.update(_counts(hands["owner"][has_subject]))
        counts = counted(hands)
        if not counts.all():
            self.left_out += _counts(hands["verdict"][~counts])
        if hands.scan.subject == HEROES:
            self.left_out += {NO_HERO: int((counts & ~hands.having(hands.seats)).sum())}
        self.pricing += _counts(seats.keep(seats["showdown"])["all_in_pricing"])
        no_net, no_bb, no_ev = map(seats.lacks, ("net", "net_bb", "ev_net"))
        self.no_net += int(no_net.sum())
        self.no_bb += int((no_bb & ~no_net).sum())
        self.no_ev += int((no_ev & ~no_net).sum())

    def merge(self, other: "Coverage") -> None:
        self.owners |= other.owners
        for name in ("hands", "left_out", "pricing", "no_net", "no_bb", "no_ev"):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def notes(self) -> list[str]:
        """What is counted and what is left out, in sentences."""
        left_out = f"{self.left_out.total():,} left out of stats ({listing(self.left_out)})"
        hands = count(self.hands, "hand")
        notes = [f"{hands} counted; {left_out if self.left_out else 'none left out'}."]
        if self.emptied_by and not self.left_out:
            return [self.emptied_by]
        if self.all_ins:
            unpriced = Counter({why: n for why, n in self.pricing.items() if why != "priced"})
            reasons = f" (not priced: {listing(unpriced)})" if unpriced else ""
            notes.append(f"All-ins priced: {self.priced:,} of {self.all_ins:,}{reasons}.")
        elif self.hands:
            notes.append("No all-ins to price.")
        if self.no_net:
            notes.append(
                f"Money leaves out {count(self.no_net, 'hand')} whose winner is not known."
            )
        if self.no_bb:
            notes.append(f"Win rates leave out {count(self.no_bb, 'hand')} with no big blind.")
        if self.no_ev:
            notes.append(
                "EV is missing from any total that holds an all-in whose luck cannot be measured"
                f" ({self.no_ev:,} here), as in a draw game; group by game to see the rest."
            )
        return [*filter(None, [self.emptied_by]), *notes, *self.remarks]


def _counts(values: Column) -> Counter[str]:
    return Counter({str(value): int(n) for value, n in values.value_counts().items() if n})
