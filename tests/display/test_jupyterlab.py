"""All that draws itself, in a real JupyterLab: beside its styles and MathJax, in both themes."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import handlab
from tests.display.hands import CASH, FOLDS_AN_ACE, TOO_SMALL_A_RAISE, saved
from tests.display.looks import faint_text, overlapping_text

SAMPLES = Path(__file__).parents[2] / "sample_histories"
TOKEN = "only-for-this-test"
SETTINGS = {
    # By default, only the cells in view are drawn.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """Each kind of view, with a piece of text that it must show."""
    folder, lab = tmp_path_factory.mktemp("hands"), handlab.open(tmp_path_factory.mktemp("store"))
    receipt = lab.add(saved(folder, CASH, TOO_SMALL_A_RAISE), jobs=1)
    others = ["rooms/pokernow.csv", "tournaments/pokerstars_summaries.txt"]
    short = saved(folder, FOLDS_AN_ACE, name="short.txt")
    more = handlab.load([short, *(SAMPLES / each for each in others)], jobs=1)
    views = [
        (lab.hand(5550001), "No-Limit Hold'em, $1/$2"),
        (receipt, "Bob raises to $7; the minimum is $10"),
        (handlab.hand_range("22+,AKs,AQs:0.2,AJs:0.4,ATs:0.6,A9s:0.7,A8s:0.9"), "combinations"),
        (lab.stats("vpip", "pfr", by="stakes"), "$1/$2"),
        (lab.sessions(), "101.00"),
        (lab.spots(), "raise"),
        (lab.redline(), "showdown"),
        (lab.compare("2026-03-06", "2026-03-08"), "too few"),
        (more.ledger(), "Net"),
        (more.ledger(settle=True), "Amount"),
        (more.tournaments, "$5 Hold'em 6-player"),
        (more.tournament_stats(), "ROI"),
        (more.tournament(77), "Ann folds"),
        (more.pushfold(), "Tight shoves"),
        (handlab.nash([10, 10]), "AKs"),
        (lab.leaks(), "2 hands counted"),
        (lab.goal("vpip", "20-30", start="2026-03-07"), "Too few hands"),
        (lab.lesson(folder / "lesson.html"), "their last decision"),
    ]
    return [(thing._repr_html_(), text) for thing, text in views]


@pytest.fixture(scope="module")
def address(drawn, tmp_path_factory):
    """Of a JupyterLab with two notebooks of those views, one of them trusted."""
    pytest.importorskip("jupyterlab")
    home = tmp_path_factory.mktemp("jupyter")
    for name, shown in (("trusted", drawn), ("untrusted", drawn[:4])):
        outputs = [new_output("display_data", {"text/html": html}) for html, _ in shown]
        cells = [new_code_cell(outputs=[each]) for each in outputs]
        notebook = new_notebook(cells=[*cells, new_markdown_cell("$x^2$")])
        if name == "trusted":
            NotebookNotary(data_dir=str(home)).sign(notebook)
        nbformat.write(notebook, home / f"{name}.ipynb")
    for name, values in SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    folders = ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR")
    environment = os.environ | dict.fromkeys((*folders, "JUPYTERLAB_WORKSPACES_DIR"), str(home))
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        *(f"--IdentityProvider.token={TOKEN}", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            # It writes the page that would open a browser once it is listening.
            while not list(home.glob("jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            yield json.loads(next(home.glob("jpserver-*.json")).read_text("utf-8"))["url"]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def page(browser, address):
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    page.set_default_timeout(60_000)
    page.goto(f"{address}lab?token={TOKEN}")
    page.wait_for_function("window.jupyterapp")
    page.evaluate("jupyterapp.restored.then(() => null)")
    yield page
    page.close()


def run(page, command, **arguments):
    page.evaluate("([c, a]) => jupyterapp.commands.execute(c, a).then(() => null)", [command, arguments])  # fmt: skip


def outputs_of(page, name):
    # Without a kernel, which the saved outputs do not need.
    no_kernel = {"shouldStart": False, "canStart": False}
    run(page, "docmanager:open", path=f"{name}.ipynb", kernelPreference=no_kernel)
    # The last cell is mathematics, so by then MathJax has been over the others.
    page.wait_for_selector(".jp-Notebook:visible .jp-MarkdownCell mjx-container")
    return page.locator(".jp-Notebook:visible .jp-OutputArea-output").all()


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_each_view_is_whole_legible_and_clear_of_itself(page, drawn, theme):
    outputs = outputs_of(page, "trusted")
    run(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    for output, (_, text) in zip(outputs, drawn, strict=True):
        assert text in output.inner_text()
        assert output.locator("mjx-container").count() == 0
        assert output.locator(".chart:visible").count() <= 1
        assert faint_text(output) == []
        assert overlapping_text(output) == []
        scheme = output.locator(".cell").evaluate("(cell) => getComputedStyle(cell).colorScheme")
        assert scheme == theme.lower()


def test_a_hand_can_be_stepped_through(page):
    hand = outputs_of(page, "trusted")[0]
    hand.get_by_role("button", name="First step").click()
    page.keyboard.press("ArrowRight")
    assert hand.locator(".now").inner_text() == "Ann raises to $6"
    assert faint_text(hand) == overlapping_text(hand) == []


def test_an_untrusted_notebook_is_still_readable(page, drawn):
    # The styles of a trusted one are in the same window.
    outputs_of(page, "trusted")
    outputs = outputs_of(page, "untrusted")
    for output, (_, text) in zip(outputs, drawn[:4], strict=True):
        assert output.locator("style, mjx-container").count() == 0
        assert text in output.inner_text()
        assert overlapping_text(output) == []
    hand, _, grid, stats = (each.inner_text() for each in outputs)
    assert hand.count("Ann wins $201") == 1
    # A figure does not run on into the count below it.
    assert "100.0\n2" in stats
    assert "AKs\n100" in grid
