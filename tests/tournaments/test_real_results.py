"""Real tournaments, held against plain sums over the text of their files."""

import random
import re
from collections import defaultdict

import pandas as pd
import pytest

import handlab
from handlab.analysis.records import records
from handlab.analysis.tournaments.career import career
from handlab.analysis.tournaments.totals import GROUPS, filters_of
from tests.corpus import CORPUS, needs_corpus

pytestmark = [needs_corpus, pytest.mark.slow]

STARS, WINAMAX = "pokerstars/tournaments-2026", "winamax/tournaments-2015-2020"


@pytest.fixture(scope="module")
def lab():
    folders = [CORPUS / place / name for name in (STARS, WINAMAX) for place in ("", "summaries")]
    others = ("ggpoker/tournaments-2026", "summaries/ggpoker", "ignition/tournaments-2020")
    return handlab.load([*folders, *(CORPUS / name for name in others)], jobs=1)


def texts(folder):
    return [path.read_text("utf-8", "replace") for path in sorted((CORPUS / folder).iterdir())]


def amounts(pattern, text):
    return [float(each.replace(",", ".")) for each in re.findall(pattern, text, re.M)]


def test_pokerstars_profit_is_the_summaries_sum_with_the_bounties_in_the_hands(lab):
    plain = {}
    for text in texts(f"summaries/{STARS}"):
        if "Buy-In: $" in text or "Freeroll" in text:
            (price,) = re.findall(r"^(?:Buy-In|Freeroll).*", text, re.M)
            cost = sum(amounts(r"\$([\d.]+)", price) + amounts(r"total of \$([\d.]*\d)", text))
            won = sum(amounts(r"^ +\d+: scorza23 .*\), \$([\d.]+) \(", text))
            plain[re.search(r"#(\d+)", text)[1]] = won - cost
    bounties = defaultdict(float)
    for text in texts(STARS):
        if won := amounts(r"^scorza23 wins (?:the )?\$([\d.]+) (?:bounty )?for", text):
            bounties[re.search(r"Tournament #(\d+)", text)[1]] += sum(won)
    assert (round(sum(plain.values()), 2), round(sum(bounties.values()), 2)) == (-50.82, 4.6)

    chosen = lab.where(site="pokerstars")
    ours = chosen.tournaments.set_index("tournament_id")["net_at_least"]
    assert ours[list(plain)].to_dict() == pytest.approx(
        {id: plain[id] + bounties[id] for id in plain}
    )
    # Two have no summary: the hands tell of one unpaid finish, and stop before the other's.
    assert ours.drop(list(plain)).dropna().to_dict() == {"3975717339": -0.5, "3974762738": -250000}
    (profit,) = chosen.where(currency="USD").tournament_stats()["net"]
    assert profit == pytest.approx(-50.82 + 4.6 - 0.5)


def test_winamax_profit_is_the_summaries_sum_less_the_bounties_that_their_prices_omit(lab):
    entries = {}
    for text in texts(f"summaries/{WINAMAX}"):
        for block in text.split("Winamax Poker - Tournament summary")[1:]:
            (price,) = re.findall(r"^Buy-In.*", block, re.M)
            cost = sum(amounts(r"([\d.,]+)€", price))
            for what in ("rebuy", "addon"):
                each = sum(amounts(r"([\d.,]+)€", "".join(re.findall(f"(?i){what} cost.*", block))))
                cost += each * sum(amounts(rf"Your {what}s : (\d+)", block))
            won = sum(amounts(r"^You won ([\d.,]+)€", block) + amounts(r"Bounty ([\d.,]+)€", block))
            id = re.search(r"\((\d+)\)", block)[1]
            if "€" in price:
                entries[id, re.search("You played.*", block)[0]] = (won - cost, cost)
    in_hands = {}
    for text in texts(WINAMAX):
        if header := re.search(r"buyIn: (.*?) level.*\n.*\((\d+)\)#", text):
            in_hands[header[2]] = sum(amounts(r"([\d.,]+)€", header[1]))
    plain = sum(net for net, _ in entries.values())
    omitted = sum(max(0, in_hands.get(id, 0) - cost) for (id, _), (_, cost) in entries.items())
    assert (round(plain, 2), round(omitted, 2)) == (-106.2, 42.75)

    (profit,) = lab.where(site="winamax", currency="EUR").tournament_stats()["net"]
    assert profit == pytest.approx(plain - omitted)


def test_players_left_agree_with_the_places_that_are_then_taken(lab):
    hands = career(lab.query.scope()).hands["players_left"]
    left = lab.where(kind="tournament", site="pokerstars").hands.set_index("hand_id")["hand_key"]
    checked = 0
    for hand in "\n".join(texts(STARS)).split("PokerStars Hand #")[1:]:
        places = amounts(r"finished the tournament in (\d+)", hand)
        known = hands.get(left.get(hand.partition(":")[0]))
        if places and not pd.isna(known):
            assert known == max(places)
            checked += 1
    assert checked > 150


@pytest.mark.parametrize("group", [each for each in GROUPS if each not in ("place", "room")])
def test_filtering_on_a_value_gives_that_values_row(lab, group):
    rows = [row for row in records(lab.tournament_stats(by=group)) if filters_of(row, [group])]
    for row in random.Random(1).sample(rows, min(4, len(rows))):
        sums = records(lab.where(**filters_of(row, [group])).tournament_stats())
        (alone,) = (each for each in sums if each["currency"] == row["currency"])
        assert alone == pytest.approx({name: row[name] for name in alone})
    assert rows
