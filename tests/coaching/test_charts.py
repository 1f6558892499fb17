import pytest

from handlab import HandlabError
from handlab.coaching.preflop_charts.chart_file import read_charts
from handlab.display.charts import style
from tests.analysis.hands import hand, lab_of

CHARTS = """\
[CO first in, <20 bb]
shove: 22+

for: cash, 5-6 players   # and any depth
[CO/BTN open]
raise: QQ+, AKs,
       A5s:0.25

[BB vs CO open]
  3-bet: AA, JJ:0.5
  call: JJ:0.5, 99
[BB vs open]
call: AA
[BB vs limp]
raise: AA
[BTN vs open and call]
raise: AA
[CO vs 3-bet]
4-bet: AA
[BTN vs 4-bet]
call: AA
[BB vs all-in]
raise: AA
"""


@pytest.fixture
def charts(tmp_path):
    def write(text=CHARTS, encoding="utf-8"):
        (tmp_path / "charts.txt").write_text(text, encoding=encoding)
        return tmp_path / "charts.txt"

    return write


def test_each_decision_is_held_against_the_first_chart_that_fits(tmp_path, charts):
    cases = [
        ("CO r6", "CO", "Ac Ad", {}, [("CO/BTN open", "raise", False)]),
        ("CO c", "CO", "Ac Ad", {}, [("CO/BTN open", "raise", True)]),
        ("CO r6", "CO", "9c 9d", {}, [("CO/BTN open", "fold", True)]),
        ("CO r6", "CO", "Ah 5h", {}, [("CO/BTN open", "fold 75%, raise 25%", False)]),
        ("CO f", "CO", "Ah 5h", {}, [("CO/BTN open", "fold 75%, raise 25%", False)]),
        ("CO r30", "CO", "9c 9d", {"CO": 30}, [("CO first in, <20 bb", "raise", False)]),
        ("CO r6", "BB", "Jc Jd", {}, [("BB vs CO open", "raise 50%, call 50%", True)]),
        ("HJ r6, BB c", "BB", "9c 9d", {}, [("BB vs open", "fold", True)]),
        ("HJ c, BB x", "BB", "9c 9d", {}, [("BB vs limp", "check", False)]),
        ("HJ r6, CO c, BTN c", "BTN", "Ac Ad", {}, [("BTN vs open and call", "raise", True)]),
        ("CO r6, BTN r18", "CO", "Ac Ad", {}, [("CO/BTN open", "raise", False), ("CO vs 3-bet", "raise", True)]),
        ("CO r6, BTN r18, CO r44, BTN c", "BTN", "Ac Ad", {}, [("BTN vs 4-bet", "call", False)]),
        # A shove is not an open, and a hand that would raise can only call it.
        ("CO r200", "BB", "9c 9d", {}, [("BB vs all-in", "fold", False)]),
        ("CO r200, BB c", "BB", "Ac Ad", {}, [("BB vs all-in", "call", False)]),
        # No chart is for these seats, or for a raise over a limper.
        ("UTG r6", "UTG", "9c 9d", {}, []),
        ("HJ c, CO r8, BB c", "BB", "Ac Ad", {}, []),
    ]  # fmt: skip
    hands = [
        hand(script, seat, id=number, cards={seat: cards}, stacks=stacks)
        for number, (script, seat, cards, stacks, _) in enumerate(cases, 1)
    ]
    table = lab_of(tmp_path, *hands).chart(charts())
    for number, case in enumerate(cases, 1):
        rows = table[table["hand_id"] == str(number)][["spot", "chart", "off_chart"]]
        assert list(rows.itertuples(index=False, name=None)) == case[-1], case
    assert "cover 15 of 18 preflop decisions; 6 off the chart" in table.attrs["notes"][1]


@pytest.mark.slow
def test_the_command_lists_the_hands_off_the_chart_and_draws_them(tmp_path, charts, cli):
    limp, good = hand("CO c", id=11), hand("CO r6", id=12)
    lab = lab_of(tmp_path, limp, good)
    command = ("chart", charts(encoding="utf-16"), "--store", lab.store.path)
    assert [row["hand_id"] for row in cli(*command, "--format", "json").json] == ["11"]
    run = cli(*command, "-o", tmp_path / "chart.svg")
    assert ["CO/BTN", "open", "2", "1", "50%", "(100%)", "50%", "(0%)"] in map(str.split, run.out.splitlines())  # fmt: skip
    assert (tmp_path / "chart.svg").stat().st_size

    texts = [each.get_text() for each in lab.plot.chart(style.detached(), file=charts()).texts]
    assert texts.count("QQ") == 2
    assert {"The hero: 2 decisions, 1 off the chart", "1/2", "25"} <= set(texts)


def test_hands_that_no_chart_covers_are_said_to_be_so(tmp_path, charts, cli):
    lab = lab_of(tmp_path, hand("UTG r6", "UTG"))
    run = cli("chart", charts(), "--store", lab.store.path)
    assert (run.code, run.out) == (0, "")
    assert "cover 0 of 1 preflop decision" in run.err


def test_a_heading_that_repeats_is_named_by_its_conditions(charts):
    text = "for: cash, 40+ bb\n[BTN open]\nraise: AA\nfor: cash, <40 bb\n[BTN open]\nraise: KK"
    assert [each.name for each in read_charts(charts(text))] == ["BTN open, 40+ bb", "BTN open, <40 bb"]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[BTN first in]\nraise: AA,\n  KK, AXs", ":3: 'AXs' is not a hand or range; write it like"),
        ("[BTN first in]\nraise: AA:50", ":2: the weight in 'AA:50' must be a number from 0 to 1"),
        ("[BB vs open]\nraise: JJ+\ncall: JJ:0.5", ":3: JJ is played 150% of the time; give it weights"),
        ("[BTN first in]\nrase: AA", ":2: no action is called 'rase'; did you mean 'raise'"),
        ("[BTN first in]\nfold: 72o", ":2: leave this line out"),
        ("[BTN first in]\nraise: AA\nKK", ":3: write 'KK' as name: value, or indent it"),
        ("[BTN]\nraise: AA", r":1: \[BTN\] names no spot; write it like"),
        ("[MP first in]\nraise: AA", ":1: name the seats of MP"),
        ("[BTN first in, 100bb]\nraise: AA", ":1: stacks are seldom exactly 100bb; give a range"),
        ("[BTN first in, omaha]\nraise: AA", ":1: a chart is for hold'em"),
        ("[BTN first in\nraise: AA", ":1: end a heading with"),
        ("[BTN first in]\n\n[CO first in]\nraise: AA", ":1: nothing follows"),
        ("[BB vs open]\ncall: AA\n[BB vs CO open]\ncall: KK", ":3: .* on line 1 already covers .* narrower one first"),
        ("# empty", " has no sections"),
    ],
)  # fmt: skip
def test_a_slip_in_the_file_is_named_with_its_line_and_remedy(charts, text, message):
    with pytest.raises(HandlabError, match=f"charts.txt{message}"):
        read_charts(charts(text))
