from datetime import UTC, datetime

import pytest

from handlab.formats.registry import read
from handlab.model.money import ONE
from handlab.model.source import Source
from tests.rooms.playing import nets, play


def hand(play_lines, summary, table="1/2 Elm Creek (Hold'em)", blinds=(1, 2), cards=2):
    deal = "".join(f"Player {name} received a card.\n" * cards for name in ("Bo", "Cy", "Ann"))
    return f"""Game started at: 2016/3/8 9:0:4
Game ID: 1001 {table}
Seat 1 is the button
Seat 1: Ann (200).
Seat 2: Bo (200).
Seat 3: Cy (200).
Player Bo has small blind ({blinds[0]})
Player Cy has big blind ({blinds[1]})
{deal}{play_lines}------ Summary ------
{summary}Game ended at: 2016/3/8 9:1:0
"""


def steal(to, **table):
    small, big = table.get("blinds", (1, 2))
    pot = small + 2 * big
    return hand(
        f"Player Ann raises ({to})\nPlayer Bo folds\nPlayer Cy folds\n"
        f"Uncalled bet ({to - big}) returned to Ann\nPlayer Ann mucks cards\n",
        f"""Pot: {pot}. Rake 0
*Player Ann mucks (does not show cards). Bets: {big}. Collects: {pot}. Wins: {pot - big}.
Player Bo does not show cards.Bets: {small}. Collects: 0. Loses: {small}.
Player Cy does not show cards.Bets: {big}. Collects: 0. Loses: {big}.
""",
        **table,
    )


def test_the_time_has_no_zone_and_the_ids_are_apart_from_todays():
    outcome = play(steal(6))
    assert nets(outcome) == {"Ann": 3, "Bo": -1, "Cy": -2}
    assert (outcome.hand.time, outcome.hand.time_assumed) == (
        datetime(2016, 3, 8, 9, 0, 4, tzinfo=UTC),
        True,
    )
    assert outcome.hand.id_scope


@pytest.mark.parametrize(
    ("table", "to", "cards", "limit"),
    [
        ("1/2 Elm (Hold'em)", 4, 2, "NL"),
        ("2/4 Elm (Hold'em)", 4, 2, "FL"),
        ("1/2 Elm (Omaha HiLow)", 7, 4, "PL"),
        ("1/2 Elm (Omaha HiLow)", 8, 4, "NL"),
    ],
)
def test_the_limit_shows_in_the_blinds_and_bets(table, to, cards, limit):
    assert play(steal(to, table=table, cards=cards)).hand.limit == limit


def test_a_tournaments_id_is_in_the_files_name():
    text = steal(6, table="1/2 $7 Evening 9-Max, Table 1 (Hold'em)")
    event = play(text, name="HH20160308 T77-G12.txt").hand.tournament
    assert (event.id, event.name) == ("77", "$7 Evening 9-Max")


def test_play_money():
    assert play(steal(6, table="1/2 PM Hold`em 1/2 (Hold'em)")).hand.kind == "play"


def test_a_name_that_is_only_in_the_seat_list():
    text = steal(6).replace("Player Ann", "Player ").replace("returned to Ann", "returned to ")
    assert nets(play(text)) == {"Ann": 3, "Bo": -1, "Cy": -2}


def test_the_summarys_bets_are_held_against_the_actions():
    play(
        steal(6).replace("Bets: 1. Collects: 0. Loses: 1", "Bets: 2. Collects: 0. Loses: 2"),
        "mismatch",
    )


def test_all_in_protection_wins_only_the_main_pot():
    text = hand(
        """Player Ann calls (2)
Player Bo calls (1)
Player Cy checks
*** FLOP ***: [2c 7d 10h]
Player Bo bets (5)
Player Cy calls (5)
Player Ann is disconnected and ALL IN.
Player Ann allin
*** TURN ***: [2c 7d 10h] [Js]
Player Bo checks
Player Cy checks
*** RIVER ***: [2c 7d 10h Js] [3h]
Player Bo checks
Player Cy checks
""",
        """Pot: 16. Rake 0
Board: [2c 7d 10h Js 3h]
*Player Ann shows: One pair of As [As Ad]. Bets: 2. Collects: 6. Wins: 4.
*Player Bo shows: One pair of Ks [Ks Kd]. Bets: 7. Collects: 10. Wins: 3.
Player Cy mucks (does not show: [Qs Qd]). Bets: 7. Collects: 0. Loses: 7.
""",
    )
    assert nets(play(text)) == {"Ann": 4, "Bo": 3, "Cy": -7}


def test_a_straddle_and_a_cap():
    text = hand(
        """Player Ann straddle (4)
Player Bo caps (39)
Player Cy folds
Player Ann calls (36)
*** FLOP ***: [2c 7d 10h]
*** TURN ***: [2c 7d 10h] [Js]
*** RIVER ***: [2c 7d 10h Js] [3h]
Player Ann mucks cards
""",
        """Pot: 79. Rake 2.76. JP fee 0.24
Board: [2c 7d 10h Js 3h]
Player Ann mucks (does not show cards). Bets: 40. Collects: 0. Loses: 40.
*Player Bo shows: One pair of Ks [Ks Kd]. Bets: 40. Collects: 79. Wins: 39.
Player Cy does not show cards.Bets: 2. Collects: 0. Loses: 2.
""",
    )
    outcome = play(text)
    assert (nets(outcome), outcome.hand.stakes.cap) == ({"Ann": -40, "Bo": 39, "Cy": -2}, 40 * ONE)


def test_stud_cards_come_one_at_a_time_and_headings_are_one_behind():
    text = """Game started at: 2016/3/8 9:0:4
Game ID: 1001 2/4 Elm (Seven Cards Stud)
Seat 1: Ann (50).
Seat 2: Bo (50).
Player Ann ante (0.25)
Player Bo ante (0.25)
Player Ann received card: [As]
Player Ann received card: [Ad]
Player Bo received a card.
Player Bo received a card.
Player Ann received card: [10s]
Player Bo received card: [3h]
Player Bo bring in (1)
Player Ann calls (1)
*** Third street ***
Player Ann received card: [4c]
Player Bo received card: [9d]
Player Ann bets (2)
Player Bo folds
Uncalled bet (2) returned to Ann
------ Summary ------
Pot: 2.50. Rake 0
*Player Ann mucks (does not show cards). Bets: 1.25. Collects: 2.50. Wins: 1.25.
Player Bo does not show cards.Bets: 1.25. Collects: 0. Loses: 1.25.
Game ended at: 2016/3/8 9:1:0
"""
    outcome = play(text)
    assert (outcome.hand.hero, outcome.players[0].up) == ("Ann", ["Ts", "4c"])
    assert nets(outcome) == {"Ann": 1.25, "Bo": -1.25}


def test_a_blind_that_is_handed_back_is_a_cancelled_hand():
    text = hand("Uncalled bet (1) returned to Bo\n", "Pot: 0. Rake 0\n", cards=0)
    play(text.replace("Cy has big blind (2)", "Cy sitting out"), "cancelled")


@pytest.mark.parametrize(
    ("table", "verdict"),
    [("Elm (JP)", "verified"), ("The Beast Elm", "verified"), ("Elm", "mismatch")],
)
def test_a_jackpot_table_takes_a_quarter_that_no_line_gives(table, verdict):
    text = steal(6, table=f"1/2 {table} (Hold'em)").replace("Pot: 5.", "Pot: 4.75.")
    outcome = play(text.replace("Collects: 5. Wins: 3", "Collects: 4.75. Wins: 2.75"), verdict)
    if outcome.counted:
        assert nets(outcome) == {"Ann": 2.75, "Bo": -1, "Cy": -2}
        assert (outcome.fees, outcome.derived) == (ONE // 4, ["jackpot drop"])


def test_a_short_blind_is_worded_as_an_all_in():
    text = hand(
        """Player Ann folds
Player Bo calls (1)
Uncalled bet (0.50) returned to Bo
*** FLOP ***: [2c 7d 10h]
*** TURN ***: [2c 7d 10h] [Js]
*** RIVER ***: [2c 7d 10h Js] [3h]
""",
        """Pot: 3. Rake 0
Player Ann does not show cards.Bets: 0. Collects: 0. Wins: 0.
Player Bo shows: One pair of Ks [Ks Kd]. Bets: 1.50. Collects: 0. Loses: 1.50.
*Player Cy shows: One pair of As [As Ad]. Bets: 1.50. Collects: 3. Wins: 1.50.
""",
    )
    outcome = play(
        text.replace("Cy (200)", "Cy (1.50)").replace("has big blind (2)", "allin (1.50)")
    )
    assert nets(outcome) == {"Bo": -1.5, "Cy": 1.5}
    assert [player.position for player in outcome.players] == ["SB", "BB", "BTN"]


@pytest.mark.parametrize(("to", "verdict"), [(6, "verified"), (5, "illegal")])
def test_a_straddle_does_not_raise_the_minimum(to, verdict):
    text = hand(
        f"Player Bo raises ({to - 1})\nPlayer Cy folds\nPlayer Ann folds\n"
        f"Uncalled bet ({to - 4}) returned to Bo\n",
        """Pot: 10. Rake 0
Player Ann does not show cards.Bets: 4. Collects: 0. Loses: 4.
*Player Bo does not show cards.Bets: 4. Collects: 10. Wins: 6.
Player Cy does not show cards.Bets: 2. Collects: 0. Loses: 2.
""",
    )
    play(text.replace("big blind (2)\n", "big blind (2)\nPlayer Ann straddle (4)\n"), verdict)


@pytest.mark.parametrize(
    ("posts", "roles"),
    [
        ("Bo allin (0.50)|Cy has big blind (2)", ["small_blind", "big_blind"]),
        ("Bo allin (0.50)|Cy ante (1)|Ann ante (1)|Cy has big blind (2)", ["ante"] * 3 + ["big_blind"]),
        ("Bo has small blind (1)|Cy has big blind (2)|Ann allin (1)", ["small_blind", "big_blind", "extra"]),
    ],
)  # fmt: skip
def test_the_other_posts_tell_what_an_all_in_post_is(posts, roles):
    usual = "Player Bo has small blind (1)\nPlayer Cy has big blind (2)\n"
    lines = "".join(f"Player {post}\n" for post in posts.split("|"))
    events = read(Source("wpn_old", steal(6).replace(usual, lines))).events
    assert [event.detail for event in events if event.kind == "post"] == roles
