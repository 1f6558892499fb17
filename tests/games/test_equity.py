"""Equities against plain enumeration, with PokerKit ranking the hands."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product
from math import comb, prod
from random import Random

import numpy as np
import pokerkit
import pytest

from handlab.games.catalog import GAMES
from handlab.games.equity import can_price, equities, fives, matchups, pot_equities, preflop, stud
from handlab.games.equity.groups import Groups
from handlab.games.equity.matchups import range_equities
from handlab.games.equity.tables import patterns
from handlab.games.ranges import parse_cards, parse_range
from handlab.model.cards import RANKS

HOLDEM = GAMES["holdem"]
POKERKIT = {
    "high": pokerkit.StandardHighHand,
    "short_deck": pokerkit.ShortDeckHoldemHand,
    "eight_or_better": pokerkit.EightOrBetterLowHand,
    "ace_five": pokerkit.RegularLowHand,
}


@cache
def five(side, ranks, flush):
    suits = "sssss" if flush else "cdhsc"
    hand = POKERKIT[side].from_game_or_none("".join(map(str.__add__, ranks, suits)))
    return hand and (-hand.entry.index if hand.low else hand.entry.index)


@cache
def best(side, must_use, hole, board):
    if must_use:
        hands = [a + b for a in combinations(hole, 2) for b in combinations(board, 3)]
    else:
        hands = combinations(hole + board, 5)
    texts = map("".join, hands)
    values = [five(side, "".join(sorted(t[::2])), len(set(t[1::2])) == 1) for t in texts]
    return max((value for value in values if value is not None), default=None)


def endings(game, hands, board, deck):
    if game.family == "flop":
        return [(hands, board + more) for more in combinations(deck, 5 - len(board))]
    draws = product(*(combinations(deck, 7 - len(hand)) for hand in hands))
    return [
        (list(map(tuple.__add__, hands, draw)), ())
        for draw in draws
        if len(set().union(*draw)) == sum(map(len, draw))
    ]


def brute_force(game, hands, pot, board=(), dead=()):
    """Each contender's share, and chances of all and of part of the pot, in one flat list."""
    deck = sorted(game.deck.difference(board, dead, *hands))
    parts = {player: [] for player in pot}
    for final, full_board in endings(game, hands, tuple(board), deck):
        halves = []
        for side in game.sides:
            values = {i: best(side, game.must_use, final[i], full_board) for i in pot}
            if qualified := [value for value in values.values() if value is not None]:
                halves.append([i for i in pot if values[i] == max(qualified)])
        for i in pot:
            parts[i].append(sum(1 / len(won) for won in halves if i in won) / len(halves))
    return [
        total / len(won)
        for won in parts.values()
        for total in (sum(won), won.count(1), sum(0 < part < 1 for part in won))
    ]


def assert_exact(game, hands, board=(), dead=()):
    players = tuple(range(len(hands)))
    pots = tuple(players[i:] for i in players)
    for pot, ours in zip(pots, pot_equities(game, hands, pots, board, dead), strict=True):
        expected = brute_force(game, hands, pot, board, dead)
        assert [x for equity in ours for x in equity[:3]] == pytest.approx(expected), hands
        assert not any(equity.error for equity in ours)


def cards(*texts):
    return [parse_cards(text) for text in texts]


def test_no_two_patterns_of_ranks_share_a_key():
    assert len(set(patterns(5).keys)) == 6_175


@pytest.mark.parametrize(("side", "lowest"), [("high", "2"), ("short_deck", "6")])
def test_all_five_card_hands_are_in_pokerkits_order(side, lowest):
    hands = [("".join(RANKS[rank] for rank in ranks), False) for ranks in patterns(5).ranks.T]
    hands += [("".join(ranks), True) for ranks in combinations(RANKS, 5)]
    ours = [value for values in fives.strengths(side, False) for value in values]
    pairs = sorted(
        (five(side, *hand), value)
        for hand, value in zip(hands, ours, strict=True)
        if hand[0][0] in RANKS[RANKS.index(lowest) :]
    )
    assert all(a < b for (_, a), (_, b) in pairwise(pairs))


@pytest.mark.parametrize(
    ("hands", "wins", "ties"),
    [
        # The published counts over all 1,712,304 boards.
        (("AsAh", "KsKh"), 1_410_336, 9_308),
        (("AsAh", "KdKc"), 1_388_072, 6_538),
    ],
)
def test_aces_against_kings(hands, wins, ties):
    ((aces, kings),) = pot_equities(HOLDEM, cards(*hands), ((0, 1),))
    assert (aces.win, aces.tie) == pytest.approx((wins / 1_712_304, ties / 1_712_304), abs=1e-12)
    assert aces.share + kings.share == pytest.approx(1)


@pytest.mark.parametrize(
    ("game", "players", "hole", "board", "left"),
    [
        ("holdem", 2, 2, 0, 12),
        ("holdem", 3, 2, 0, 11),
        ("holdem", 5, 2, 0, 10),
        ("holdem", 6, 2, 0, 9),
        ("holdem", 3, 2, 3, 20),
        ("holdem", 14, 2, 4, 20),
        ("holdem", 2, 2, 5, 20),
        ("short_deck", 2, 2, 0, 11),
        ("short_deck", 4, 2, 0, 10),
        ("short_deck", 3, 2, 3, 20),
        ("omaha", 2, 4, 0, 10),
        ("omaha_hilo", 3, 4, 0, 9),
        ("omaha_hilo", 7, 4, 4, 12),
        ("omaha6_hilo", 3, 6, 3, 9),
        ("courchevel_hilo", 2, 5, 1, 9),
        ("stud", 2, 5, 0, 8),
        ("stud_hilo", 3, 6, 0, 10),
        ("razz", 2, 4, 0, 7),
        ("razz", 2, 7, 0, 7),
    ],
)
@pytest.mark.slow
def test_main_and_side_pots_match_enumeration(game, players, hole, board, left):
    # All but a few cards are dead, which keeps the enumeration short.
    game, random = GAMES[game], Random(3)
    for deal in range(6):
        # Every other deal favours one suit, to bring on flushes and straight flushes.
        deck = sorted(
            sorted(game.deck), key=lambda c: random.random() - deal % 2 * (c[1] == "s") / 2
        )
        count = players * hole + board + left
        live = random.sample(deck[:count], count)
        hands = [tuple(live[i * hole : (i + 1) * hole]) for i in range(players)]
        assert_exact(game, hands, live[players * hole :][:board], deck[count:])


@pytest.mark.parametrize("game", ["holdem", "short_deck"])
@pytest.mark.parametrize("hands", [("9s8s", "ThTd"), ("ThTd", "9s8h"), ("9s8s", "AsTh")])
def test_straight_flushes_against_full_houses_and_quads(game, hands):
    live = parse_cards("Ts Tc Js Jh Jd Qs Qh 7s 7h 6s Ks Ah")
    dead = GAMES[game].deck.difference(live, *cards(*hands))
    assert_exact(GAMES[game], cards(*hands), dead=sorted(dead))


@pytest.mark.parametrize(
    "hands", [("9s8s", "AsTh", "JhJd"), ("8s7s", "KsTc", "QhJh"), ("As2s", "8sTh", "9sTd")]
)
def test_a_straight_flush_beats_a_higher_card_of_its_suit(hands):
    live = parse_cards("Ts Tc Js Jc Qs Qd 7s 7h 6s 5s 4s 3s Ks")
    dead = HOLDEM.deck.difference(live, *cards(*hands))
    assert_exact(HOLDEM, cards(*hands), dead=sorted(dead))


@pytest.mark.parametrize("gone", [(0, 0, 0, 0), (0b11, 0b10, 0, 1 << 12), (0x1FF0, 0xFF, 0b101, 0)])
def test_groups_count_every_board_once(gone):
    left = [13 - mask.bit_count() for mask in gone]
    expected = [comb(sum(left), 5) - sum(comb(own, 5) for own in left)]
    expected += [comb(own, n) * comb(sum(left) - own, 5 - n) for own in left for n in (3, 4)]
    assert Groups(gone).count(np.zeros(6_175, np.uint8), 1) == [[count] for count in expected]


def test_three_ways_on_a_flop_with_the_whole_deck():
    assert_exact(HOLDEM, cards("AsKs", "QhQd", "Ts9s"), parse_cards("QsJs2d"))


@pytest.mark.slow
def test_a_three_way_all_in_before_the_flop_with_the_whole_deck():
    eval7 = pytest.importorskip("eval7")
    hands = cards("AsKs", "9s9h", "Th8h")
    first, second, third = ([eval7.Card(card) for card in hand] for hand in hands)
    deck = map(eval7.Card, sorted(HOLDEM.deck.difference(*hands)))
    orders = Counter()
    for board in map(list, combinations(deck, 5)):
        ours = eval7.evaluate(first + board)
        others = eval7.evaluate(second + board), eval7.evaluate(third + board)
        orders[tuple((ours > other) - (ours < other) for other in others)] += 1
    pots = ((0, 1, 2), (0, 1))
    for pot, (equity, *_) in zip(pots, pot_equities(HOLDEM, hands, pots), strict=True):
        results = [(order[: len(pot) - 1], boards) for order, boards in orders.items()]
        won = sum(boards / (1 + order.count(0)) for order, boards in results if -1 not in order)
        assert equity.share == pytest.approx(won / orders.total(), abs=1e-12)


def test_omaha_hi_lo_on_a_flop_with_the_whole_deck():
    hands = cards("As2s3dKc", "Ah2h9d9c", "KhKd7s6s")
    assert_exact(GAMES["omaha_hilo"], hands, parse_cards("9s5s4h"))


@pytest.mark.parametrize("game", ["holdem", "short_deck"])
@pytest.mark.slow
def test_the_preflop_shortcut_agrees_with_the_way_for_more_players(game, monkeypatch):
    game, random = GAMES[game], Random(4)
    for players in [2, 3, 4, 5] * 50:
        dealt = random.sample(sorted(game.deck), 2 * players)
        hands = [dealt[i : i + 2] for i in range(0, len(dealt), 2)]
        pots = (tuple(range(players)), (players - 1, 0))
        short = pot_equities(game, hands, pots)
        with monkeypatch.context() as patch:
            patch.setattr(preflop, "MOST_PLAYERS", 0)
            # One more pot keeps the first answer from being reused.
            assert pot_equities(game, hands, (*pots, (0,)))[:2] == short


def test_short_deck_rooms_differ_on_trips_against_a_straight():
    hands, board = cards("9s9h", "JdTc"), parse_cards("9d8c7hAs")
    # Ten of the 28 rivers fill up the set. Where trips are higher, it has already won.
    assert equities(GAMES["short_deck"], hands, board)[0] == pytest.approx(10 / 28)
    assert equities(GAMES["short_deck"], hands, board, trips_beat_straight=True)[0] == 1


def test_sampled_stud_is_repeatable_and_within_its_stated_error(monkeypatch):
    game, hands = GAMES["stud_hilo"], cards("As2s3d7sKc", "QhQd9c9d4h")
    exact = equities(game, hands)
    monkeypatch.setattr(stud, "MOST_EXACT", 0)
    ((sampled, _),) = pot_equities(game, hands, ((0, 1),))
    assert 0 < sampled.error < 0.0036
    assert sampled.share == pytest.approx(exact[0], abs=3 * sampled.error)
    assert equities(game, hands)[0] == sampled.share


def test_eight_stud_hands_share_their_last_card():
    deck = Random(5).sample(sorted(HOLDEM.deck), 52)
    hands, left = [tuple(deck[i : i + 6]) for i in range(0, 48, 6)], deck[48:]
    shares = Counter()
    for card in left:
        values = [best("high", None, hand, (card,)) for hand in hands]
        winners = [i for i, value in enumerate(values) if value == max(values)]
        shares.update(dict.fromkeys(winners, 1 / len(winners) / len(left)))
    assert equities(GAMES["stud"], hands) == pytest.approx([shares[i] for i in range(8)], abs=0.015)


@pytest.mark.parametrize(
    ("texts", "board"),
    [
        (("AKs,QQ:0.5", "AsQs,KK"), ""),
        (("AKs,QQ:0.5", "AsQs,KK"), "Js9s2d"),
        (("AKs,QQ:0.5", "AsQs,KK"), "Js9s2d3c4h"),
        (("AKs", "AsQs,KK:0.2", "AhKh,AdKd,TsTh"), "Js9s2d3c"),
    ],
)
def test_ranges_are_the_weighted_mean_of_their_deals(texts, board, monkeypatch):
    ranges, board = [parse_range(text) for text in texts], parse_cards(board)
    deals = [deal for deal in product(*ranges) if len(set().union(*deal)) == 2 * len(deal)]
    weights = [prod(map(dict.get, ranges, deal)) for deal in deals]
    shares = [equities(HOLDEM, deal, board)[0] for deal in deals]
    expected = sum(map(prod, zip(shares, weights, strict=True))) / sum(weights)
    exact = range_equities(HOLDEM, ranges, board)[0]
    assert (exact.share, exact.error) == (pytest.approx(expected), 0)

    monkeypatch.setattr(matchups, "MOST_DEALS", 0)
    monkeypatch.setattr(matchups, "SAMPLES", 50_000)
    sampled = range_equities(HOLDEM, ranges, board)[0]
    assert sampled.share == pytest.approx(expected, abs=3 * sampled.error + 1e-9)


def test_random_hands_are_dealt_from_what_is_left(monkeypatch):
    monkeypatch.setattr(matchups, "SAMPLES", 20_000)
    any_two, aces = parse_range("any"), parse_range("AA")
    # Aces are known to win 73.4% against two random hands.
    sampled = range_equities(HOLDEM, [any_two, aces, any_two])[1]
    assert sampled.share == pytest.approx(0.734, abs=3 * sampled.error)
    full_table = [equity.share for equity in range_equities(HOLDEM, [any_two] * 22)]
    assert full_table == pytest.approx([1 / 22] * 22, abs=0.005)


def test_games_with_choices_or_house_rules_have_no_price():
    unpriced = {"badugi", "high_chicago", "low_hole_wild", "up_down_river", "seven_twenty_seven"}
    assert not any(can_price(GAMES[game]) for game in unpriced)
