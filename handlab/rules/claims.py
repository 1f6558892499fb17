"""Holding the room's account of the money against ours."""

from dataclasses import dataclass
from fractions import Fraction

from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money, spell
from handlab.model.problem import Fault
from handlab.rules.outcome import Outcome, Player, Pot
from handlab.rules.showdown import Split


@dataclass(slots=True)
class SettledPot:
    """A pot as we settle it."""

    pot: Pot
    # Its winners, or None where hidden cards decide it.
    split: Split | None
    # Then: all who might have won some of it.
    candidates: list[Player]


class Ledger:
    """The returns and awards that the room prints, player by player."""

    def __init__(self, hand: Hand, events: list[tuple[Player, Event]]) -> None:
        self.hand = hand
        self.returns: dict[Player, Money] = {}
        self.awards: dict[Player, Money] = {}
        self.cash_outs: dict[Player, Money] = {}
        self._events = events
        books = {"return": self.returns, "award": self.awards, "cash_out": self.cash_outs}
        for player, event in events:
            if (book := books.get(event.kind)) is not None:
                book[player] = book.get(player, 0) + (event.amount or 0)

    def check(self, outcome: Outcome, results: list[SettledPot]) -> None:
        """Fill in the rake and each player's `won`, or raise the first thing that differs."""
        first: Fault | None = None
        for awards, extra in self._readings(outcome):
            try:
                self._check_reading(outcome, results, awards, extra)
                return
            except Fault as fault:
                # Its traceback would keep every hand of the batch alive for the garbage collector.
                first = first or fault.with_traceback(None)
        assert first
        raise first

    def _readings(self, outcome: Outcome) -> list[tuple[dict[Player, Money], Money]]:
        """Ways to take the awards, each with what the printed pot holds beyond the true one."""
        house = self.hand.house
        owed = {player: player.returned for player in outcome.players if player.returned}
        if owed == self.returns:
            return [(self.awards, 0)]
        walked = all(decision.action == "fold" for decision in outcome.decisions)
        if walked and house.walk_returns_whole_blind and len(self.returns) == 1:
            [(player, returned)] = self.returns.items()
            if returned == player.live + player.returned:
                awards = self.awards | {player: self.awards.get(player, 0) + player.live}
                return [(awards, -player.live)]
        for player in (*self.returns, *owed):
            ours, theirs = owed.get(player, 0), self.returns.get(player, 0)
            if ours != theirs and (theirs or not house.uncalled):
                message = f"{player.name} gets {self._spell(theirs)} back; the uncalled bet is"
                raise self._mismatch(f"{message} {self._spell(ours)}", "return", player)
        outcome.derived.append("uncalled bet")
        unprinted = {player: owed[player] for player in owed if player not in self.returns}
        less = self.awards | {p: self.awards.get(p, 0) - back for p, back in unprinted.items()}
        ways = {
            "silent": (self.awards, 0),
            "in_award": (less, 0),
            "in_pot": (less, sum(unprinted.values())),
        }
        return [ways[way] for way in house.uncalled]

    def _check_reading(
        self, outcome: Outcome, results: list[SettledPot], awards: dict[Player, Money], extra: Money
    ) -> None:
        claims, pot = self.hand.claims, outcome.pot
        if claims.pot is not None and claims.pot - extra != pot:
            message = f"the pot is given as {self._spell(claims.pot)}; the actions make it"
            raise Fault("mismatch", f"{message} {self._spell(pot + extra)}", claims.line)
        if self.cash_outs:
            awards = self._with_unpaid_shares(outcome, results, awards)
        paid = sum(awards.values())
        rake = pot - claims.fees - paid if claims.rake is None else claims.rake
        taken = rake + claims.fees
        if claims.rake is None:
            self._check_rake(rake, paid, pot)
        winner = _sole_winner(results)
        if winner is None or len(awards) != 1 or awards.get(winner) != pot - taken:
            uneven = claims.fees if self.hand.house.fees_fall_unevenly else 0
            self._check_shares(outcome.players, results, awards, taken - uneven, uneven)
        if paid + taken != pot:
            message = f"{self._spell(paid)} is paid out, but the pot holds"
            raise self._mismatch(f"{message} {self._spell(pot - taken)} after rake", "award")
        outcome.rake, outcome.fees = rake, claims.fees
        for player, amount in awards.items():
            player.won = amount

    def _check_rake(self, rake: Money, paid: Money, pot: Money) -> None:
        """Rake that is only a remainder balances any books, so it must at least be believable."""
        percent = 0 if self.hand.kind == "tournament" else self.hand.house.max_rake_percent
        most = pot * percent // 100 + (self.hand.chip if percent else 0)
        if not 0 <= rake <= most:
            message = f"{self._spell(paid)} is paid out of a pot of {self._spell(pot)}"
            if rake > 0:
                message += f", which leaves more than {percent}% as rake"
            raise self._mismatch(message, "award")

    def _with_unpaid_shares(
        self, outcome: Outcome, results: list[SettledPot], awards: dict[Player, Money]
    ) -> dict[Player, Money]:
        """Add what the house keeps of the pot for having bought a winning hand."""
        claims = self.hand.claims
        for player, amount in self.cash_outs.items():
            most = sum(result.pot.amount for result in results if player in result.pot.contenders)
            if amount > most:
                message = f"{player.name} cashes out {self._spell(amount)}, but could win only"
                raise self._mismatch(f"{message} {self._spell(most)}", "cash_out", player)
        due = {
            player: share
            for player in self.cash_outs
            if not awards.get(player)
            and (share := sum(r.pot.amount * r.pot.shares.get(player, 0) for r in results))
        }
        kept = outcome.pot - (claims.rake or 0) - claims.fees - sum(awards.values())
        parts = {player: kept * share // sum(due.values()) for player, share in due.items()}
        if parts:
            parts[next(iter(parts))] += kept - sum(parts.values())
        return awards | parts

    def _check_shares(
        self,
        players: list[Player],
        results: list[SettledPot],
        awards: dict[Player, Money],
        taken: Money,
        uneven: Money,
    ) -> None:
        """Rooms differ on which pot pays what is `taken`, and on who gets an odd chip.

        The `uneven` fees may come out of any winner's share.
        """
        by_shares: dict[tuple[Fraction | int, ...], Player] = {}
        # Those who were paid come first, so that the fault points at a line of the file.
        for player in sorted(players, key=lambda player: player not in awards):
            got = awards.get(player, 0)
            least = tuple(result.pot.shares.get(player, 0) for result in results)
            most = tuple(
                1 if player in result.candidates else share
                for result, share in zip(results, least, strict=True)
            )
            if not any(most) and not got:
                continue
            slack = self.hand.chip * sum(_odd_chips(result, player) for result in results)
            floor = _worth(results, least) - max(least) * taken - uneven
            ceiling = _worth(results, most) - min(most) * taken
            if not got and self.hand.claims.rake is None:
                # A small pot that goes unpaid must not pass for rake.
                floor = _worth(results, least) - self.hand.chip
            if not max(0, floor - slack) <= got <= ceiling + slack:
                raise self._wrong_award(player, got, floor if got < floor else ceiling, results)
            twin = by_shares.setdefault(least, player) if least == most else player
            if abs(got - awards.get(twin, 0)) > 2 * slack + uneven:
                message = f"{player.name} and {twin.name} tie, but are paid different amounts"
                raise self._mismatch(message, "award", player)

    def _wrong_award(
        self, player: Player, got: Money, due: Fraction | int, results: list[SettledPot]
    ) -> Fault:
        message = f"{player.name} is paid {self._spell(got)}"
        if due:
            chip = self.hand.chip
            message += f", but wins {self._spell(round(Fraction(due) / chip) * chip)}"
        else:
            winners = {p.name: None for r in results for p in (*r.pot.shares, *r.candidates)}
            message += f", but the pot belongs to {' or '.join(winners)}"
            if all(result.split for result in results):
                message = message.replace(" or ".join(winners), " and ".join(winners))
        return self._mismatch(message, "award", player)

    def _mismatch(self, message: str, kind: str, player: Player | None = None) -> Fault:
        lines: dict[tuple[str, Player | None], int] = {}
        for each, event in reversed(self._events):
            lines[event.kind, each] = lines[event.kind, None] = event.line
        line = lines.get((kind, player)) or lines.get((kind, None)) or lines.get(("award", None))
        return Fault("mismatch", message, line or self.hand.claims.line)

    def _spell(self, amount: Money) -> str:
        return spell(amount, self.hand.currency)


def _sole_winner(results: list[SettledPot]) -> Player | None:
    shares = results[0].pot.shares
    return next(iter(shares)) if len(results) == len(shares) == 1 else None


def _worth(results: list[SettledPot], shares: tuple[Fraction | int, ...]) -> Fraction | int:
    return sum(result.pot.amount * share for result, share in zip(results, shares, strict=True))


def _odd_chips(result: SettledPot, player: Player) -> int:
    """How many chips may be left over in dividing the boards of a pot that this player shares."""
    split = result.split
    if split is None or len(result.pot.shares) == 1:
        return 0
    return sum(
        len(split) - 1 + sum(map(len, sides)) - 1
        for sides in split
        if any(player in winners for winners in sides)
    )
