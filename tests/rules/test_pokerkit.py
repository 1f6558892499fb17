"""Wild random hands, played on our table and on PokerKit's `State` side by side.

At every decision the two must agree on whose turn it is, what a call costs, whether a raise is
open and between which sizes; at the end, on what everyone wins. Each case in which we differ on
purpose has a name, further down. There, play goes on with an action that both allow.

POKERKIT_HANDS=10000 plays that many of each game; add `-s` to see the counts.
"""

import os
import warnings
from collections import Counter, defaultdict, deque
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from random import Random

import pokerkit as kit
import pytest

from handlab.formats.notation.house import STANDARD
from handlab.formats.notation.posts import usual_posts
from handlab.formats.notation.terms import read_terms
from handlab.games.catalog import GAMES as GAMES_BY_ID
from handlab.games.rankings import strength
from handlab.model.money import ONE
from tests.wild import WildBot, deal, post, seated

HANDS = int(os.environ.get("POKERKIT_HANDS", "40"))

GAMES = {
    "no-limit holdem": kit.NoLimitTexasHoldem,
    "fixed-limit holdem": kit.FixedLimitTexasHoldem,
    "no-limit short_deck": kit.NoLimitShortDeckHoldem,
    "pot-limit omaha": kit.PotLimitOmahaHoldem,
    "fixed-limit omaha_hilo": kit.FixedLimitOmahaHoldemHighLowSplitEightOrBetter,
    "fixed-limit stud": kit.FixedLimitSevenCardStud,
    "fixed-limit stud_hilo": kit.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    "fixed-limit razz": kit.FixedLimitRazz,
    "no-limit deuce_seven_single_draw": kit.NoLimitDeuceToSevenLowballSingleDraw,
    "fixed-limit deuce_seven_triple_draw": kit.FixedLimitDeuceToSevenLowballTripleDraw,
    "fixed-limit badugi": kit.FixedLimitBadugi,
}
STRUCTURES = {
    "NL": kit.BettingStructure.NO_LIMIT,
    "PL": kit.BettingStructure.POT_LIMIT,
    "FL": kit.BettingStructure.FIXED_LIMIT,
}
# PokerKit's house rules, in our terms.
HOUSE = replace(
    STANDARD, straddle_sets_minimum=False, short_raise=("whole_bet",), open_pair_big_bet=False
)
BY_HAND = (kit.Automation.CARD_BURNING, kit.Automation.HOLE_DEALING, kit.Automation.BOARD_DEALING)
AUTOMATIONS = tuple(each for each in kit.Automation if each not in BY_HAND)


class NothingInCommon(Exception):
    """After a named difference, no action is legal on both tables."""


class Remembering:
    """One of PokerKit's hand types. It ranks the same cards many times, which is most of its work."""

    def __init__(self, hand_type):
        self.rank = cache(hand_type.from_game_or_none)

    def from_game(self, hole, board=()):
        if (hand := self.rank(tuple(hole), tuple(board))) is None:
            raise ValueError("no hand")
        return hand


def set_up(title, random):
    """The same seats and forced bets for both."""
    fixed, stud = title.startswith("fixed"), title.endswith(("stud", "stud_hilo", "razz"))
    ante = 2 if stud or "short_deck" in title or random.random() < 0.3 else 0
    extra = ", bring-in 2" if stud else ", button blind 6" if "short_deck" in title else ""
    terms = read_terms(f"{title} {'6/12' if fixed else '3/6'}, ante {ante}{extra}")
    # With eight at stud PokerKit deals from the muck, where we share the last card.
    count = random.randint(2, min(terms.game.max_players, 7 if stud else 9))
    hand = seated(terms, count, random, HOUSE)
    antes, blinds = [ante] * count, [0] * count
    if terms.button_blind:
        # Heads-up, PokerKit takes both lists backwards.
        blinds[-1 if count > 2 else 0] = 6
    elif not stud:
        blinds[:2] = 3, 6
        if not ante and random.random() < 0.3:
            antes[1] = 6
            post(hand, 1 if count > 2 else 0, "table_ante", 6 * ONE)
    hand.events += usual_posts(hand, terms, hand.events)
    if not extra and count > 3 and random.random() < 0.3:
        blinds[2] = 12
        post(hand, 2, "straddle", 12 * ONE)

    sizes = (6, 12) if fixed else (6,)
    game = GAMES[title](AUTOMATIONS, bool(ante), antes, 2 if stud else blinds, *sizes)
    streets = game.streets
    if fixed:
        # A bet and three raises. PokerKit does not count the big blind as the bet.
        caps = [4 if stud else 3] + [4] * (len(streets) - 1)
        streets = tuple(replace(each, max_completion_betting_or_raising_count=cap) for each, cap in zip(streets, caps, strict=True))  # fmt: skip
    stacks = [seat.stack // ONE for seat in hand.seats]
    state = kit.State(AUTOMATIONS, game.deck, tuple(map(Remembering, game.hand_types)), streets, STRUCTURES[terms.limit], bool(ante), antes, blinds, 2 if stud else 0, stacks, count)  # fmt: skip
    return terms.game, hand, state


class Mirror:
    """Repeats our hand's events on PokerKit's table."""

    def __init__(self, hand, state, seen):
        self.hand, self.state, self.seen = hand, state, seen
        self.told = 0
        self.place = {seat.name: at for at, seat in enumerate(hand.seats)}
        self.holes, self.board, self.draws = defaultdict(deque), deque(), deque()

    def catch_up(self):
        state = self.state
        for event in self.hand.events[self.told :]:
            match event.kind:
                case "deal":
                    self.holes[self.place[event.player]] += event.cards + event.up
                case "street":
                    self.end_round()
                    self.board += event.cards
                case "draw":
                    self.draws.append(event.cards)
                case "fold":
                    state.fold()
                case "check" | "call":
                    state.check_or_call()
                case "bet" | "raise":
                    state.complete_bet_or_raise_to(event.amount // ONE)
                case "bring_in":
                    state.post_bring_in()
            self.deal()
        self.told = len(self.hand.events)

    def deal(self):
        state = self.state
        while True:
            if any(state.standing_pat_or_discarding_statuses):
                if not self.draws:
                    return
                state.stand_pat_or_discard("".join(self.draws.popleft()))
            elif state.card_burning_status:
                state.burn_card("??")
            elif due := [at for at, cards in self.holes.items() if cards and state.hole_dealing_statuses[at]]:  # fmt: skip
                cards = self.holes[due[0]]
                state.deal_hole("".join(cards.popleft() for _ in state.hole_dealing_statuses[due[0]]), due[0])  # fmt: skip
            elif self.board and any(state.board_dealing_counts):
                state.deal_board("".join(self.board.popleft() for _ in range(state.board_dealing_counts[0])))  # fmt: skip
            else:
                return

    def end_round(self):
        """Our round is over, so PokerKit's must be."""
        state = self.state
        if state.actor_index is not None:
            with_chips = [
                at for at in state.player_indices if state.statuses[at] and state.stacks[at]
            ]
            assert with_chips == [state.actor_index]
            assert not state.checking_or_calling_amount
            self.seen["the last player with chips is not asked to check"] += 1
            state.check_or_call()


def chips(amount):
    return None if amount is None else amount // ONE


def compare(mirror, table, options):
    """Returns what both allow: a fold, a call, and the least and most to raise to."""
    state = mirror.state
    assert state.actor_index == options.player.index
    assert state.effective_bring_in_amount == chips(options.bring_in)
    ours = {"call": chips(options.to_call), "open": options.min_to is not None, "sizes": (chips(options.min_to), chips(options.max_to))}  # fmt: skip
    sizes = state.min_completion_betting_or_raising_to_amount, state.max_completion_betting_or_raising_to_amount  # fmt: skip
    theirs = {"call": state.checking_or_calling_amount or 0, "open": sizes[0] is not None, "sizes": sizes}  # fmt: skip
    both_open = ours["open"] and theirs["open"]
    for field in ("call", "open", "sizes") if both_open else ("call", "open"):
        if ours[field] != theirs[field]:
            name = EXCUSES[field](table, options.player, ours[field], theirs[field])
            assert name, f"{field}: ours {ours}, PokerKit's {theirs}"
            mirror.seen[name] += 1
    least = most = None
    if both_open and max(ours["sizes"][0], sizes[0]) <= min(ours["sizes"][1], sizes[1]):
        least, most = max(ours["sizes"][0], sizes[0]) * ONE, min(ours["sizes"][1], sizes[1]) * ONE
    return bool(ours["call"] and theirs["call"]), ours["call"] == theirs["call"], least, most


# The deliberate differences. Each function gives the name of one only in its own narrow case.

SHORT_BLIND = "a short blind or bring-in is called and raised as a full one"


def largest_bet(table):
    return max(player.bet for player in table.players)


def posted(table):
    """The largest blind or bring-in that was really put in on this street."""
    return 0 if table.index else max(player.blind for player in table.players)


def short_blind(table):
    stakes = table.hand.stakes
    due = stakes.big_blind or stakes.bring_in * any(player.blind for player in table.players)
    return not table.index and posted(table) < due


def rises(table, start=0):
    """By how much each bet and raise of this round passed the chips that were there before."""
    totals = [max(posted(table), start)]
    for each in table.betting.decisions:
        if each.street == table.index and each.to > totals[-1]:
            totals.append(each.to)
    return [after - before for before, after in pairwise(totals)]


def call_differs(table, player, ours, theirs):
    chips_there = chips(min(player.stack, largest_bet(table) - player.bet))
    return short_blind(table) and theirs == chips_there < ours and SHORT_BLIND


def opening_differs(table, player, ours, theirs):
    betting, made = table.betting, rises(table)
    fixed = betting.limit == "FL"
    grown = None if player.acted_at is None else betting.bet - player.acted_at
    if theirs:
        totals = [p.bet + p.stack for p in table.players if p is not player and not p.folded]
        reach = min(player.bet + player.stack, max(totals))
        if short_blind(table) and largest_bet(table) < reach <= betting.bet:
            return SHORT_BLIND
        if grown is not None and grown * (1 + fixed) < betting.unit and max(made) < betting.unit:
            return "an all-in for less than the minimum does not reopen, even as the first bet"
        return None
    if short_blind(table) and grown is not None and betting.unit <= grown < max(made, default=0):
        # PokerKit measures the first raise from the short blind, and so wants more to reopen.
        return SHORT_BLIND
    blind = 0 if table.index else table.hand.stakes.big_blind
    if fixed and len(made) >= 4 - bool(blind) and 2 * min(rises(table, blind)) < betting.unit:
        return "an all-in for under half a bet does not count toward the cap"
    if fixed and grown is not None and betting.unit <= 2 * grown < 2 * betting.unit:
        return "at fixed limit, half a bet reopens"
    return None


def sizes_differ(table, player, ours, theirs):
    if not short_blind(table):
        return None
    betting, bet = table.betting, largest_bet(table)
    everything = player.bet + player.stack
    least = bet + max(6 * ONE, *rises(table), 0)
    pot = max(least, 2 * bet - player.bet + betting.pot)
    most = {"NL": everything, "PL": pot, "FL": least}[betting.limit]
    return theirs == (chips(min(least, everything)), chips(min(most, everything))) and SHORT_BLIND


EXCUSES = {"call": call_differs, "open": opening_differs, "sizes": sizes_differ}


def payouts_differ(outcome, state):
    name = None
    shares = [pot.shares for pot in outcome.pots]
    game = GAMES_BY_ID[outcome.hand.game]
    if "eight_or_better" in game.sides:
        board = outcome.boards[0]
        lows = {p for p in outcome.players if p.showdown and strength(game, "eight_or_better", p.down, p.up, board)}  # fmt: skip
        for at, pot in enumerate(outcome.pots):
            left = [player for player in pot.contenders if state.statuses[player.index]]
            if lows and not lows.intersection(pot.contenders) and len(left) > len(pot.shares):
                # PokerKit finds a low in another pot, and shares half of this one among all in it.
                shares[at] = {p: Fraction(pot.shares.get(p, 0) + Fraction(1, len(left)), 2) for p in left}  # fmt: skip
                name = "a side pot in which nobody has a low goes wholly to the high hand"
    if not is_rounding(outcome, shares, [net * ONE for net in state.payoffs]):
        return None
    if not is_rounding(
        outcome, [pot.shares for pot in outcome.pots], [p.net for p in outcome.players]
    ):
        return None
    # PokerKit joins pots that have the same winners, and gives one player all the odd chips.
    ways = [len(each) for each in shares if len(each) > 1]
    several = len(ways) > 1 or ways[0] > 2
    return name or (several and "odd chips go one to a player, pot by pot")


def is_rounding(outcome, shares, nets):
    """Whether `nets` are these shares of the pots, give or take the odd chips."""
    for player, net in zip(outcome.players, nets, strict=True):
        won = [(pot.amount, each) for pot, each in zip(outcome.pots, shares, strict=True) if player in each]  # fmt: skip
        exact = sum(amount * each[player] for amount, each in won) - player.put_in
        if abs(net - exact) > sum(len(each) - 1 for _, each in won) * ONE:
            return False
    return True


def play_both(title, random, seen):
    game, hand, state = set_up(title, random)
    mirror = Mirror(hand, state, seen)

    class Referee(WildBot):
        def act(self, options):
            mirror.catch_up()
            seen["decisions"] += 1
            if (choice := self.pick(*compare(mirror, self.table, options))) is None:
                raise NothingInCommon
            return choice

    try:
        outcome = deal(hand, game, random, mirror.place, Referee)
    except NothingInCommon:
        return
    mirror.catch_up()
    mirror.end_round()
    assert not state.status
    seen["hands played out"] += 1
    ours = [chips(player.net) for player in outcome.players]
    if ours != state.payoffs:
        name = payouts_differ(outcome, state)
        assert name, f"payouts: ours {ours}, PokerKit's {state.payoffs}"
        seen[name] += 1


@pytest.mark.parametrize("title", GAMES)
@pytest.mark.slow
def test_random_hands_agree_with_pokerkit(title):
    seen = Counter()
    with warnings.catch_warnings():
        # PokerKit keeps a deck of its own, and frowns on our reshuffled cards.
        warnings.filterwarnings("ignore", "A card being dealt|Returning reserved")
        for number in range(HANDS):
            play_both(title, Random(f"{title} {number}"), seen)
    print(f"\n{title}: {dict(seen)}")
    assert seen["hands played out"] >= 0.95 * HANDS
