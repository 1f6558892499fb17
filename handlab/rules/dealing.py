"""The cards: who holds what, and that no card is in two places."""

from collections.abc import Sequence

from handlab.games.game import Game, Street
from handlab.model.cards import UNKNOWN, Card, Cards
from handlab.model.events import Event
from handlab.model.house import HouseRules
from handlab.model.problem import Fault
from handlab.rules.outcome import Player
from handlab.text.counts import count


class Dealing:
    """Cards are dealt unseen as each street begins, and become known as the events name them."""

    def __init__(self, game: Game, house: HouseRules, players: list[Player]) -> None:
        self.game = game
        self.house = house
        self.players = players
        # Each board's own cards. A second run has only those that it does not share.
        self.boards: list[list[Card]] = [[]]
        self.kill_cards: list[Card] = []
        self.dealt = 0
        # Who has each known card; None for the board.
        self._holder: dict[Card, Player | None] = {}
        self._thrown: set[Card] = set()
        # Where it is not known which cards a player threw away: all that they held before.
        self._held_once: dict[Player, list[Card]] = {}
        # A thrown card that came back, which is legal only if the deck runs out.
        self._came_back: Fault | None = None
        self._burned = 0

    @property
    def left(self) -> int:
        return len(self.game.deck) - self.dealt

    def begin(self, street: Street, index: int, cards: Cards) -> None:
        """Deal a street to all who are still in, and turn its community `cards`."""
        down, up, turned = street.down, street.up, street.board + street.kill
        if self.house.roll_your_own and self.game.family == "stud":
            down, up = down + up, 0
        self._burned += index > 0
        if cards and self.game.family == "stud" and index == len(self.game.streets) - 1:
            if self.left - self._burned > sum(not player.folded for player in self.players):
                raise Fault("illegal", "a card is shared, but the deck has enough for everyone")
            down, up, turned = 0, 0, 1
        if len(cards) != turned:
            raise Fault(
                "illegal", f"the {street.name} has {count(len(cards), 'card')}, not {turned}"
            )
        face_down, face_up, live = [UNKNOWN] * down, [UNKNOWN] * up, 0
        for player in self.players:
            if not player.folded:
                live += 1
                player.last_street = index
                player.down += face_down
                if up:
                    player.up += face_up
        self.use((down + up) * live + turned)
        if cards:
            self._claim(cards, None)
            (self.kill_cards if street.kill else self.boards[0]).extend(cards)

    def use(self, cards: int) -> None:
        self.dealt += cards
        if self.dealt > len(self.game.deck) and self.game.family != "draw":
            raise Fault("illegal", "the deck has run out")

    def add_to_board(self, number: int, cards: Cards) -> None:
        if not 0 <= number <= len(self.boards) or not self.game.board_size:
            raise Fault("illegal", f"there is no board {number + 1} to deal to")
        if number == len(self.boards):
            self.boards.append([])
        self.use(len(cards))
        self._claim(cards, None)
        self.boards[number] += cards
        if len(self.boards[number]) > len(self.boards[0]):
            raise Fault("illegal", f"board {number + 1} has more cards than the first")

    def whole_boards(self) -> list[list[Card]]:
        first = self.boards[0]
        return [first[: len(first) - len(own)] + own for own in self.boards]

    def deal(self, player: Player, event: Event, down: int, up: int) -> None:
        """Name the newest cards of a player who has just got `down` and `up` of them."""
        for slots, cards, due in ((player.down, event.cards, down), (player.up, event.up, up)):
            if not cards:
                continue
            if len(cards) != due:
                way = "down" if slots is player.down else "up"
                message = f"{player.name} is dealt {count(len(cards), 'card')} face {way}"
                raise Fault("illegal", f"{message}, not {due}")
            if slots[-due:].count(UNKNOWN) != due:
                raise Fault("illegal", f"{player.name} is dealt to twice")
            self._claim(cards, player)
            slots[-due:] = cards

    def take_up(self, player: Player, card: Card) -> None:
        self.use(1)
        self._claim((card,), player)
        player.up.append(card)

    def learn(self, player: Player, cards: Sequence[Card]) -> None:
        """Take note of cards that the player is seen to hold, in any order."""
        known = [card for card in cards if card != UNKNOWN]
        held = len(player.down) + len(player.up)
        if len(cards) > held:
            raise Fault("illegal", f"{player.name} shows {len(cards)} cards, but holds {held}")
        if len(set(known)) < len(known):
            raise Fault("illegal", f"{player.name} shows the same card twice")
        for card in known:
            if card in player.down or card in player.up:
                continue
            slots = player.down if UNKNOWN in player.down else player.up
            once = self._held_once.get(player)
            if once and card in once:
                slots[slots.index(UNKNOWN)] = card
                continue
            if UNKNOWN not in slots or (once and UNKNOWN not in once):
                raise Fault("illegal", f"{player.name} has {card}, but was not dealt it")
            self._claim((card,), player)
            slots[slots.index(UNKNOWN)] = card

    def throw(self, player: Player, cards: Sequence[Card], replace: bool) -> None:
        """Throw cards away, and with `replace` deal as many unseen ones."""
        if len(cards) > len(player.down):
            raise Fault("illegal", f"{player.name} throws away more cards than they hold")
        self.learn(player, cards)
        if player.starting_cards is None:
            player.starting_cards = player.down.copy()
        kept = [card for card in player.down if card == UNKNOWN or card not in cards]
        self._thrown.update(card for card in cards if card != UNKNOWN)
        if unseen := cards.count(UNKNOWN):
            if kept.count(UNKNOWN) < len(kept):
                self._held_once[player] = self._held_once.get(player, []) + kept
            kept = [UNKNOWN] * (len(kept) - unseen)
        if replace:
            self.use(len(cards))
            kept += [UNKNOWN] * len(cards)
            if cards and player in self._held_once:
                self._held_once[player].append(UNKNOWN)
        player.down = kept

    def expose(self, player: Player, card: Card) -> None:
        self.learn(player, (card,))
        if card not in player.down:
            raise Fault("illegal", f"{player.name} turns up {card}, which is already up")
        player.down.remove(card)
        player.up.append(card)

    def finish(self) -> None:
        if self._came_back and self.left > self._burned:
            raise self._came_back

    def _claim(self, cards: Sequence[Card], player: Player | None) -> None:
        holder, deck = self._holder, self.game.deck
        for card in cards:
            if card in holder:
                self._deal_again(card, player)
            elif card not in deck:
                if card == UNKNOWN:
                    continue
                raise Fault("illegal", f"{card} is not in the deck for {self.game.name}")
            holder[card] = player

    def _deal_again(self, card: Card, player: Player | None) -> None:
        first = self._holder[card]
        where = f"{first.name} had it" if first else "it is on the board"
        fault = Fault("illegal", f"{card} is dealt twice; {where}")
        # Draw games shuffle the muck back in when the deck runs out.
        mucked = card in self._thrown or any(each and each.folded for each in (first, player))
        unsure = first is not None and card in self._held_once.get(first, ())
        if self.game.family != "draw" or not (mucked or unsure):
            raise fault
        self._thrown.discard(card)
        self._came_back = self._came_back or fault

    def date(self, line: int) -> None:
        """Give the line just played to a doubt that it raised."""
        if self._came_back and not self._came_back.line:
            self._came_back.line = line
