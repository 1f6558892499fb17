import re

import pytest

import handlab
from handlab.display.charts import style
from tests.tournaments.texts import all_in, gg, stars, winamax

PRICE = "$4.50+$0.50"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Ann loses 25 big blinds with kings, enters again, and wins as many with aces."""
    path = tmp_path_factory.mktemp("one") / "one.txt"
    out = all_in(20, False, "Ann finished the tournament in 3rd place", PRICE, "")
    texts = [stars(), out, all_in(21, True, "", PRICE, ""), winamax().replace("Owl", "<b>Owl</b>")]
    path.write_text("\n".join([*texts, gg().replace("#88", "#99")]), "utf-8")
    return handlab.load(path, jobs=1)


def test_the_stack_and_the_luck_are_in_big_blinds(lab):
    """Aces beat kings of the same suits 82.6% of the time, so the luck is 17.4% of 50."""
    hands = lab.tournament(77).hands
    assert hands[["stack_bb", "stack_after_bb"]].to_numpy().tolist() == [[25, 0], [25, 50]]
    assert hands["luck_bb"].tolist() == pytest.approx([-8.7, 8.7], abs=0.05)
    assert lab.tournament("#77").all_ins["against"].tolist() == ["As Ah", "Ks Kh"]


def test_filters_on_play_choose_the_tournament_but_leave_all_of_its_hands(lab):
    view = lab.where(cards="KK").tournament()
    assert (len(view.hands), view.result["hands"]) == (2, 2)


def test_an_id_that_names_none_or_several_says_what_to_do(lab):
    with pytest.raises(handlab.HandlabError, match=r"me at ggpoker, me at winamax.*site="):
        lab.tournament(99)
    with pytest.raises(handlab.HandlabError, match="no tournament is called '5'"):
        lab.tournament(5)
    with pytest.raises(handlab.HandlabError, match="has no hands"):
        lab.where(site="winamax").plot.stack(style.detached(), tournament=99)


def test_the_graph(lab):
    ax = lab.where(tournament=77).plot.stack(style.detached())
    assert ax.lines[0].get_xydata().tolist() == [[0, 25], [1, 0], [1, 25], [2, 50]]
    _, names = ax.get_legend_handles_labels()
    assert names == ["Stack", "All-in won", "All-in lost", "Without luck"]


def test_one_with_only_a_summary_has_a_page_on_which_its_name_is_text(lab):
    html = lab.where(site="winamax").tournament(99).html()
    assert "&lt;b&gt;Owl" in html
    assert "22nd" in html
    assert "none of its hands" in html


@pytest.mark.slow
def test_the_commands(lab, cli, tmp_path):
    def run(*args):
        return cli(*args, "--store", lab.store.path)

    assert "Won 1 of 2 all-ins" in run("tournament").out
    assert [row["net_bb"] for row in run("tournament", 77, "--format", "json").json] == [-25, 25]
    assert run("plot", "stack", "--tournament", 77, "-o", tmp_path / "stack.svg").code == 0
    assert "Big blinds" in (tmp_path / "stack.svg").read_text("utf-8")
    for flags, is_named in (((), True), (("--anonymize",), False)):
        assert run("tournament", 77, "-o", tmp_path / "page.html", *flags).code == 0
        page = (tmp_path / "page.html").read_text("utf-8")
        assert page.count("<template") >= 2
        assert [bool(re.search(rf"\b{text}\b", page)) for text in ("Ann", "PokerStars 77")] == [
            is_named
        ] * 2
