from itertools import permutations

import pandas as pd
import pytest

import handlab
from tests.tournaments.texts import all_in, gg, stars, winamax

KNOCKOUT = "$4/$0.50/$0.50 USD"
ANN_OUT = "Bo wins the $0.50 bounty for eliminating Ann\nAnn finished the tournament in 3rd place"
ANN_WINS = "Ann wins the $0.50 bounty for eliminating Bo\nBo finished the tournament in 2nd place\nAnn wins the tournament and receives $12.00 - congratulations!"
FINAL_LIST = "1: Ann [2] (Norway), $18.00 (100%)\n2: Bo (Chile),\n3: Cy (Peru),\n4: Ann (Norway),\n"


@pytest.fixture
def lab_of(tmp_path_factory):
    """A new store, with each text imported on its own."""

    def make(*texts):
        folder = tmp_path_factory.mktemp("tournaments")
        lab = handlab.open(folder / "store")
        for number, text in enumerate(texts):
            (folder / f"{number}.txt").write_text(text, "utf-8")
            assert lab.add(folder / f"{number}.txt").problems == []
        return lab

    return make


def only(table, *names):
    assert len(table) == 1
    return [None if pd.isna(table[name].iloc[0]) else table[name].iloc[0] for name in names]


MONEY = ("entries", "cost", "place", "prize", "bounties", "net")


def test_a_summary_and_its_hands_make_one_row(lab_of):
    won = stars(
        KNOCKOUT,
        "$12 USD",
        standings="1: Ann (Norway), $12.00 (100%)\n",
        personal="You finished in 1st place.",
    )
    table = lab_of(won, all_in(20, True, ANN_WINS)).tournaments
    assert only(table, *MONEY) == [1, 5, 1, 12, 0.5, 7.5]
    assert only(table, "prize_part", "bounty_part", "fee", "hands", "chips") == [
        4,
        0.5,
        0.5,
        1,
        500,
    ]
    # Aces beat kings of the same suits 82.6% of the time.
    assert only(table, "ev_chips") == [pytest.approx(326, abs=1)]


def test_hands_alone_tell_the_result_and_a_re_entry(lab_of):
    table = lab_of(all_in(20, False, ANN_OUT) + all_in(21, True, ANN_WINS)).tournaments
    assert only(table, *MONEY) == [2, 10, 1, 12, 0.5, 2.5]


def test_hands_that_stop_before_the_end_leave_the_result_unknown(lab_of):
    lab = lab_of(all_in(20, False, ANN_OUT) + all_in(21, True))
    assert only(lab.tournaments, "entries", "cost", "prize", "bounties", "net") == [
        2,
        10,
        None,
        None,
        None,
    ]
    stats = lab.tournament_stats()
    assert only(stats, "tournaments", "unknown", "roi", "itm") == [1, 1, None, None]
    assert "leave out 1" in stats.attrs["notes"][1]


def test_a_knockout_without_its_hands_has_a_prize_but_no_net(lab_of):
    assert only(lab_of(stars(KNOCKOUT)).tournaments, *MONEY) == [1, 5, 3, 0, None, None]


def test_earlier_and_later_summaries_count_once_in_any_order(lab_of):
    early = stars(personal="You finished the tournament (eliminated at hand #5).")
    late = stars(
        pool="$18 USD",
        players=4,
        standings=FINAL_LIST,
        personal="You finished in 1st place.\nYou made 1 re-entries for a total of $5.00.",
    )
    for texts in permutations([early, late]):
        table = lab_of(*texts, late.replace("\n", "\n\n")).tournaments
        assert only(table, *MONEY, "entrants") == [2, 10, 1, 18, 0, 8, 4]


def test_hands_that_go_on_after_the_summary_overtake_it(lab_of):
    table = lab_of(
        stars(KNOCKOUT), all_in(20, False, ANN_OUT) + all_in(21, True, ANN_WINS)
    ).tournaments
    assert only(table, *MONEY) == [2, 10, 1, 12, 0.5, 2.5]


def test_a_list_that_names_no_hero_is_searched_for_the_name_in_the_hands(lab_of):
    listed = stars(pool="$18 USD", players=4, standings=FINAL_LIST, personal="")
    assert only(lab_of(listed).tournaments, "place", "net") == [None, None]
    hand = all_in(20, True, price="$4.50+$0.50", bounty="")
    assert only(lab_of(listed, hand).tournaments, *MONEY) == [2, 10, 1, 18, 0, 8]


def test_rebuys_in_both_the_summary_and_the_hands_count_once(lab_of):
    personal = (
        "You finished in 3rd place.\nYou made 2 rebuys and 1 addons for a total of USD 13.50."
    )
    hand = all_in(20, False, "Ann re-buys and receives 500 chips for $4.50", "$4.50+$0.50", "")
    assert only(lab_of(stars(personal=personal), hand).tournaments, "rebuys", "cost", "net") == [
        3,
        18.5,
        -18.5,
    ]


def test_each_winamax_block_is_an_entry_and_the_last_need_not_be_the_best(lab_of):
    first, second = winamax(won="20€ + Bounty 4.50€"), winamax(played="3min", place="600th")
    table = lab_of(f"{first}\n{second}", winamax(place="...")).tournaments
    assert only(table, *MONEY, "paid") == [2, 4, 22, 20, 4.5, 20.5, 1]


def test_winamax_rebuys_and_add_ons(lab_of):
    terms = "Rebuy cost : 9€ + 1€\nAddon cost : 4€ + 1€\nYour rebuys : 4\nYour addons : 2"
    assert only(lab_of(winamax("9€ + 1€", terms)).tournaments, "rebuys", "cost") == [6, 60]


def test_gg_bounties_are_inside_the_prize(lab_of):
    assert only(lab_of(gg(made="made 2 re-entries and ")).tournaments, *MONEY) == [
        3,
        30,
        4,
        7.5,
        None,
        -22.5,
    ]


@pytest.fixture
def three_rooms(lab_of):
    """Dollars: 5 lost, and 30 won for 10. Euros: a ticket for 2."""
    return lab_of(
        "\n".join(
            [
                stars(),
                gg(won="$30"),
                winamax(won="Ticket 10€"),
                all_in(20, False, "", "$4.50+$0.50", ""),
            ]
        )
    )


def test_roi_is_over_totals_and_currencies_stay_apart(three_rooms):
    stats = three_rooms.tournament_stats()
    columns = ["currency", "cost", "winnings", "roi", "itm", "tickets"]
    assert stats[columns].to_numpy().tolist() == [
        ["EUR", 2, 0, -100, 100, 1],
        ["USD", 15, 30, 100, 50, 0],
    ]
    converted = three_rooms.where(rate="EUR=2.5USD").tournament_stats()
    assert only(converted, "cost", "roi", "ticket_value") == [20, 50, 25]


def test_filters_choose_tournaments_by_their_own_facts_or_by_their_hands(three_rooms):
    def ids(**filters):
        return list(three_rooms.where(**filters).tournaments.tournament_id)

    assert ids() == ["77", "88", "99"]
    assert ids(since="2024-04", until="2024-04") == ids(site="ggpoker") == ["88"]
    assert ids(currency="€") == ["99"]
    assert ids(cards="KK") == ["77"]
    assert ids(cards="AA") == ids(kind="cash") == ids(pool=True) == []


def test_two_owners_in_one_tournament_stay_apart(lab_of, tmp_path):
    lab = lab_of(gg())
    (tmp_path / "mia.txt").write_text(gg(won="$0"), "utf-8")
    lab.add(tmp_path / "mia.txt", owner="mia")
    assert lab.tournament_stats()[["owner", "net"]].to_numpy().tolist() == [
        ["me", -2.5],
        ["mia", -10],
    ]


def test_the_tournaments_command(three_rooms, cli):
    def run(*args):
        return cli("tournaments", "--store", three_rooms.store.path, *args)

    assert [row["net"] for row in run("--format", "json").json] == [-5, 20, -2]
    assert [row["roi"] for row in run("--by", "site", "--format", "json").json] == [-100, 200, -100]
    assert [row["hands"] for row in run("--depth", "--format", "json").json] == [1]
    table = run()
    assert "+100.0" in table.out
    assert "Tickets count as paid finishes" in table.err
    assert len({row["room"] for row in run("--by", "room", "--format", "json").json}) == 3
    assert "did you mean 'month'" in run("--by", "mnth").err
    assert run("--since", "2030").err.startswith("No tournaments")


def test_the_icm_command(cli):
    rows = cli("icm", "Ann=3000", "Bo=1000", "--payouts", "70,30", "--format", "json").json
    assert {row["player"]: round(row["value"], 9) for row in rows} == {"Ann": 60, "Bo": 40}


@pytest.mark.parametrize(
    ("stacks", "payouts", "chips", "pool"),
    [
        (["5,500", "3,200", "1,300"], ["50,30,20"], [5500, 3200, 1300], 100),
        (["5,500 3,200 1,300"], ["500,300,200"], [5500, 3200, 1300], 1000),
        (["500,300,200"], ["$1,500 $900 $600"], [500, 300, 200], 3000),
        (["Ann=1,250,000", "Bo=5'500"], ["1,500"], [1250000, 5500], 1500),
        (["5000,", "3000"], ["1,000", "600"], [5000, 3000], 1600),
        (["5000,3000", "12.5"], ["50, 30, 20"], [5000, 3000, 12.5], 100),
    ],
)
def test_icm_reads_numbers_as_people_type_them(cli, stacks, payouts, chips, pool):
    flags = [word for each in payouts for word in ("--payouts", each)]
    rows = cli("icm", *stacks, *flags, "--format", "json").json
    assert [row["stack"] for row in rows] == chips
    assert sum(row["value"] for row in rows) == pytest.approx(pool)


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [("12,5 8,5", "70,30"), ("3,000,1,000", "70,30"), ("30 10", "1,500,900,600"), ("a b", "1")],
)
def test_icm_refuses_numbers_that_can_be_read_two_ways(cli, stacks, payouts):
    run = cli("icm", *stacks.split(), "--payouts", payouts)
    assert (run.code, "write" in run.err) == (2, True)
