"""Stages, held against simulated tournaments in which the number of players left is known."""

import random
from collections import Counter

import pytest

from handlab.analysis.tournaments.career import career
from tests.home.games import Night
from tests.tournaments.texts import stars

PRIZES = (40, 30, 20, 10)


def hand(id, number, table, entrants, loser=None, winner=None, place=None):
    """Everyone folds to the big blind, or else `loser` goes all-in against `winner` and is out."""
    order = sorted(table, key=lambda name: (name == winner, name == loser))
    *others, small, big = order
    seated = (small, big, *others) if others else (big, small)
    seats = ", ".join(f"{name} {table[name]}" for name in seated)
    cards = {loser: "7d 2c", winner: "As Ah"}
    lines = [
        f"Hand {id}-{number}: no-limit holdem 1/2",
        f"Time: 2026-01-01 {10 + number // 60}:{number % 60:02}:00 UTC",
        f"Tournament: {id}, buy-in $5, prize pool $100, {entrants} entrants",
        f"Players: {seats}",
        f"Ann has {cards.get('Ann', 'Qc 3d')}",
        *(f"{name} folds" for name in others),
    ]
    if loser is None:
        table[small], table[big] = table[small] - 1, table[big] + 1
        return [*lines, f"{small} folds"]
    lines += [f"{loser} raises to {table[loser]}", f"{winner} calls"]
    lines += ["Flop Kd 9c 5h", "Turn Jd", "River 4s"]
    lines += [f"{name} shows {cards[name]}" for name in (loser, winner)]
    prize = PRIZES[place - 1] if place <= len(PRIZES) else 0
    suffix = {2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd"}.get(place, "th")
    lines.append(f"{loser} finishes {place}{suffix}, prize {prize}")
    table[winner] += table.pop(loser)
    return lines + [f"{winner} finishes 1st, prize {PRIZES[0]}"] * (place == 2)


def tournament(id, entrants, rng):
    """Ann's hands at 6-max tables, and the players left before each."""
    chips = {"Ann": 1001, **{f"P{number}": 1000 for number in range(1, entrants)}}
    texts, left = [], {}
    while "Ann" in chips and len(chips) > 1:
        tables = -(-len(chips) // 6)
        seated = ["Ann", *rng.sample(sorted(set(chips) - {"Ann"}), -(-len(chips) // tables) - 1)]
        table, event = {name: chips[name] for name in seated}, rng.random()
        elsewhere = sorted(set(chips) - set(seated))
        if event < 0.3 and len(elsewhere) > 1:
            loser, winner = rng.sample(elsewhere, 2)
            chips[winner] += chips.pop(loser)
            continue
        left[f"{id}-{len(texts)}"] = len(chips)
        pair = sorted(rng.sample(seated, 2), key=table.get) if event > 0.55 else ()
        lines = hand(id, len(texts), table, entrants, *pair, place=len(chips))
        texts.append("\n".join(lines))
        chips = {name: table.get(name, chips[name]) for name in (*elsewhere, *table)}
    return "\n\n".join(texts), left


def true_stages(left, entrants):
    """All that are true of a hand, the most telling first."""
    holds = {
        "heads-up": left == 2,
        "bubble": left == len(PRIZES) + 1,
        "final-table": left <= 6 < entrants,
        "in-the-money": left <= len(PRIZES),
        "early": left > len(PRIZES) + 1,
    }
    return [stage for stage, is_so in holds.items() if is_so]


@pytest.mark.slow
@pytest.mark.parametrize("entrants", [6, 20])
def test_every_stage_that_is_given_is_true(lab_of, entrants):
    rng = random.Random(entrants)
    played = [tournament(id, entrants, rng) for id in range(1, 25)]
    left = {id: number for _, each in played for id, number in each.items()}
    lab = lab_of("\n\n".join(text for text, _ in played))
    hands = lab.results("hand_id", "stage", "players_left")
    assert len(hands) == len(left)

    known = hands.dropna(subset="stage")
    for id, stage in zip(known["hand_id"], known["stage"], strict=True):
        assert stage == true_stages(left[id], entrants)[0]
    counted = hands.dropna(subset="players_left")
    assert counted["players_left"].tolist() == [left[id] for id in counted["hand_id"]]
    # One table shows everything, and several leave a few hands near the money open.
    assert len(known) >= (1 if entrants == 6 else 0.9) * len(hands)
    assert len(Counter(known["stage"])) == 4

    every = career(lab.query.scope())
    at_one_table = [left[id] <= 6 for id in hands["hand_id"]]
    assert every.hands["everyone"][hands["hand_key"]].tolist() == at_one_table
    assert set(every.tournaments["payouts"]) == {PRIZES}
    assert len(lab.where(stage="bubble").hands) == (hands["stage"] == "bubble").sum()


def test_a_player_who_leaves_with_chips_does_not_hide_the_end(lab_of):
    night = Night(Ann=200, Bo=200, Cy=200).pot("Ann", Bo=2, Cy=2).blinds(4)
    night.pot("Bo", Ann=104).pot("Bo", Ann=100)
    lab = lab_of()
    lab.add(night.save(lab.store.path.parent), hero="Ann")
    assert lab.results("stage")["stage"].tolist()[1:] == ["heads-up"] * 2


def test_payouts_come_from_a_tournament_on_the_same_terms_and_no_other(lab_of):
    listed = "1: Ann (Norway), $17.55 (65%)\n2: Bo (Peru), $9.45 (35%)\n3: Cy (Peru),\n"
    won = stars(
        pool="$27 USD", players=6, standings=listed, personal="You finished in 1st place.", id=1
    )
    out = {
        "players": 6,
        "standings": "6: Ann (Norway),\n",
        "personal": "You finished in 6th place.",
    }
    lab = lab_of(
        won, stars(pool="$27 USD", **out, id=2), stars("$9/$1 USD", "$54 USD", **out, id=3)
    )
    assert lab.tournaments["places_paid"].fillna(0).tolist() == [2, 2, 0]


def test_a_cash_hand_has_no_stage(lab_of):
    lab = lab_of(
        "Hand: no-limit holdem $1/$2\nPlayers: Bo 100, Ann 100\nAnn has As Kd\nAnn folds\n"
    )
    hands = lab.results("stage", "tournament_format", "buy_in", "knockout", "field_size")
    assert hands.iloc[0, -5:].isna().all()
    assert lab.where(knockout=False).hands.empty
