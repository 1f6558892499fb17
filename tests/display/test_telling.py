"""The replayer's last frame and its words, read back from the HTML and held against the replay."""

import re
from decimal import Decimal
from itertools import islice, pairwise
from pathlib import Path

import lxml.html
import pytest

from handlab.display.hand.frames import frames
from handlab.display.hand.replayer import replayer
from handlab.files import sources
from handlab.formats.registry import read
from handlab.games.catalog import GAMES
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import ONE
from handlab.model.source import Source
from handlab.rules.all_in import price
from handlab.rules.replay import replay
from handlab.simulation.session import simulate
from tests.corpus import CORPUS, needs_corpus
from tests.display.hands import SET_AGAINST_DRAW, hand_of

SAMPLES = Path(__file__).parents[2] / "sample_histories"
SUITS = str.maketrans("♠♥♦♣", "shdc")
VERBS = {"fold": "folds", "check": "checks", "call": "calls", "bet": "bets", "raise": "raises to"}


def last_frame(hand):
    page = lxml.html.fromstring(str(replayer(hand)))
    for hidden in page.xpath("//*[@hidden]"):
        hidden.drop_tree()
    return page


def amounts(element):
    figures = (re.sub(r"[^\d.]", "", each.text) for each in element.iter("data"))
    return [int(Decimal(figure) * ONE) for figure in figures]


def cards(element, look="card"):
    return [each.text_content().translate(SUITS) for each in element.find_class(look)]


def log(hand):
    return [line.text_content().translate(SUITS) for line in last_frame(hand).iter("li")]


def check(hand):
    outcome, page = replay(hand), last_frame(hand)
    seats = {seat.find_class("name")[0].text: seat for seat in page.find_class("seat")}
    assert set(seats) == {player.name for player in outcome.players}
    for player in outcome.players:
        check_seat(outcome, player, seats[player.name], page)

    boards = [cards(each) for each in page.xpath("//*[@class='board']")]
    assert boards == [[card.replace("??", "?") for card in board] for board in outcome.boards]
    if all(player.net is not None for player in outcome.players):
        middle = {each.text.strip(): amounts(each)[0] for each in page.find_class("sum")}
        taken = {"Rake": outcome.rake, "Fees": outcome.fees}
        assert middle == {name: amount for name, amount in taken.items() if amount}

    told = page.xpath("//li[@data-decision]")
    assert len(told) == len(outcome.decisions)
    against_house = GAMES[hand.game].family == "house"
    for line, decision in zip(told, outcome.decisions, strict=True):
        action = "bet" if against_house and decision.action == "call" else decision.action
        assert line.text_content().startswith(f"{decision.player.name} {VERBS[action]}")
        sizes = {"call": [decision.amount], "bet": [decision.to], "raise": [decision.to]}
        assert amounts(line) == sizes.get(action, [])

    if (all_in := price(outcome)) and all_in.priced and GAMES[hand.game].family == "flop":
        played = frames(outcome, hand.hero)
        last = max(i for i, frame in enumerate(played) if frame.decision is not None or not i)
        for name, badge in played[last].badges.items():
            assert abs(int(badge.text.strip("<>%")) - 100 * all_in.equity[name]) <= 1


def check_seat(outcome, player, seat, page):
    own = [event for event in outcome.hand.events if event.player == player.name]
    if player.seat.stack is not None and player.net is not None:
        gifts = sum(event.amount for event in own if event.kind == "promotion")
        assert amounts(seat.find_class("stack")[0]) == [player.seat.stack + player.net + gifts]
    assert set(cards(seat)) >= set(player.down + player.up) - {"??"}

    lines = page.xpath("//li[bdi=$name]", name=player.name)
    wins = re.compile(re.escape(player.name) + r" wins \S+")
    won = [amounts(line) for line in lines if wins.fullmatch(line.text_content())]
    cashed_out = any(event.kind == "cash_out" for event in own)
    assert won == ([[player.won]] if player.won and not cashed_out else [])
    plate = seat.find_class("doing")[0].text_content()
    assert (plate in ("Fold", "Bust")) == player.folded
    named = {card for line in lines for card in cards(line)}
    thrown = {card for event in own if event.kind in ("draw", "discard") for card in event.cards}
    assert named >= thrown - {"??"}


def counted_hands(path, most=None):
    hands = [read(each) for each in islice(sources([path]), most) if isinstance(each, Source)]
    return [hand for hand in hands if isinstance(hand, Hand) and replay(hand).counted]


@pytest.mark.parametrize("game", GAMES)
def test_every_sample_game(game):
    hands = counted_hands(SAMPLES / "games" / f"{game}.txt")
    assert hands
    for hand in hands:
        check(hand)


def test_every_sample_room():
    hands = counted_hands(SAMPLES / "rooms")
    assert len(hands) >= 16
    for hand in hands:
        check(hand)


@pytest.mark.slow
@needs_corpus
def test_a_spread_of_real_hands():
    """From the start of each set: some in a row, and a few more of each rare kind of event."""
    rare = {"cash_out", "insurance", "promotion", "board", "draw", "discard", "bounty", "drop"}
    checked = 0
    for folder in sorted(each for each in CORPUS.glob("*/*") if each.is_dir()):
        hands = counted_hands(folder, 150)
        chosen = hands[:5]
        for kind in sorted(rare):
            chosen += [hand for hand in hands if any(e.kind == kind for e in hand.events)][:2]
        chosen += [hand for hand in hands if len(replay(hand).pots) > 1][:2]
        for hand in chosen:
            check(hand)
        checked += len(chosen)
    assert checked > 300


def test_a_player_who_cashed_out_does_not_win_the_pot():
    hand = hand_of(SET_AGAINST_DRAW + "Ann cashes out 165\n")
    check(hand)
    assert log(hand)[-2:] == [
        "Ann would have won $201 but cashed out, so the house keeps it",
        "Ann cashes out for $165",
    ]


@pytest.mark.parametrize(
    ("detail", "amount", "words"),
    [
        ("cash_out", 30, "Ann receives $30 from an EV cash-out"),
        ("cash_out", -30, "Ann pays $30 for an EV cash-out"),
        ("side_bet", 2, "Ann wins $2 on a side bet"),
        ("", -5, "Ann pays $5 for insurance"),
    ],
)
def test_money_from_outside_the_pot_is_called_what_it_is(detail, amount, words):
    hand = hand_of(SET_AGAINST_DRAW)
    hand.events.append(Event("insurance", 30, "Ann", amount * ONE, detail=detail))
    check(hand)
    assert log(hand)[-1] == words


def test_a_fee_is_not_rake():
    hand = hand_of(SET_AGAINST_DRAW)
    hand.claims.rake, hand.claims.fees = 3 * ONE, 1 * ONE
    assert log(hand)[-3:] == ["Ann wins $197", "Rake: $3", "Fees: $1"]
    assert last_frame(hand).find_class("pot")[0].text_content() == "Rake $3 Fees $1"


def test_a_bust_is_not_a_fold():
    hands = [outcome.hand for outcome in simulate("five_half_21_half", 40, 1, players=6)]
    busts = [(hand, e.player) for hand in hands for e in hand.events if e.detail == "bust"]
    assert busts
    for hand, name in busts[:5]:
        own = [line for line in log(hand) if line.startswith(f"{name} ")]
        assert sum(line.endswith("is bust") for line in own) == 1
        assert f"{name} folds" not in own
        assert frames(replay(hand), None)[-1].doing[name][1] == ("Bust",)


def test_the_first_bet_against_the_house_is_a_bet():
    (hand,) = counted_hands(SAMPLES / "games" / "holdem_bonus.txt")
    assert "Robin bets 10" in log(hand)
    assert "call" not in lxml.html.fromstring(str(replayer(hand))).text_content().lower()


def test_killed_cards_are_marked_in_hands_and_on_the_board():
    (hand,) = counted_hands(SAMPLES / "games" / "up_down_river.txt")
    # The kill cards are 3h 7c 2s Kc As.
    assert sorted(cards(last_frame(hand), "killed")) == ["2d", "3c", "Ac", "Ad", "Ah", "Kh"]
    assert any(line.endswith("with AdAhKh killed") for line in log(hand))


def test_known_cards_stay_known_through_a_draw():
    hand = hand_of("""variant = 'N2L1D'
        antes = [0, 0]
        blinds_or_straddles = [1, 2]
        min_bet = 2
        starting_stacks = [50, 50]
        players = ['Bob', 'Ann']
        actions = ['d dh p1 Kh7c6d2c??', 'd dh p2 ??????????', 'p2 cc', 'p1 cc', 'p1 sd Kh??',
          'p2 sd Qs', 'd dh p1 5s3d', 'd dh p2 4h', 'p1 cc', 'p2 cc', 'p1 sm 7c6d5s3d2c', 'p2 sm 9h8h4h3s2s']
        """)
    played = frames(replay(hand), None)

    def held(name):
        states = [" ".join(face.card for face in frame.cards[name]) for frame in played]
        return [states[0], *(after for before, after in pairwise(states) if after != before)]

    assert held("Bob") == ["Kh 7c 6d 2c ??", "7c 6d 5s 3d 2c"]
    assert held("Ann") == ["Qs 9h 8h 3s 2s", "9h 8h 4h 3s 2s"]
    assert {"Bob draws 2 throwing Kh?", "Ann draws 1 throwing Qs"} <= set(log(hand))


def test_with_a_side_pot_equity_is_of_the_pots_that_each_can_win():
    hand = hand_of("""Hand: no-limit hold'em $1/$2
        Players: Bob 110, Cy 10, Ann 110
        Ann has KsKd
        Ann, Bob call
        Cy checks
        Flop Kh 7c 4h
        Bob, Cy, Ann check
        Turn 2s
        Bob bets 108
        Cy, Ann call
        River 3c
        Bob shows 9c9d
        Cy shows AhQh
        Ann shows KsKd
        """)
    check(hand)
    badges = [frame.badges for frame in frames(replay(hand), "Ann") if frame.decision][-1]
    # Of 42 cards, Cy's seven hearts win the main pot of 30. Ann's kings win the side pot of 200.
    assert (badges["Cy"].text, badges["Ann"].text) == ("17%", "98%")  # (30 x 35/42 + 200) / 230
    assert "side pots" in badges["Ann"].remark
