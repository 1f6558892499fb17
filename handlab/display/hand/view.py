"""One hand, for a notebook cell and for the terminal."""

import copy
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, tzinfo
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from handlab.analysis.time_zone import users_zone
from handlab.display.hand import narration, sharing
from handlab.formats.registry import formats, read
from handlab.model.cards import UNKNOWN
from handlab.model.hand import Hand
from handlab.model.money import ONE, Money, spell
from handlab.model.problem import HandlabError, Problem, Verdict
from handlab.model.source import Source
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from handlab.rules.steps import Step, steps
from handlab.store.store import Store
from handlab.text.escaping import printable

if TYPE_CHECKING:
    import pandas as pd
    from markupsafe import Markup

_CHOICES_SHOWN = 20
_LONGEST_QUOTE = 200
STEP_COLUMNS = (
    *("line", "street", "player", "action", "detail", "amount", "all_in", "cards"),
    *("stack", "pot", "board", "derived"),
)


# What the replayer shows beside a player's decisions, by their `step`. None is the hero.
Asides = Callable[[Outcome, str | None], Mapping[int, "Markup"]]


def find_hand(
    store: Store,
    id_or_key: str,
    owner: str | None = None,
    asides_for: Callable[[str], Asides] | None = None,
) -> "HandView":
    """An id that several hands share is refused, with their keys to choose from.

    `asides_for` gets the hand's key.
    """
    snapshot = store.snapshot()
    snapshot = snapshot.of([owner]) if owner else snapshot
    found = snapshot.find(id_or_key)
    if not found:
        whose = f" of owner {owner!r}" if owner else ""
        raise HandlabError(f"no hand{whose} has the id or key {id_or_key!r}")
    if len(found) > 1:
        choices = "; ".join(
            f"{each.hand_key} ({each.owner}, {each.site}, {each.file}:{each.line})"
            for each in found[:_CHOICES_SHOWN]
        )
        more = "; ..." if len(found) > _CHOICES_SHOWN else ""
        raise HandlabError(f"{len(found)} hands have that id; give a key: {choices}{more}")
    asides = asides_for(found[0].hand_key) if asides_for else None
    return HandView(found[0].source(), users_zone(store), asides)


def read_hand(source: Source) -> Hand:
    hand = read(source)
    if not isinstance(hand, Hand):
        raise HandlabError(f"{source.file}:{source.line} is a tournament summary, not a hand")
    return hand


class HandView:
    """A hand of any verdict. It draws itself in a notebook, and prints step by step."""

    def __init__(self, source: Source, zone: tzinfo = UTC, asides: Asides | None = None) -> None:
        self._source = source
        self._zone = zone
        self._asides: Asides = asides or (lambda outcome, viewer: {})
        self._hand = read_hand(source)
        self.outcome = replay(self._hand)
        self._money: sharing.Spell = partial(spell, currency=self._hand.currency)

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @property
    def problem(self) -> Problem | None:
        """Why the hand is not verified."""
        fault = self.outcome.fault
        if fault is None:
            return None
        return Problem(self._source.file, fault.line, fault.verdict, fault.message)

    @property
    def text(self) -> str:
        """As the room wrote it."""
        return self._source.text

    @property
    def steps(self) -> "pd.DataFrame":
        """Each event, with the player's stack and the pot after it. They end at any fault."""
        import pandas as pd

        return pd.DataFrame(self.to_dict()["steps"], columns=list(STEP_COLUMNS))

    def in_big_blinds(self) -> "HandView":
        """The same hand, to be printed with its amounts in big blinds."""
        if not (money := sharing.in_big_blinds(self._hand)):
            raise HandlabError("this hand has no big blind, nor a small bet to stand for one")
        view = copy.copy(self)
        view._money = money
        return view

    def share(self) -> str:
        """Text for a forum or chat: positions for names, big blinds, pot by street, no result."""
        if not self.outcome.counted:
            raise HandlabError(f"this hand does not replay, and would mislead: {self.problem}")
        return sharing.forum_text(self.outcome, self._steps)

    def to_dict(self) -> dict[str, Any]:
        """As `handlab show --format json` prints it. Amounts are floats."""
        hand, problem = self._hand, self.problem
        return {
            "hand_id": hand.hand_id,
            "site": hand.site,
            "time": hand.time and hand.time.isoformat(),
            "game": hand.game,
            "limit": hand.limit,
            "currency": hand.currency,
            "table": hand.table,
            "hero": hand.hero,
            "file": self._source.file,
            "line": self._source.line,
            "verdict": self.verdict,
            "problem": problem and {"line": problem.line, "message": problem.message},
            "seats": [
                {**seat, "stack": _float(seat["stack"]), "net": _float(seat["net"])}
                for seat in self._seats()
            ],
            "steps": [dict(zip(STEP_COLUMNS, _row(step), strict=True)) for step in self._steps],
        }

    def replayer(self, viewer: str | None = None) -> "Markup":
        """At the hand's start, for a page that has the replayer's styles and script."""
        from handlab.display.hand.replayer import replayer

        asides = self._asides(self.outcome, viewer)
        return replayer(self._hand, zone=self._zone, viewer=viewer, rewound=True, asides=asides)

    def _repr_html_(self) -> str:
        from handlab.display.hand.replayer import hand_cell

        asides = self._asides(self.outcome, None)
        return hand_cell(self._hand, plain=repr(self), zone=self._zone, asides=asides)

    def __repr__(self) -> str:
        blocks = (self._heading(), self._seat_lines(), self._step_lines(), self._ending())
        return "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)

    @cached_property
    def _steps(self) -> list[Step]:
        return steps(self.outcome)

    def _seats(self) -> list[dict[str, Any]]:
        results = {player.name: player for player in self.outcome.players}
        seats = []
        for seat in (seat for seat in self._hand.seats if seat.dealt_in):
            player = results.get(seat.name)
            cards = [*player.down, *player.up] if player else []
            seats.append(
                {
                    "seat": seat.number,
                    "player": seat.name,
                    "position": player and player.position,
                    "stack": seat.stack,
                    "cards": " ".join(cards) if set(cards) - {UNKNOWN} else None,
                    "net": player and player.net,
                }
            )
        return seats

    def _heading(self) -> list[str]:
        hand = self._hand
        time = f"{hand.time.astimezone(self._zone):%Y-%m-%d %H:%M:%S %Z}" if hand.time else ""
        if time and hand.time_assumed:
            time += " (assumed)"
        room = "Simulated" if hand.simulated else formats()[self._source.format].room
        where = (room, hand.table, time, f"{self._source.file}:{self._source.line}")
        name = f"Hand {hand.hand_id}: " if hand.hand_id else ""
        return [name + narration.title(hand), ", ".join(filter(None, where))]

    def _seat_lines(self) -> list[str]:
        rows = [
            (
                str(seat["seat"]),
                seat["position"] or "",
                self._spell(seat["stack"]),
                ("+" if (seat["net"] or 0) > 0 else "") + self._spell(seat["net"]),
                seat["cards"] or "",
                seat["player"] + (" (hero)" if seat["player"] == self._hand.hero else ""),
            )
            for seat in self._seats()
        ]
        return _columns(("Seat", "Position", "Stack", "Net", "Cards", "Player"), rows)

    def _step_lines(self) -> list[str]:
        rows = []
        tabled = {UNKNOWN}
        for step in self._steps:
            event = step.event
            # Unseen deals say nothing, and a room's summary repeats what was shown.
            if event.kind in ("deal", "reveal") and set(event.cards + event.up) <= tabled:
                continue
            if event.kind == "show":
                tabled |= set(event.cards)
            told = sharing.told(narration.tell(self._hand, step), self._money)
            told = f"-- {told}" if event.kind in ("street", "board") else f"{event.player} {told}"
            line = f"*{event.line}" if event.derived else str(event.line)
            rows.append((line, self._spell(step.pot), self._spell(_stack(step)), told.strip()))
        return _columns(("Line", "Pot", "Stack", "Action"), rows)

    def _ending(self) -> list[str]:
        outcome, problem = self.outcome, self.problem
        lines = []
        if any(step.event.derived for step in self._steps):
            lines.append("* Not printed in the file: worked out by the replay.")
        if outcome.counted:
            taken = {"rake": outcome.rake, "fees": outcome.fees}
            parts = [f"{name} {self._spell(amount)}" for name, amount in taken.items() if amount]
            lines.append(", ".join([f"Pot {self._spell(outcome.pot)}", *parts]))
        lines.append(f"Verdict: {self.verdict}{'' if outcome.counted else ' (left out of stats)'}")
        if problem:
            lines.append(str(problem))
            numbered = dict(enumerate(self.text.split("\n"), self._source.line))
            if not outcome.counted and (quoted := numbered.get(problem.line, "").strip()):
                lines.append(f"    {quoted[:_LONGEST_QUOTE]}")
        return lines

    def _spell(self, amount: Money | None) -> str:
        return "" if amount is None else self._money(amount)


def _float(amount: Money | None) -> float | None:
    return None if amount is None else amount / ONE


def _stack(step: Step) -> Money | None:
    return next((each.stack for each in step.places if each.name == step.event.player), None)


def _row(step: Step) -> tuple[object, ...]:
    event = step.event
    return (
        event.line,
        step.street_name,
        event.player or None,
        event.kind,
        event.detail or None,
        _float(step.added if event.kind == "post" else event.amount),
        event.all_in,
        " ".join(event.cards + event.up) or None,
        _float(_stack(step)),
        _float(step.pot),
        " / ".join(map(" ".join, step.boards)) or None,
        event.derived,
    )


def _columns(names: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Names and prose go last, where their width on a terminal does not matter."""
    filled = [i for i in range(len(names) - 1) if any(row[i] for row in rows)]
    widths = {i: max(len(row[i]) for row in (names, *rows)) for i in filled}
    return [
        "  ".join([*(row[i].rjust(width) for i, width in widths.items()), row[-1]])
        for row in ((names, *rows) if rows else ())
    ]
