"""The columns of `seats`: a row for each player dealt into a hand that counts."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from handlab.games.catalog import GAMES
from handlab.games.game import Game
from handlab.importing.rows.hand_rows import Played
from handlab.importing.rows.vectors import first_rows, numbers, ratio, where_known
from handlab.model.cards import UNKNOWN, Card
from handlab.model.money import ONE, Money
from handlab.rules.outcome import BOTTOMLESS, Player
from handlab.store.arrow_columns import LARGEST_COUNT, Columns, strings


class Seats:
    """Everyone in a batch: hand after hand, and within a hand from the dealer's left."""

    def __init__(self, hands: Sequence[Played]) -> None:
        self.hands = hands
        self.players = [player for hand in hands for player in hand.outcome.players]
        # By hand: how many rows it has here, and the first of them.
        self.dealt_in = numbers(len(hand.outcome.players) for hand in hands)
        self.first = first_rows(self.dealt_in)
        # By row: the hand's place in `hands`.
        self.hand = np.repeat(np.arange(len(hands)), self.dealt_in)
        self.all_in = np.array([player.all_in for player in self.players], bool)
        self.showdown = np.array([player.showdown for player in self.players], bool)
        # The chips that they can bet in this hand, before any post.
        stack = numbers([player.seat.stack or BOTTOMLESS for player in self.players])
        cap = numbers(hand.outcome.hand.stakes.cap or BOTTOMLESS for hand in hands)
        self.playable = np.minimum(stack, cap[self.hand])
        sites = strings([each.outcome.hand.site for each in hands]).take(self.hand)
        people = strings([player.seat.person or None for player in self.players])
        self.account = pc.binary_join_element_wise(sites, people, ":")


def who(seats: Seats, owner: str) -> Columns:
    """The columns that `actions` repeats."""
    hands = [each.outcome.hand for each in seats.hands]
    player = strings([player.name for player in seats.players])
    heroes = strings([hand.hero for hand in hands]).take(seats.hand)
    is_hero = pc.equal(player, heroes).fill_null(False)
    return {
        "hand_key": strings([each.key for each in seats.hands]).take(seats.hand),
        "hand_id": strings([hand.hand_id or None for hand in hands]).take(seats.hand),
        "player": player,
        "player_key": pc.if_else(is_hero, owner, seats.account),
        "is_hero": is_hero,
        "position": strings([player.position for player in seats.players]),
    }


def seat_columns(seats: Seats) -> Columns:
    """All but those of `who`, and those that follow from the actions."""
    players = seats.players
    return {
        "account": seats.account,
        "seat": np.minimum([player.seat.number for player in players], LARGEST_COUNT),
        "seats_from_button": [player.seats_from_button for player in players],
        "stack": [player.seat.stack for player in players],
        "last_round": [player.last_street for player in players],
        "all_in": seats.all_in,
        "showdown": seats.showdown,
        "cashout": [player.cashout for player in players],
        **_cards(seats),
        **_results(seats),
        **_all_ins(seats),
    }


def _results(seats: Seats) -> Columns:
    players, outcomes = seats.players, [each.outcome for each in seats.hands]
    put_in = numbers([player.put_in for player in players])
    won = numbers([player.won for player in players])
    net = numbers([player.net or 0 for player in players])
    settled = np.array([player.net is not None for player in players], bool)

    contested = np.zeros_like(won)
    for first, outcome in zip(seats.first.tolist(), outcomes, strict=True):
        for pot in outcome.pots:
            for player in pot.contenders:
                contested[first + player.index] += pot.amount - pot.fees

    # Of each row's hand.
    unit = numbers(each.hand.win_rate_unit for each in outcomes)[seats.hand]
    rake = numbers(each.rake for each in outcomes)[seats.hand] / ONE
    all_put_in = numbers(each.pot - each.house_money for each in outcomes)[seats.hand]
    all_won = numbers(each.pot - each.rake - each.fees for each in outcomes)[seats.hand]
    return {
        "put_in": put_in,
        "won": where_known(settled, won),
        "share": ratio(won, contested, settled),
        "net": where_known(settled, net),
        "net_bb": ratio(net, unit, settled),
        "rake_weighted": put_in * (rake / np.maximum(all_put_in, 1)),
        "rake_dealt": rake / seats.dealt_in[seats.hand],
        "rake_taken": where_known(settled, won * (rake / np.maximum(all_won, 1))),
    }


def _all_ins(seats: Seats) -> Columns:
    ev_net: list[Money | None] = [player.net for player in seats.players]
    equity: list[float | None] = [None] * len(seats.players)
    for first, hand in zip(seats.first.tolist(), seats.hands, strict=True):
        if all_in := hand.all_in:
            for row, player in enumerate(hand.outcome.players, first):
                ev_net[row] = all_in.ev_net[player.name]
                equity[row] = all_in.equity.get(player.name)
    return {"ev_net": ev_net, "all_in_equity": equity}


def _cards(seats: Seats) -> Columns:
    last: list[str | None] = [None] * len(seats.players)
    starting = last.copy()
    for first, hand in zip(seats.first.tolist(), seats.hands, strict=True):
        game = GAMES[hand.outcome.hand.game]
        unseen = [UNKNOWN] * game.hole_cards
        for row, player in enumerate(hand.outcome.players, first):
            if player.up or player.starting_cards or len(player.down) != len(unseen):
                held = _in_order_dealt(player, game)
                last[row] = _spelled(held)
                starting[row] = _spelled(player.starting_cards or held[: game.hole_cards])
            elif player.down != unseen:
                last[row] = starting[row] = " ".join(player.down)
    return {"cards": last, "starting_cards": starting}


def _in_order_dealt(player: Player, game: Game) -> list[Card]:
    """In stud, the up cards come between the first down cards and the last."""
    first_down = game.streets[0].down
    return player.down[:first_down] + player.up + player.down[first_down:]


def _spelled(cards: list[Card]) -> str | None:
    return " ".join(cards) if cards.count(UNKNOWN) < len(cards) else None
