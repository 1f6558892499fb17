"""Forced bets: antes, blinds and straddles, and the positions that follow from them."""

from functools import lru_cache
from itertools import combinations

from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money, spell
from handlab.model.problem import Fault
from handlab.rules.outcome import Player
from handlab.rules.stacks import pay

_LATE_POSITIONS = ("BTN", "CO", "HJ", "LJ")


class Posts:
    """Takes the posts in any order, and checks them together once the betting starts."""

    def __init__(self, hand: Hand, players: list[Player]) -> None:
        self.hand = hand
        self.players = players
        self.small_blind: Player | None = None
        self.big_blind: Player | None = None
        # The first turn is on this player's left.
        self.last_blind: Player | None = None
        self.straddle: Money = 0
        self.bomb = False
        # The rules allow a blind to be missing here, but a lost line would look the same.
        self.blind_missing = False
        # What short blinds left out of the pot.
        self.shortfall: Money = 0
        self._posts: list[tuple[Player, Event]] = []

    def take(self, player: Player, event: Event) -> Money:
        """Returns all that the post puts in the pot."""
        amount = event.amount or 0
        pay(self.hand, player, amount + event.dead, event.all_in)
        if event.detail in ("ante", "bomb"):
            player.ante += amount + event.dead
        elif event.detail == "table_ante":
            player.dead += amount + event.dead
        else:
            player.bet += amount
            player.live += amount
            player.blind += amount
            player.dead += event.dead
        self._posts.append((player, event))
        return amount + event.dead

    def close(self, positions: bool) -> None:
        stakes = self.hand.stakes
        big_blinds: list[tuple[Player, Event]] = []
        antes: list[tuple[Player, Event]] = []
        bombers: set[Player] = set()
        extras: set[tuple[Player, Money | None, Money]] = set()
        straddler = None
        for player, event in self._posts:
            role = event.detail
            if role == "ante":
                antes.append((player, event))
            elif role == "small_blind":
                if self.small_blind:
                    raise Fault("illegal", f"{player.name} posts a second small blind", event.line)
                self._check_size(player, event, stakes.small_blind)
                self.small_blind = self.last_blind = player
            elif role == "big_blind":
                self._check_size(player, event, stakes.big_blind)
                big_blinds.append((player, event))
            elif role == "button_blind":
                self._check_size(player, event, stakes.big_blind)
                self.last_blind = player
            elif role == "straddle" and player.bet > self.straddle:
                straddler, self.straddle = player, player.bet
            elif role == "extra":
                if (player, event.amount, event.dead) in extras:
                    raise Fault("illegal", f"{player.name} makes the same post twice", event.line)
                extras.add((player, event.amount, event.dead))
            elif role == "bomb":
                if player in bombers:
                    raise Fault("illegal", f"{player.name} posts the bomb twice", event.line)
                bombers.add(player)
                self.bomb = True
        if antes:
            self._check_antes(antes)
        if big_blinds:
            self._find_big_blind(big_blinds)
        if positions and not (self.small_blind and self.big_blind):
            self._check_missing_blind()
        if straddler:
            self.last_blind = straddler
            behind = self.players[(straddler.index + 1) % len(self.players)]
            if behind.blind and self.hand.house.post_behind_straddle_acts_last:
                self.last_blind = behind
        if positions:
            small, big = self.small_blind, self.big_blind
            names = position_names(len(self.players), small and small.index, big and big.index)
            for player, (name, from_button) in zip(self.players, names, strict=True):
                player.position = name
                player.seats_from_button = from_button

    def _check_size(self, player: Player, event: Event, due: Money) -> None:
        amount = event.amount or 0
        if amount != due:
            if amount > due or not player.all_in:
                what, currency = event.detail.replace("_", " "), self.hand.currency
                posted = f"{player.name} posts {spell(amount, currency)}"
                raise Fault(
                    "illegal", f"{posted}; the {what} is {spell(due, currency)}", event.line
                )
            self.shortfall += due - amount if event.detail != "ante" else 0

    def _check_missing_blind(self) -> None:
        """A blind is dead only when its seat is empty, or all-in on the ante."""
        stakes, big = self.hand.stakes, self.big_blind
        if big:
            # Heads-up, the button has the small blind, unless a third player has just sat out.
            before = self.players if len(self.hand.seats) == 2 else self.players[: big.index]
            owing = [player for player in before if not (player.all_in or player.bet)]
            if owing and stakes.small_blind:
                line = self._posts[-1][1].line
                raise Fault("illegal", f"{owing[0].name} posts no small blind", line)
            # A fixed-limit header gives the bets, so only its post tells of a small blind.
            if stakes.small_blind or self.hand.limit == "FL":
                self.blind_missing = bool(owing) or len(self.players) == 2
        elif self.small_blind:
            self.blind_missing = True
            if not any(player.all_in or player.bet >= stakes.big_blind for player in self.players):
                raise Fault("illegal", "nobody posts the big blind", self._posts[-1][1].line)

    def _check_antes(self, antes: list[tuple[Player, Event]]) -> None:
        if len(antes) == 1:
            # One ante is for the whole table: nobody matches it, and it does not come back.
            player = antes[0][0]
            player.dead, player.ante = player.dead + player.ante, 0
            return
        posted: set[Player] = set()
        for player, event in antes:
            self._check_size(player, event, self.hand.stakes.ante)
            if player in posted:
                raise Fault("illegal", f"{player.name} posts the ante twice", event.line)
            posted.add(player)
        for player in self.players:
            if player not in posted and not player.all_in:
                raise Fault("illegal", f"{player.name} posts no ante", antes[-1][1].line)

    def _find_big_blind(self, posts: list[tuple[Player, Event]]) -> None:
        count = len(self.players)
        small = self.small_blind
        after = small.index if small else -1
        player, event = posts[0]
        if len(posts) > 1:
            player, event = min(posts, key=lambda post: (post[0].index - after - 1) % count)
            for (one, _), (other, again) in combinations(posts, 2):
                if one is other:
                    raise Fault("illegal", f"{one.name} posts the big blind twice", again.line)
        if player is small:
            raise Fault("illegal", f"{player.name} posts both blinds", event.line)
        if small and count > 2 and (small.index, player.index) != (0, 1):
            # Whoever is all-in on the ante is passed over.
            skipped = self.players[: small.index] + self.players[small.index + 1 : player.index]
            if player.index <= small.index or any(not each.all_in for each in skipped):
                message = f"{small.name} and {player.name} post the blinds out of position"
                raise Fault("illegal", message, event.line)
        self.big_blind = self.last_blind = player


@lru_cache(maxsize=512)
def position_names(count: int, small: int | None, big: int | None) -> list[tuple[str, int]]:
    """Each player's position and seats from the button, from the dealer's left."""
    names = []
    early = 0
    for index in range(count):
        from_button = count - 1 - index
        if index in (small, big):
            name = "SB" if index == small else "BB"
        elif from_button >= len(_LATE_POSITIONS) or (count >= 6 and not early):
            name = f"UTG+{early}" if early else "UTG"
            early += 1
        else:
            name = _LATE_POSITIONS[from_button]
        names.append((name, from_button))
    return names
