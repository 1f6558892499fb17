from statistics import median

import pytest

from handlab.files import sources
from handlab.formats.registry import read
from handlab.games.ranges import parse_cards
from handlab.model.events import Event
from handlab.model.hand import Claims, Hand, Seat, Stakes
from handlab.model.house import HouseRules
from handlab.model.money import ONE
from handlab.model.source import Source
from handlab.rules.all_in import price
from handlab.rules.replay import replay
from tests.corpus import CORPUS, needs_corpus

BLINDS = "Ann small_blind 1; Bob big_blind 2;"
# Ann's spades need one of seven rivers: the deuce and the three would fill up Bob's set.
DRAW_AND_SET = "Ann deal AsKs; Bob deal QhQd;"
TO_THE_TURN = "Ann call; Bob check; street Qs7s2d; Bob check; Ann check; street 3c;"


def play(script, game="holdem", rake=0, stakes=None, **stacks):
    """Seats in the order of `stacks`. The last has the button; heads-up, the first."""
    events = []
    for words in (step.split() for step in script.split(";") if step.strip()):
        player = words.pop(0) if words[0] in stacks else ""
        event = Event(words[0], len(events) + 1, player, board=int(words[0] == "board"))
        if event.kind in ("small_blind", "big_blind", "ante"):
            event.kind, event.detail = "post", event.kind
        if words[1:] and words[1].isdigit():
            event.amount = int(words[1]) * ONE
        elif words[1:]:
            event.cards, event.up = parse_cards(words[1].strip("-")), parse_cards(words[2:])
        events.append(event)
    seats = [Seat(i, name, stack * ONE, name) for i, (name, stack) in enumerate(stacks.items(), 1)]
    hand = Hand("Test", 1, HouseRules(), game=game, seats=seats, events=events)
    hand.stakes = stakes or Stakes(ONE, 2 * ONE)
    hand.button = 1 if len(seats) == 2 else None
    hand.claims = Claims(awards=False, rake=rake * ONE)
    outcome = replay(hand)
    assert outcome.counted, outcome.fault
    return outcome


def ev(all_in):
    return pytest.approx({name: amount / ONE for name, amount in all_in.ev_net.items()}, abs=2e-4)


def nets(outcome):
    return {player.name: player.net for player in outcome.players}


@pytest.mark.parametrize(
    "ending",
    [
        "street 4s",
        "street 4h",
        pytest.param("street 4s; board 9h", id="run twice"),
        pytest.param("Ann cash_out 13; street 4s", id="cashed out"),
    ],
)
def test_the_pot_after_rake_is_shared_by_equity_whatever_comes(ending):
    script = f"{BLINDS} {DRAW_AND_SET} {TO_THE_TURN} Bob bet 43; Ann call; {ending}"
    all_in = price(play(script, rake=2, Ann=45, Bob=45))
    assert (all_in.priced, all_in.street, all_in.error) == (True, 2, 0)
    assert all_in.equity == pytest.approx({"Ann": 7 / 44, "Bob": 37 / 44})
    assert ev(all_in) == {"Ann": 14 - 45, "Bob": 74 - 45}


def test_each_side_pot_is_priced_among_its_own_contenders():
    # Of 42 rivers, seven spades win Ann the main pot. Two jacks win Cat the side pot, and the one
    # that is no spade wins the main pot too. Each pot holds 42.
    outcome = play(
        f"""{BLINDS} Ann deal AsKs; Bob deal 9h9d; Cat deal JhJd; Cat call; Ann call; Bob check;
        street 9s7s2d; Ann check; Bob check; Cat check;
        street 3c; Ann bet 12; Bob raise 33; Cat call; street 4h""",
        Ann=14,
        Bob=35,
        Cat=100,
    )
    main, side = {"Ann": 7, "Bob": 34, "Cat": 1}, {"Ann": 0, "Bob": 40, "Cat": 2}
    put_in = {"Ann": 14, "Bob": 35, "Cat": 35}
    assert ev(price(outcome)) == {name: main[name] + side[name] - put_in[name] for name in main}


def test_folded_cards_are_ignored_and_a_fold_on_the_same_street_is_fine():
    outcome = play(
        f"""{BLINDS} {DRAW_AND_SET} Cat deal 9s8s; Cat call; Ann call; Bob check;
        street Qs7s2d; Ann check; Bob check; Cat check;
        street 3c; Ann bet 19; Bob call; Cat fold; street 4h""",
        Ann=21,
        Bob=50,
        Cat=50,
    )
    assert ev(price(outcome)) == {"Ann": 7 - 21, "Bob": 37 - 21, "Cat": -2}


def test_adjusted_nets_add_up_exactly_as_the_nets_do():
    outcome = play(
        f"""{BLINDS} {DRAW_AND_SET} Cat deal 9c8c; Cat raise 31; Ann call; Bob call;
        street Qs7s2d; street 3c; street 4h""",
        rake=1,
        Ann=7,
        Bob=19,
        Cat=31,
    )
    assert sum(price(outcome).ev_net.values()) == sum(nets(outcome).values()) == -ONE


def test_an_all_in_by_posting_is_priced_before_the_flop():
    script = f"{BLINDS} Ann deal AsAh; Bob deal KsKh; street Kd7c2d; street 3c; street 4h"
    all_in = price(play(script, Ann=1, Bob=50))
    assert (all_in.street, all_in.equity["Ann"]) == (0, pytest.approx(0.8264, abs=5e-5))


def test_hi_lo_equity_is_the_expected_share():
    # The lows are the same and cannot improve apart. Bob wins high with the last two jacks only.
    script = f"""{BLINDS} Ann deal As2sKdKc; Bob deal Ah2hJdJc; Ann call; Bob check;
        street 6c7d8h; Bob check; Ann check; street Qs; Bob bet 38; Ann call; street 9s"""
    all_in = price(play(script, "omaha_hilo", Ann=40, Bob=40))
    assert all_in.equity["Bob"] == pytest.approx(1 / 4 + 1 / 2 * 2 / 40)


def test_double_boards_each_play_for_half_and_block_each_other():
    # On the first board Ann has six spades left of 40 rivers. On the second she is drawing dead.
    script = f"""{BLINDS} {DRAW_AND_SET} Ann call; Bob check; street Qs7s2d; board Qc9s9h;
        Bob check; Ann check; street 3c; board 5d; Bob bet 38; Ann call; street 4h; board 6h"""
    assert price(play(script, Ann=40, Bob=40)).equity["Ann"] == pytest.approx(6 / 40 / 2)


def test_stud_is_priced_on_the_cards_held_at_the_time():
    script = """Ann ante 1; Bob ante 1; Ann deal As2s 3d; Bob deal Ah2h Kd; Bob bring_in 1; Ann call;
        street; Ann deal - 4c; Bob deal - 3c; Ann check; Bob check;
        street; Ann deal - 6d; Bob deal - 4h; Ann check; Bob check;
        street; Ann deal - Qd; Bob deal - Qh; Ann bet 8; Bob call;
        street; Ann deal Kc; Bob deal 5h"""
    stakes = Stakes(ante=ONE, bring_in=ONE, small_bet=2 * ONE)
    all_in = price(play(script, "razz", stakes=stakes, Ann=10, Bob=10))
    # Against a made 6-4, Bob wins with a five unless Ann catches one too, and ties with a six.
    wins, ties = 4 * 36, 4 * 3 + 3 * 35
    assert (all_in.street, all_in.error) == (3, 0)
    assert all_in.equity["Bob"] == pytest.approx((wins + ties / 2) / (40 * 39))


@pytest.mark.parametrize(
    "betting", ["Bob bet 43; Ann fold", "Bob check; Ann check; street 4h; Bob check; Ann check"]
)
def test_without_an_all_in_showdown_there_is_nothing_to_price(betting):
    assert price(play(f"{BLINDS} {DRAW_AND_SET} {TO_THE_TURN} {betting}", Ann=45, Bob=45)) is None


@pytest.mark.parametrize(
    ("reason", "script"),
    [
        (
            "no cards to come",
            f"""{DRAW_AND_SET} Cat fold; Ann call; Bob check; street Qs7s2d; Ann check; Bob check;
            street 3c; Ann check; Bob check; street 4s; Ann bet 8; Bob call""",
        ),
        (
            "unknown cards",
            """Ann deal AsKs; Cat fold; Ann raise 10; Bob call;
            street Qs7s2d; street 3c; street 4s; Ann show AsKs; Bob muck""",
        ),
        (
            "later fold",
            f"""{DRAW_AND_SET} Cat call; Ann raise 10; Bob call; Cat call;
            street Qs7s2d; Bob bet 20; Cat fold; street 3c; street 4s""",
        ),
    ],
)
def test_where_an_all_in_is_not_priced_the_result_stands(reason, script):
    outcome = play(BLINDS + script, Ann=10, Bob=50, Cat=50)
    all_in = price(outcome)
    assert (all_in.priced, all_in.reason, all_in.equity) == (False, reason, {})
    assert all_in.ev_net == nets(outcome)


@pytest.mark.parametrize(
    ("game", "reason", "script"),
    [
        (
            "five_card_draw",
            "game not priced",
            """Ann deal AsAhKdKc2s; Bob deal QsQhQd7c7s; Cat fold; Ann raise 10; Bob call;
            street; Ann draw 2s; Ann deal Ad; Bob draw""",
        ),
        (
            "crazy_pineapple",
            "choices to come",
            """Ann deal AsKs2h; Bob deal QhQd9c; Cat fold; Ann raise 10; Bob call;
            street Qs7s2d; Ann discard 2h; Bob discard 9c; street 3c; street 4s""",
        ),
    ],
)
def test_luck_that_cannot_be_measured_is_missing_and_not_the_net(game, reason, script):
    all_in = price(play(BLINDS + script, game, Ann=10, Bob=50, Cat=50))
    assert (all_in.reason, all_in.ev_net) == (reason, {"Ann": None, "Bob": None, "Cat": 0})


@needs_corpus
@pytest.mark.slow
def test_pokerstars_prices_its_cash_outs_as_we_do():
    ratios = []
    for source in sources([CORPUS / "pokerstars"]):
        if isinstance(source, Source) and "cashed out the hand" in source.text:
            outcome = replay(read(source))
            all_in = price(outcome) if outcome.counted else None
            put_in = {player.name: player.put_in for player in outcome.players}
            ratios += [
                (sale.amount + sale.dead) / (all_in.ev_net[sale.player] + put_in[sale.player])
                for sale in outcome.hand.events
                if sale.kind == "cash_out" and all_in and all_in.priced and sale.amount >= ONE
            ]
    # The room rounds to cents, and charges the rake to the pots in its own way.
    assert len(ratios) > 10
    assert median(ratios) == pytest.approx(1, abs=0.002)
    assert ratios == pytest.approx([1] * len(ratios), abs=0.02)
