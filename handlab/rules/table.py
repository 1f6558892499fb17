"""A hand in play: takes its events one at a time, and refuses any that breaks the rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money, spell
from handlab.model.problem import Fault
from handlab.rules.betting import Betting, LegalMoves
from handlab.rules.bonus import BonusBetting
from handlab.rules.dealing import Dealing
from handlab.rules.exchanges import Exchanges
from handlab.rules.openers import openers
from handlab.rules.outcome import Player
from handlab.rules.posts import Posts
from handlab.rules.stacks import pay, seat_players

_ACTIONS = frozenset(("fold", "check", "call", "bet", "raise"))


class Table:
    """`apply` each event, then `finish`. Each raises `Fault` where the hand breaks a rule.

    A dealer can ask `options()` for the player to act, `exchanges.waiting` for those to draw, and
    `more_streets` for whether the hand goes on. Only the hand's facts are read, not its events.
    """

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.game = game = GAMES[hand.game]
        self.players = players = seat_players(hand, game)
        self.by_name = {player.name: player for player in players}
        self.posts = Posts(hand, players)
        self.betting = (BonusBetting if game.family == "house" else Betting)(hand, players)
        self.dealing = Dealing(game, hand.house, players)
        self.exchanges = Exchanges(self.dealing, self.betting)
        self.index = 0
        self.street = game.streets[0]
        # Courchevel's first card comes in an event of its own.
        self._first_card_due = bool(self.street.board)
        self.dealing.begin(
            replace(self.street, board=0) if self.street.board else self.street, 0, ()
        )
        self._opened = False
        self.house_money: Money = 0
        # Returns, awards and money outside the pot, for the settlement.
        self.money_events: list[tuple[Player, Event]] = []
        self.mucks: list[Player] = []
        self._face_up: set[Player] = set()

    def apply(self, event: Event) -> None:
        kind = event.kind
        player = self.by_name.get(event.player)
        if kind in _ACTIONS and player:
            if self._opened or self._open_for(player, event):
                self.betting.act(player, event)
        elif kind == "street":
            self._next_street(event)
        elif kind == "board":
            self._board(event)
        elif kind == "drop":
            self.house_money += event.amount or 0
            self.betting.pot += event.amount or 0
        elif player:
            self._HANDLERS[kind](self, player, event)
        elif kind not in ("promotion", "bounty", "rebuy"):
            # Only money outside the pot may go to someone who is not dealt in.
            raise Fault("illegal", f"{event.player} is not in this hand")

    def options(self) -> LegalMoves | None:
        """What the player to act may do; None once the round is over. Deal the street first."""
        if not self._opened:
            self._open(None)
        return self.betting.options()

    @property
    def more_streets(self) -> bool:
        if self.betting.live < 2:
            return False
        if self.street.hits:
            return self.exchanges.anyone_hit
        return self.index < len(self.game.streets) - 1

    def finish(self) -> None:
        """Check that the hand was played to its end."""
        try:
            self._end_street()
            if self.more_streets:
                raise Fault("illegal", f"the hand ends on the {self.street.name} with players in")
            self._check_boards(ended=True)
        except Fault as fault:
            if not fault.line:
                paid = [e.line for _, e in self.money_events if e.kind in ("award", "return")]
                fault.line = paid[-1] if paid else 0
                # A file that names winners was not cut off: something is missing from it instead.
                if not any(event.kind == "award" for _, event in self.money_events):
                    fault.verdict = "incomplete"
            raise
        self.dealing.finish()
        self.exchanges.finish()

    def _next_street(self, event: Event) -> None:
        self._end_street()
        if not self.more_streets:
            why = "everyone else has folded" if self.betting.live < 2 else "the game has no more"
            raise Fault("illegal", f"another street is dealt, but {why}")
        self.index += 1
        self.street = self.game.streets[min(self.index, len(self.game.streets) - 1)]
        self.dealing.begin(self.street, self.index, event.cards)
        self.exchanges.begin(self.street)
        self._opened = False
        for player in self._face_up:
            self._turn_last_card_up(player)

    def _end_street(self) -> None:
        if not self._opened:
            self._open(None)
        if self.betting.actor:
            raise Fault("illegal", f"{self.betting.actor.name} has yet to act")
        if self.street.discard and self.betting.live > 1:
            self.exchanges.end_discards()
        self.betting.close()

    def _open_for(self, player: Player, event: Event) -> bool:
        """Open the betting for its first action. False if that only folds a bust hand."""
        if event.kind == "fold" and self.street.hits and self.exchanges.folds_bust(player, event):
            return False
        self._open(player)
        return True

    def _open(self, first_to_act: Player | None) -> None:
        betting, street = self.betting, self.street
        self._check_dealt()
        self._opened = True
        if self.index:
            betting.open(self.index, self._bet_unit())
        else:
            self._open_first_round()
        if betting.limit == "FL":
            betting.last_round = not self.more_streets
        if self.posts.bomb and not self.index:
            return
        if street.opener == "left":
            betting.start_with(0)
        elif street.opener == "blinds" or (not self.index and self.posts.last_blind):
            betting.start_with(self.posts.last_blind.index + 1 if self.posts.last_blind else 0)
        else:
            house, stakes = self.hand.house, self.hand.stakes
            live = [player for player in self.players if not player.folded]
            allowed = openers(self.game, house, street.opener, live)
            for opener in (*allowed, allowed[0]):
                betting.start_with(opener.index)
                if betting.actor is first_to_act:
                    break
            if street.opener == "bring_in" and house.bring_in and stakes.bring_in:
                betting.bring_in_due = betting.actor is not None
            if self.index == 1 and self._open_pair(live):
                betting.big_unit = stakes.big_bet
        if betting.actor and len(self.dealing.boards) > 1:
            self._check_boards(ended=False)

    def _open_first_round(self) -> None:
        posts, house, betting = self.posts, self.hand.house, self.betting
        posts.close(positions=self.game.family in ("flop", "draw"))
        blind = max([player.bet for player in self.players])
        if blind or posts.last_blind:
            blind = max(blind, self.hand.stakes.big_blind)
        unit = self._bet_unit()
        if house.straddle_sets_minimum and self.hand.limit != "FL":
            unit = max(unit, posts.straddle)
        betting.open(0, unit, blind)
        if house.short_blinds_count_in_full:
            betting.pot_adjustment += posts.shortfall
        if not house.antes_count_for_pot_limit and blind:
            betting.pot_adjustment -= sum(player.ante for player in self.players)

    def _bet_unit(self) -> Money:
        hand, stakes = self.hand, self.hand.stakes
        if (hand.later_limit if self.index and hand.later_limit else hand.limit) != "FL":
            return stakes.small_bet or stakes.big_blind or stakes.ante or hand.chip
        big_from = hand.house.big_bet_round or (3 if self.street.hits else None)
        big = self.index + 1 >= big_from if big_from else self.street.big_bet
        return (stakes.big_bet if big else stakes.small_bet) or hand.chip

    def _open_pair(self, live: list[Player]) -> bool:
        allowed = self.hand.house.open_pair_big_bet
        return (self.game.open_pair_big_bet if allowed is None else allowed) and any(
            len(player.up) == 2 and player.up[0][0] == player.up[1][0] for player in live
        )

    def _check_dealt(self) -> None:
        if self._first_card_due:
            raise Fault("illegal", "the first flop card has not been turned")
        if self.exchanges.waiting:
            task = "draw" if self.street.draw else "take a card or pass"
            raise Fault("illegal", f"{self.exchanges.waiting[0].name} has yet to {task}")
        if self.street.up and self.hand.house.roll_your_own:
            for player in self.players:
                if not player.folded and len(player.up) <= self.index:
                    raise Fault("illegal", f"{player.name} has yet to turn up a card")

    def _check_boards(self, ended: bool) -> None:
        """Boards that are bet on are dealt together. A further run shares what was bet on."""
        first, *others = self.dealing.boards
        if not others:
            return
        decisions = self.betting.decisions
        streets = self.game.streets[: (decisions[-1].street if decisions else 0) + 1]
        to_come = len(first) - sum(street.board for street in streets)
        for number, own in enumerate(others, 2):
            if len(own) != len(first) and not (ended and 0 < len(own) <= to_come):
                raise Fault("illegal", f"board {number} does not keep step with the first")

    def _board(self, event: Event) -> None:
        if self._first_card_due and not event.board:
            self._first_card_due = False
            self.dealing.begin(replace(self.street, down=0), 0, event.cards)
        elif not event.board:
            raise Fault("illegal", f"an extra board card is dealt on the {self.street.name}")
        else:
            self.dealing.add_to_board(event.board, event.cards)

    def _post(self, player: Player, event: Event) -> None:
        if self._opened or self.index:
            raise Fault("illegal", f"{player.name} posts after the betting has begun")
        self.betting.pot += self.posts.take(player, event)

    def _bring_in(self, player: Player, event: Event) -> None:
        if not self._opened:
            self._open(player)
        self.betting.bring_in(player, event)

    def _protect(self, player: Player, event: Event) -> None:
        if not self._opened and not self.exchanges.waiting:
            self._open(player)
        self.betting.protect(player)

    def _deal(self, player: Player, event: Event) -> None:
        street = self.street
        down, up = street.down, street.up
        if player.last_street < self.index:
            raise Fault("illegal", f"{player.name} is dealt to after folding")
        if street.draw:
            down = self.exchanges.drew.get(player, 0)
        elif player in self._face_up and not self.more_streets:
            down, up = 0, 1
        elif up and self.hand.house.roll_your_own:
            down, up = down + up, 0
        self.dealing.deal(player, event, down, up)
        self.dealing.date(event.line)

    def _expose(self, player: Player, event: Event) -> None:
        if not (self.hand.house.roll_your_own and self.street.up) or self._opened or player.folded:
            raise Fault("illegal", f"{player.name} turns up a card, which the rules do not ask for")
        if len(event.cards) != 1 or len(player.up) > self.index:
            raise Fault("illegal", f"{player.name} may turn up only one card")
        self.dealing.expose(player, event.cards[0])

    def _buy_up(self, player: Player, event: Event) -> None:
        last = len(self.game.streets) - 1
        if self.index == last:
            in_time = not self._opened and player.down[-1] == UNKNOWN
        else:
            in_time = self.index == last - 1 and self.options() is None
        if "low_hole_wild" not in self.game.sides or player.folded or player in self._face_up:
            raise Fault("illegal", f"{player.name} may not buy the last card face up")
        if not in_time:
            raise Fault(
                "illegal", f"{player.name} may buy the last card up only before it is dealt"
            )
        fee = self.hand.house.face_up_fee
        paid = (fee or 0) if event.amount is None else event.amount
        if fee is not None and paid != fee:
            amounts = spell(paid, self.hand.currency), spell(fee, self.hand.currency)
            raise Fault("illegal", f"{player.name} pays {amounts[0]}; the fee is {amounts[1]}")
        pay(self.hand, player, paid, event.all_in)
        player.dead += paid
        self.betting.pot += paid
        self._face_up.add(player)
        if self.index == last:
            self._turn_last_card_up(player)

    def _turn_last_card_up(self, player: Player) -> None:
        player.up.append(player.down.pop())

    def _show(self, player: Player, event: Event) -> None:
        if self.street.discard and len(event.cards) < len(player.down) and self.options() is None:
            self.exchanges.end_discards()
        self.dealing.learn(player, event.cards)
        self.dealing.date(event.line)
        if event.kind == "show":
            player.shown = True
        elif event.kind == "muck" and not (player.folded or player.mucked):
            if not self.exchanges.waiting and self.options() is not None:
                raise Fault("illegal", f"{player.name} mucks before the betting is over")
            player.mucked = True
            self.mucks.append(player)

    def _declare(self, player: Player, event: Event) -> None:
        if not self.game.targets:
            raise Fault("illegal", f"{self.game.name} has no declarations")
        if player.folded or player.declared or self.options() or self.more_streets:
            raise Fault("illegal", f"{player.name} may declare once, after the last betting round")
        player.declared = event.detail

    def _money(self, player: Player, event: Event) -> None:
        if event.kind in ("return", "award") and not self.exchanges.waiting:
            # Checked here so that the fault is at the first line that shows an action is missing.
            if not self._opened:
                self._open(None)
            if self.betting.actor:
                raise Fault("illegal", f"{self.betting.actor.name} has yet to act")
        self.money_events.append((player, event))

    _HANDLERS: ClassVar[dict[str, Callable[["Table", Player, Event], None]]] = {
        "post": _post,
        "bring_in": _bring_in,
        "protect": _protect,
        "deal": _deal,
        "draw": lambda table, player, event: table.exchanges.draw(player, event),
        "discard": lambda table, player, event: table.exchanges.discard(player, event),
        "hit": lambda table, player, event: table.exchanges.hit(player, event),
        "pass": lambda table, player, event: table.exchanges.pass_(player, event),
        "expose": _expose,
        "buy_up": _buy_up,
        "declare": _declare,
        **dict.fromkeys(("show", "muck", "reveal"), _show),
        **dict.fromkeys(("return", "award", "cash_out", "insurance"), _money),
        **dict.fromkeys(("promotion", "bounty", "rebuy"), _money),
    }
