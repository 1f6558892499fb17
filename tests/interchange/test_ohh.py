"""Reading Open Hand History."""

import json

import pytest

from handlab.files import sources_in
from handlab.model.money import ONE
from tests.corpus import CORPUS, needs_corpus
from tests.rooms.playing import nets, play, play_all, play_files

NAMES = ("Ann", "Bob", "Cy")
BLINDS = "Bob Post SB 1, Cy Post BB 2"
THREE_BET = (
    f"Preflop: {BLINDS}, Ann Dealt Cards As Ad, Ann Raise 6, Bob Fold, Cy Raise 18, Ann Call 14"
)
TAKEN_ON_THE_FLOP = f"{THREE_BET}; Flop 2c 7d Th: Cy Check, Ann Bet 15, Cy Fold"
ALL_IN = (
    f"Preflop: {BLINDS}, Ann Raise 200, Bob Fold, Cy Call 198; Flop 2c 7d Th; Turn Js; River 3h"
)
SHOWN = "Showdown: Ann Shows Cards As Ad, Cy Shows Cards Ks Kd"


def action(text):
    words = text.split()
    who = {"player_id": NAMES.index(words.pop(0))} if words[0] in NAMES else {}
    if words[-1][-1].isdigit():
        return {**who, "action": " ".join(words[:-1]), "amount": json.loads(words[-1])}
    if "Cards" in words:
        return {**who, "action": " ".join(words[:2]), "cards": words[2:]}
    return {**who, "action": " ".join(words)}


def pot(amount, rake=0, **wins):
    paid = [
        {"player_id": NAMES.index(name), **(won if isinstance(won, dict) else {"win_amount": won})}
        for name, won in wins.items()
    ]
    return [{"number": 0, "amount": amount, "rake": rake, "player_wins": paid}]


def ohh(play=TAKEN_ON_THE_FLOP, indent=1, **fields):
    """Ann has the button at 1/2 no-limit hold'em, and all have 200."""
    rounds = []
    for text in play.split("; "):
        title, _, actions = text.partition(": ")
        street, *cards = title.split()
        rounds.append({"street": street, "cards": cards or "", "actions": [action(each) for each in actions.split(", ") if each]})  # fmt: skip
    usual = {
        "spec_version": "1.4.6", "site_name": "Club", "game_number": "1", "start_date_utc": "2024-03-09T20:15:00",
        "game_type": "Holdem", "bet_limit": {"bet_type": "NL", "bet_cap": 0}, "currency": "USD", "table_size": "6",
        "dealer_seat": 1, "small_blind_amount": 1, "big_blind_amount": 2, "hero_player_id": 0,
        "players": [{"id": id, "seat": id + 1, "name": name, "starting_stack": 200} for id, name in enumerate(NAMES)],
        "rounds": rounds, "pots": pot(41, 2, Ann=39),
    }  # fmt: skip
    return json.dumps({"ohh": usual | fields}, indent=indent)


def test_amounts_are_chips_added_and_the_uncalled_bet_is_in_no_pot():
    outcome = play(ohh())
    assert (nets(outcome), outcome.rake) == ({"Ann": 19, "Bob": -1, "Cy": -20}, 2 * ONE)
    assert (outcome.hand.hero, outcome.hand.table_size, outcome.hand.time.hour) == ("Ann", 6, 20)


@pytest.mark.parametrize("call", ["Call 14", "Call 20"])
def test_amounts_are_totals_where_only_that_fits_the_pot(call):
    totals = TAKEN_ON_THE_FLOP.replace("Raise 18", "Raise 20").replace("Call 14", call)
    assert nets(play(ohh(totals))) == nets(play(ohh()))
    reading = "raises as totals" if call == "Call 14" else "calls as totals"
    assert set(play(ohh(totals)).derived) - set(play(ohh()).derived) == {reading}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("layout", ["{0}\n\n{0}\n", "{0}\n{0}", "{0}{0}", "[{0}, {0}]"])
def test_objects_follow_one_another(layout, indent):
    assert [each.verdict for each in play_all(layout.format(ohh(indent=indent)))] == [
        "verified"
    ] * 2


def test_the_wrapper_may_hold_more_or_be_missing():
    hand = json.loads(ohh())["ohh"]
    assert (
        nets(play(json.dumps({"id": "x1", "ohh": hand})))
        == nets(play(json.dumps(hand)))
        == nets(play(ohh()))
    )


@pytest.mark.parametrize(
    ("good", "bad", "verdict"),
    [
        ('"dealer_seat": 1', '"dealer_seat" 1', "unreadable"),
        ('"dealer_seat": 1', '"dealer_seat": [1]', "unreadable"),
        ('"ohh": {', '"oh": [', "unreadable"),
        ('"Holdem"', '"Stud"', "unsupported"),
        ('"Bet"', '"Wagers"', "unreadable"),
        ('"Check"', '"Waits"', "unreadable"),
        ('"Bet"', '"Post BB"', "illegal"),
        ('"win_amount": 39', '"win_amount": 40', "mismatch"),
    ],
)
def test_a_bad_object_costs_only_itself_and_its_line_is_named(good, bad, verdict):
    text = "\n\n".join([ohh(), ohh().replace(good, bad), ohh()])
    outcomes = play_all(text)
    assert [each.verdict for each in outcomes] == ["verified", verdict, "verified"]
    assert (
        abs(outcomes[1].fault.line - outcomes[1].hand.line - ohh().partition(good)[0].count("\n"))
        <= 1
    )


def test_an_object_that_is_cut_off():
    assert [each.verdict for each in play_all(f"{ohh()[:900]}\n\n{ohh()}")] == [
        "incomplete",
        "verified",
    ]


def test_other_json_is_no_hand():
    [problem] = sources_in('{"spec_version": "1.4", "files": []}\n')
    assert problem.kind == "no_hands"


def test_actions_that_move_no_chips_into_the_pot_are_passed_over():
    text = ohh(
        f"{TAKEN_ON_THE_FLOP}, Bob Added Chips 50, Cy Stands Up; Showdown: Ann Payout 15, Ann Waves"
    )
    assert nets(play(text))["Ann"] == 19


def test_dead_and_live_posts_and_house_money():
    text = ohh(f"Preflop: {BLINDS}, Ann Post Dead 1, Ann Post Extra Blind 2, Add to Pot 10, Ann Raise 4, Bob Fold, Cy Fold", pots=pot(16, Ann=16))  # fmt: skip
    assert nets(play(text)) == {"Ann": 13, "Bob": -1, "Cy": -2}


def test_a_street_that_comes_again_is_a_second_run():
    outcome = play(ohh(f"{ALL_IN}; Turn Kh; River 4h; {SHOWN}", pots=pot(401, 1, Ann=200, Cy=200)))
    assert outcome.boards[1] == ["2c", "7d", "Th", "Kh", "4h"]


def test_a_cash_out_takes_the_place_of_the_win():
    outcome = play(ohh(f"{ALL_IN}; {SHOWN}", pots=pot(401, Ann={"win_amount": 401, "cashout_amount": 320, "cashout_fee": 3})))  # fmt: skip
    assert (nets(outcome)["Ann"], outcome.players[-1].cashout) == (120, -81 * ONE)


def test_with_no_pots_the_engine_pays():
    assert nets(play(ohh(f"{ALL_IN}; {SHOWN}", pots=None)))["Ann"] == 201


@pytest.mark.parametrize("pots", [pot(41, None, Ann=39), pot(41, 0, Ann=39), pot(56, 2, Ann=54)])
def test_rake_may_be_left_out_and_the_uncalled_bet_left_in(pots):
    assert nets(play(ohh(pots=pots)))["Ann"] == 19


def test_a_floats_error_is_no_fraction_of_a_cent():
    assert nets(play(ohh(pots=pot(41.00000000000001, 2, Ann=38.99999999999999))))["Ann"] == 19
    play(ohh(pots=pot(41, 2, Ann=38.99995)), "unreadable")


def test_the_hole_cards_tell_the_size_of_omaha():
    assert (
        play(
            ohh(TAKEN_ON_THE_FLOP.replace("As Ad", "As Ad 10c 9c 8c"), game_type="Omaha")
        ).hand.game
        == "omaha5"
    )


def test_antes_with_no_betting_before_the_flop_are_a_bomb_pot():
    text = ohh("Preflop: Ann Post Ante 5, Bob Post Ante 5, Cy Post Ante 5; Flop 2c 7d Th: Bob Bet 5, Cy Fold, Ann Fold", pots=pot(15, Bob=15))  # fmt: skip
    assert play(text).bomb_pot


def test_a_player_who_sits_out_is_not_dealt_in_but_one_who_never_acts_is_missed():
    players = [
        *json.loads(ohh())["ohh"]["players"],
        {"id": 9, "seat": 10, "name": "Di", "starting_stack": 50},
    ]
    play(ohh(players=players), "illegal")
    players[-1]["is_sitting_out"] = True
    assert len(play(ohh(players=players)).players) == 3


def test_flags_and_kinds_of_money():
    hand = play(ohh(flags=["Fast", "Anonymous", "New"], currency="PPC")).hand
    assert (hand.fast, hand.kind, [seat.person for seat in hand.seats]) == (
        True,
        "play",
        ["Ann", None, None],
    )
    info = {"tournament_number": "77", "currency": "EUR", "buyin_amount": 9, "fee_amount": 1}
    hand = play(ohh(tournament=True, tournament_info=info, pots=pot(41, Ann=41))).hand
    assert (hand.currency, hand.tournament.currency, hand.tournament.buy_in) == (
        "chips",
        "EUR",
        10 * ONE,
    )


def test_only_a_rooms_own_id_is_trusted():
    assert play(ohh(site_name="PokerStars", game_number="2000000001")).hand.id_scope == ""
    assert play(ohh(site_name="PokerStars", game_number="1")).hand.id_scope is None


@needs_corpus
@pytest.mark.slow
def test_the_official_examples():
    assert [outcome.verdict for _, outcome in play_files(CORPUS / "ohh")] == ["verified"] * 5
