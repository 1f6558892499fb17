"""A simulated card room: cash sessions and sit-and-go tournaments, one after another."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from handlab.formats.interchange.venues import SIMULATED
from handlab.formats.notation.house import STANDARD
from handlab.formats.notation.posts import usual_posts
from handlab.formats.notation.terms import Terms, read_terms
from handlab.model.cards import SUITS, Card
from handlab.model.hand import Hand, Seat
from handlab.model.money import CENT, CHIPS, ONE, UNSTATED, Money
from handlab.model.tournament import Finish, Tournament
from handlab.rules.outcome import Outcome
from handlab.rules.table import Table
from handlab.simulation.bot import Bot
from handlab.simulation.dealer import Dealer
from handlab.simulation.shuffles import Shuffle, uniform
from handlab.simulation.styles import OPPONENTS, Style

FIRST_EVENING = datetime(2026, 1, 5, 19, tzinfo=UTC)
_RAKE_PERCENT = 5
# In big blinds, or in small bets.
_RAKE_CAP = 3
_BUY_IN = 100
_FIXED_LIMIT_BUY_IN = 30
_LEAVES_AFTER_A_HAND = 0.008

_TOURNAMENT_SEATS = 6
_STARTING_CHIPS = 1000 * ONE
_HANDS_A_LEVEL = 5
_BIG_BLINDS = (20, 30, 50, 80, 120, 200, 300, 500, 800, 1200)
_PRIZE_PERCENTS = {1: 65, 2: 35}


class Room:
    """Keeps the clock, the hand numbers and the deck from one session to the next.

    The `heroes` of a session sit in every hand with known cards. The first is `hand.hero`.
    """

    def __init__(
        self, seed: int, shuffle: Shuffle = uniform, start: datetime = FIRST_EVENING
    ) -> None:
        self.seed = seed
        self.random = Random(str(seed))
        self.shuffle = shuffle
        self.time = start
        self.hands = 0
        self._deck: list[Card] = []

    def next_evening(self) -> None:
        days = self.random.choice((1, 1, 2, 2, 3))
        evening = self.time.replace(hour=18, minute=0, second=0) + timedelta(days=days)
        self.time = evening + timedelta(minutes=self.random.randrange(180))

    def cash_session(
        self, game: str, hands: int, heroes: Mapping[str, Style], players: int = 6
    ) -> Iterator[Outcome]:
        """`game` is as in the notation: "no-limit holdem $1/$2". Stacks carry over."""
        terms, random = read_terms(game), self.random
        stakes, banked = terms.stakes, terms.game.family == "house"
        unit = stakes.small_bet or stakes.big_blind or stakes.ante
        full = unit * (_FIXED_LIMIT_BUY_IN if terms.limit == "FL" else _BUY_IN)
        styles = {**OPPONENTS, **heroes}

        def buy_in(name: str) -> Money:
            # Those who limp tend to sit down short, and the rest keep a full stack.
            return full if styles[name].limp < 0.05 else full * random.randint(4, 10) // 10

        def rake(table: Table) -> Money:
            # No flop, no drop.
            due = table.betting.pot * _RAKE_PERCENT // 100 if table.index and not banked else 0
            return min(due, _RAKE_CAP * unit) // CENT * CENT

        names = self._company(heroes, players)
        stacks: dict[str, Money | None] = {name: buy_in(name) for name in names}
        if banked:
            names, stacks = [*heroes, "House"], {**stacks, "House": None}
            styles["House"] = Style()
        for _ in range(hands):
            outcome = self._deal(self._hand(terms, names, stacks), terms, styles, heroes, rake)
            yield outcome
            for player in outcome.players:
                if (stack := player.seat.stack) is not None:
                    stack += player.net or 0
                    least = full * 4 // 5 if styles[player.name].limp < 0.05 else 4 * unit
                    stacks[player.name] = stack if stack >= least else buy_in(player.name)
            if banked:
                continue
            names = [*names[1:], names[0]]
            waiting = [name for name in OPPONENTS if name not in names]
            at = random.randrange(players)
            leaves = random.random() < _LEAVES_AFTER_A_HAND * players
            if leaves and waiting and names[at] not in heroes:
                names[at] = random.choice(waiting)
                stacks[names[at]] = buy_in(names[at])

    def sit_and_go(
        self, hero: str, style: Style, prize_part: Money, fee: Money
    ) -> Iterator[Outcome]:
        """Six players at no-limit hold'em, two of them paid. It ends when the hero is done."""
        pool = prize_part * _TOURNAMENT_SEATS
        event = Tournament(
            f"{self.seed}{self.hands + 1:06}", "Simulated six-max", "USD", prize_part + fee,
            prize_part, 0, fee, _TOURNAMENT_SEATS, pool,
        )  # fmt: skip
        names = self._company({hero: style}, _TOURNAMENT_SEATS)
        stacks: dict[str, Money | None] = dict.fromkeys(names, _STARTING_CHIPS)
        first = self.hands
        while hero in names and len(names) > 1:
            level = min((self.hands - first) // _HANDS_A_LEVEL, len(_BIG_BLINDS) - 1)
            blind = _BIG_BLINDS[level]
            terms = read_terms(f"no-limit holdem {blind // 2}/{blind}")
            hand = self._hand(terms, names, stacks)
            hand.tournament, hand.kind, hand.currency, hand.chip = event, "tournament", CHIPS, ONE
            outcome = self._deal(hand, terms, {**OPPONENTS, hero: style}, [hero])
            # Of those who go out together, the larger stack has the better place.
            by_stack = sorted(outcome.players, key=lambda player: player.seat.stack or 0)
            stacks = {p.name: (p.seat.stack or 0) + (p.net or 0) for p in by_stack}
            out = [name for name, stack in stacks.items() if not stack]
            places = range(len(names), 0, -1)
            names = [name for name in (*names[1:], names[0]) if name not in out]
            for name, place in zip(out + names * (len(names) == 1), places, strict=False):
                hand.finishes.append(
                    Finish(name, place, pool * _PRIZE_PERCENTS.get(place, 0) // 100)
                )
            yield outcome

    def _company(self, heroes: Mapping[str, Style], players: int) -> list[str]:
        others = [name for name in OPPONENTS if name not in heroes]
        names = [*heroes, *self.random.sample(others, players - len(heroes))]
        return self.random.sample(names, players)

    def _hand(self, terms: Terms, names: list[str], stacks: Mapping[str, Money | None]) -> Hand:
        """The players are listed from the dealer's left, so the last has the button."""
        self.hands += 1
        game = terms.game
        fee = terms.stakes.small_bet if "low_hole_wild" in game.sides else None
        return Hand(
            SIMULATED,
            1,
            STANDARD if fee is None else replace(STANDARD, face_up_fee=fee),
            hand_id=f"{self.seed}-{self.hands}",
            id_scope=None,
            time=self.time,
            game=game.id,
            limit=terms.limit,
            currency=terms.currency or UNSTATED,
            stakes=replace(terms.stakes),
            simulated=True,
            seats=[Seat(at, name, stacks[name], name) for at, name in enumerate(names, 1)],
        )

    def _deal(
        self,
        hand: Hand,
        terms: Terms,
        styles: Mapping[str, Style],
        heroes: Collection[str],
        rake: Callable[[Table], Money] | None = None,
    ) -> Outcome:
        if len(self._deck) != len(terms.game.deck):
            self._deck = [rank + suit for suit in SUITS for rank in terms.game.ranks]
        # The deck is shuffled from the order that it had, so a poor shuffle leaves its trace.
        self._deck = self.shuffle(self._deck, self.random)
        hand.hero = next(iter(heroes))
        hand.events = usual_posts(hand, terms)

        def seat_bot(name: str, table: Table) -> Bot:
            return Bot(styles[name], table, self.random)

        outcome = Dealer(hand, self._deck, seat_bot, heroes, self.random).play(rake)
        self.time += timedelta(seconds=10 + sum(self.random.choices(range(7), k=len(hand.events))))
        return outcome
