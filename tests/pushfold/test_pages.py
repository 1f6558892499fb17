"""The equilibrium range in the replayer, in lessons and in the report."""

import base64
import gzip
import re

import pytest
from lxml import html

import handlab
from tests.pushfold.hands import heads_up

HANDS = [
    heads_up(1, "Ah 2s", "Ann folds"),
    heads_up(2, "Ah As", "Ann folds"),
    heads_up(3, "7h 2s", "Ann folds"),
    heads_up(4, "Kh Ks", "Ann folds", stack=9000),
]


def grids(page):
    return html.fromstring(str(page)).find_class("gain-grid")


def test_the_replayer_shows_the_range_and_the_hand_in_it(lab_of):
    lab = lab_of(*HANDS)
    (grid,) = grids(lab.where(position="BB").hand(1)._repr_html_())
    assert "At 10 bb, SB first in shoves 58.3% of hands." in grid.text_content()
    assert (
        "Shoving A2o gains 0.82 bb against folding, so the fold was a mistake."
        in grid.text_content()
    )
    assert [each.text_content() for each in grid.find_class("dealt")] == ["A2o+0.82"]
    assert "so the fold was right" in grids(lab.hand(3).replayer())[0].text_content()
    assert not grids(lab.hand(4).replayer())
    assert not grids(lab.hand(1).replayer(viewer="Bo"))


@pytest.mark.slow
def test_a_lesson_of_mistakes_hides_its_answers(lab_of, cli, tmp_path):
    lab = lab_of(*HANDS)
    page = lab.lesson(tmp_path / "lesson.html", pushfold=True, anonymize=True)
    assert page.hands["hand_id"].tolist() == ["2", "1"]
    text = page.read_text("utf-8")
    assert "The better play is to shove, by 3.48 bb." in text
    assert len(grids(text)) == 2
    # The element around an aside is the one that the answer's button opens.
    assert all("hidden" in grid.getparent().getparent().attrib for grid in grids(text))
    with pytest.raises(handlab.HandlabError, match="no push/fold mistake among the 1 decision"):
        lab.where(hand="3").lesson(tmp_path / "none.html", pushfold=True)
    assert "either --chart or --pushfold" in cli("lesson", "--pushfold", "--chart", "x").err


@pytest.mark.slow
@pytest.mark.parametrize("anonymize", [False, True])
def test_the_report_lists_the_costliest(lab_of, tmp_path, anonymize):
    lab = lab_of(*(each.replace("Hand ", "Hand 90817") for each in HANDS))
    text = lab.report(tmp_path / "report.html", anonymize=anonymize).read_text("utf-8")
    (panel,) = html.fromstring(text).xpath('//*[@data-contents="Push or fold"]')
    rows = panel.xpath('.//*[@data-tab="Costliest"]//tbody/tr')
    assert [row[-1].text_content() for row in rows] == ["3.48", "0.82"]
    assert ("90817" in text) != anonymize
    packed = re.findall(r'"(H4sI[\w+/=]+)"', text)
    replayers = [gzip.decompress(base64.b64decode(each)).decode() for each in packed]
    assert sum(len(grids(each)) for each in replayers) == 3
