"""Ranges as charts, and where the money goes in the report. The big blind is $2."""

import re

import pytest
from matplotlib.figure import Figure

from handlab import HandlabError
from tests.analysis.hands import hand, lab_of

pytestmark = pytest.mark.slow

RIVER_BET = "CO r6, BB c / / / CO b10"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Mia, the big blind, calls the cutoff's river bet three times in four, and folds to the button."""
    hands = [hand(f"{RIVER_BET}, BB c", "BB", cards=each) for each in ({}, {}, {"CO": "Ac Kd"})]
    hands += [hand(RIVER_BET, "BB"), *(hand("BTN r6", "BB") for _ in range(26))]
    return lab_of(tmp_path_factory.mktemp("pictures"), *hands)


def words(ax):
    return " ".join(" ".join(text.get_text() for text in ax.texts).split())


def test_a_bar_holds_the_hands_that_were_not_seen_too(lab):
    ax = lab.where(pool=True, street="river", action="bet").plot.ranges(Figure().subplots())
    widths = {bars.get_label(): bars[0].get_width() for bars in ax.containers}
    assert widths == {"Air": 25, "Good": 50, "Not seen": 25}
    assert "Pool. Street: river. Action: bet." in words(ax) and "3 of 4 decisions" in words(ax)


def test_the_grid_counts_each_starting_hand(lab):
    ax = lab.where(pool=True, street="preflop", action="raise").plot.range_grid(Figure().subplots())
    assert all(each in words(ax) for each in ("QQ 2", "AKo 1", "3 of 30 decisions"))
    with pytest.raises(HandlabError, match="choose the decisions"):
        lab.plot.range_grid(Figure().subplots())


def test_the_report_gives_the_blinds_by_opener_and_the_losses_by_street(lab, tmp_path):
    page = lab.report(tmp_path / "report.html").read_text(encoding="utf-8")
    text = " ".join(re.sub(r"<[^>]*>", " ", page).replace("\N{MINUS SIGN}", "-").split())
    # Against the cutoff she loses 8, 8 and 3, and wins 8.5. Folding would have lost 1 each time.
    assert re.search(r"CO -2\.62 -1\.62 4 0% 100% 0% BTN -1\.00 0\.00 \S* ?26 100% 0% 0%", text)
    assert "preflop folded at once (blinds) 26 -86.7 river folded to a bet 1 -10.0" in text
