"""Every column of the `results` table, with values that differ so that no two can be swapped."""

from datetime import UTC, datetime
from decimal import Decimal

from handlab.files import sources_in
from handlab.formats.registry import read
from handlab.importing.rows.result_rows import ResultBuilder
from handlab.model.tournament import Summary
from handlab.rules.replay import replay
from tests.tournaments.texts import all_in, gg, stars, winamax


def rows_of(text):
    (source,) = sources_in(text)
    found = read(source)
    builder = ResultBuilder("mia")
    builder.add(source, "key", found if isinstance(found, Summary) else replay(found))
    return builder.finish()["results"].to_pylist()


def test_each_column_of_a_summary():
    terms = "Rebuy cost : 6€ + 1€\nYour rebuys : 3\nMode : ttType : knockout"
    terms += "\nLevels : [10-20:0:300:omaha8-pot-limit,15-30:0:300:omaha8-pot-limit]"
    assert rows_of("\n" + winamax(terms=terms, won="20€ + Ticket 10€ + Bounty 4.50€")) == [
        {
            "hand_key": "key",
            "owner": "mia",
            "site": "winamax",
            "tournament_id": "99",
            "summary": True,
            "line": 2,
            "time": datetime(2024, 5, 8, 19, tzinfo=UTC),
            "name": "Owl (late)",
            "currency": "EUR",
            "buy_in": 2,
            "buy_in_from_name": False,
            "prize_part": Decimal("0.8"),
            "bounty_part": 1,
            "fee": Decimal("0.2"),
            "entrants": 702,
            "prize_pool": 1242,
            "knockout": True,
            "format": "multi-table",
            "game": "omaha_hilo",
            "limit": "PL",
            "standings": [{"place": 22, "paid": True, "prize": 30}],
            **dict.fromkeys(("table", "table_size", "dealt_in", "survivors", "table_chips")),
            **dict.fromkeys(("level_stacks", "stack", "stack_after")),
            "entry": "19min 34s",
            "re_entries": 0,
            "rebuys": 3,
            "rebuy_cost": 21,
            "bounties": Decimal("4.5"),
            "bounties_in_prize": False,
            "finish": True,
            "player": "Ann",
            "is_hero": True,
            "place": 22,
            "prize": 20,
            "ticket": "Ticket 10€",
            "ticket_value": 10,
        }
    ]


def test_each_column_of_a_hand():
    ending = (
        "Ann wins the $0.75 bounty for eliminating Bo\n"
        "Ann re-buys and receives 500 chips for $4.25\n"
        "Bo finished the tournament in 2nd place\n"
        "Ann wins the tournament and receives $12.00 - congratulations!"
    )
    hand = all_in(20, True, ending, price="$4+$0.70+$0.30").replace("Ann (500", "Ann (700")
    assert rows_of(hand.replace("to 500 and is all-in", "to 500")) == [
        {
            "hand_key": "key",
            "owner": "mia",
            "site": "pokerstars",
            "tournament_id": "77",
            "summary": False,
            "line": 1,
            "time": datetime(2024, 3, 9, 19, 20, tzinfo=UTC),
            "name": None,
            "currency": "USD",
            "buy_in": 5,
            "buy_in_from_name": False,
            "prize_part": 4,
            "bounty_part": Decimal("0.7"),
            "fee": Decimal("0.3"),
            "entrants": None,
            "prize_pool": None,
            "knockout": True,
            "format": None,
            "game": "holdem",
            "limit": "NL",
            "standings": [
                {"place": 2, "paid": False, "prize": 0},
                {"place": 1, "paid": True, "prize": 12},
            ],
            "table": "77 1",
            "table_size": 3,
            "dealt_in": 2,
            "survivors": 1,
            "table_chips": 1200,
            "level_stacks": False,
            "stack": 700,
            "stack_after": 1200,
            "entry": None,
            "re_entries": None,
            "rebuys": 1,
            "rebuy_cost": Decimal("4.25"),
            "bounties": Decimal("0.75"),
            "bounties_in_prize": False,
            "finish": True,
            "player": "Ann",
            "is_hero": True,
            "place": 1,
            "prize": 12,
            "ticket": None,
            "ticket_value": None,
        }
    ]


def test_a_hand_in_which_nobody_finishes_has_one_row_with_no_result():
    (row,) = rows_of(all_in(20, True, price="$4.50+$0.50", bounty=""))
    assert (row["finish"], row["knockout"], row["player"]) == (False, False, "Ann")
    assert row["place"] is row["prize"] is row["bounties"] is None


def test_a_summary_tells_of_re_entries_and_of_bounties_inside_the_prize():
    (row,) = rows_of(gg(made="made 2 re-entries and "))
    assert (row["re_entries"], row["bounties_in_prize"], row["entry"]) == (2, True, None)


def test_a_list_that_names_no_hero_has_a_row_for_everyone():
    rows = rows_of(stars(personal=""))
    assert [(row["player"], row["is_hero"]) for row in rows] == [
        ("Bo", False),
        ("Cy (x)", False),
        ("Ann", False),
    ]


def test_a_list_keeps_only_the_places_that_tell_of_the_payouts():
    standings = (
        "1: Bo (Chile), still playing\n2: Cy (Peru), $4.50 (30%)\n3: Di (Peru),\n4: Ann (Norway),\n"
    )
    (row,) = rows_of(stars(players=4, standings=standings, personal="You finished in 4th place."))
    assert [tuple(each.values()) for each in row["standings"]] == [(2, True, 4.5), (3, False, 0)]
