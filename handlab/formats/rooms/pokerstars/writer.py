"""Writes a hand as PokerStars would, which is the format that every tracker imports."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from handlab.formats.export.known_cards import known_cards, up_cards
from handlab.formats.export.payouts import cash_outs, knocked_out, pot_payouts
from handlab.formats.export.refusals import Refused, refuse_any
from handlab.formats.export.rounds import Round, rounds
from handlab.formats.interchange import note
from handlab.formats.rooms.pokerstars.writer_header import (
    header_lines,
    price,
    printed_names,
    safe_name,
    seat_numbers,
)
from handlab.games import hand_names, rankings
from handlab.games.catalog import GAMES
from handlab.games.game import Ranking
from handlab.model.cards import UNKNOWN
from handlab.model.events import Event
from handlab.model.money import Money
from handlab.rules.outcome import Outcome, Player
from handlab.rules.steps import Step
from handlab.text.counts import ordinal

_SUMMARY = "\n*** SUMMARY ***\n"
_ORDINALS = ("FIRST", "SECOND", "THIRD")
_HEADINGS = {
    "flop": ("HOLE CARDS", "FLOP", "TURN", "RIVER"),
    "stud": ("3rd STREET", "4th STREET", "5th STREET", "6th STREET", "RIVER"),
    "draw": ("DEALING HANDS", "FIRST DRAW", "SECOND DRAW", "THIRD DRAW"),
}
_FOLDED = {
    "flop": ("before Flop", "on the Flop", "on the Turn", "on the River"),
    "stud": (*(f"on the {nth} Street" for nth in ("3rd", "4th", "5th", "6th")), "on the River"),
    "draw": ("before the Draw", *(f"after the {nth} Draw" for nth in ("1st", "2nd", "3rd"))),
}
_POSTS = {
    "ante": "the ante",
    "table_ante": "the ante",
    "small_blind": "small blind",
    "big_blind": "big blind",
    "button_blind": "button blind",
    "straddle": "straddle",
}
_ORDER_OF_POSTS = (*_POSTS, "extra")


def write(outcome: Outcome) -> str:
    """Raises `Refused` for a hand that PokerStars would never deal."""
    return "\n".join(_Writer(outcome).lines()) + "\n"


def with_note(text: str, facts: note.Note) -> str:
    """The hand's text with the note as a line of chat, which every tracker passes over."""
    return text.replace(_SUMMARY, f'\nexported by handlab said, "{urlencode(facts)}"{_SUMMARY}')


def _cards(cards: Iterable[str]) -> str:
    return f"[{' '.join(cards)}]"


def _seen(player: Player) -> list[str]:
    return list(known_cards(player)) or [card for card in player.down if card != UNKNOWN]


class _Writer:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.hand = hand = outcome.hand
        self.game = GAMES[hand.game]
        self.players = {player.name: player for player in outcome.players}
        self.names = printed_names(hand)
        self.sold = cash_outs(outcome)
        self.bets: dict[str, Money] = {}
        # Trackers take whoever is dealt to for the hero. A converter with no hero deals to all.
        dealt_to = {
            e.player for e in hand.events if e.kind == "deal" and e.cards and UNKNOWN not in e.cards
        }
        self.dealt_to = {hand.hero} if hand.hero or len(dealt_to) < 2 else set(self.players)

    def lines(self) -> Iterator[str]:
        outcome = self.outcome
        header = list(header_lines(self.hand, outcome.players[-1].seat))
        refuse_any(outcome, "unknown stacks", "unknown winner", "bomb pot")
        refuse_any(outcome, "house money in the pot", "all-in protection")
        if len(outcome.boards) > len(_ORDINALS):
            raise Refused("more than three boards")
        if self.hand.house.roll_your_own:
            raise Refused("roll your own")
        if any(amount <= 0 for amount, _ in self.sold.values()):
            raise Refused("insurance that cost more than the hand won")
        yield from header
        played = rounds(outcome)
        posts = [step for step in played[0].steps if step.event.kind == "post"]
        for step in sorted(posts, key=lambda step: _ORDER_OF_POSTS.index(step.event.detail)):
            yield self._post(step)
        for round in played:
            yield from self._dealing(round)
            yield from filter(None, map(self._action, round.steps))
        yield from self._showdown()
        yield from self._tournament_news()
        yield from self._summary()

    def _name(self, name: str) -> str:
        """Tournament news may be of someone at another table."""
        return self.names.get(name) or safe_name(name)

    def _money(self, amount: Money | None) -> str:
        return price(amount or 0, self.hand.currency)

    def _all_in(self, step: Step) -> str:
        if not step.event.all_in:
            return ""
        if self.hand.stakes.cap and step.places[self.players[step.event.player].index].stack:
            return f" and has reached the {self._money(self.hand.stakes.cap)} cap"
        return " and is all-in"

    def _post(self, step: Step) -> str:
        post, amount = step.event, step.added
        what = _POSTS.get(post.detail, "big blind")
        if what != "the ante":
            self.bets[post.player] = self.bets.get(post.player, 0) + (post.amount or 0)
            if post.dead:
                what = "small & big blinds" if post.amount else "small blind"
            elif what == "straddle":
                amount = self.bets[post.player]
            if (
                post.detail == "extra"
                and post.amount
                and not post.all_in
                and post.amount != self.hand.stakes.big_blind
            ):
                raise Refused("a newcomer's live post that is not a big blind")
        return f"{self.names[post.player]}: posts {what} {self._money(amount)}{self._all_in(step)}"

    def _dealing(self, round: Round) -> Iterator[str]:
        street, family = round.street, self.game.family
        run = "" if round.board is None else f"{_ORDINALS[round.board]} "
        if street:
            self.bets = {}
        board = [_cards(cards) for cards in (round.before, round.cards) if cards and street]
        # A single draw has no heading.
        if not (street and family == "draw" and len(self.game.streets) == 2):
            yield " ".join([f"*** {run}{_HEADINGS[family][street]} ***", *board])
        for player in self.outcome.players:
            if family == "stud" and player.last_street >= street and not round.cards:
                yield from self._stud_deal(player, street)
            elif not street and player.name in self.dealt_to:
                cards = player.starting_cards or player.down
                if UNKNOWN not in cards:
                    yield f"Dealt to {self.names[player.name]} {_cards(cards)}"
        if round.cards and not street:
            yield f"*** PRE-FLOP *** {_cards(round.cards)}"

    def _stud_deal(self, player: Player, street: int) -> Iterator[str]:
        sees_all = player.name in self.dealt_to and UNKNOWN not in player.down[:2]
        down = player.down if sees_all else []
        cards = [*down[:2], *up_cards(self.outcome, player), *down[2:]][
            : street + (3 if sees_all else 1)
        ]
        if UNKNOWN not in cards and len(cards) == street + (3 if sees_all else 1):
            dealt = f"{_cards(cards[:-1])} {_cards(cards[-1:])}" if street else _cards(cards)
            yield f"Dealt to {self.names[player.name]} {dealt}"

    def _action(self, step: Step) -> str | None:
        event = step.event
        name, amount = self.names.get(event.player), self._money(event.amount)
        largest = max(self.bets.values(), default=0)
        if event.kind in ("call", "bet", "raise", "bring_in"):
            self.bets[event.player] = self.bets.get(event.player, 0) + step.added
        match event.kind:
            case "fold":
                return f"{name}: folds{self._folded_cards(self.players[event.player])}"
            case "check":
                return f"{name}: checks"
            case "call":
                return f"{name}: calls {amount}{self._all_in(step)}"
            case "bring_in":
                return f"{name}: brings in for {amount}{self._all_in(step)}"
            case "bet" | "raise" if not largest:
                return f"{name}: bets {amount}{self._all_in(step)}"
            case "bet" | "raise":
                rise = self._money((event.amount or 0) - largest)
                return f"{name}: raises {rise} to {amount}{self._all_in(step)}"
            case "return":
                return f"Uncalled bet ({amount}) returned to {name}"
            case "draw":
                return self._draw(event)
            case "deal" if step.street and self.game.family == "draw":
                return self._replacement(step)
        return None

    def _folded_cards(self, player: Player) -> str:
        is_news = player.shown or player.name not in self.dealt_to
        return f" {_cards(_seen(player))}" if is_news and _seen(player) else ""

    def _draw(self, event: Event) -> str:
        name, count = self.names[event.player], len(event.cards)
        if not count:
            return f"{name}: stands pat"
        cards = "" if UNKNOWN in event.cards else f" {_cards(event.cards)}"
        return f"{name}: discards {count} card{'s' * (count > 1)}{cards}"

    def _replacement(self, step: Step) -> str | None:
        new, name = step.event.cards, step.event.player
        if name not in self.dealt_to or not new or UNKNOWN in new:
            return None
        held = step.places[self.players[name].index].down[: -len(new)]
        kept = [card for card in held if card != UNKNOWN]
        return f"Dealt to {self.names[name]} {_cards(kept) + ' ' if kept else ''}{_cards(new)}"

    def _showdown(self) -> Iterator[str]:
        outcome = self.outcome
        payouts = pot_payouts(outcome)
        contested = any(player.showdown for player in outcome.players)
        for board in range(len(outcome.boards) if contested else 1):
            if contested:
                run = f"{_ORDINALS[board]} " if len(outcome.boards) > 1 else ""
                yield f"*** {run}SHOW DOWN ***"
            for player in sorted(outcome.players, key=lambda player: player.mucked):
                name = self.names[player.name]
                if player.mucked and player.showdown:
                    yield from [f"{name}: mucks hand"] if not board else []
                elif self._shows(player):
                    called = self._hand_name(player, board)
                    yield f"{name}: shows {_cards(_seen(player))}{called and f' ({called})'}"
            for number, paid in reversed(list(enumerate(payouts))):
                side = "side pot" if len(payouts) == 2 else f"side pot-{number}"
                pot = "pot" if len(payouts) == 1 else side if number else "main pot"
                for player, amount in paid.items():
                    part = (
                        self._by_board(player, amount, list(paid))[board] if contested else amount
                    )
                    if part and player not in self.sold:
                        yield f"{self.names[player.name]} collected {self._money(part)} from {pot}"
        for player, (amount, fee) in self.sold.items():
            charge = f" | Cash Out Fee {self._money(fee)}" if fee else ""
            yield f"{self.names[player.name]} cashed out the hand for {self._money(amount)}{charge}"

    def _shows(self, player: Player) -> bool:
        tabled = player.shown or (player.showdown and not player.mucked)
        return tabled and not player.folded and bool(_seen(player))

    def _strength(self, player: Player, side: Ranking, board: int) -> int | None:
        cards = self.outcome.boards[board]
        if not (player.showdown and known_cards(player)) or UNKNOWN in cards:
            return None
        trips = self.hand.house.trips_beat_straight
        return rankings.strength(self.game, side, player.down, player.up, cards, trips)

    def _hand_name(self, player: Player, board: int = 0) -> str:
        """Empty unless the whole hand is seen at a showdown."""
        names = [
            hand_names.describe(side, strength, self.hand.house.trips_beat_straight)
            for side in self.game.sides
            if (strength := self._strength(player, side, board)) is not None
        ]
        if names and len(self.game.sides) > 1:
            return "; ".join(f"{s}: {name}" for s, name in zip(("HI", "LO"), names, strict=False))
        return names[0] if names else ""

    def _by_board(self, player: Player, amount: Money, winners: list[Player]) -> list[Money]:
        """A player's winnings from a pot, divided by how much of each board they take."""
        if len(self.outcome.boards) == 1:
            return [amount]
        weights = []
        for board in range(len(self.outcome.boards)):
            sides = []
            for side in self.game.sides:
                ranked = {
                    p: s for p in winners if (s := self._strength(p, side, board)) is not None
                }
                if best := [each for each in ranked if ranked[each] == max(ranked.values())]:
                    sides.append((player in best) / len(best))
            weights.append(sum(sides) / len(sides) if sides else 0)
        chip, total = self.hand.chip, sum(weights) or 1
        parts = [int(amount * weight / total) // chip * chip for weight in weights]
        parts[weights.index(max(weights))] += amount - sum(parts)
        return parts

    def _tournament_news(self) -> Iterator[str]:
        currency = self.hand.tournament.currency if self.hand.tournament else None
        loser = knocked_out(self.outcome)
        for event in self.hand.events:
            if event.kind == "bounty" and event.amount and loser:
                won = f"wins the {price(event.amount, currency)} bounty"
                yield f"{self._name(event.player)} {won} for eliminating {self.names[loser.name]}"
        for finish in self.hand.finishes:
            name, place = self._name(finish.player), finish.place
            prize = price(finish.prize or 0, currency)
            if place == 1 and finish.prize:
                yield f"{name} wins the tournament and receives {prize} - congratulations!"
            elif place and finish.prize is not None:
                # A place with no prize beside it would say that there was none.
                paid = f" and received {prize}." if finish.prize else ""
                yield f"{name} finished the tournament in {ordinal(place)} place{paid}"

    def _summary(self) -> Iterator[str]:
        outcome = self.outcome
        yield _SUMMARY.strip()
        main, *sides = (self._money(pot.amount) for pot in outcome.pots)
        labels = (
            ["Side pot"] if len(sides) == 1 else [f"Side pot-{n + 1}" for n in range(len(sides))]
        )
        pots = "".join(f" {label} {pot}." for label, pot in zip(labels, sides, strict=True))
        pots = pots and f" Main pot {main}.{pots}"
        rake = self._money(outcome.rake + outcome.fees)
        yield f"Total pot {self._money(outcome.pot)}{pots} | Rake {rake}"
        if len(outcome.boards) > 1:
            yield f"Hand was run {'twice' if len(outcome.boards) == 2 else 'three times'}"
        for run, board in zip(_ORDINALS, outcome.boards, strict=False):
            if board:
                yield f"{run + ' ' if len(outcome.boards) > 1 else ''}Board {_cards(board)}"
        for name, number in seat_numbers(self.hand).items():
            if player := self.players.get(name):
                who = f"{self.names[name]}{self._position(player)}"
                yield f"Seat {number}: {who} {self._fate(player)}".rstrip()

    def _position(self, player: Player) -> str:
        button = " (button)" if player.seats_from_button == 0 else ""
        return button + {"SB": " (small blind)", "BB": " (big blind)"}.get(
            player.position or "", ""
        )

    def _fate(self, player: Player) -> str:
        won = self._money(player.won)
        if player.folded:
            single_draw = len(self.game.streets) == 2 and player.last_street
            when = (
                "after the Draw" if single_draw else _FOLDED[self.game.family][player.last_street]
            )
            return f"folded {when}" + ("" if player.live else " (didn't bet)")
        if player.mucked and player.showdown and not player.won:
            return f"mucked {_cards(_seen(player))}" if _seen(player) else "mucked"
        if not (player.showdown and self._shows(player)):
            # A hand that lost unseen is not said to be mucked, which would give up the pot.
            return f"collected ({won})" if player.won else ""
        result = f"won ({won})" if player.won else "lost"
        sold = (
            " (pot not awarded as player cashed out)" if player in self.sold and player.won else ""
        )
        called = self._hand_name(player)
        return f"showed {_cards(_seen(player))} and {result}{called and f' with {called}'}{sold}"
