"""Hands that no sane table would play: any legal action, any size, and very short stacks."""

from dataclasses import replace

from handlab.formats.notation.house import STANDARD
from handlab.formats.notation.posts import usual_posts
from handlab.formats.notation.terms import LIMITS, has_blinds, read_terms
from handlab.model.events import Event
from handlab.model.hand import Hand, Seat
from handlab.model.money import ONE
from handlab.simulation.bot import CALL, FOLD, Bot
from handlab.simulation.dealer import Dealer
from handlab.simulation.styles import REGULAR


class WildBot(Bot):
    def act(self, options):
        if self.table.game.family == "house":
            bet = options.min_to and self.random.random() < 0.7
            return ("raise", options.min_to) if bet else FOLD if options.to_call else CALL
        return self.pick(bool(options.to_call), True, options.min_to, options.max_to)

    def pick(self, may_fold, may_call, least, most):
        choices = [FOLD] * may_fold + [CALL] * 5 * may_call
        if least is not None:
            chip = self.table.hand.chip
            between = least if self.table.betting.limit == "FL" else self.random.randrange(least, most + 1, chip)  # fmt: skip
            choices += [("raise", least), ("raise", self.random.choice((least, between, most)))]
        return self.random.choice(choices) if choices else None

    def keeps(self):
        discard = self.table.street.discard
        least = 2 if self.table.hand.house.draw_three_or_four_with_ace else 0
        count = len(self.down) - discard if discard else self.random.randint(least, len(self.down))
        return self.random.sample(self.down, count)

    def hits(self):
        return self.random.random() < 0.4

    def declares(self):
        return self.random.choice(("low", "high", "both"))

    def buys_up(self):
        return self.random.random() < 0.5


def seated(terms, players, random, house=STANDARD):
    """A hand with no events yet. Stacks run from one chip to plenty."""
    stacks = [random.randint(1, random.choice((12, 40, 120, 400))) * ONE for _ in range(players)]
    seats = [Seat(at, f"P{at}", stack, f"P{at}") for at, stack in enumerate(stacks, 1)]
    return Hand("live", 1, house, id_scope=None, game=terms.game.id, limit=terms.limit, chip=ONE, stakes=replace(terms.stakes), seats=seats)  # fmt: skip


def post(hand, at, role, due, dead=0):
    """Have the player in place `at` post as much as they can."""
    seat = hand.seats[at]
    left = min(seat.stack, hand.stakes.cap or seat.stack)
    left -= sum(event.amount + event.dead for event in hand.events if event.player == seat.name)
    if left > dead:
        hand.events.append(
            Event("post", 1, seat.name, min(due, left - dead), dead=dead, detail=role)
        )


def deal(hand, game, random, known, bot=WildBot, rake=None):
    deck = random.sample(sorted(game.deck), len(game.deck))
    return Dealer(hand, deck, lambda name, table: bot(REGULAR, table, random), known, random).play(
        rake
    )


def wild_hand(game, random):
    """At any limit, with any forced bets and house rules."""

    def sometimes(value, otherwise=""):
        return value if random.random() < 0.25 else otherwise

    limit = random.choice(list(LIMITS))
    text = f"{LIMITS[limit]} {game.id}"
    if game.family == "house":
        text = f"{game.id}, ante 2"
    elif has_blinds(game):
        text += " 4/8" if limit == "FL" else " 2/4"
        text += sometimes(", ante 2") or sometimes(", big-blind ante 4")
        text += sometimes(sometimes(", bomb pot 6", ", button blind 4")) + sometimes(", cap 60")
    else:
        text += " 4/8, ante 2" if limit == "FL" else ", minimum bet 4, ante 2"
        text += ", bring-in 2" if game.family == "stud" else ""
    terms = read_terms(text)
    house = replace(
        STANDARD,
        uncapped_heads_up=random.choice(("never", "river", "always")),
        short_raise=(random.choice(("half_bet", "whole_bet", "next_multiple")),),
        short_all_in_reopens=sometimes(True, False),
        showing_ties=(random.choice(("seat", "suit")),),
        bring_in=sometimes(False, True),
        open_pair_big_bet=sometimes(True, None),
        roll_your_own=game.id == "low_hole_wild" and sometimes(True, False),
        face_up_fee=3 * ONE if game.id == "low_hole_wild" else None,
        trips_beat_straight=sometimes(True, False),
        draw_three_or_four_with_ace=game.id == "five_card_draw" and sometimes(True, False),
        kill_in_hands_only=sometimes(True, False),
    )
    players = random.choice((random.randint(2, min(game.max_players, 6)), game.max_players))
    hand = seated(terms, players, random, house)
    if game.family == "house":
        hand.seats[0].stack += hand.stakes.ante
    hand.events = usual_posts(hand, terms)
    if has_blinds(game) and players > 4 and not terms.bomb and not terms.button_blind:
        if sometimes(True):
            post(hand, 2, "straddle", 8 * ONE)
        if sometimes(True):
            post(hand, 3, "extra", 4 * ONE, dead=sometimes(2 * ONE, 0))
    hand.hero = random.choice(hand.seats).name
    known = sometimes([seat.name for seat in hand.seats], [hand.hero])
    rake = sometimes(lambda table: table.betting.pot // 20 // ONE * ONE, None)
    return deal(hand, game, random, known, rake=rake)
