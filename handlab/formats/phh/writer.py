"""Writes a hand as PHH."""

import json
from collections.abc import Iterable, Iterator

from handlab.formats.export.known_cards import known_cards, up_cards
from handlab.formats.export.refusals import Refused, refuse_any, unknown_game
from handlab.formats.export.rounds import WAGERS, Round, rounds
from handlab.formats.interchange import note
from handlab.formats.interchange.venues import venue_of
from handlab.formats.phh.pokerkit_rules import differences, min_bet, newcomers, stack
from handlab.formats.phh.reader import PHH, VARIANTS
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN, Cards
from handlab.model.money import CHIPS, PLAY_MONEY, SYMBOLS, UNSTATED, Money, plain
from handlab.rules.outcome import Outcome, Player

_CODES = {game: code for code, game in VARIANTS.items()}
_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring_in": "pb"}
_BLINDS = ("small_blind", "big_blind", "button_blind", "straddle")


def write(outcome: Outcome) -> str:
    """A .phh document. Raises `Refused` for a hand that PHH has no way to tell."""
    hand = outcome.hand
    if hand.later_limit or (hand.game, hand.limit) not in _CODES:
        raise unknown_game(hand)
    refuse_any(outcome, "several boards", "bomb pot", "house money in the pot")
    refuse_any(outcome, "cash-out or insurance", "all-in protection")
    if difference := next(differences(outcome), None):
        raise Refused(difference)
    fields = {
        "variant": _string(_CODES[hand.game, hand.limit]),
        **_forced_bets(outcome),
        "starting_stacks": _amounts([stack(player) for player in outcome.players]),
        "actions": _array([_string(action) for action in _Actions(outcome).all()]),
        **_facts(outcome),
        **_result(outcome),
    }
    return "".join(f"{key} = {value}\n" for key, value in fields.items() if value)


def with_note(text: str, facts: note.Note) -> str:
    pairs = ", ".join(f"{key} = {_string(value)}" for key, value in facts.items())
    return f"{text}{note.KEY} = {{{pairs}}}\n"


def _string(text: str) -> str:
    # For printable text, JSON's escapes are TOML's too.
    if text.isprintable():
        return json.dumps(text, ensure_ascii=False)
    spelled = (f"\\U{ord(c):08x}" if not c.isprintable() else _string(c)[1:-1] for c in text)
    return f'"{"".join(spelled)}"'


def _array(items: list[str]) -> str:
    return f"[{', '.join(items)}]"


def _amounts(amounts: Iterable[Money | None]) -> str:
    return _array(["inf" if amount is None else plain(amount) for amount in amounts])


def _forced_bets(outcome: Outcome) -> dict[str, str]:
    """The arrays give what was due, not what a short stack could post. Dead blinds go as antes."""
    hand, stakes = outcome.hand, outcome.hand.stakes
    antes = {player.name: player.dead for player in outcome.players}
    blinds = dict.fromkeys(antes, 0)
    posts = [event for event in hand.events if event.kind == "post"]
    everyone_antes = any(player.ante for player in outcome.players)
    if everyone_antes:
        antes = {name: dead + stakes.ante for name, dead in antes.items()}
    for post in posts:
        if post.detail in _BLINDS or post.detail == "extra":
            due = {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind}
            blinds[post.player] += due.get(post.detail, post.amount or 0)
    step = -1 if len(antes) == 2 else 1
    trimmed = everyone_antes and not any(player.dead for player in outcome.players)
    fields = {
        "ante_trimming_status": "true" if trimmed else "false",
        "antes": _amounts([*antes.values()][::step]),
    }
    if GAMES[hand.game].family == "stud":
        if any(blinds.values()) or not (stakes.bring_in and hand.house.bring_in):
            raise Refused("stud without a bring-in")
        fields["bring_in"] = plain(stakes.bring_in)
    else:
        late = newcomers(outcome)
        signed = [-blind if name in late else blind for name, blind in blinds.items()]
        fields["blinds_or_straddles"] = _amounts(signed[::step])
    if hand.limit == "FL":
        return fields | {"small_bet": plain(stakes.small_bet), "big_bet": plain(stakes.big_bet)}
    return fields | {"min_bet": plain(min_bet(hand))}


def _facts(outcome: Outcome) -> dict[str, str]:
    hand = outcome.hand
    event = (hand.tournament and hand.tournament.name) or ""
    if hand.kind == "tournament" and "tournament" not in event.lower():
        event = f"Tournament {hand.tournament.id if hand.tournament else ''} {event}".strip()
    if hand.simulated:
        event = f"Simulated by handlab. {event}".strip()
    is_money = hand.currency not in (CHIPS, PLAY_MONEY, UNSTATED)
    texts = {
        "event": event,
        "venue": "" if hand.site == PHH.site else venue_of(hand.site),
        "table": hand.table,
        "currency": hand.currency if is_money else "",
        "currency_symbol": SYMBOLS.get(hand.currency, ""),
        "time_zone": "UTC" if hand.time else "",
    }
    id = hand.hand_id
    is_number = id.isascii() and id.isdigit() and len(id) < 19 and str(int(id)) == id
    facts = {key: text and _string(text) for key, text in texts.items()}
    if time := hand.time:
        facts["time"] = f"{time:%H:%M:%S}"
        facts |= {"day": str(time.day), "month": str(time.month), "year": str(time.year)}
    return facts | {
        "hand": id if is_number else id and _string(id),
        "seats": _array([str(player.seat.number) for player in outcome.players]),
        "seat_count": str(hand.table_size or ""),
        "players": _array([_string(player.name) for player in outcome.players]),
    }


def _result(outcome: Outcome) -> dict[str, str]:
    players = outcome.players
    if any(player.net is None for player in players):
        return {}
    stacks = [None if (s := stack(p)) is None else s + (p.net or 0) for p in players]
    return {
        "finishing_stacks": "" if None in stacks else _amounts(stacks),
        "winnings": _amounts([player.won for player in players]),
        "_rake": plain(outcome.rake) if outcome.rake or outcome.fees else "",
        "_fees": plain(outcome.fees) if outcome.fees else "",
    }


class _Actions:
    """Every card is dealt, seen or not, and hands are shown where PokerKit asks for them."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.game = GAMES[outcome.hand.game]
        self.labels = {player.name: f"p{player.index + 1}" for player in outcome.players}
        self.live = [player for player in outcome.players if not player.folded]

    def all(self) -> Iterator[str]:
        played = rounds(self.outcome)
        betting_ends = max((each.street for each in played if any(each.events(*WAGERS))), default=0)
        face_up = all(known_cards(player) and not player.mucked for player in self.live)
        shows_after = betting_ends if face_up and self.game.family == "flop" else played[-1].street
        for round in played:
            yield from self._dealing(round)
            for event in round.events(*WAGERS):
                verb = _VERBS.get(event.kind) or f"cbr {plain(event.amount or 0)}"
                yield f"{self.labels[event.player]} {verb}"
            if round.street == shows_after:
                yield from self._showdown()

    def _dealing(self, round: Round) -> Iterator[str]:
        if round.cards:
            yield f"d db {''.join(round.cards)}"
            return
        dealt = {event.player: event.cards for event in round.events("deal")}
        draws = {event.player: event.cards for event in round.events("draw")}
        for name, thrown in draws.items():
            yield f"{self.labels[name]} sd {''.join(thrown)}".rstrip()
        for player in self.outcome.players:
            if draws:
                cards = dealt.get(player.name) or (UNKNOWN,) * len(draws.get(player.name, ()))
            else:
                cards = self._cards(player, round.street, dealt.get(player.name, ()))
            if cards:
                yield f"d dh {self.labels[player.name]} {''.join(cards)}"

    def _cards(self, player: Player, street: int, dealt: Cards) -> Cards:
        """Cards that are known, but will not be shown, have only the deal in which to be told."""
        shown = player.shown and player.showdown and not player.mucked and known_cards(player)
        if self.game.family == "draw":
            return tuple(player.starting_cards or player.down)
        if street > player.last_street:
            return ()
        deal = self.game.streets[street]
        down = tuple(player.down[2:] if street else player.down)[: deal.down]
        up = up_cards(self.outcome, player)
        if shown or UNKNOWN in up:
            down = dealt or (UNKNOWN,) * deal.down
        return down + up[street : street + deal.up]

    def _showdown(self) -> Iterator[str]:
        for player in sorted(self.live, key=lambda player: player.mucked):
            label, cards = self.labels[player.name], known_cards(player)
            if not player.showdown:
                if player.shown and cards:
                    yield f"{label} sm {''.join(cards)}"
            elif player.mucked:
                yield f"{label} sm"
            else:
                yield f"{label} sm {''.join(cards or (*player.down, *player.up))}"
