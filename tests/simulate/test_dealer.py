"""Simulated hands are legal, repeatable and believable."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from handlab.formats.notation.writer import write
from handlab.games.catalog import GAMES
from handlab.games.ranges import CLASSES
from handlab.model.cards import UNKNOWN
from handlab.model.money import money
from handlab.simulation import styles
from handlab.simulation.dealer import seen_by
from handlab.simulation.room import Room
from handlab.simulation.session import HERO, simulate
from handlab.simulation.shuffles import perfect
from handlab.simulation.strength import _STARTING_ORDER
from tests.typed import assert_reads_back, read_one


def test_every_starting_hand_is_ranked_once():
    assert sorted(_STARTING_ORDER.split()) == sorted(CLASSES)


@pytest.mark.parametrize("game", GAMES)
def test_any_game_at_any_limit_and_table_size(game):
    limits = ["FL"] if game == "holdem_bonus" else ["NL", "PL", "FL"]
    for limit, players in zip(limits, (2, GAMES[game].max_players, None), strict=False):
        for outcome in simulate(game, 5, limit=limit, players=players):
            assert outcome.verdict == "verified"
            assert_reads_back(outcome)


@pytest.mark.parametrize("game", ["holdem", "stud", "badugi", "crazy_pineapple"])
def test_only_the_heros_cards_are_known_before_a_showdown(game):
    for outcome in simulate(game, 40):
        again = read_one(write(outcome))
        assert (again.hand.simulated, again.hand.hero, again.hand.id_scope) == (True, HERO, None)
        for player in again.players:
            known = player.name == HERO or player.showdown
            assert {card != UNKNOWN for card in player.down} == {known}
            assert player.shown == player.showdown


def test_the_seed_decides_the_hands():
    def text(seed):
        return [write(outcome) for outcome in simulate("omaha_hilo", 10, seed)]

    assert text(1) == text(1) != text(2)


def test_stacks_carry_over_and_there_are_all_ins_side_pots_and_rake():
    outcomes = list(Room(1).cash_session("NLH $1/$2", 600, {HERO: styles.MANIAC}))
    for before, after in pairwise(outcomes):
        assert before.hand.time < after.hand.time
        stacks = {seat.name: seat.stack for seat in after.hand.seats}
        for player in before.players:
            if (left := player.seat.stack + player.net) >= money("160"):
                assert stacks.get(player.name, left) == left
    assert any(len(outcome.pots) > 1 for outcome in outcomes)
    assert max(outcome.rake for outcome in outcomes) == money("6")
    assert not any(outcome.rake for outcome in outcomes if not outcome.last_street)


def frequencies(style):
    """The hero's VPIP, PFR and flop c-bet, and VPIP by position."""
    hits, chances = Counter(), Counter()
    for outcome in simulate("holdem", 900, style=style):
        early = [each for each in outcome.decisions if not each.street]
        mine = [each for each in outcome.decisions if each.player.name == HERO]
        if actions := {each.action for each in mine if not each.street}:
            played = bool(actions & {"call", "raise"})
            events = {"vpip": played, mine[0].player.position: played, "pfr": "raise" in actions}
            raisers = [each.player.name for each in early if each.action == "raise"]
            flop = [each for each in mine if each.street == 1]
            if raisers[-1:] == [HERO] and flop and not flop[0].raises:
                events["cbet"] = flop[0].action == "bet"
            chances.update(events.keys())
            hits.update(name for name, hit in events.items() if hit)
    return {name: hits[name] / chances[name] for name in chances}


@pytest.mark.slow
def test_styles_look_like_the_players_they_are_named_for():
    regular, rock, station, maniac = map(
        frequencies, (styles.REGULAR, styles.ROCK, styles.CALLING_STATION, styles.MANIAC)
    )
    assert 0.19 < regular["vpip"] < 0.28
    assert 0.14 < regular["pfr"] < 0.23
    assert regular["UTG"] < regular["BTN"] * 0.7
    assert rock["vpip"] < 0.18
    assert station["vpip"] > 0.4 > 0.1 > station["pfr"]
    assert maniac["pfr"] > 0.3


@pytest.mark.parametrize("cbet", [0.2, 0.9])
@pytest.mark.slow
def test_a_leak_can_be_planted(cbet):
    assert frequencies(replace(styles.LOOSE_AGGRESSIVE, cbet=cbet))["cbet"] == pytest.approx(
        cbet, abs=0.12
    )


def test_each_student_at_one_table_sees_only_their_own_cards():
    students = {"Mia": styles.ROCK, "Ben": styles.MANIAC}
    for outcome in Room(1).cash_session("limit badugi 1/2", 20, students):
        seen = read_one(write(seen_by(outcome, "Ben")))
        assert seen.hand.hero == "Ben"
        assert [player.net for player in seen.players] == [player.net for player in outcome.players]
        for player in seen.players:
            assert (UNKNOWN not in player.down) == (player.name == "Ben" or player.showdown)


@pytest.mark.parametrize("seed", range(6))
def test_a_sit_and_go_keeps_its_chips_and_ends_with_the_heros_finish(seed):
    outcomes = list(Room(seed).sit_and_go(HERO, styles.REGULAR, money("10"), money("1")))
    assert {sum(seat.stack for seat in each.hand.seats) for each in outcomes} == {money("6000")}
    finishes = [finish for each in outcomes for finish in each.hand.finishes]
    assert [finish.place for finish in finishes] == list(range(6, 0, -1))[: len(finishes)]
    assert HERO in [finish.player for finish in outcomes[-1].hand.finishes]
    assert all(
        each.prize == {1: money("39"), 2: money("21")}.get(each.place, 0) for each in finishes
    )
    assert_reads_back(outcomes[-1])


def test_perfect_shuffles_deal_the_same_cards_every_eight_hands():
    # Two players also change seats, and eight is even.
    cards = [
        next(p.down for p in each.players if p.name == HERO)
        for each in simulate("holdem", 16, players=2, shuffle=perfect())
    ]
    assert cards[:8] == cards[8:]
    assert cards[0] != cards[2]
