"""Open Hand History: JSON objects, one after another."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Literal

from handlab.formats.format import Format
from handlab.formats.inference.readings import Reading, choose, is_sound
from handlab.formats.inference.stakes import fill_blinds
from handlab.formats.interchange import note
from handlab.formats.interchange.fields import MOST_PLAYERS, distinct_names, smallest_chip
from handlab.formats.interchange.venues import ANY_HOUSE, SIMULATED, is_room, site_of
from handlab.formats.ohh import document
from handlab.formats.ohh.document import Document, JsonObject
from handlab.formats.parsing.reader import Reader
from handlab.model.cards import KNOWN_CARDS, UNKNOWN, Cards
from handlab.model.events import Event, Post
from handlab.model.hand import Hand, Limit, Stakes
from handlab.model.money import CHIPS, CURRENCIES, PLAY_MONEY, UNSTATED, Money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament

_GAMES = {"holdem": "holdem", "omaha": "omaha", "omahahilo": "omaha_hilo"}
_LIMITS: dict[str, Limit] = {"NL": "NL", "PL": "PL", "FL": "FL"}
_CURRENCIES = {
    "XPM": PLAY_MONEY,
    "PPC": PLAY_MONEY,
    "CHIPS": UNSTATED,
    "XXX": UNSTATED,
    **CURRENCIES,
}
_STREETS = ("flop", "turn", "river")
_POSTS: dict[str, Post] = {
    "post ante": "ante",
    "post sb": "small_blind",
    "post bb": "big_blind",
    "straddle": "straddle",
    "post extra blind": "extra",
}
# These move no chips into the pot or out of it. A payout is told again under `pots`.
_ASIDE = ("added chips", "player adjustment", "payout")
_COMES_OR_GOES = ("sits down", "stands up")
_CARD = re.compile(r"10.|[^\s,]{1,2}")
# Converters that number their hands from 1 may still name a room.
_SHORTEST_ROOM_ID = 7


def _currency(code: str) -> str:
    return _CURRENCIES.get(code.upper(), code.upper() or UNSTATED)


def _cards(part: JsonObject) -> Cards:
    value = part.values.get("cards")
    spelled = _CARD.findall(value) if isinstance(value, str) else part.items("cards")
    cards = []
    for each in spelled:
        text = part.as_text("cards", "" if each is None else each).replace("10", "T")
        card = text.capitalize() if text.strip("?Xx*_") else UNKNOWN
        if card != UNKNOWN and card not in KNOWN_CARDS:
            raise part.wrong("cards", f"holds {text[:20]!r}, which is not a card")
        cards.append(card)
    return tuple(cards)


class OHH(Reader):
    site = "ohh"
    house = replace(ANY_HOUSE, uncalled=("silent", "in_pot"), max_rake_percent=10)
    # The actions whose `amount` is the total for the street, and not the chips added.
    totals: tuple[str, ...] = ()

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.hand.id_scope = None
        self.names: dict[str, str] = {}
        self.runs: Counter[str] = Counter()
        # Later versions add actions. One without chips is harmless if the hand plays without it.
        self.unknown_action: Fault | None = None

    def scan(self) -> None:
        self.fields = fields = Document(self.source.text, self.source.line)
        self.flags = {fields.as_text("flags", flag).lower() for flag in fields.items("flags")}
        self._read_facts()
        self._read_game()
        self._read_players()
        for round in fields.parts("rounds"):
            self._read_street(round)
            for action in round.parts("actions"):
                self._read_action(action)
        self._read_pots()
        for bounty in fields.parts("tournament_bounties"):
            self.line = bounty.line
            self.add("bounty", self._player(bounty), bounty.amount("bounty_won"))

    def finish(self) -> None:
        super().finish()
        hand = self.hand
        self._settle_antes()
        self._settle_stakes()
        self._count_hole_cards()
        on_table = [e.amount or 0 for e in self.events if e.kind != "bounty"]
        stacks = [seat.stack or 0 for seat in hand.seats]
        is_split = len({event.player for event in self.events if event.kind == "award"}) > 1
        hand.chip = smallest_chip(on_table + stacks, whole=is_split or hand.kind != "cash")
        if note.KEY in self.fields.values:
            values = self.fields.part(note.KEY).without_line()
            note.follow(values, hand, self.fields.line_of(note.KEY))
        if self.unknown_action and not is_sound(hand):
            raise self.unknown_action
        if self.unknown_action:
            hand.derived.append("unknown action left out")

    def _read_facts(self) -> None:
        hand, fields = self.hand, self.fields
        sites = [site_of(fields.text(key)) for key in ("site_name", "network_name")]
        hand.site = next(filter(is_room, sites), sites[0] or sites[1] or self.site)
        hand.simulated = hand.site == SIMULATED
        hand.hand_id = fields.text("game_number")
        if is_room(hand.site) and len(hand.hand_id) >= _SHORTEST_ROOM_ID:
            hand.id_scope = ""
        hand.table = fields.text("table_name")
        hand.table_size = fields.count("table_size") or None
        hand.button = fields.count("dealer_seat")
        hand.fast = "fast" in self.flags
        hand.currency = _currency(fields.text("currency"))
        if hand.currency == PLAY_MONEY:
            hand.kind = "play"
        info = fields.part("tournament_info")
        if fields.flag("tournament") or (
            "tournament" not in fields.values and info.has("tournament_number")
        ):
            hand.kind, hand.currency = "tournament", CHIPS
            hand.tournament = _tournament(info) if info.has("tournament_number") else None
        hand.time_text = fields.text("start_date_utc")
        if hand.time_text:
            hand.time = self._time(hand.time_text)

    def _time(self, text: str) -> datetime:
        try:
            time = datetime.fromisoformat(text)
            if not 1900 <= time.year <= 2200:
                raise ValueError(text)
        except ValueError:
            raise self.fields.wrong("start_date_utc", f"is not a date: {text[:40]}") from None
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)

    def _read_game(self) -> None:
        hand, fields = self.hand, self.fields
        for key in ("game_type", "players", "rounds"):
            if not fields.has(key):
                raise fields.wrong(key, "is missing")
        game = fields.text("game_type")
        if game.lower() not in _GAMES:
            message = f"OHH does not say how {game[:40]} is written down"
            raise Fault("unsupported", message, fields.line_of("game_type"))
        hand.game = _GAMES[game.lower()]
        limit = fields.part("bet_limit")
        if limit.text("bet_type").upper() not in _LIMITS:
            raise fields.wrong("bet_type", "must be NL, PL or FL")
        hand.limit = _LIMITS[limit.text("bet_type").upper()]
        blinds = fields.amount("small_blind_amount"), fields.amount("big_blind_amount")
        hand.stakes = Stakes(*blinds, cap=limit.amount("bet_cap"))

    def _read_players(self) -> None:
        players = self.fields.parts("players")
        if len(players) > MOST_PLAYERS:
            raise self.fields.wrong("players", f"has more than {MOST_PLAYERS} entries")
        people = distinct_names([each.text("name") or each.text("display") for each in players])
        hero = self.fields.text("hero_player_id")
        for place, (player, (name, person)) in enumerate(zip(players, people, strict=True), 1):
            id, number = player.text("id"), player.count("seat")
            if not id or id in self.names:
                raise player.wrong("id", "must be given, and differ from player to player")
            self.names[id] = name
            anonymous = person is None or ("anonymous" in self.flags and id != hero)
            stack = player.amount("starting_stack") or None
            seat = self.seat(place if number is None else number, name, stack, anonymous)
            seat.bounty = player.amount("player_bounty") or None
            if player.flag("is_sitting_out") or not stack:
                self.sitting_out.add(name)
        if "observed" not in self.flags:
            self.hand.hero = self.names.get(hero)

    def _player(self, part: JsonObject) -> str:
        id = part.text("player_id")
        if id not in self.names:
            raise part.wrong("player_id", f"names nobody among the players: {id[:20] or 'none'}")
        return self.names[id]

    def _read_street(self, round: JsonObject) -> None:
        """A street that comes again with other cards belongs to a further board."""
        self.line = round.line
        street, cards = round.text("street").lower(), _cards(round)
        if street not in (*_STREETS, "preflop", "showdown"):
            raise round.wrong("street", f"is not one that OHH has: {round.text('street')[:20]!r}")
        if street in _STREETS and (cards or (round.has("actions") and not self.runs[street])):
            if street != "flop" and len(cards) == 3 + _STREETS.index(street):
                # Some programs repeat the board so far.
                cards = cards[-1:]
            self.board(self.runs[street], cards)
            self.runs[street] += 1

    def _read_action(self, action: JsonObject) -> None:
        self.line = action.line
        verb = " ".join(action.text("action").lower().split())
        if verb in _ASIDE:
            return
        amount, all_in = action.amount("amount"), action.flag("is_allin")
        if verb == "add to pot":
            self.add("drop", amount=amount)
        elif verb in _COMES_OR_GOES:
            if name := self.names.get(action.text("player_id")):
                self.sitting_out.add(name)
        elif verb in _POSTS or verb == "post dead":
            self._post(self._player(action), _POSTS.get(verb), amount, all_in)
        elif verb in ("bet", "raise", "call"):
            self._wager(self._player(action), verb, amount, all_in)
        elif verb == "fold" or verb == "check":
            self.add("fold" if verb == "fold" else "check", self._player(action))
        elif verb in ("dealt cards", "dealt card"):
            if cards := _cards(action):
                self.add("reveal" if self.runs else "deal", self._player(action), cards=cards)
        elif verb == "shows cards" or verb == "mucks cards":
            kind: Literal["show", "muck"] = "show" if verb == "shows cards" else "muck"
            self.add(kind, self._player(action), cards=_cards(action))
        else:
            fault = Fault(
                "unreadable", f"unknown action: {action.text('action')[:40]!r}", self.line
            )
            if amount or not verb:
                raise fault
            self.unknown_action = self.unknown_action or fault

    def _post(self, player: str, role: Post | None, amount: Money, all_in: bool) -> None:
        """With no role, the post is dead. So is a second small blind."""
        if role is None or (role == "small_blind" and any(e.detail == role for e in self.events)):
            self.post(player, "extra", 0, all_in, dead=amount)
        elif amount:
            self.post(player, role, amount, all_in)

    def _wager(self, player: str, verb: str, amount: Money, all_in: bool) -> None:
        before = self.bets.get(player, 0)
        if verb in self.totals:
            amount = max(amount - before, 0)
        if verb != "call":
            self.raise_to(player, before + amount, all_in)
        elif amount:
            self.call(player, amount, all_in)
        else:
            self.add("call", player)
            self.bets[player] = self.largest_bet()

    def _read_pots(self) -> None:
        claims, pots = self.hand.claims, self.fields.parts("pots")
        claims.line = self.fields.line_of("pots")
        claims.pot = sum(pot.amount("amount") for pot in pots) or None
        claims.fees = sum(pot.amount("jackpot") for pot in pots)
        rake = sum(pot.amount("rake") for pot in pots)
        won = 0
        for win in (win for pot in pots for win in pot.parts("player_wins")):
            self.line, player = win.line, self._player(win)
            if amount := win.amount("win_amount"):
                self.add("award", player, amount)
                won += amount
            if cashout := win.amount("cashout_amount"):
                fee = win.amount("cashout_fee")
                self.events.append(Event("cash_out", self.line, player, cashout, dead=fee))
            if bonus := win.amount("bonus_amount"):
                self.add("promotion", player, bonus)
        claims.awards = won > 0
        # A rake of 0 may only mean that the converter did not know it.
        claims.rake = rake if rake or won + claims.fees == claims.pot else None

    def _settle_antes(self) -> None:
        """One ante is for the whole table. In a bomb pot, antes take the place of the betting."""
        antes = [event for event in self.events if event.detail == "ante"]
        first_round = []
        for event in self.events:
            if event.kind == "street":
                break
            first_round.append(event)
        no_betting = all(e.detail == "ante" or e.kind in ("deal", "drop") for e in first_round)
        bets_later = any(event.kind in ("check", "raise") for event in self.events)
        if len(antes) == 1:
            antes[0].detail, self.hand.stakes.ante = "table_ante", 0
        elif no_betting and (bets_later or "bomb_pot" in self.flags):
            self.hand.stakes.ante = 0
            for post in antes:
                post.detail, post.amount, post.dead = "bomb", 0, post.amount or 0

    def _settle_stakes(self) -> None:
        hand, stakes = self.hand, self.hand.stakes
        posted = [event.amount for event in self.events if event.detail == "big_blind"]
        if hand.limit == "FL" and posted[:1] == [stakes.small_blind] != [stakes.big_blind]:
            # The two amounts are the bets, as a fixed-limit game's name gives them.
            stakes.small_blind = stakes.big_blind = 0
        if posted and not stakes.big_blind:
            fill_blinds(hand)
        if hand.limit == "FL":
            stakes.small_bet, stakes.big_bet = stakes.big_blind, 2 * stakes.big_blind

    def _count_hole_cards(self) -> None:
        """OHH calls every size of Omaha just that."""
        held = (len(e.cards) for e in self.events if e.kind in ("deal", "show", "muck", "reveal"))
        size = max(held, default=0)
        if size in (5, 6):
            self.hand.game = self.hand.game.replace("omaha", f"omaha{size}")


class _RaisesAreTotals(OHH):
    totals: tuple[str, ...] = ("bet", "raise")


class _CallsAreTotalsToo(OHH):
    totals = ("bet", "raise", "call")


def read(source: Source) -> Hand:
    """Early versions of the specification were unclear about amounts, so the pot decides."""
    hand = OHH.read(source)
    if not hand.claims.pot or hand.fault:
        return hand
    others = [
        Reading("raises as totals", partial(_RaisesAreTotals.read, source)),
        Reading("calls as totals", partial(_CallsAreTotalsToo.read, source)),
    ]
    return choose(hand, others)


def _tournament(info: JsonObject) -> Tournament:
    keys = ("buyin_amount", "bounty_fee_amount", "fee_amount")
    currency = _currency(info.text("currency"))
    tournament = Tournament(info.text("tournament_number"), info.text("name") or None)
    tournament.currency = None if currency == UNSTATED else currency
    if info.has("buyin_amount"):
        tournament.prize_part, tournament.bounty_part, tournament.fee = map(info.amount, keys)
        tournament.buy_in = sum(map(info.amount, keys))
    tournament.knockout = any("bounty" in str(flag).lower() for flag in info.items("flags"))
    return tournament


FORMATS = (
    Format(
        "ohh",
        "Open Hand History",
        document.start,
        read,
        split=document.split,
        gist=document.gist,
        markers=lambda: ("{",),
    ),
)
