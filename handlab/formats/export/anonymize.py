"""Names for output: the real ones, or stand-ins that are consistent within one output."""

import re
from collections import defaultdict
from dataclasses import replace

from handlab.formats.export import ordinary_words
from handlab.model.hand import Hand, Seat
from handlab.model.problem import Fault, Problem
from handlab.model.tournament import Tournament

WITHHELD = "the details quote the file, so they are withheld"


class Names:
    """Whatever could identify someone passes through here. This base class changes nothing."""

    anonymous = False

    def player(self, name: str) -> str:
        return name

    def owner(self, name: str) -> str:
        return name

    def table(self, name: str) -> str:
        return name

    def file(self, name: str) -> str:
        return name

    def hand_id(self, hand_id: str) -> str:
        return hand_id

    def tournament_id(self, tournament_id: str) -> str:
        return tournament_id

    def tournament_name(self, name: str) -> str:
        return name

    def text(self, text: str) -> str:
        return text

    def problem(self, problem: Problem) -> Problem:
        return problem

    def hand(self, hand: Hand) -> Hand:
        return hand


class Anonymizer(Names):
    """Numbers things in the order met, so that nothing can be worked back from a stand-in.

    Use one for a whole output. Times, stakes, stacks and cards stay as they are.
    """

    anonymous = True

    def __init__(self) -> None:
        self._numbers: defaultdict[str, dict[str, int]] = defaultdict(dict)
        # What `text` replaces. It cannot tell a name from an id, so the first meaning stands.
        self._seen: dict[str, str] = {}
        # For the writer to check: what `text` replaced, as written, and the names that it took
        # for ordinary words.
        self.replaced: dict[str, str] = {}
        self.left_alone: list[str] = []

    def player(self, name: str) -> str:
        return self._stand_in("Player{}", name)

    def owner(self, name: str) -> str:
        # "me" is the default owner and too common a word to replace in a note.
        return name if name == "me" else self._stand_in("Owner{}", name)

    def table(self, name: str) -> str:
        return self._stand_in("Table{}", name)

    def file(self, name: str) -> str:
        return self._stand_in("File{}", name)

    def hand_id(self, hand_id: str) -> str:
        """Digits only, as some formats demand."""
        return self._stand_in("{}", hand_id)

    def tournament_id(self, tournament_id: str) -> str:
        return self._stand_in("9{:05}", tournament_id)

    def tournament_name(self, name: str) -> str:
        return self._stand_in("Tournament{}", name)

    def text(self, text: str) -> str:
        """Replace the names and ids met so far, but not ordinary words. Pass hands first."""
        lowered = text.lower()
        known = {
            original.lower(): (original, stand_in)
            for original, stand_in in reversed(self._seen.items())
            if original.lower() in lowered and not ordinary_words.is_poker(original)
        }
        if not known:
            return text
        pairs = sorted(known.values(), key=lambda pair: -len(pair[0]))
        choices = "|".join(f"({re.escape(original)})" for original, _ in pairs)

        def swap(match: re.Match[str]) -> str:
            written = match[0]
            if ordinary_words.is_name(text[: match.start()], written, text[match.end() :]):
                self.replaced[written] = pairs[(match.lastindex or 1) - 1][1]
                return self.replaced[written]
            if not written.isdecimal() and written not in self.left_alone:
                self.left_alone.append(written)
            return written

        return re.sub(rf"(?<![^\W_])(?:{choices})(?![^\W_])", swap, text, flags=re.IGNORECASE)

    def problem(self, problem: Problem) -> Problem:
        """A message may quote a line with names that we never read, so none is kept."""
        return replace(problem, file=self.file(problem.file), message=WITHHELD)

    def hand(self, hand: Hand) -> Hand:
        """A copy that replays to the same result. The original is left alone."""
        player = self.player
        return replace(
            hand,
            seats=[self._seat(seat) for seat in hand.seats],
            hand_id=self.hand_id(hand.hand_id),
            # The scope may hold a table's name or a tournament's id.
            id_scope=hand.id_scope and self._stand_in("Scope{}", hand.id_scope),
            table=self.table(hand.table),
            hero=hand.hero and player(hand.hero),
            events=[replace(event, player=player(event.player)) for event in hand.events],
            claims=replace(
                hand.claims,
                stacks={player(name): stack for name, stack in hand.claims.stacks.items()},
            ),
            tournament=hand.tournament and self._tournament(hand.tournament),
            finishes=[replace(each, player=player(each.player)) for each in hand.finishes],
            fault=hand.fault and Fault(hand.fault.verdict, WITHHELD, hand.fault.line),
        )

    def _seat(self, seat: Seat) -> Seat:
        name = self.player(seat.name)
        return replace(seat, name=name, person=seat.person and self.player(seat.person))

    def _tournament(self, tournament: Tournament) -> Tournament:
        name = tournament.name and self.tournament_name(tournament.name)
        return replace(tournament, id=self.tournament_id(tournament.id), name=name)

    def _stand_in(self, pattern: str, original: str) -> str:
        if not original:
            return original
        numbers = self._numbers[pattern]
        stand_in = pattern.format(numbers.setdefault(original, len(numbers) + 1))
        self._seen.setdefault(original, stand_in)
        return stand_in
