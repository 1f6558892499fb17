import csv

import pytest

import handlab
from handlab.display.page import render
from handlab.games.ranges import parse_range
from tests.display.hands import GIVES_UP, SET_AGAINST_DRAW, saved, unpacked, with_odd_names


@pytest.fixture
def show(lab, cli):
    return lambda *args: cli("show", *args, "--store", lab.store.path)


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_each_step_has_its_line_pot_and_stack(show):
    lines = squeezed(show("5550001").out)
    assert "7 $9 $194 Ann raises to $6" in lines
    assert "10 $13 -- Flop [Kh 7c 4h]" in lines
    assert "20 $201 $100 Ann shows [Ks Kd] (three of a kind, kings)" in lines
    assert any(line.startswith("*") and line.endswith("Ann takes back $70") for line in lines)
    assert lines[-1] == "Verdict: verified"


def test_a_faulty_hand_ends_with_its_fault_and_the_line_at_fault(show):
    *_, verdict, problem, quoted = squeezed(show("5550004").out)
    assert verdict == "Verdict: illegal (left out of stats)"
    assert problem.endswith("illegal: Bob raises to $7; the minimum is $10")
    assert quoted == "Bob raises to 7"


def test_json_csv_and_the_original_text(lab, show):
    hand = show("5550002", "--format", "json").json
    assert {seat["player"]: seat["net"] for seat in hand["seats"]} == {
        "Cy": -1,
        "Bob": 7,
        "Dee": 0,
        "Ann": -6,
    }
    rows = list(csv.DictReader(show("5550002", "--format", "csv").out.splitlines()))
    assert [row["amount"] for row in rows if row["action"] == "raise"] == ["6.0", "20.0"]
    assert len(rows) == len(hand["steps"]) == len(lab.hand("5550002").steps)
    assert show("5550002", "--text").out == GIVES_UP


def test_an_id_that_two_owners_share_lists_their_keys(tmp_path, cli):
    lab, file = handlab.open(), saved(tmp_path, GIVES_UP)
    for owner in ("mia", "noor"):
        lab.add(file, owner=owner, jobs=1)
    run = cli("show", "5550002")
    assert run.code == 2
    first, second = lab.keys()
    assert first in run.err and second in run.err
    assert cli("show", first).code == cli("show", "5550002", "--owner", "mia").code == 0
    assert "no hand has the id or key '404'" in cli("show", "404").err


def test_a_name_cannot_steer_the_terminal(tmp_path):
    lab = handlab.load(saved(tmp_path, GIVES_UP.replace("Dee", r'"[red]D\u001b[2Jee"')), jobs=1)
    assert r"[red]D\x1b[2Jee folds" in repr(lab.hand("5550002"))


def test_things_draw_themselves_in_a_notebook(tmp_path, visit):
    lab = handlab.open()
    receipt = lab.add(saved(tmp_path, with_odd_names(SET_AGAINST_DRAW)), jobs=1)
    things = [lab.hand("5550001"), lab.hand("5550001"), receipt, parse_range("QQ+,AKs:0.5"), lab.stats("vpip", by="player")]  # fmt: skip
    notebook = tmp_path / "notebook.html"
    notebook.write_text(
        "<meta charset=utf-8>" + "".join(each._repr_html_() for each in things), "utf-8"
    )
    page = visit(notebook)
    first, second, *others = page.locator(".cell").all()
    first.locator(".replayer").press("ArrowLeft")
    assert first.locator(".now").inner_text().startswith("</script> shows")
    assert second.locator(".now").inner_text() == "</script> wins $201"
    receipt_text, range_text, stats_text = (" ".join(cell.inner_text().split()) for cell in others)
    assert "verified 1 yes" in receipt_text
    assert "AA 100 AKs 50" in range_text
    assert "20 combinations" in range_text
    assert "</script> 1 +101.00" in stats_text


def test_amounts_in_big_blinds(show):
    lines = squeezed(show("5550001", "--bb").out)
    assert "7 4.5 bb 97 bb Ann raises to 3 bb" in lines
    assert not any("$" in line for line in lines[2:])


def test_a_shared_hand_has_no_names_and_no_result(show):
    text = show("5550001", "--share").out
    assert "Flop [Kh 7c 4h] (pot 6.5 bb)" in text
    assert "raises to 3 bb" in text
    assert "[Ks Kd]" in text
    for secret in ("Ann", "Bob", "5550001", "$", "wins", "shows", "River"):
        assert secret not in text
    assert "does not replay" in show("5550004", "--share").err


def test_a_command_in_a_note_is_set_as_code_and_a_name_is_not():
    html = render("blocks.html", blocks=["`<Ann>` is not here; see `handlab players`."])
    assert "`&lt;Ann&gt;` is not here; see <code>handlab players</code>." in html


@pytest.mark.slow
def test_times_follow_the_users_zone(tmp_path):
    lab = handlab.load(saved(tmp_path, SET_AGAINST_DRAW), jobs=1)
    lab.set_time_zone("Asia/Tokyo")
    hand, in_tokyo = lab.hand(5550001), "2026-03-07 06:00"  # Nine hours after 21:00 UTC.
    assert f"{in_tokyo}:00 JST" in str(hand)
    assert hand.to_dict()["time"] == "2026-03-06T21:00:00+00:00"
    pages = [lab.report(tmp_path / "report.html"), lab.lesson(tmp_path / "lesson.html")]
    for html in (hand._repr_html_(), *map(unpacked, pages)):
        assert f"{in_tokyo} JST" in html
        assert "21:00" not in html
    assert "Times and dates are in Asia/Tokyo" in unpacked(pages[0])
