import csv
import json
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest

import handlab
from handlab import HandlabError
from handlab.analysis.home.payments import payments, to_cents
from tests.corpus import CORPUS, needs_corpus
from tests.home.games import Night
from tests.rooms.pokernow.test_hands import log, showdown

LEDGER_HEADING = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"  # fmt: skip


def load(*paths, **options):
    return handlab.load(list(paths), jobs=1, **options)


def nets(table, *keys):
    return table.set_index([*keys, "player"])["net"].to_dict()


def notes(table):
    return " ".join(table.attrs["notes"])


def cleared(ledger, paid):
    left = Counter({name: round(100 * net) for name, net in nets(ledger).items()})
    for payer, payee, amount in paid[["from", "to", "amount"]].to_numpy():
        left[payer] += round(100 * amount)
        left[payee] -= round(100 * amount)
    return not any(left.values())


def first_night():
    return Night(Ann=200, Bo=200, Cy=200).pot("Ann", Bo=30, Cy=30).pot("Cy", Ann=10.25)


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """Ann +49.75, Bo -30, Cy -19.75; then Bo +50, Ann -25, Di -25. Ann is the hero."""
    folder = tmp_path_factory.mktemp("season")
    first_night().save(folder)
    Night("2024-04-06", Ann=100, Bo=100, Di=100).pot("Bo", Ann=25, Di=25).save(folder)
    return load(folder, hero="Ann")


def test_everyone_has_a_row_the_host_included(season):
    assert season.ledger()[["player", "games", "hands", "net", "currency"]].to_numpy().tolist() == [
        ["Ann", 2, 3, 24.75, "unstated"],
        ["Bo", 2, 2, 20, "unstated"],
        ["Cy", 1, 2, -19.75, "unstated"],
        ["Di", 1, 1, -25, "unstated"],
    ]
    assert nets(season.players()) == nets(season.ledger())


def test_by_night_with_a_running_total(season):
    ann = season.where(player="Ann").ledger(by="game")
    assert ann[["date", "net", "total"]].to_numpy().tolist() == [
        ["2024-03-09", 49.75, 49.75],
        ["2024-04-06", -25, 24.75],
    ]
    assert nets(season.ledger(by="month"), "month")["2024-04", "Bo"] == 50


@pytest.mark.parametrize("night", ["last", "2024-04-06", "pgl2024-04"])
def test_one_night_is_chosen_by_date_or_name(season, night):
    paid = season.where(night=night).ledger(settle=True)
    assert paid[["from", "to", "amount"]].to_numpy().tolist() == [["Ann", "Bo", 25], ["Di", "Bo", 25]]  # fmt: skip


def test_yesterday_is_a_night(tmp_path):
    yesterday = str(datetime.now(UTC).date() - timedelta(days=1))
    first_night().save(tmp_path)
    Night(yesterday, Ann=100, Bo=100).pot("Bo", Ann=25).save(tmp_path)
    assert nets(load(tmp_path).where(night="yesterday").ledger()) == {"Bo": 25, "Ann": -25}


def test_a_name_that_matches_nothing_gets_the_choices(season):
    with pytest.raises(HandlabError, match="Ann, Bo, Cy, Di"):
        season.where(player="Zed")
    with pytest.raises(HandlabError, match="2024-03-09, 2024-04-06"):
        season.where(night="friday")


def test_head_to_head_shares_a_loss_among_the_winners(tmp_path):
    typed = """Hand: NLH $1/$2
        Players: Ann 10, Bo 50, Cy 50
        Cy is all-in\nAnn calls\nBo calls
        Flop 2c 7d Th\nTurn Js\nRiver 3h
        Ann shows AsAd\nBo shows KsKd\nCy shows QsQd
    """
    (tmp_path / "a.txt").write_text(typed)
    rivals = load(tmp_path).head_to_head().set_index(["player", "opponent"])["net"]
    # Ann wins 20 and Bo 30, and only Cy loses.
    assert rivals["Cy"].to_dict() == {"Ann": -20, "Bo": -30}
    assert (rivals["Ann", "Bo"], rivals["Bo", "Cy"]) == (0, 30)


def test_head_to_head_keeps_wins_and_losses_apart(season):
    row = season.where(player="Ann").head_to_head().set_index("opponent").loc["Cy"]
    assert row[["hands", "won", "lost", "net"]].tolist() == [2, 30, 10.25, 19.75]


@pytest.mark.slow
def test_the_commands(season, cli):
    store = ("--store", str(season.store.path))
    paid = json.loads(cli("ledger", "--settle", "--format", "json", *store).out)
    assert sum(row["amount"] for row in paid) == 44.75
    for words in (["ledger"], ["ledger", "--by", "game"], ["ledger", "--head-to-head"], ["nights"]):
        assert "Ann" in cli(*words, *store).out
    assert "No PokerNow ledger" in cli("ledger", "--check", *store).err


def test_the_graph_ends_at_the_ledger(season):
    lines = season.plot.ledger().get_legend_handles_labels()[0]
    assert sorted(line.get_ydata()[-1] for line in lines) == [-25, -19.75, 20, 24.75]


@pytest.mark.parametrize("seed", range(5))
def test_payments_clear_everyone_and_are_fewer_than_the_people(seed):
    draw = random.Random(seed)
    for people in range(1, 14):
        exact = {f"p{n}": Fraction(draw.randint(-9, 9) * 2500, draw.choice([1, 1, 7])) for n in range(people)}  # fmt: skip
        exact["last"] = -sum(exact.values())
        balances = to_cents(exact)
        assert all(abs(balances[n] - exact[n]) < 100 and not balances[n] % 100 for n in exact)
        left, paid = dict(balances), payments(balances)
        for payer, payee, amount in paid:
            assert balances[payer] < 0 < balances[payee]
            left[payer] += amount
            left[payee] -= amount
        assert not any(left.values())
        assert len(paid) < len(exact)


def test_those_who_cancel_settle_among_themselves():
    assert len(payments({"a": -900, "b": -500, "c": -300, "d": 800, "e": 700, "f": 200})) == 4


@pytest.mark.slow
def test_what_a_chip_is_worth_is_kept_and_rounding_keeps_the_sum(tmp_path):
    first_night().save(tmp_path)
    Night("2024-04-06", Ann=9, Bo=9, Cy=9).pot("Bo", Ann=1, Cy=1).save(tmp_path)
    lab = load(tmp_path)
    lab.where(night="last").worth("€1/3")
    lab.rebuild(jobs=1)
    by_currency = nets(lab.ledger(), "currency")
    assert by_currency["unstated", "Ann"] == 49.75
    assert sorted(net for (unit, _), net in by_currency.items() if unit == "EUR") == [-0.34, -0.33, 0.67]  # fmt: skip
    lab.worth("0.10USD")
    assert nets(lab.ledger()) == {"Ann": 4.88, "Bo": -2.8, "Cy": -2.08}
    assert nets(lab.where(rate="USD=2EUR").ledger()) == {"Ann": 9.75, "Bo": -5.6, "Cy": -4.15}
    lab.worth(forget=True)
    assert nets(lab.ledger())["Ann"] == 48.75


@pytest.mark.parametrize("given", ["0", "$", "1/0", "a dollar", "$5USD", "-1"])
def test_a_worth_that_makes_no_sense_is_refused(season, given):
    with pytest.raises(HandlabError, match="like"):
        season.worth(given)


@pytest.mark.slow
def test_a_freezeout_counts_only_by_its_buy_in_and_prizes(tmp_path):
    night = Night(Ann=200, Bo=200, Cy=200, Di=200).pot("Ann", Bo=2, Cy=2, Di=2)
    night.blinds(4).pot("Di", Bo=198, Cy=198).blinds(8).pot("Di", Ann=206).save(tmp_path)
    lab = load(tmp_path, hero="Ann")
    assert lab.ledger().empty
    assert "Left out: 1 tournament, until" in notes(lab.ledger())
    lab.worth(buy_in="$10", prizes="50,30,20")
    # Bo and Cy go out together with equal stacks, and share third prize.
    assert nets(lab.ledger()) == {"Di": 10, "Ann": 2, "Bo": -6, "Cy": -6}
    own = lab.tournaments.iloc[0]
    assert own[["currency", "cost", "place", "prize", "net", "places_paid"]].tolist() == ["USD", 10, 2, 12, 2, 3]  # fmt: skip


@pytest.mark.slow
def test_a_switch_to_cents_in_the_middle_of_a_game_is_pointed_out(tmp_path):
    Night(Ann=900, Bo=800).blinds(100).pot("Ann", Bo=100).blinds("1.00").pot("Bo", Ann=1).save(tmp_path)  # fmt: skip
    assert "cents mode" in notes(load(tmp_path).ledger())


@pytest.mark.slow
def test_a_ledger_says_when_it_has_only_part_of_a_game(tmp_path):
    path = first_night().save(tmp_path)
    lab = load(tmp_path)
    assert notes(lab.ledger()) == "2 hands in 1 game counted."
    assert "some hands of 1 game" in notes(lab.where(dealt_in=2).ledger(settle=True))
    # The download's limit cuts off the oldest rows.
    path.write_text("\n".join(path.read_text("utf-8").splitlines()[:-5]), "utf-8")
    assert "missing from 1 game" in notes(load(tmp_path).ledger())


@pytest.mark.slow
@pytest.mark.parametrize(("cy", "verdict"), [(-1975, "agrees"), (-2075, "differs for Cy")])
def test_the_sites_ledger_is_held_against_the_hands(tmp_path, cy, verdict):
    first_night().save(tmp_path)
    Night("2024-04-06", Ann=100, Bo=100).pot("Bo", Ann=25).save(tmp_path)
    sittings = [("Ann", 6000), ("Ann", -1025), ("Bo", -3000), ("Cy", cy)]
    rows = (f"{n},{n.lower()}1,2024-03-09T20:00:01Z,,20000,,{20000 + c},{c}" for n, c in sittings)
    (tmp_path / "download.csv").write_text(
        "\n".join([LEDGER_HEADING, *rows, "Total,,,,80000,,80000,0"])
    )
    lab = load(tmp_path)
    assert verdict in notes(lab.ledger())
    checked = lab.ledger(check=True).set_index("player")
    assert checked["site_net"].to_dict() == {"Ann": 49.75, "Bo": -30, "Cy": cy / 100}
    assert "ledger" not in notes(lab.where(night="last").ledger())


@pytest.mark.slow
def test_typed_nights_rake_and_hands_that_do_not_count(tmp_path):
    def hand(facts, play):
        return f"Hand: NLH $1/$2\n{facts}\nPlayers: Ann 100, Bo 100, Cy 100\n{play}\n\n"

    walk = "Cy and Ann fold"
    (tmp_path / "march.txt").write_text(
        hand("Time: 2026-03-06 23:50", walk)
        + hand("", "Cy raises to 6\nAnn and Bo fold\nRake: 1")
        + hand("Time: 2026-03-07 00:40", walk)
        + hand("Date: 2026-03-13", walk)
        + hand("", "Ann folds")
    )
    lab = load(tmp_path)
    assert lab.nights()[["game", "hands"]].to_numpy().tolist() == [["2026-03-06", 3], ["2026-03-13", 1]]  # fmt: skip
    assert nets(lab.ledger()) == {"Cy": 2, "Bo": 1, "Ann": -4}
    assert "1 hand is missing (1 illegal)" in notes(lab.ledger())
    assert lab.ledger(settle=True).set_index("to")["amount"]["(rake and outside money)"] == 1


@pytest.mark.slow
def test_a_site_that_only_some_typed_hands_name_is_pointed_out(tmp_path):
    hand = "Hand: NLH $1/$2\n{}\nPlayers: Ann, Bo, Cy\nCy and Ann fold\n\n"
    (tmp_path / "night.txt").write_text(hand.format("Site: Garage") + hand.format(""))
    assert "the same `Site:`" in notes(load(tmp_path).ledger())


@pytest.mark.slow
def test_an_online_room_has_a_game_a_day_and_a_limit(tmp_path, monkeypatch):
    hand = "Hand: NLH $1/$2\nSite: PokerStars\nDate: 2026-03-0{}\nTable: {}\nPlayers: Ann, Bo, Cy\nCy and Ann fold\n\n"  # fmt: skip
    (tmp_path / "club.txt").write_text(hand.format(1, "A") + hand.format(1, "B") + hand.format(2, "A"))  # fmt: skip
    lab = load(tmp_path)
    assert nets(lab.where(player="Bo").ledger(by="game"), "game") == {("2026-03-01", "Bo"): 2, ("2026-03-02", "Bo"): 1}  # fmt: skip
    monkeypatch.setattr("handlab.analysis.home.book._MOST_ONLINE_HANDS", 2)
    with pytest.raises(HandlabError, match="none of these 3 hands"):
        lab.ledger()


def test_the_chips_of_a_tournament_without_an_id_are_not_owed(tmp_path):
    hand = (
        "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [{0}, {1}, 0]\nmin_bet = {1}\n"
        "starting_stacks = [900, 900, 900]\nplayers = ['Ann', 'Bo', 'Cy']\nevent = '{2}'\n"
        "actions = ['d dh p1 2c7d', 'd dh p2 AsAh', 'd dh p3 3c8d', 'p3 f', 'p1 f']\n"
        "year = 2026\nmonth = 3\nday = 1\n"
    )
    (tmp_path / "event.phh").write_text(hand.format(50, 100, "Spring tournament"))
    (tmp_path / "side.phh").write_text(hand.format(1, 2, "Side game"))
    table = load(tmp_path).ledger()
    assert nets(table) == {"Ann": -1, "Bo": 1, "Cy": 0}
    assert "1 tournament hand, whose chips are not money" in notes(table)


@pytest.mark.slow
def test_two_friends_copies_of_a_hand_count_once(tmp_path):
    (tmp_path / "log.csv").write_text(log([showdown(1)]), encoding="utf-8")
    lab = load(tmp_path, owner="ann")
    lab.add(tmp_path, owner="cy", hero="Cy", jobs=1)
    for chosen in (lab, lab.where(owner="cy")):
        assert nets(chosen.ledger()) == {"Ann": 15, "Bo": -1, "Cy": -14}


@pytest.mark.slow
@pytest.mark.parametrize("anonymize", [False, True])
def test_a_report_opens_with_the_ledger(season, tmp_path, anonymize):
    page = season.where(pool=True).report(tmp_path / "r.html", anonymize=anonymize).read_text("utf-8")  # fmt: skip
    first_chapter = page.split("<section id=")[1]
    assert "Who is up" in first_chapter
    assert "+24.75" in first_chapter
    assert "Everyone in" not in page
    assert anonymize != any(word in page for word in (">Ann<", "ann1", "pgl2024"))


@pytest.mark.slow
@needs_corpus
def test_real_cash_games_add_up_to_0_are_cleared_and_equal_the_sites_ledger():
    folder = CORPUS / "pokernow"
    lab = load(folder)
    by_game = lab.ledger(by="game")
    assert by_game["net"].mul(100).round().groupby(by_game["game"]).sum().tolist() == [0] * 12
    assert nets(lab.ledger())["kun @ BBhPdfgXPT"] == -413.75
    assert cleared(lab.ledger(), lab.ledger(settle=True))
    theirs = Counter()
    with next(folder.glob("with-ledger/*ledger.csv")).open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            theirs[row["player_nickname"]] += int(row["net"])
    assert nets(lab.where(night="last").ledger()) == theirs
