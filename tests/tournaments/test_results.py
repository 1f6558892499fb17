from itertools import permutations

import pandas as pd
import pytest

import handlab
from tests.tournaments.texts import all_in, gg, stars, winamax

KNOCKOUT = "$4/$0.50/$0.50 USD"
ANN_OUT = "Bo wins the $0.50 bounty for eliminating Ann\nAnn finished the tournament in 3rd place"
ANN_WINS = "Ann wins the $0.50 bounty for eliminating Bo\nBo finished the tournament in 2nd place\nAnn wins the tournament and receives $12.00 - congratulations!"
FINAL_LIST = "1: Ann [2] (Norway), $18.00 (100%)\n2: Bo (Chile),\n3: Cy (Peru),\n4: Ann (Norway),\n"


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


@pytest.mark.slow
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


def test_a_zoom_knockout_is_settled_by_the_hands_in_which_the_stack_is_lost(lab_of):
    """Zoom prints no finishes."""
    out = "Bo wins the $0.50 bounty for eliminating Ann"
    listed = stars(
        KNOCKOUT, personal="You finished in 3rd place.\nYou made 1 re-entries for a total of $5.00."
    )
    both = lab_of(listed, all_in(20, False, out) + all_in(21, False, out))
    assert only(both.tournaments, *MONEY) == [2, 10, 3, 0, 0, -10]
    one_missing = lab_of(listed, all_in(21, False, out))
    assert only(one_missing.tournaments, "net", "net_at_least") == [None, -10]


def test_a_gap_in_the_hands_may_hide_a_bounty(lab_of):
    """Ann has 1,000 chips after the first hand, and 500 before the next."""
    hands = all_in(20, True, "Ann wins the $0.50 bounty for eliminating Bo") + all_in(
        21, False, ANN_OUT
    )
    assert only(lab_of(hands).tournaments, "bounties", "bounties_at_least", "net_at_least") == [
        None,
        0.5,
        -4.5,
    ]


def test_a_known_prize_counts_though_the_bounties_are_unknown(lab_of):
    lab = lab_of(winamax("4.50€ + 0.50€", won="20€"), winamax().replace("(99)", "(98)"))
    assert lab.tournaments["net"].isna().tolist() == [False, True]
    stats = lab.tournament_stats()
    assert only(stats, "unknown", "at_least", "cost", "winnings", "net") == [0, 1, 7, 20, 13]
    assert "at least" in stats.attrs["notes"][1]


def test_a_known_prize_is_told_though_the_cost_is_unknown(lab_of):
    stats = lab_of(winamax("Ticket only", "Type : normal", won="20€")).tournament_stats()
    assert only(stats, "unknown", "net", "other_winnings") == [1, None, 20]
    assert "They won at least €20.00" in stats.attrs["notes"][1]


def test_a_freerolls_bounties_are_money(lab_of):
    free = stars(standings="1: Ann (Norway),\n", personal="You finished in 1st place.")
    free = free.replace("Buy-In: $4.50/$0.50 USD", "Freeroll").replace(
        "Total Prize Pool: $13.50 USD\n", ""
    )
    won = "Ann wins the $0.50 bounty for eliminating Bo\nAnn wins the tournament - congratulations!"
    hand = all_in(20, True, won).replace("$4+$0.50+$0.50 USD ", " ")
    assert only(lab_of(free, hand).tournaments, "currency", "format", "net") == [
        "USD",
        "freeroll",
        0.5,
    ]


@pytest.mark.parametrize(
    ("filters", "chosen", "note"),
    [
        ({"stakes": "5"}, "1 2 3 77", ""),
        ({"buy_in": "$5"}, "1 2 3 77", ""),
        ({"buy_in": "5-11"}, "1 2 3 4 77", ""),
        ({"game": "holdem"}, "1 4 77", "could not judge 1 tournament whose game is not known"),
        ({"limit": "PL"}, "2", "could not judge 1 tournament whose limit is not known"),
        ({"game": "holdem", "buy_in": 11}, "4", ""),
        ({"tournament_format": "MTT"}, "4", ""),
        ({"field_size": "4+", "knockout": False}, "4", ""),
        ({"tournament_name": "8-game"}, "3", ""),
        ({"weekday": "Sat", "hour": 19}, "1 2 3 4 77", ""),
        ({"cards": "KK"}, "77", "could not judge 4 tournaments with no hands"),
    ],
    ids=str,
)
def test_filters_choose_whole_tournaments_and_say_what_they_could_not_judge(
    five, filters, chosen, note
):
    table = five.where(**filters).tournaments
    assert " ".join(sorted(table["tournament_id"])) == chosen
    assert [note in each for each in table.attrs["notes"] if "judge" in each] == [True] * bool(note)


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    path = tmp_path_factory.mktemp("five") / "five.txt"
    texts = [
        stars(id=1),
        stars(id=2, game="Pot Limit Omaha"),
        stars(id=3, game="8-Game"),
        stars("$10/$1 USD", "$900 USD", 90, id=4),
        stars(),
        all_in(20, False, "", "$4.50+$0.50", ""),
    ]
    path.write_text("\n".join(texts), "utf-8")
    return handlab.load(path, jobs=1)


def test_tournaments_without_a_name_are_told_apart_by_what_they_are(five):
    assert five.tournament_stats(by="name")[["name", "tournaments"]].to_numpy().tolist() == [
        ["$11 Hold'em multi-table", 1],
        ["$5 Hold'em 3-player", 2],
        ["$5 Omaha 3-player", 1],
        ["8-Game", 1],
    ]


def test_dates_follow_the_users_time_zone(lab_of):
    lab = lab_of(stars())
    lab.set_time_zone("Asia/Tokyo")
    assert only(lab.where(date="2024-03-10").tournament_stats(by="hour"), "hour") == [4]


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (stars(), "sit-and-go"),
        (stars(pool="$10 USD"), "spin"),
        (stars(players=11, pool="$49.50 USD"), "multi-table"),
        (stars(terms="Target Tournament #9 Buy-In: $11.00 USD\n"), "satellite"),
        (stars(pool="$11 Step 2 Ticket"), "satellite"),
        (gg().replace("Bounty Night", "Mega Sat to the Million"), "satellite"),
        (gg().replace("Bounty Night", "Saturday Spin-off"), "multi-table"),
        (winamax(terms="Mode : sng").replace("Owl", "Expresso").replace("702", "3"), "spin"),
        (winamax(terms="Mode : tt").replace("702", "8"), "multi-table"),
        (winamax(terms="Mode : ttType : wys"), "satellite"),
        (winamax("0€ + 0€", "Mode : ttType : qualifier"), "freeroll"),
        (all_in(20, False, "Ann finished the tournament in 40th place"), "multi-table"),
    ],
    ids=range(12),
)
@pytest.mark.slow
def test_the_format(lab_of, text, format):
    assert only(lab_of(text).tournaments, "format") == [format]


@pytest.mark.slow
def test_chip_ev_is_in_big_blinds_and_in_chips_only_within_a_format(lab_of):
    """Aces beat kings 82.6% of the time, for 25 big blinds: +16.3, and then -16.3."""
    large = all_in(21, False, "Ann finished the tournament in 40th place").replace("77", "78")
    lab = lab_of(all_in(20, True, ANN_WINS), large)
    assert only(lab.tournament_stats(), "ev_bb100", "ev_chips_each") == [
        pytest.approx(0, abs=9),
        None,
    ]
    by_format = lab.tournament_stats(by="format")
    assert by_format["ev_bb100"].tolist() == pytest.approx([1630, -1630], abs=9)
    assert by_format["ev_chips_each"].tolist() == pytest.approx([326, -326], abs=2)


@pytest.mark.parametrize("width", [80, 100])
@pytest.mark.parametrize("flags", ["", "--by name", "--by format", "--by stage", "--depth"])
@pytest.mark.slow
def test_tables_fit_the_terminal_in_one_block(five, cli, monkeypatch, width, flags):
    monkeypatch.setenv("COLUMNS", str(width))
    out = cli("tournaments", "--store", five.store.path, *flags.split()).out
    assert max(map(len, out.splitlines())) <= width
    assert sum(line.startswith("───") for line in out.splitlines()) == (1 if flags else 2)
    assert "_" not in out


def test_a_comma_in_a_buy_in_is_a_decimal_where_a_tournament_has_that_price(lab_of):
    prices = ("$5/$0.50 USD", "$4.50/$0.50 USD", "$9/$1 USD")
    lab = lab_of("\n\n".join(stars(price, id=id) for id, price in enumerate(prices, 1)))
    for given, chosen in {"5,50": [5.5], "5,10": [5, 10], "5,00-5,50": [5, 5.5]}.items():
        assert sorted(lab.where(buy_in=given).tournaments["buy_in"]) == chosen
