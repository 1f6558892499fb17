"""A hand that is written in the notation reads back the same."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handlab.files import sources
from handlab.formats.notation.house import BOOKKEEPING, STANDARD, read_rules, write_rules
from handlab.formats.notation.writer import write
from handlab.formats.registry import read
from handlab.model.hand import Hand
from handlab.model.house import HouseRules
from handlab.model.problem import HandlabError
from handlab.model.source import Source
from handlab.model.tournament import Finish, Tournament
from handlab.rules.replay import replay
from tests.corpus import CORPUS, needs_corpus
from tests.typed import assert_reads_back, play

SAMPLES = Path(__file__).parents[2] / "sample_histories"
RUN_OUT = "Flop 2c 7d 9h; Turn Js; River 3s"


def test_an_ordinary_hand_is_written_plainly():
    outcome = play(
        "hand 3: NLH $.5/$1; players: Ann 100, Big Al, Cy 80.5; cy has askd; cy raises to 3; ann folds; big al calls; flop 10h7d2c; big al bets 4; cy folds; rake .3"
    )
    assert write(outcome).splitlines() == [
        "Hand 3: no-limit holdem $0.50/$1",
        'Players: Ann 100, "Big Al", Cy 80.50',
        "Cy has As Kd",
        "Cy raises to 3",
        "Ann folds",
        '"Big Al" calls 2',
        "Flop Th 7d 2c",
        '"Big Al" bets 4',
        "Cy folds",
        '"Big Al" wins 6.20',
        "Rake: 0.30",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "NLH 1/2; Players: Ann, Bob, Cy; Ann posts big blind; Bob, Cy fold",
        "NLH 1/2; Players: Ann, Bob; Ann posts small blind; Bob posts big blind; Ann folds",
        "NLH 1/2, posts as written; Players: Ann, Bob; Ann bets 2; Bob folds",
        "NLH 1/2; Players: Ann, Bob, Cy, Dee; Cy posts 1 dead; Dee posts 2 and 1 dead; Ann straddles to 5; Bob, Cy, Dee fold",
        f"NLH 5/10; Players: Ann, Bob; Bob posts small blind; Ann posts big blind 3 all-in; {RUN_OUT}",
        f"NLH 5/10, big-blind ante 10; Players: Ann 99, Bob 13, Cy 99; Bob posts table ante; Ann folds out of turn; Cy calls; {RUN_OUT}; Bob wins",
        "PLO 1/2, bomb pot 5, then no-limit; Players: Ann, Bob; Flop 2c 7d 9h / As Ad Ac; Ann bets 99; Bob folds",
        "NLH 1/2, then fixed-limit, bets 2/4; Players: Ann, Bob; Bob calls; Ann checks; Flop 2c 7d 9h; Ann bets; Bob folds",
        f"NLH 1/2, in USDT; Players: Ann 9, Bob 9; House money 5; Bob is all-in; Ann calls; {RUN_OUT}; Run 2: As Ks Qs; Run 3: Ad; Ann wins 23",
        f"NLH 1/2; Players: Ann 9, Bob 9; Bob is all-in; Ann calls; {RUN_OUT}; Ann shows As Ad; Bob shows Ks Kd; Rake 1; Fees 0.5; Ann cashes out 14, fee 0.2; Bob pays 1 for insurance; Bob gets 2 from the house",
        "NLH 1/2, smallest chip 1; Players: Ann 20, Bob 20, Cy 20; Cy is all-in; Ann folds; Bob calls; Flop Ac Kd Qh; Turn Js; River Tc; Cy shows 2c 3d; Bob shows 2d 3h; Bob wins 20; Cy wins 21",
        "NLH 1/2; Players: Ann, Bob, Cy; Cy calls; Ann calls; Bob is protected; Flop 2c 7d 9h; Ann bets 2; Cy folds; Turn Js; River 3s; Bob mucks ?? As",
        'NLH 1/2, play money; Site: x; Id: a-1, within "t 7"; Table: "6 seats", 9 seats, fast-fold; Seat 2: Ann, anonymous; Seat 5: Bob 9, known as "b"; Seat 7: Cy 0, sitting out; Button: seat 6; Hero: Bob; Ann has As Kd; Bob folds',
        'NLH 1/2; Tournament: 7, called "A, b", buy-in 11, prize part 5, bounty part 5, fee 1, in FPP, knockout; Seat 1: Ann 9, bounty 5; Seat 2: Bob 9; Bob folds; Ann wins a bounty of 5; Bob rebuys; "Cy" finishes 11th, no prize',
        "limit five-card stud 2/4, ante 1; Players: Ann, Bob; Ann has As ??; Bob gets 2c; Ann bets; Bob folds",
    ],
)
def test_unusual_hands(text):
    outcome = play(f"Hand: {text}")
    assert outcome.counted, outcome.fault
    assert_reads_back(outcome)


TRICKY = ["", " ", "a: folds", "Seat 1", "seat 1", "nobody", "and", "Ann and Bob", "Hand", "Flop", "Hero", "Rake", "12", "As", "#1", '"', "\\", "a,b", "a  b", "é", "Ann.", "fast-fold", "in CAD", "knockout", "a\u00a0b", "\ufeff", "\ud800", "x\nHand: NLH 1/2"]  # fmt: skip
texts = st.sampled_from(TRICKY) | st.text(max_size=12)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(texts, min_size=2, max_size=2, unique=True), texts, st.booleans())
@pytest.mark.slow
def test_any_text_can_be_a_name(names, text, trusted):
    hand = play(
        f"Hand: NLH 1/2; Players: A 9, B 9; Button: B; A has As Ad; B is all-in; A calls; {RUN_OUT}; B shows Ks Kd"
    ).hand
    new = {"A": names[0], "B": names[1], "": ""}
    hand = replace(
        hand,
        seats=[replace(seat, name=new[seat.name], person=new[seat.name]) for seat in hand.seats],
        events=[replace(event, player=new[event.player]) for event in hand.events],
        hero=names[1], site=text, table=text, hand_id=text, id_scope=text if trusted else None,
        kind="tournament", tournament=Tournament(text, text), finishes=[Finish(text, ticket=text)],
    )  # fmt: skip
    assert_reads_back(replay(hand))


def values_of(hint):
    if get_origin(hint) is Literal:
        return get_args(hint)
    if get_origin(hint) is tuple:
        choices = values_of(get_args(hint)[0])
        return [*((each,) for each in choices), tuple(reversed(choices))]
    if get_args(hint):
        return [value for each in get_args(hint) for value in values_of(each)]
    return {bool: (True, False), int: (7,), type(None): (None,)}[hint]


@pytest.mark.parametrize(
    "name", [each.name for each in fields(HouseRules) if each.name not in BOOKKEEPING]
)
def test_every_house_rule_has_a_phrase(name):
    for value in values_of(get_type_hints(HouseRules)[name]):
        house = replace(STANDARD, **{name: value})
        assert read_rules(write_rules(house, fixed_limit=True, stud=True)) == house


def test_a_hand_that_does_not_count_is_refused():
    with pytest.raises(HandlabError, match="illegal"):
        write(play("Hand: NLH 1/2; Players: Ann, Bob; Ann folds"))


def assert_hands_read_back(paths, each_file):
    taken, written = {}, 0
    for source in sources(paths):
        if isinstance(source, Source) and taken.setdefault(source.file, 0) < each_file:
            taken[source.file] += 1
            if isinstance(hand := read(source), Hand) and (outcome := replay(hand)).counted:
                assert_reads_back(outcome)
                written += 1
    assert written


@pytest.mark.slow
def test_every_rooms_samples():
    assert_hands_read_back(SAMPLES / "rooms", 20)


@needs_corpus
@pytest.mark.slow
def test_real_oddities():
    assert_hands_read_back(sorted(CORPUS.glob("*/oddities")), 1)
