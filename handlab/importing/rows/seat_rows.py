"""The columns of `seats`: a row for each player dealt in."""

from math import nan

import numpy as np

from handlab.games.game import Game
from handlab.importing.rows.packing import LARGEST_COUNT, Codes, Columns, Packed, ratio, where_known
from handlab.model.cards import UNKNOWN, Card
from handlab.model.money import ONE
from handlab.rules.all_in import AllIn
from handlab.rules.outcome import BOTTOMLESS, Outcome, Player
from handlab.store.arrow_columns import MISSING

_FACTS = (
    *("player", "player_key", "is_hero", "position", "seat", "seats_from_button", "stack"),
    *("cards", "starting_cards", "last_round", "all_in", "showdown", "put_in", "won", "net"),
    *("cashout", "ev_net", "all_in_equity"),
    # These only serve other columns.
    *("contested", "blind", "folded_after"),
)


class SeatRows:
    def __init__(self, text: Codes) -> None:
        self._text = text
        self._packed = Packed(_FACTS, floats=["all_in_equity"])

    def add(self, outcome: Outcome, game: Game, owner: str, all_in: AllIn | None) -> None:
        text, pack, rows = self._text, self._packed.pack, self._packed.rows
        hero, site = outcome.hand.hero, outcome.hand.site
        unseen = [UNKNOWN] * game.hole_cards
        for player in outcome.players:
            name, seat, net = player.name, player.seat, player.net
            cards = starting = MISSING
            if player.down != unseen or player.up or player.starting_cards:
                held, first = _cards(player, game)
                cards, starting = text[held], text[first]
            ev_net, equity = net, nan
            if all_in:
                ev_net, equity = all_in.ev_net[name], all_in.equity.get(name, nan)
            contested = 0
            for pot in outcome.pots:
                if player in pot.contenders:
                    contested += pot.amount - pot.fees
            row = pack(
                text[name],
                text[owner if name == hero else seat.person and f"{site}:{seat.person}"],
                name == hero,
                text[player.position],
                seat.number if seat.number < LARGEST_COUNT else LARGEST_COUNT,
                MISSING if player.seats_from_button is None else player.seats_from_button,
                MISSING if seat.stack is None else seat.stack,
                cards,
                starting,
                player.last_street,
                player.all_in,
                player.showdown,
                player.live + player.ante + player.dead,
                player.won,
                MISSING if net is None else net,
                player.cashout,
                MISSING if ev_net is None else ev_net,
                equity,
                contested,
                player.blind,
                player.folded_after if player.folded else LARGEST_COUNT,
            )
            rows.append(row)

    def columns(self, hands: Columns) -> Columns:
        """All but those that follow from the actions. `hand` is the row in `hands`."""
        seats = self._packed.columns()
        dealt_in = np.maximum(hands["dealt_in"], 0)
        hand = np.repeat(np.arange(len(dealt_in)), dealt_in)
        pot, rake, cap = hands["pot"][hand], hands["rake"][hand], hands["cap"][hand]
        chips_in = np.maximum(pot - hands["house_money"][hand], 1)
        chips_won = np.maximum(pot - rake - hands["fees"][hand], 1)
        settled = seats["net"] != MISSING
        won = where_known(settled, seats["won"])
        stack = np.where(seats["stack"] == MISSING, BOTTOMLESS, seats["stack"])
        return seats | {
            "hand": hand,
            "hand_key": hands["hand_key"][hand],
            "hand_id": hands["hand_id"][hand],
            "playable": np.where(cap > 0, np.minimum(stack, cap), stack),
            "won": won,
            "share": ratio(won, seats["contested"]),
            "net_bb": ratio(seats["net"], hands["bb"][hand]),
            "rake_weighted": seats["put_in"] * (rake / ONE / chips_in),
            "rake_dealt": rake / ONE / dealt_in[hand],
            "rake_taken": where_known(settled, seats["won"] * (rake / ONE / chips_won)),
        }


def _cards(player: Player, game: Game) -> tuple[str | None, str | None]:
    """The last cards held and the first, in the order dealt."""
    cards = player.down
    if player.up:
        first_down = game.streets[0].down
        cards = cards[:first_down] + player.up + cards[first_down:]
    first = player.starting_cards or cards[: game.hole_cards]
    held = _seen(cards)
    return held, held if first == cards else _seen(first)


def _seen(cards: list[Card]) -> str | None:
    return " ".join(cards) if cards.count(UNKNOWN) < len(cards) else None
