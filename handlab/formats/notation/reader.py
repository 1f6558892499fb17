"""handlab's own notation, for typed and simulated hands. docs/notation.md is its manual."""

from collections.abc import Iterator
from dataclasses import replace

from handlab.formats.format import Format, Piece
from handlab.formats.inference.implied_facts import clockwise
from handlab.formats.inference.readings import Reading, choose, is_sound
from handlab.formats.notation import words
from handlab.formats.notation.facts import FactReader
from handlab.formats.notation.posts import usual_posts
from handlab.formats.notation.remedies import remedy
from handlab.formats.notation.winners import fill_in_awards
from handlab.formats.parsing.grammar import Grammar
from handlab.games.game import Street
from handlab.model.cards import UNKNOWN, Cards
from handlab.model.events import Event, Kind
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Finish

_ORDINALS = {
    "1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth",
    "6th": "sixth", "7th": "seventh",
}  # fmt: skip
_FINISH_PHRASES = ("prize _", "no prize", 'ticket "..."', "worth _")
_OPENINGS = ("fold", "check", "call", "bet", "raise")
_BLINDS_ASSUMED = (
    "with the usual blinds, the player on the dealer's left does not act first; "
    "if this game has only antes, add `, no blinds` to this line"
)


def _maybe(text: str | None) -> Money | None:
    return words.amount(text) if text else None


def _known(dealt: Cards) -> Cards:
    return dealt if dealt.count(UNKNOWN) < len(dealt) else ()


class Notation(FactReader):
    grammar = Grammar("handlab")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        # Every line has been read.
        self.is_whole = False
        self.street_index = 0
        self.posts: list[Event] = []
        self.awards: list[Event] = []
        self.bought_up: set[str] = set()
        # Those whose own first cards the hand gives.
        self.dealt_to: set[str] = set()

    @classmethod
    def read(cls, source: Source) -> Hand:
        """Draw is often played with antes alone. Who acts first tells whether it was."""
        reader = cls(source)
        hand = reader.read_all()
        if not reader.may_lack_blinds():
            return hand
        without = Reading("no blinds", lambda: _AntesOnly(source).read_all())
        chosen = choose(hand, [without], when=["illegal"])
        if chosen is hand and not is_sound(hand):
            hand.fault = Fault("illegal", _BLINDS_ASSUMED, hand.line)
        return chosen

    def may_lack_blinds(self) -> bool:
        """Whether a draw game has an ante, no word of blinds, and the dealer's left opening."""
        hand = self.hand
        if not (self.is_whole and hand.stakes.ante and self.terms.blinds_assumed):
            return False
        opener = next((event.player for event in self.events if event.kind in _OPENINGS), None)
        in_order = [seat.name for seat in clockwise(hand, hand.button) if seat.dealt_in]
        only_antes = all(post.detail == "ante" for post in self.posts)
        return self.terms.game.family == "draw" and only_antes and [opener] == in_order[:1]

    def scan(self) -> None:
        # A typed file often lacks its last newline, which does not mean that it was cut off.
        text = words.single_spaced(self.source.text) + "\n"
        try:
            self.grammar.read(text, self.source.line, self)
        except Fault as fault:
            line = text.split("\n")[fault.line - self.source.line].strip()
            if fault.message.startswith(("unknown line", "the hand is cut off at")):
                fault.verdict = "unreadable"
                fault.message = f"unknown line `{line[:200]}`; {remedy(line, self.seats)}"
            elif fault.message.startswith("this line is out of place"):
                fault.message += "; `Players:` and the other facts go first, and then the play"
            raise

    def everyone(self, text: str) -> list[str]:
        if text in self.seats and text[0] != '"':
            return [text]
        return [self.who(each) for each in words.names(text)]

    def act(self, kind: Kind, name: str, amount: str | None, all_in: str | None) -> None:
        self.events.append(Event(kind, self.line, name, _maybe(amount), all_in is not None))

    def _post(
        self, name: str, role: str, live: Money | None, dead: str | None, all_in: str | None
    ) -> None:
        event = Event("post", self.line, self.who(name), live, bool(all_in), detail=role)
        event.dead = _maybe(dead) or 0
        if role == "bomb" and not dead:
            event.amount, event.dead = 0, live or 0
        self.posts.append(event)
        self.events.append(event)

    def on_post(
        self, name: str, what: str, amount: str | None, dead: str | None, all_in: str | None
    ) -> None:
        role = "_".join(what.lower().replace("-", " ").split())
        stakes, terms = self.hand.stakes, self.terms
        usual = {
            "small_blind": stakes.small_blind,
            "ante": stakes.ante,
            "table_ante": terms.big_blind_ante,
            "bomb": terms.bomb,
        }.get(role, stakes.big_blind)
        if not amount and not usual:
            raise Fault("unreadable", f"the {what} has no size; give it in the hand's first line")
        self._post(name, role, words.amount(amount) if amount else usual, dead, all_in)

    def on_live_post(self, name: str, amount: str, dead: str | None, all_in: str | None) -> None:
        self._post(name, "extra", words.amount(amount), dead, all_in)

    def on_dead_post(self, name: str, dead: str, all_in: str | None) -> None:
        self._post(name, "extra", 0, dead, all_in)

    def on_straddle(
        self, name: str, amount: str | None, dead: str | None, all_in: str | None
    ) -> None:
        self._post(name, "straddle", _maybe(amount), dead, all_in)

    def on_bring_in(self, name: str, amount: str | None, all_in: str | None) -> None:
        if not self.hand.stakes.bring_in:
            remedy = "add it to the hand's first line, as in `, bring-in 1`"
            raise Fault("unreadable", f"the bring-in has no size; {remedy}")
        self.act("bring_in", self.who(name), amount, all_in)

    def on_house_money(self, amount: str) -> None:
        self.add("drop", amount=words.amount(amount))

    def _street(self, index: int) -> Street:
        streets = self.terms.game.streets
        return streets[min(index, len(streets) - 1)]

    def on_deal(self, name: str, verb: str, cards: str) -> None:
        player, dealt = self.who(name), words.cards(cards)
        if self.street_index and verb.lower() == "has":
            self.add("reveal", player, cards=dealt)
            return
        street = self._street(self.street_index)
        face_up = 0 if self.hand.house.roll_your_own else street.up
        if player in self.bought_up and street is self.terms.game.streets[-1]:
            down = len(dealt) - 1
        elif face_up and len(dealt) in (face_up, face_up + street.down):
            down = len(dealt) - face_up
        else:
            down = len(dealt)
        if not self.street_index and _known(dealt[:down]):
            self.dealt_to.add(player)
        self.deal(player, _known(dealt[:down]), _known(dealt[down:]))

    def on_reveal(self, name: str, cards: str) -> None:
        self.add("reveal", self.who(name), cards=words.cards(cards))

    def on_street(self, heading: str, cards: str | None, second: str | None) -> None:
        said = [_ORDINALS.get(word, word) for word in heading.lower().replace("-", "").split()]
        streets = self.terms.game.streets
        if not self.street_index and set(said) <= set(streets[0].name.split()):
            # The first street needs no heading, except for Courchevel's card.
            if cards:
                self.add("board", cards=words.cards(cards))
        else:
            self.street_index += 1
            street = self._street(self.street_index)
            fits = set(said) <= set(street.name.split()) or (
                said == ["river"] and street is streets[-1] and self.terms.game.family == "stud"
            )
            # The replay reports a street too many.
            if not fits and (self.street_index < len(streets) or street.hits):
                message = f"`{heading}` does not come next in {self.terms.game.name}"
                raise Fault("unreadable", f"{message}; write `{street.name.capitalize()}`")
            self.street(words.cards(cards))
        if second:
            self.board(1, words.cards(second))

    def on_board(self, number: str, cards: str) -> None:
        self.board(int(number) - 1, words.cards(cards))

    def on_draw(self, name: str, count: str, new: str | None) -> None:
        self._throw(self.who(name), (UNKNOWN,) * int(count), new)

    def on_discard(self, name: str, cards: str, new: str | None) -> None:
        self._throw(self.who(name), words.cards(cards), new)

    def _throw(self, player: str, thrown: Cards, new: str | None) -> None:
        self.add("draw" if self.terms.game.family == "draw" else "discard", player, cards=thrown)
        if new:
            self.deal(player, words.cards(new))

    def on_stand_pat(self, names: str) -> None:
        for player in self.everyone(names):
            self.add("draw", player)

    def on_expose(self, name: str, cards: str) -> None:
        self.add("expose", self.who(name), cards=words.cards(cards))

    def on_buy_up(self, name: str, amount: str | None, all_in: str | None) -> None:
        self.bought_up.add(self.who(name))
        self.act("buy_up", self.who(name), amount, all_in)

    def on_hit(self, name: str, cards: str) -> None:
        self.events.append(Event("hit", self.line, self.who(name), up=words.cards(cards)))

    def on_pass(self, names: str) -> None:
        for player in self.everyone(names):
            self.add("pass", player)

    def on_fold(self, names: str, verb: str, early: str | None, cards: str | None) -> None:
        why = "bust" if verb.lower() == "busts" else "early" if early else ""
        for player in self.everyone(names):
            self.events.append(Event("fold", self.line, player, detail=why))
            if cards:
                self.add("reveal", player, cards=words.cards(cards))

    def on_check(self, names: str) -> None:
        for player in self.everyone(names):
            self.events.append(Event("check", self.line, player))

    def on_call(self, names: str, amount: str | None, all_in: str | None) -> None:
        for player in self.everyone(names):
            self.act("call", player, amount, all_in)

    def on_bet(self, name: str, amount: str | None, all_in: str | None) -> None:
        self.act("bet", self.who(name), amount, all_in)

    def on_raise(self, name: str, to: str | None, amount: str | None, all_in: str | None) -> None:
        if amount and not to:
            remedy = f"give the total for the round, as in `{name} raises to {amount}`"
            raise Fault("unreadable", f"a raise of {amount} could be by it or to it; {remedy}")
        self.act("raise", self.who(name), amount, all_in)

    def on_all_in(self, name: str, amount: str | None) -> None:
        player = self.who(name)
        if not amount and self.seats[player].stack is None and not self.hand.stakes.cap:
            remedy = f"give their total for the round, as in `{name} is all-in for 85`"
            raise Fault("unreadable", f"the stack of {player} is not known; {remedy}")
        self.act("raise", player, amount, "all-in")

    def on_protect(self, name: str) -> None:
        self.add("protect", self.who(name))

    def on_declare(self, names: str, side: str) -> None:
        for player in self.everyone(names):
            self.events.append(Event("declare", self.line, player, detail=side.lower()))

    def on_show(self, name: str, cards: str | None) -> None:
        self.add("show", self.who(name), cards=words.cards(cards))

    def on_muck(self, names: str, cards: str | None) -> None:
        for player in self.everyone(names):
            self.add("muck", player, cards=words.cards(cards))

    def on_return(self, name: str, amount: str) -> None:
        self.add("return", self.who(name), words.amount(amount))

    def on_win(self, name: str, amount: str | None) -> None:
        self.add("award", self.who(name), _maybe(amount))
        self.awards.append(self.events[-1])

    def on_split(self, names: str) -> None:
        for name in words.names(names):
            self.on_win(name, None)

    def on_total(self, what: str, amount: str) -> None:
        if getattr(self.hand.claims, what.lower()):
            raise Fault("unreadable", f"`{what}` is given twice; give the whole amount once")
        setattr(self.hand.claims, what.lower(), words.amount(amount))
        self.hand.claims.line = self.line

    def on_ends_with(self, name: str, amount: str) -> None:
        self.hand.claims.stacks[self.who(name)] = words.amount(amount)
        self.hand.claims.line = self.hand.claims.line or self.line

    def on_cash_out(self, name: str, amount: str, fee: str | None) -> None:
        self.add("cash_out", self.who(name), words.amount(amount))
        self.events[-1].dead = _maybe(fee) or 0

    def on_transfer(self, name: str, verb: str, amount: str, party: str) -> None:
        signed = words.amount(amount) * (-1 if verb.lower() == "pays" else 1)
        kind: Kind = "insurance" if party.lower() == "insurance" else "promotion"
        self.add(kind, self.anyone(name), signed)

    def on_bounty(self, name: str, amount: str | None) -> None:
        self.add("bounty", self.anyone(name), _maybe(amount))

    def on_rebuy(self, name: str, amount: str | None) -> None:
        self.add("rebuy", self.anyone(name), _maybe(amount))

    def on_finish(self, name: str, place: str | None, phrases: str | None) -> None:
        finish = Finish(self.anyone(name), int(place) if place else None)
        self.hand.finishes.append(finish)
        for item in words.items(phrases or ""):
            match words.phrase(item):
                case "prize _", [value]:
                    finish.prize = words.amount(value)
                case "no prize", _:
                    finish.prize = 0
                case "ticket _", [value]:
                    finish.ticket = words.name(value)
                case "worth _", [value]:
                    finish.ticket_value = words.amount(value)
                case _:
                    raise words.unknown(item, "said of a finish", _FINISH_PHRASES)

    def finish(self) -> None:
        hand = self.hand
        self.settle_facts()
        self.is_whole = True
        if not self.hero_is_stated and len(self.dealt_to) == 1:
            [hand.hero] = self.dealt_to
        self._add_usual_posts()
        hand.claims.awards = bool(self.awards)
        hand.claims.rake = hand.claims.rake or 0
        if any(award.amount is None for award in self.awards):
            fill_in_awards(hand, self.awards)

    def _add_usual_posts(self) -> None:
        antes = [at for at, event in enumerate(self.events, 1) if event.detail == "ante"]
        at = antes[-1] if antes else 0
        self.events[at:at] = usual_posts(self.hand, self.terms, self.posts)
        if not any(post.detail == "straddle" for post in self.posts):
            return
        # A straddle is written as the total that it reaches, and is twice the last blind if not.
        bets: dict[str, Money] = {}
        for event in self.events:
            if event.kind != "post" or event.detail in ("ante", "table_ante"):
                continue
            before = bets.get(event.player, 0)
            if event.detail == "straddle":
                double = 2 * max([self.hand.stakes.big_blind, *bets.values()])
                event.amount = (double if event.amount is None else event.amount) - before
                if event.amount < 0:
                    message = "a straddle is less than the player's blind; give its total"
                    raise Fault("unreadable", message, event.line)
            bets[event.player] = before + (event.amount or 0)


class _AntesOnly(Notation):
    def finish(self) -> None:
        self.hand.stakes.small_blind = self.hand.stakes.big_blind = 0
        super().finish()


def _whole(text: str) -> Iterator[Piece]:
    """All up to the next hand is this one's, as typed hands have empty lines where they like.

    Only comments after an empty line at the end are left out: they are about the next hand.
    """
    lines = text.rstrip().split("\n")
    end = len(lines)
    for at in range(len(lines) - 1, 0, -1):
        if not lines[at].strip():
            end = at
        elif not lines[at].lstrip().startswith("#"):
            break
    yield Piece(1, "\n".join(lines[:end]) + "\n")


FORMATS: tuple[Format, ...] = (
    replace(Notation.format("handlab", "handlab notation"), split=_whole, gist=words.gist),
)
