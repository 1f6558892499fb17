"""Reading PHH."""

import re
import tomllib
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from handlab.files import sources_in
from handlab.formats.registry import read
from handlab.importing.rows.record_rows import hand_key
from handlab.model.money import ONE
from handlab.model.problem import Problem
from tests.corpus import CORPUS, needs_corpus
from tests.rooms.playing import nets, play, play_all, play_files

PREFLOP = "d dh p1 ????, d dh p2 KsKd, d dh p3 AsAd, p3 cbr 6, p1 f, p2 cc"
CHECKED_DOWN = "d db 2c7dTh, p2 cc, p3 cc, d db Js, p2 cc, p3 cc, d db 3h, p2 cc, p3 cc"
SHOWDOWN = f"{PREFLOP}, {CHECKED_DOWN}, p2 sm KsKd, p3 sm AsAd"
HIDDEN = SHOWDOWN.replace("KsKd", "????")
TIE = SHOWDOWN.replace("KsKd", "AhAc")
STEAL = "p3 cbr 6, p1 f, p2 f"


def phh(actions=SHOWDOWN, **fields):
    """Ann, Bob and Cy at 1/2 no-limit hold'em. Fields are TOML text, and None takes one out."""
    usual = {
        "variant": "'NT'",
        "antes": "[0, 0, 0]",
        "blinds_or_straddles": "[1, 2, 0]",
        "min_bet": "2",
        "starting_stacks": "[200, 200, 200]",
        "actions": "[\n" + "".join(f"  '{action}',\n" for action in actions.split(", ")) + "]",
        "players": "['Ann', 'Bob', 'Cy']",
    }
    return "".join(f"{key} = {value}\n" for key, value in (usual | fields).items() if value)


def heads_up(actions, **fields):
    usual = {"antes": "[0, 0]", "blinds_or_straddles": "[1, 2]", "starting_stacks": "[200, 200]", "players": "['Ann', 'Bob']"}  # fmt: skip
    return phh(actions, **usual | fields)


def blamed(text, verdict):
    return text.split("\n")[play(text, verdict).fault.line - 1].strip()


def key(text):
    [source] = sources_in(text)
    return hand_key("me", source, read(source))


def test_the_engine_pays_the_pot():
    outcome = play(phh(hand="17"))
    assert nets(outcome) == {"Ann": -1, "Bob": -6, "Cy": 7}
    assert (outcome.hand.hand_id, outcome.hand.hero, outcome.derived) == ("17", None, ["awards"])


def test_a_hand_is_found_whichever_key_comes_first():
    entries = re.split(r"(?m)^(?=\w+ =)", phh(author="'Di'", hand="17", _mine="1"))[1:]
    for first in range(len(entries)):
        outcome = play("# A comment\n" + "".join(entries[first:] + entries[:first]))
        assert (nets(outcome)["Cy"], outcome.hand.hand_id) == (7, "17")


def test_a_long_document_is_one_hand():
    text = phh(variant=None) + "# commentary\n" * 9000 + "variant = 'NT'\n"
    assert nets(play(text))["Cy"] == 7


def test_files_joined_together_are_two_hands():
    assert [nets(each)["Cy"] for each in play_all(phh() + phh(STEAL))] == [7, 3]


def test_other_toml_is_no_hand():
    [problem] = sources_in("[package]\nauthor = 'Di'\nvariant = 'debug'\n")
    assert isinstance(problem, Problem) and problem.kind == "no_hands"


def test_a_hands_own_table_stays_with_it():
    assert nets(play(phh() + "[_notes]\nmood = 'calm'\n"))["Cy"] == 7


@pytest.mark.parametrize(
    "value", ["[\n  [1],\n  [2]\n]", "[[1],\n[2]]", "[\n[[1]] # one\n,\n]", "'''\n[2]\nlook\n'''"]
)
def test_a_line_of_a_value_that_looks_like_a_table_cuts_nothing(value):
    for text in (f"{phh()}_n = {value}\n", phh().replace("actions", f"_n = {value}\nactions")):
        assert [each.verdict for each in play_all(f"[1]\n{text}[2]\n{text}")] == ["verified"] * 2


def test_the_key_is_the_content():
    assert key(phh(hand="1")) == key(
        "[7]\n# mine\n" + phh(hand="1", min_bet="2.0").replace("'", '"')
    )
    assert key(phh(hand="1")) != key(phh(STEAL, hand="1"))


@pytest.mark.parametrize(
    ("good", "bad", "verdict"),
    [
        ("min_bet = 2", "min_bet = = 2", "unreadable"),
        ("variant = 'NT'", "varia 'NT'", "unreadable"),
        ("variant = 'NT'", "variant = 'PO5'", "unsupported"),
        ("[200, 200, 200]", "[200, 'lots', 200]", "unreadable"),
        ("[200, 200, 200]", "[200, nan, 200]", "unreadable"),
        ("[1, 2, 0]", "[1, 2, 0, 4]", "unreadable"),
        ("p3 cbr 6", "p3 dances", "unreadable"),
        ("p3 cbr 6", "p9 cbr 6", "unreadable"),
        ("p3 cbr 6", "p3 cbr 3", "illegal"),
        ("p3 cbr 6", "p1 cbr 6", "illegal"),
        ("d db Js", "d db As", "illegal"),
    ],
)
def test_a_bad_table_costs_only_itself_and_its_line_is_named(good, bad, verdict):
    text = f"[1]\n{phh()}\n[2]\n{phh().replace(good, bad)}\n[3]\n{phh()}"
    outcomes = play_all(text)
    assert [each.verdict for each in outcomes] == ["verified", verdict, "verified"]
    assert bad in text.split("\n")[outcomes[1].fault.line - 1]


def test_commentary_empty_entries_and_spacing_change_nothing():
    text = (
        phh()
        .replace("'p1 f',", "'', '# thinks', # 'p1 cc' ]\n' p1   f # sighs',")
        .replace("cbr 6", "cbr 6.0")
    )
    assert nets(play(text)) == nets(play(phh()))
    assert blamed(text.replace("Js", "Kd"), "illegal") == "'d db Kd',"


@pytest.mark.parametrize(
    "result", [{}, {"winnings": "[0, 0, 13]"}, {"finishing_stacks": "[199, 194, 207]"}]
)
def test_a_hand_that_stops_is_incomplete(result):
    assert blamed(phh(f"{PREFLOP}, d db 2c7dTh, p2 cc", **result), "incomplete") == "'p2 cc',"


@pytest.mark.parametrize("end", ["'p1", "'p1 f',", "min_bet = 2"])
def test_a_file_that_is_cut_off_is_incomplete(end):
    play(phh().partition(end)[0] + end, "incomplete")


def test_a_missing_check_is_not_put_in():
    play(phh(SHOWDOWN.replace("d db Js, p2 cc", "d db Js")), "illegal")


def test_heads_up_the_arrays_are_reversed():
    assert nets(play(heads_up("p2 f"))) == {"Ann": 1, "Bob": -1}
    # The second entry is the big blind's: Ann's ante.
    assert play(heads_up("p2 f", antes="[0, 2]")).players[0].dead == 2 * ONE


def test_a_straddle_moves_the_first_turn_and_a_newcomers_post_does_not():
    assert nets(play(phh("p1 f, p2 f", blinds_or_straddles="[1, 2, 4]")))["Cy"] == 3
    assert (
        nets(play(phh("p3 cc, p1 f, p2 cbr 8, p3 f", blinds_or_straddles="[1, 2, -2]")))["Bob"] == 3
    )


def test_a_big_blind_alone():
    outcome = play(phh("p2 f, p3 cbr 6, p1 f", blinds_or_straddles="[2, 0, 0]"))
    assert (nets(outcome), outcome.players[0].position) == ({"Ann": -2, "Cy": 2}, "BB")


def test_a_short_post_is_dead_where_the_result_says_so():
    text = phh(
        STEAL,
        blinds_or_straddles="[1, 2, -1]",
        finishing_stacks="[199, 198, 203]",
        winnings="[0, 0, 6]",
    )
    assert play(text).players[2].dead == ONE
    assert "dead posts" in play(text).derived


@pytest.mark.parametrize(("trimmed", "won"), [("true", 2), ("false", 4)])
def test_a_player_short_of_the_ante_wins_it_in_full_only_where_antes_are_not_trimmed(trimmed, won):
    actions = (
        "d dh p1 KsKd, d dh p2 ????, d dh p3 AsAd, p1 cbr 6, p2 f, d db 2c7dTh, d db Js, d db 3h"
    )
    text = phh(
        actions, antes="[2, 2, 2]", starting_stacks="[200, 200, 1]", ante_trimming_status=trimmed
    )
    assert nets(play(text))["Cy"] == won


def test_cards_may_be_dealt_one_at_a_time_and_shown_with_a_dash():
    actions = SHOWDOWN.replace("dh p3 AsAd", "dh p3 As, d dh p3 Ad").replace(
        "2c7dTh", "2c, d db 7dTh"
    )
    assert play(phh(actions.replace("sm AsAd", "sm -"))).players[2].shown


def test_a_muck_gives_up_the_pot_but_unknown_cards_do_not():
    assert nets(play(phh(SHOWDOWN.replace("sm AsAd", "sm"))))["Bob"] == 7
    for shown in ("????", "??Kd", "K?Kd"):
        outcome = play(phh(HIDDEN.replace("sm ????", f"sm {shown}")), "unverified")
        assert [player.net for player in outcome.players] == [-ONE, None, None]


def test_an_unknown_hand_may_be_shown_once_the_board_is_out():
    actions = "p2 cbr 200, p1 cc, p2 sm ????, p1 sm ????, d db 2c7dTh, d db Js, d db 3h, p1 sm AsAd, p2 sm KsKd"
    assert nets(play(heads_up(actions)))["Ann"] == 200


def test_stud_streets_follow_from_the_deals():
    actions = "d dh p1 ????2c, d dh p2 AsKsQs, p1 pb, p2 cbr 4, p1 cc, d dh p1 9d, d dh p2 Js, p2 cbr 4, p1 f"
    outcome = play(heads_up(actions, variant="'F7S'", antes="[1, 1]", blinds_or_straddles=None, min_bet=None, bring_in="2", small_bet="4", big_bet="8"))  # fmt: skip
    assert (nets(outcome)["Bob"], outcome.players[1].up) == (5, ["Qs", "Js"])


def test_draws_follow_one_another_when_all_are_in():
    actions = "d dh p1 As2d3hKc, d dh p2 5s6d7h8c, p2 cbr 4, p1 cc, p1 sd Kc, p2 sd, d dh p1 Qc, p1 sd Qc, p2 sd, d dh p1 4c, p1 sd, p2 sd"
    text = heads_up(
        actions, variant="'FB'", starting_stacks="[4, 4]", min_bet=None, small_bet="2", big_bet="4"
    )
    assert nets(play(text))["Ann"] == 4


def test_unknown_stacks_and_names():
    outcome = play(
        phh(starting_stacks="[inf, inf, 200]", players="['', 'Bo', 'Bo']", winnings="[0, 0, 0]")
    )
    assert nets(outcome) == {"p1": -1, "Bo (p2)": -6, "Bo (p3)": 7}
    assert [(seat.stack, seat.person) for seat in outcome.hand.seats[:2]] == [(None, None)] * 2


@pytest.mark.parametrize(
    "result",
    [
        {"finishing_stacks": "[199, 207, 194]"},
        {"finishing_stacks": "[199, 194, 208]"},
        {"finishing_stacks": "[200, 194, 206]"},
        # With no venue or currency, nobody takes rake.
        {"finishing_stacks": "[199, 194, 206]"},
        {"winnings": "[0, 13, 0]"},
        {"winnings": "[0, 0, 14]"},
        {"winnings": "[0, 0, 9]"},
        {"finishing_stacks": "[199, 194, 207]", "winnings": "[0, 0, 12]"},
    ],
    ids=str,
)
def test_a_result_that_the_replay_does_not_give_is_a_mismatch(result):
    assert blamed(phh(**result), "mismatch").startswith([*result][-1])


@pytest.mark.parametrize("result", [{"winnings": "[0, 0, 12.40]"}, {"finishing_stacks": "[199, 194, 206.4]", "currency": "'USD'"}])  # fmt: skip
def test_what_the_result_leaves_over_is_rake(result):
    outcome = play(phh(**result))
    assert (nets(outcome)["Cy"], outcome.rake / ONE) == (6.4, 0.6)


@pytest.mark.parametrize("won", [5, 9])
def test_winnings_may_hold_the_uncalled_bet(won):
    assert nets(play(phh(STEAL, winnings=f"[0, 0, {won}]")))["Cy"] == 3


def test_the_result_names_a_winner_whose_cards_are_hidden():
    assert nets(play(phh(HIDDEN, finishing_stacks="[199, 207, 194]"), "unverified"))["Bob"] == 7


@pytest.mark.parametrize(
    ("stacks", "won"), [(None, 0.5), ("[199, 200.5, 200.5]", 0.5), ("[199, 201, 200]", 1)]
)
def test_a_split_chip_is_halved_unless_the_file_gives_it_whole(stacks, won):
    assert nets(play(phh(TIE, finishing_stacks=stacks)))["Bob"] == won


@pytest.mark.parametrize(
    ("fields", "hour", "assumed"),
    [
        ({}, 20, False),
        ({"time_zone": "'Europe/Paris'"}, 18, False),
        ({"time_zone_abbreviation": "'CEST'"}, 18, False),
        ({"time_zone_abbreviation": "'GMT-0910'"}, 20, True),
        ({"city": "'Nice'", "region": "'Provence'", "country": "'France'"}, 20, True),
    ],
)
def test_time_zones(fields, hour, assumed):
    hand = play(phh(year="2024", month="7", day="1", time="20:15:00", **fields)).hand
    assert (hand.time, hand.time_assumed) == (datetime(2024, 7, 1, hour, 15, tzinfo=UTC), assumed)


def test_facts():
    hand = play(phh(venue="'Full Tilt Poker'", currency_symbol="'€'", seats="[5, 1, 3]", seat_count="6", table="12", year="2024")).hand  # fmt: skip
    assert (hand.site, hand.currency, hand.button, hand.table_size, hand.table, hand.time) == ("fulltilt", "EUR", 3, 6, "12", None)  # fmt: skip
    assert play(phh(level="3")).hand.kind == "tournament"


@needs_corpus
@pytest.mark.slow
def test_published_hands_replay_to_their_finishing_stacks_without_reading_them():
    found = compared = 0
    for source, outcome in play_files(CORPUS / "phh"):
        assert outcome.verdict == "verified", (source.file, outcome.fault)
        found += 1
        if published := tomllib.loads(source.text, parse_float=Decimal).get("finishing_stacks"):
            unread = re.sub(r"(?m)^finishing_stacks.*", "", source.text)
            assert "finishing" not in unread
            for each in (outcome, play(unread)):
                assert [p.seat.stack + p.net for p in each.players] == [s * ONE for s in published]
            compared += 1
    assert (found, compared) == (158, 154)
