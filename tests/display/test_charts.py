import subprocess
import sys
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest

import handlab
from handlab.display.charts import style
from handlab.display.charts.drawing import running_total
from handlab.display.charts.grid import draw_grid
from handlab.display.report.survey import sizes_by_street
from tests.display.hands import CASH, IN_EUROS, SET_AGAINST_DRAW, saved

SAMPLES = Path(__file__).parents[2] / "sample_histories"
ADJUSTED = 201 * 37 / 44 - 100


def lines(ax):
    named = [line for line in ax.lines if not line.get_label().startswith("_")]
    return {line.get_label().rpartition(" ")[0]: list(line.get_ydata()) for line in named}


def texts(ax):
    return [each.get_text() for each in ax.texts]


@pytest.fixture
def ax():
    return style.detached()


@pytest.mark.parametrize(("unit", "blind"), [("money", 1), ("bb", 2)])
def test_winnings_has_four_lines(lab, ax, unit, blind):
    assert lab.where(currency="USD").plot.winnings(ax, unit=unit) is ax
    expected = {
        "Net": [0, 101, 95],
        "All-in adjusted": [0, ADJUSTED, ADJUSTED - 6],
        "Showdown": [0, 101, 101],
        "Non-showdown": [0, 0, -6],
    }
    assert lines(ax) == {
        k: pytest.approx(np.divide(v, blind), abs=0.001) for k, v in expected.items()
    }


def test_currencies_are_not_added_and_the_chart_says_what_it_leaves_out(lab, ax):
    lab.plot.winnings(ax)
    assert lines(ax)["Net"] == [0, 101, 95]
    assert "USD: 2 hands. Not shown: 1 of other" in texts(ax)[0]
    assert "Left out: 1" in texts(ax)[0]


def test_a_thinned_line_keeps_its_ends_and_extremes():
    amounts = np.random.default_rng(1).normal(size=200_000)
    amounts[[77_777, 77_778]] = 5_000, -5_000
    whole = np.cumsum(amounts)
    at, total = running_total(amounts, 500)
    assert len(at) <= 1_002
    assert (at[0], at[-1]) == (0, 200_000)
    assert (total.max(), total.min(), total[-1]) == (whole.max(), min(0, whole.min()), whole[-1])


def test_position_bars_are_win_rates(lab, ax):
    lab.plot.positions(ax)
    assert [bar.get_height() for bar in ax.patches] == [100 * (95 / 2) / 2]
    assert ax.get_xticklabels()[0].get_text().startswith("BTN")


def test_sessions_are_a_bar_each(lab, ax):
    assert [bar.get_height() for bar in lab.plot.sessions(ax).patches] == [101, -6]


def test_bets_fall_into_their_sizes(lab, ax):
    flop, turn = lab.plot.bet_sizes(ax).containers
    assert [bar.get_height() for bar in flop] == [0, 0, 0, 0, 100, 0]  # 14 into 13
    assert [bar.get_height() for bar in turn] == [0, 0, 0, 0, 0, 100]  # 150 into 41


def test_streets_come_in_the_order_of_play():
    bets = pd.DataFrame({"street": ["river", "turn", "river", "flop"], "bet_percent": 50})
    assert list(sizes_by_street(bets)) == ["flop", "turn", "river"]


def test_the_grid_tells_zero_from_never_dealt(ax):
    shown = texts(draw_grid(ax, {"AKs": 75.0, "AKo": 0.0}))
    cells = dict(zip(shown[::2], shown[1::2], strict=True))
    assert (cells["AKs"], cells["AKo"], cells["AA"]) == ("75", "0", "")
    assert shown[:4:2] == ["AA", "AKs"]


def test_the_grid_shows_results(lab, ax):
    shown = texts(lab.plot.grid(ax, stat="net"))
    assert [shown[shown.index(hand) + 1] for hand in ("KK", "98s", "72o")] == ["+101", "−6.0", ""]


def test_the_bankroll_adds_up_known_results(ax):
    lab = handlab.load(SAMPLES / "tournaments" / "winamax_summaries.txt", jobs=1)
    assert lines(lab.plot.bankroll(ax))["Profit"] == pytest.approx(
        [0, *lab.tournaments["net"].dropna().cumsum()]
    )


def test_a_name_is_not_read_as_mathematics(tmp_path, ax):
    lab = handlab.load(saved(tmp_path, CASH), owner=r"$x$ $\frac$", jobs=1)
    lab.add(saved(tmp_path, IN_EUROS), jobs=1)
    assert r"$x$ $\frac$: Cash games" in style.svg(lab.plot.winnings(ax))


def test_the_users_settings_are_left_alone(lab):
    from matplotlib import pyplot

    before = dict(mpl.rcParams)
    ax = lab.plot.winnings()
    style.svg(ax)
    pyplot.close(ax.figure)
    assert dict(mpl.rcParams) == before


@pytest.mark.slow
def test_a_report_loads_no_pyplot_and_so_chooses_no_backend(tmp_path):
    script = "import sys, handlab; handlab.load(sys.argv[1], jobs=1).report(sys.argv[2]); sys.exit('matplotlib.pyplot' in sys.modules)"
    file = saved(tmp_path, SET_AGAINST_DRAW)
    subprocess.run([sys.executable, "-c", script, file, tmp_path / "report.html"], check=True)


@pytest.mark.parametrize(("name", "start"), [("chart.png", b"\x89PNG"), ("chart.SVG", b"<?xml")])
def test_plot_saves_a_picture(lab, cli, tmp_path, name, start):
    run = cli("plot", "bet-sizes", "-o", tmp_path / name, "--store", lab.store.path)
    assert run.code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["winnings", "-o", "chart.gif"], "must end in .png or .svg"),
        (["winnings", "-o", "chart.png", "--unit", "chips"], "unit"),
        (["winnings", "-o", "chart.png", "--game", "razz"], "left after --game razz"),
        (["sessions", "-o", "chart.png", "--stat", "pfr"], "only for the grid"),
        (["grid", "-o", "chart.png", "--stat", "af"], "is a ratio"),
        (["bankroll", "-o", "chart.png"], "no tournament"),
    ],
)
def test_a_chart_that_cannot_be_drawn_says_why(lab, cli, tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    run = cli("plot", *flags, "--store", lab.store.path)
    assert run.code == 2
    assert message in run.err
