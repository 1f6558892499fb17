import json
from collections import Counter

import pytest

from handlab.files import sources_in
from handlab.model.money import ONE
from handlab.model.problem import Problem
from tests.corpus import MORE, needs_corpus
from tests.rooms.playing import nets, play_all, play_files
from tests.rooms.pokernow.test_hands import log, showdown

CHECK, ANTE, BIG, SMALL, MISSED_BIG, MISSED_SMALL, STRADDLE, CALL, RAISE, BOARD, WIN = range(11)
FOLD, SHOW, END, UNCALLED, BOUNTY = 11, 12, 15, 16, 18
ANN, BO, CY = 1, 2, 3


def act(type, seat=None, value=None, **more):
    return {"type": type, "seat": seat, "value": value, **more}


def board(cards, run=1):
    return {"type": BOARD, "run": run, "cards": cards.split()}


BLINDS = [act(SMALL, BO, 1), act(BIG, CY, 2)]
WALK = [*BLINDS, act(FOLD, ANN), act(FOLD, BO), act(UNCALLED, CY, 1), act(END), act(WIN, CY, 2)]
CHECKS = [act(CHECK, CY), act(CHECK, ANN)]
SHOWDOWN = [
    *(*BLINDS, act(RAISE, ANN, 6), act(FOLD, BO), act(CALL, CY, 6)),
    *(board("2c 7d Th"), act(CHECK, CY), act(RAISE, ANN, 8), act(CALL, CY, 8)),
    *(board("Js"), *CHECKS, board("3h"), *CHECKS, act(END)),
    *(act(SHOW, CY, cards=["Ks", "Kd"]), act(SHOW, ANN, cards=["As", "Ad"])),
    act(WIN, ANN, 29, cards=["As", "Ad"]),
]


def hand(events, number=1, **facts):
    players = [
        {"id": "a1", "seat": ANN, "name": "Ann", "stack": 200, "hand": ["As", "Ad"]},
        {"id": "b2", "seat": BO, "name": "Bo", "stack": 200},
        {"id": "c3", "seat": CY, "name": "Cy", "stack": 200},
    ]
    usual = {"gameType": "th", "smallBlind": 1, "bigBlind": 2, "dealerSeat": ANN}
    return {
        "id": f"h{number}",
        "handVersion": 2,
        "startedAt": 1710014400000,
        "bombPot": False,
        **(usual | facts),
        "players": players,
        "events": [{"at": 1710014400000, "payload": event} for event in events],
    }


def download(*hands, **layout):
    whole = {"generatedAt": "2024-03-10", "playerId": "a1", "gameId": "pgl1", "hands": hands}
    return json.dumps(whole, **layout)


def played(events, **facts):
    [outcome] = play_all(download(hand(events, **facts)))
    assert outcome.verdict == "verified", outcome.fault
    return outcome


def verdicts(text):
    return [outcome.verdict for outcome in play_all(text)]


@pytest.mark.parametrize("layout", [{}, {"indent": "\t"}, {"indent": 2, "sort_keys": True}])
def test_a_hand_is_the_same_hand_as_in_the_csv_log(layout):
    texts = download(hand(SHOWDOWN), **layout), log([showdown(1)])
    seen = set()
    for text in texts:
        [outcome] = play_all(text)
        players = [(p.seat.person, p.position, p.net, *p.down) for p in outcome.players]
        key = outcome.hand.site, outcome.hand.hand_id, outcome.hand.id_scope
        seen.add((key, outcome.verdict, outcome.hand.time, outcome.hand.hero, *players))
    assert len(seen) == 1


def test_amounts_are_in_cents_where_the_game_is():
    outcome = played(SHOWDOWN, cents=True)
    assert nets(outcome) == {"Ann": 0.15, "Bo": -0.01, "Cy": -0.14}
    assert outcome.hand.table == "pgl1"


def test_a_call_with_nothing_to_call_is_a_bet():
    events = [act(CALL, ANN, 8) if each == act(RAISE, ANN, 8) else each for each in SHOWDOWN]
    assert [each.action for each in played(events).decisions][3:6] == ["check", "bet", "call"]


def test_antes_a_straddle_and_missed_blinds():
    antes = [act(ANTE, seat, 1) for seat in (ANN, BO, CY)]
    folds = [act(FOLD, BO), act(FOLD, CY)]
    straddled = [*antes, *BLINDS, act(STRADDLE, ANN, 4), *folds, act(UNCALLED, ANN, 2)]
    assert nets(played([*straddled, act(WIN, ANN, 8)])) == {"Ann": 5, "Bo": -2, "Cy": -3}
    missed = [*BLINDS, act(MISSED_SMALL, ANN, 1), act(MISSED_BIG, ANN, 2), act(CHECK, ANN), *folds]
    assert nets(played([*missed, act(WIN, ANN, 6)])) == {"Ann": 3, "Bo": -1, "Cy": -2}


def test_a_bomb_pot():
    posts = [act(ANTE, BO, 5, bombPot=True), *(act(CALL, s, 5, bombPot=True) for s in (CY, ANN))]
    play = [board("2c 7d Th"), act(RAISE, BO, 5), act(FOLD, CY), act(FOLD, ANN)]
    outcome = played([*posts, *play, act(UNCALLED, BO, 5), act(WIN, BO, 15)], bombPot=True)
    assert (outcome.bomb_pot, nets(outcome)) == (True, {"Ann": -5, "Bo": 10, "Cy": -5})


def test_one_card_shown_and_a_seven_deuce_bounty():
    paid = act(BOUNTY, paidBounties=[[ANN, 5], [BO, 5]], receivedBounties=[[CY, 10]])
    outcome = played([*WALK, act(SHOW, CY, cards=[None, "7c"]), paid])
    assert nets(outcome) == {"Ann": -5, "Bo": -6, "Cy": 11}
    assert "7c" in outcome.players[1].down
    assert verdicts(download(hand([*WALK, paid | {"paidBounties": [[ANN, 5]]}]))) == ["mismatch"]


@pytest.mark.parametrize(
    ("event", "verdict"),
    [
        (act(99, ANN, 5), "unreadable"),
        (act(RAISE, ANN), "unreadable"),
        (act(RAISE, ANN, 3), "illegal"),
        (act(FOLD, 9), "illegal"),
        (act(SHOW, ANN, cards=["Xx"]), "unreadable"),
    ],
)
def test_a_wrong_event_is_blamed_at_its_line(event, verdict):
    text = download(hand([*BLINDS, event | {"wrong": 1}, *WALK[3:]]), hand(WALK, 2), indent=1)
    bad, good = play_all(text)
    assert (bad.verdict, good.verdict) == (verdict, "verified")
    assert '"wrong"' in "".join(text.split("\n")[bad.fault.line : bad.fault.line + 9]).split("}")[0]


def test_damage_costs_only_its_own_hand():
    text = download(hand(WALK), hand(WALK, 2, dealerSeat="?"), hand(WALK, 3)).replace('"?"', "?")
    assert verdicts(text) == ["verified", "unreadable", "verified"]


def test_a_download_that_is_cut_off_says_so():
    text = download(hand(WALK), hand(WALK, 2), indent=2)
    _, cut = play_all(text[:-200])
    assert (cut.verdict, cut.hand.hand_id) == ("incomplete", "h2")
    *_, problem = sources_in(download(hand(WALK))[:-2])
    assert isinstance(problem, Problem)


@pytest.mark.slow
@needs_corpus
def test_real_downloads_give_the_results_that_they_state_for_their_viewer():
    tally = Counter()
    for source, outcome in play_files(MORE / "pokernow-json"):
        assert outcome.counted, outcome.fault
        stated = json.loads(source.text)
        if "playerNet" in stated:
            [hero] = (each for each in outcome.players if each.name == outcome.hand.hero)
            # The site puts a missed small blind in the pot, but leaves it in the stack too.
            net = hero.net + hero.dead
            assert net * (100 if stated["cents"] else 1) == stated["playerNet"] * ONE
        tally["playerNet" in stated] += 1
    assert tally.total() == 276
    assert tally[True] > 200


@pytest.mark.parametrize("indent", [None, 2])
def test_a_download_that_another_program_has_saved(indent):
    def backwards(value):
        return dict(reversed(value.items()))

    text = download(hand(SHOWDOWN, startedAt=1710014400000.0))
    [outcome] = play_all(json.dumps(json.loads(text, object_hook=backwards), indent=indent))
    assert nets(outcome) == {"Ann": 15, "Bo": -1, "Cy": -14}
    assert (outcome.hand.hero, outcome.hand.time.hour) == ("Ann", 20)
