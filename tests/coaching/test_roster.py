import zipfile

import pytest

import handlab
from tests.analysis.hands import HERO, hand


def save(path, *hands):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(hands), encoding="utf-8")


def card(text):
    """As a page draws it."""
    return f'class="card {text[1]}"><b>{text[0]}</b>'


@pytest.fixture
def students(tmp_path):
    """Ann and Bob are both called Hero, and sat in hand 1. Only each knew their own cards."""
    script, cards = "CO r6, BTN r18, CO c / BTN b20", {"CO": "9s 9h", "BTN": "As Ah"}
    ann, bob = (hand(script, seat, id=1, cards=cards).replace(HERO, "Hero") for seat in ("CO", "BTN"))  # fmt: skip
    save(tmp_path / "students/ann/stars/monday.txt", ann)
    save(tmp_path / "students/ann/other name.txt", hand("CO f", id=2, cards={"CO": "3c 2d"}))
    with zipfile.ZipFile(tmp_path / "students/bob.zip", "w") as archive:
        archive.writestr("monday.txt", bob)
    return tmp_path / "students"


def test_one_command_imports_everyone_and_another_compares_them(students, cli):
    receipt = cli("roster", students, "--format", "json").json
    assert [(row["owner"], row["new"]) for row in receipt] == [("ann", 2), ("bob", 1)]
    table = cli("students", "--format", "json").json
    assert [(row["owner"], row["hands"], row["net"], row["vpip"]) for row in table] == [("ann", 2, -18, 50), ("bob", 1, 21, 100)]  # fmt: skip
    assert "NL Hold'em, cash" in cli("students").out
    again = cli("roster", students, "--format", "json").json
    assert [(row["new"], row["duplicates"]) for row in again] == [(0, 2), (0, 1)]


@pytest.mark.slow
def test_no_report_or_lesson_shows_another_students_cards(students, tmp_path):
    lab = handlab.open(tmp_path / "store")
    lab.roster(students, jobs=1)
    reports = lab.reports(tmp_path / "reports")
    for owner, own, other in (("ann", "9s", "As"), ("bob", "As", "9s")):
        lesson = lab.where(owner=owner).lesson(tmp_path / "lesson.html")
        for page in (reports[owner], lesson):
            html = page.read_text(encoding="utf-8")
            assert card(own) in html
            assert card(other) not in html
            assert card(other).replace('">', ' secret">') not in html
    with pytest.raises(handlab.HandlabError, match="a lesson is for one student"):
        lab.lesson(tmp_path / "lesson.html")


@pytest.mark.slow
def test_anonymous_reports_are_not_named_after_their_students(students, tmp_path, cli):
    cli("roster", students)
    run = cli("students", "--owner", "bob", "--reports", tmp_path / "out", "--anonymize")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["student-1.html"]
    assert "student-1.html for bob" in run.err


def test_a_student_can_be_removed_with_all_their_data(students, cli):
    cli("roster", students, "--tz", "Europe/Paris")
    cli("goal", "vpip", "20-30", "--owner", "bob")
    cli("note", "A secret.", "--hand", 1, "--owner", "bob")
    assert cli("remove", "bob", "--yes").code == 0
    assert [row["owner"] for row in cli("students", "--format", "json").json] == ["ann"]
    assert {note.owner for note in handlab.open().store.notes()} == {"ann"}


def test_screen_names_are_asked_for_and_then_remembered(tmp_path, cli):
    save(tmp_path / "students/cora/1.txt", hand("CO r6", None))
    assert "--hero cora=NAME" in cli("roster", tmp_path / "students").err
    assert "takes STUDENT=NAME" in cli("roster", tmp_path / "students", "--hero", "Cora").err
    assert "did you mean 'cora'" in cli("roster", tmp_path / "students", "--hero", "cor=Cora").err
    cli("roster", tmp_path / "students", "--hero", "cora=Cora", "--hero", "cora=Cora2")
    save(tmp_path / "students/cora/2.txt", hand("CO r6", None).replace("Cora", "Cora2"))
    assert cli("roster", tmp_path / "students").err == ""
    assert cli("students", "--format", "json").json[0]["hands"] == 2


def test_one_students_bad_files_do_not_stop_the_rest(students, cli):
    save(students / "aaron/photo.txt", "Not a hand.")
    save(students / "loose.txt", hand("CO f"))
    save(students / ".DS_Store", "")
    run = cli("roster", students)
    assert run.code == 1
    assert "aaron: no hands found" in run.err
    assert "no student's folder: loose.txt." in run.err
    assert len(cli("students", "--format", "json").json) == 2


def test_a_folder_without_students_is_refused(students, cli):
    run = cli("roster", students / "ann" / "stars")
    assert (run.code, "handlab import --owner" in run.err) == (2, True)
