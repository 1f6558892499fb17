"""`handlab export` and `Lab.export`."""

from pathlib import Path

import pytest
from pokerkit import HandHistory

import handlab
from handlab import exporting
from handlab.formats.export.targets import TARGETS
from tests.rooms.playing import play_files

pytestmark = pytest.mark.slow

ROOMS = Path(__file__).parents[2] / "sample_histories" / "rooms"
TYPED = """\
Hand: NLH $1/$2
Site: annikas
Table: Kitchen
Players: Annika 200, Bobbie 200
Button: Bobbie
Hero: Annika
Bobbie folds

Hand: fixed-limit five_card_draw $1/$2
Players: Annika 200, Bobbie 200
Button: Bobbie
Bobbie folds

Hand: NLH $1/$2
Players: Annika 200, Bobbie 200
Button: Bobbie
Annika raises to 6
"""


@pytest.fixture
def lab(tmp_path):
    """Hands with ids and without: two in PHH, one each from GGPoker and OHH, and three typed."""
    (tmp_path / "typed.txt").write_text(TYPED, "utf-8")
    lab = handlab.open(tmp_path / "club")
    lab.add(
        [ROOMS / "ggpoker.txt", ROOMS / "phh.phhs", ROOMS / "ohh.ohh", tmp_path / "typed.txt"],
        jobs=1,
    )
    return lab


@pytest.mark.parametrize("to", TARGETS)
def test_every_hand_is_accounted_for_and_comes_back_as_a_duplicate(lab, tmp_path, to):
    report = lab.export(tmp_path / "out", to=to)
    assert (report.written, report.refused.total()) == {"phh": (5, 1), "ohh": (4, 2)}.get(
        to, (6, 0)
    )
    assert report.left_out == {"illegal": 1}
    receipt = lab.add(tmp_path / "out", jobs=1)
    assert (receipt.found, receipt.duplicates, receipt.problems) == (
        report.written,
        report.written,
        [],
    )


@pytest.mark.parametrize("to", TARGETS)
def test_another_owner_gets_hands_of_their_own(lab, tmp_path, to):
    written = lab.export(tmp_path / "out", to=to).written
    assert lab.add(tmp_path / "out", owner="mia", jobs=1).verdicts == {"verified": written}
    assert lab.hands["hand_key"].is_unique


@pytest.mark.parametrize("to", TARGETS)
def test_an_anonymous_export_holds_no_name_table_or_id(lab, tmp_path, to):
    report = lab.export(tmp_path / "out", to=to, anonymize=True)
    text = (tmp_path / "out").read_text("utf-8")
    ids = [id for id in lab.hands["hand_id"].dropna() if len(id) > 3]
    secrets = [
        *lab.seats["player"],
        *ids,
        *(id[2:] for id in ids),
        *lab.hands["hand_key"],
        "Kitchen",
        "annikas",
        "Invented",
    ]
    assert [each for each in secrets if each in text and each != "Hero"] == []
    assert [each.verdict for _, each in play_files(tmp_path / "out")] == [
        "verified"
    ] * report.written


def test_the_command_filters_and_reports(lab, cli, tmp_path):
    result = cli(
        "export",
        "--store",
        str(lab.store.path),
        "--site",
        "live",
        "--site",
        "annikas",
        "--to",
        "ohh",
        "-o",
        "-",
    )
    assert (result.code, result.out.count('{"ohh"')) == (0, 1)
    assert "1  fixed-limit Five-Card Draw" in result.err
    assert "1 illegal" in result.err


def test_pokerkit_loads_a_phhs_file_and_a_lone_phh(lab, tmp_path):
    lab.export(tmp_path / "all.phhs", to="phh")
    assert len(list(HandHistory.loads_all((tmp_path / "all.phhs").read_text("utf-8")))) == 5
    lab.where(game="razz").export(tmp_path / "one.phh", to="phh")
    assert HandHistory.loads((tmp_path / "one.phh").read_text("utf-8")).variant == "FR"


def test_a_hand_goes_to_its_own_format_as_it_came(lab, tmp_path):
    lab.export(tmp_path / "out", to="phh")
    assert "# the flop" in (tmp_path / "out").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--game", "razz", "--to", "ohh"], "cannot hold fixed-limit Razz"),
        (["--game", "badugi", "--to", "phh"], "--game badugi"),
        (["--to", "stars"], "pokerstars"),
    ],
)
def test_with_nothing_to_write_the_file_is_left_alone(lab, cli, tmp_path, words, reason):
    (tmp_path / "out").write_text("precious")
    result = cli("export", "--store", str(lab.store.path), *words, "-o", str(tmp_path / "out"))
    assert (result.code, (tmp_path / "out").read_text()) == (2, "precious")
    assert reason in result.err


def test_an_interrupted_export_leaves_no_half_written_file(lab, tmp_path, monkeypatch):
    def interrupted(*args):
        yield from ["one\n", "two\n", "three\n"]
        raise KeyboardInterrupt

    (tmp_path / "to").mkdir()
    (tmp_path / "to" / "out").write_text("precious")
    monkeypatch.setattr(exporting, "_texts", interrupted)
    with pytest.raises(KeyboardInterrupt):
        lab.export(tmp_path / "to" / "out", to="ohh")
    assert [file.read_text() for file in (tmp_path / "to").iterdir()] == ["precious"]


@pytest.mark.parametrize("path", ["missing/out", "."])
def test_a_place_that_cannot_be_written_to(lab, tmp_path, path):
    with pytest.raises(handlab.HandlabError, match="cannot write"):
        lab.export(tmp_path / path, to="ohh")
