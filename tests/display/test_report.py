import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import handlab
from tests.analysis.hands import hand
from tests.corpus import CORPUS, needs_corpus
from tests.display.hands import (
    CASH,
    GIVES_UP,
    IN_EUROS,
    ODD_NAMES,
    SET_AGAINST_DRAW,
    TOO_SMALL_A_RAISE,
    saved,
    unpacked,
    with_odd_names,
)
from tests.display.looks import faint_text

SAMPLES = Path(__file__).parents[2] / "sample_histories"

# Even the smallest report draws several charts.
pytestmark = pytest.mark.slow


def words_of(file):
    """The page's text, without its markup, styles and scripts."""
    html = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", file.read_text(encoding="utf-8"))
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


@pytest.fixture(scope="module")
def report(lab, tmp_path_factory):
    return lab.report(tmp_path_factory.mktemp("report") / "report.html")


@pytest.fixture
def few_hands(monkeypatch):
    """Filling a page with a thousand replayers takes seconds."""
    monkeypatch.setattr("handlab.display.report.writing.MOST_BYTES", 1_000_000)


def test_each_currency_has_its_own_figures(report):
    text = words_of(report)
    assert "Cash games, USD Hands 2 Net +$95.00" in text
    assert "Showdown +$101.00 Non-showdown −$6.00" in text
    assert "+$63.02; 1 of 1 all-in priced" in text  # 201 x 37/44 - 100 - 6
    assert "Cash games, EUR Hands 1 Net +€3.00" in text


def test_what_is_left_out_is_counted_and_explained(report):
    text = words_of(report)
    assert "3 hands replayed under the rules and counted; 1 left out" in text
    assert "illegal Bob raises to $7; the minimum is $10" in text


def test_the_policy_allows_only_the_pages_own_script_and_style(report):
    (policy,) = re.findall(r'Content-Security-Policy" content="([^"]*)"', report.read_text("utf-8"))
    assert policy.startswith("default-src 'none'; img-src data:; style-src 'sha256-")
    assert "unsafe" not in policy


def test_tables_sort_and_tabs_switch(report, visit):
    panel = visit(report).locator("#part-1-breakdowns")
    panel.get_by_role("button", name="Day").first.click()
    table = panel.locator("[data-tab=Day] table")
    assert table.locator("tbody th").all_inner_texts() == ["2026-03-08", "2026-03-06"]
    table.get_by_role("button", name="Net").click()
    assert table.locator("tbody th").all_inner_texts() == ["2026-03-06", "2026-03-08"]


def test_a_figure_gives_the_command_that_lists_its_hands(lab, report, visit, cli):
    page = visit(report)
    page.click("#part-1-positions tbody [data-about=fold_to_three_bet]")
    assert "1 of 1 chance" in page.inner_text("dialog")
    command = shlex.split(page.inner_text("[data-lists=hit] code"))
    listed = cli(*command[1:], "--store", lab.store.path, "--format", "json").json
    assert [hand["hand_id"] for hand in listed] == ["5550002"]


def test_a_figure_opens_its_hands_at_its_decision_by_keyboard(report, visit):
    page = visit(report)
    page.locator("#part-1-positions thead [role=button]").last.focus()
    page.keyboard.press("Tab")
    for _ in range(30):
        if page.evaluate("document.activeElement.dataset.about") != "fold_to_three_bet":
            page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.wait_for_selector("dialog .replayer:focus")
    assert page.locator("dialog [data-hand] th").all_inner_texts() == ["5550002"]
    assert "Ann to act: $14 to call" in page.inner_text("dialog .caption")
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.dataset.about") == "fold_to_three_bet"


def test_a_listed_hand_opens_in_the_replayer(report, visit):
    page = visit(report)
    panel = page.locator("#part-1-hands")
    panel.get_by_role("button", name="Every hand").click()
    panel.locator("[data-tab='Every hand'] tbody tr").last.click()
    page.wait_for_selector(".replayer:focus:has-text('5550002')")
    page.keyboard.press("b")
    page.keyboard.press("ArrowUp")
    page.wait_for_selector(".replayer:focus:has-text('5550001')")
    page.keyboard.press("ArrowRight")
    assert panel.locator(".caption .now").inner_text() == "Ann raises to 3 bb"


@pytest.fixture(scope="module")
def session():
    return handlab.load(SAMPLES / "simulated" / "cash" / "2026-01-11.txt", jobs=1)


@pytest.fixture(scope="module")
def session_report(session, tmp_path_factory):
    return session.report(tmp_path_factory.mktemp("session") / "report.html")


def test_each_figure_opens_the_hands_that_its_command_lists(session, session_report, visit, cli):
    page = visit(session_report)
    figures = [
        (".key-stats [data-about=three_bet]", "missed"),
        ("#part-1-positions tbody tr:last-child [data-about=vpip]", "hit"),
        ("#part-1-positions tbody tr:first-child [data-about=net]", "all"),
        ("#part-1-positions tfoot [data-about=wtsd]", "hit"),
        ("#part-1-sessions tbody th", "all"),
        (".grid [data-about=net]", "all"),
    ]
    for figure, which in figures:
        page.locator(figure).first.click()
        command = shlex.split(page.inner_text(f"[data-lists={which}] code"))
        listed = cli(*command[1:], "--store", session.store.path, "--format", "json").json
        tab = {"hit": "Hits", "missed": "Passed up", "all": "Hands"}[which]
        opened = page.locator(f"dialog [data-tab^='{tab}'] tbody th").all_text_contents()
        assert opened == [hand["hand_id"] for hand in listed] != []
        page.keyboard.press("Escape")


def test_a_page_that_cannot_hold_every_hand_keeps_those_played(
    session, session_report, tmp_path, monkeypatch
):
    hands = len(session.keys())
    assert f"This page holds all {hands} hands" in words_of(session_report)
    most = session_report.stat().st_size - 60_000
    monkeypatch.setattr("handlab.display.report.writing.MOST_BYTES", most)
    page = session.report(tmp_path / "report.html")
    assert 0.95 * most < page.stat().st_size <= most
    assert re.search(rf"this page holds \d+ of {hands} hands: all \d+ that were", words_of(page))
    entered = session.where(hit="vpip").hands["hand_id"]
    assert set(entered) <= set(re.findall(r"Hand ([\d-]+) ·", unpacked(page)))


def test_on_paper_headings_repeat_and_every_list_is_there(session_report, visit, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext on the PATH")
    # Pages this short cut every list in two.
    visit(session_report).pdf(path=tmp_path / "report.pdf", width="210mm", height="60mm")
    text = subprocess.check_output(
        ["pdftotext", "-layout", tmp_path / "report.pdf", "-"], text=True
    )
    assert all(name in text for name in ("BIGGEST POTS", "BIGGEST WINS", "BIGGEST FOLDS"))
    with_hands = [each for each in text.split("\f") if re.search(r"(?m)^ *\d+-\d+ .*\$", each)]
    assert len(with_hands) > 5
    assert all(re.search("Hand +Net +Net bb", each) for each in with_hands)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_on_a_phone_results_are_in_view_and_all_text_is_legible(session_report, visit, theme):
    page = visit(session_report, width=390, color_scheme=theme)
    nets = [each.bounding_box() for each in page.locator("th:visible:has(> :text-is('Net'))").all()]
    assert len(nets) >= 4
    assert all(box["x"] + box["width"] <= 390 for box in nets)
    assert faint_text(page.locator("body")) == []
    dark = page.evaluate("getComputedStyle(document.body).colorScheme") == "dark"
    assert dark == (theme == "dark")


def test_the_receipt_keeps_to_the_filters(tmp_path):
    early = TOO_SMALL_A_RAISE.replace("Players", "Time: 2026-03-06 21:05 UTC\nPlayers")
    lab = handlab.load(saved(tmp_path, CASH, early), jobs=1)
    last = words_of(lab.where(session="last").report(tmp_path / "report.html"))
    assert "Hands chosen 1 Problems 0" in last
    assert "1 more problem outside the filters" in last
    assert "the minimum is $10" in words_of(lab.where(session=1).report(tmp_path / "report.html"))


def test_its_commands_read_the_files_as_it_did(tmp_path, cli):
    file = saved(tmp_path, SET_AGAINST_DRAW.replace("Ann has KsKd\n", ""))
    flags = ["--hero", "Cy", "--tz", "Europe/Paris"]
    cli("report", file, "-o", tmp_path / "report.html", "--jobs", 1, *flags)
    assert " ".join([file.name, *flags]) in words_of(tmp_path / "report.html")


def test_straight_from_files_it_follows_the_stores_time_zone(tmp_path, cli):
    file = saved(tmp_path, SET_AGAINST_DRAW)
    cli("timezone", "Asia/Tokyo")
    cli("report", file, "-o", tmp_path / "report.html", "--jobs", 1)
    assert "2026-03-07 06:00 JST" in words_of(tmp_path / "report.html")


def test_it_fits_a_phone_and_prints_every_table(report, visit):
    page = visit(report, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert not page.is_visible("#part-1-breakdowns [data-tab=Day]")
    page.emulate_media(media="print")
    assert page.is_visible("#part-1-breakdowns [data-tab=Day]")
    assert not page.is_visible("nav")
    assert page.locator("#part-1-winnings .chart:visible").get_attribute("class") == "chart wide"


def test_odd_names_stay_text(tmp_path, visit):
    file = saved(tmp_path, with_odd_names(SET_AGAINST_DRAW), "Hand: NLH 1/2\n</script><b>")
    lab = handlab.load(file, owner="<b>$x$", jobs=1)
    page = visit(lab.report(tmp_path / "report.html"))
    assert page.inner_text("h1") == "Poker report: <b>$x$"
    assert "</script><b>" in page.inner_text("#receipt")
    page.locator("[data-hand]").first.click()
    page.wait_for_selector(".replayer:focus")
    page.keyboard.press("End")
    assert sorted(page.locator(".plate .name").all_inner_texts()) == sorted(ODD_NAMES)
    assert page.inner_text(".caption .now") == "</script> wins $201"
    assert page.locator("script:not([type])").count() == 1


def test_an_anonymous_report_holds_no_name_table_file_or_id(tmp_path, cli):
    names = {"Ann": "Annunciata", "Bob": "Bobbington", "Cy": "Cyprianus", "Dee": "Deerslayer"}
    text = "\n".join([CASH, TOO_SMALL_A_RAISE, "Hand: NLH 1/2\nPlayers: Ann, Bob\nZebulon dances"])
    text = re.sub("|".join(names), lambda name: names[name[0]], text)
    file, page = saved(tmp_path, text, name="secretive.txt"), tmp_path / "report.html"
    flags = ["--owner", "Ownerly", "--player", "Annunciata", "--anonymize", "--jobs", 1]
    assert cli("report", file, "-o", page, *flags).code == 0
    html = unpacked(page)
    secrets = [
        *names.values(),
        "Zebulon",
        "Ownerly",
        "Kitchen",
        "secretive",
        "555000",
        tmp_path.name,
    ]
    assert [secret for secret in secrets if secret in html] == []
    assert re.search(r"Player\d raises to \$7; the minimum is \$10", html)
    assert "+$95.00" in html


def test_with_no_hero_everyone_is_taken_together(tmp_path):
    lab = handlab.load(saved(tmp_path, SET_AGAINST_DRAW.replace("Ann has KsKd\n", "")), jobs=1)
    text = words_of(lab.report(tmp_path / "report.html"))
    assert "do not say which seat is yours" in text
    assert "Cy −$100.00" in text
    # The three results add up to nothing, so a table of whole hands shows none.
    assert "Stakes Seats VPIP" in text


def test_a_hand_without_a_hero_is_left_out_unless_the_ledger_has_it(tmp_path):
    at_home = saved(tmp_path, SET_AGAINST_DRAW, GIVES_UP.replace("Ann has 9s8s\n", ""))
    lab = handlab.load(at_home, jobs=1)
    text = words_of(lab.report(tmp_path / "report.html"))
    assert "2 hands replayed under the rules and counted; none left out" in text
    assert "The other chapters leave out 1 hand" in text

    lab.add(saved(tmp_path, hand("CO r6", hero=None), name="watched.txt"), jobs=1)
    text = words_of(lab.report(tmp_path / "report.html"))
    assert "1 hand replayed under the rules and counted; 2 left out" in text


def test_summaries_alone_make_a_report(tmp_path):
    lab = handlab.load(SAMPLES / "tournaments" / "winamax_summaries.txt", jobs=1)
    text = words_of(lab.report(tmp_path / "report.html"))
    assert "Tournament results, EUR" in text
    assert "By position" not in text


def test_stud_has_no_positions_or_continuation_bets(tmp_path):
    lab = handlab.load(SAMPLES / "games" / "stud.txt", jobs=1)
    text = words_of(lab.report(tmp_path / "report.html")).partition(" Receipt Every hand")[0]
    assert "VPIP" in text
    assert [each for each in ("By position", "C-bet", "Steal") if each in text] == []


def test_hands_that_all_fail_still_give_their_problems(tmp_path):
    lab = handlab.load(saved(tmp_path, TOO_SMALL_A_RAISE), jobs=1)
    assert "the minimum is $10" in words_of(lab.report(tmp_path / "report.html"))


def test_paths_touch_no_store_and_filters_apply(tmp_path, cli):
    file, page = saved(tmp_path, CASH, IN_EUROS), tmp_path / "report.html"
    run = cli("report", file, "-o", page, "--session", "last", "--currency", "USD", "--jobs", 1)
    assert (run.code, run.out) == (0, "")
    assert "Net −$6.00" in words_of(page)
    assert not (tmp_path / "default-store").exists()


def test_the_demo_is_called_simulated(tmp_path, cli, visit, few_hands):
    assert cli("report", "--demo", "-o", tmp_path / "demo.html", "--jobs", 1).code == 0
    page = visit(tmp_path / "demo.html")
    assert "These hands are simulated" in page.inner_text("#part-1")
    page.locator(".grid td", has_text="AKo").first.click()
    assert page.inner_text("dialog h3") == "VPIP · AKo"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "there is no store"),
        (["friday.txt", "--demo"], "either it or paths"),
        (["--hero", "Ann"], "are for reading files"),
        (["friday.txt", "-o", "friday.txt"], "one of the files to read"),
        (["friday.txt", "-o", "nowhere/report.html"], "there is no folder"),
        (
            ["friday.txt", "--position", "UTG", "--jobs", "1"],
            "left after --position UTG",
        ),
    ],
)
def test_what_cannot_be_done_is_refused_in_a_line(tmp_path, monkeypatch, cli, flags, message):
    monkeypatch.chdir(tmp_path)
    file = saved(tmp_path, CASH)
    run = cli("report", *flags)
    assert run.code == 2
    assert message in run.err.splitlines()[-1]
    assert file.read_text(encoding="utf-8") == CASH
    assert not (tmp_path / "report.html").exists()


@needs_corpus
def test_a_real_set_gives_the_figures_counted_from_its_lines(tmp_path, few_hands):
    page = handlab.load(CORPUS / "pokerstars" / "zoom-2021", jobs=1).report(
        tmp_path / "report.html"
    )
    text = words_of(page)
    assert "Hands 2,859" in text
    assert "Net +$1.34" in text
    assert "Win rate +2.34 bb/100" in text
    assert "612 of 2,796 chances" in page.read_text(encoding="utf-8")


def test_a_report_in_the_folder_of_its_hands_is_no_problem_next_time(tmp_path, cli):
    folder = tmp_path / "hands"
    folder.mkdir()
    (folder / "a.txt").write_text("Hand: NLH 1/2\nPlayers: Ann, Bob\nBob folds\n", encoding="utf-8")
    assert cli("report", folder, "-o", folder / "report.html").code == 0
    assert cli("check", folder, "--format", "json").json["problems"] == []
