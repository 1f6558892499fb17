"""The loop of a review, by keyboard, against `handlab review` as a wheel installs it."""

import contextlib
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import handlab
from handlab.web.visit import PAGES
from tests.display.hands import GIVES_UP, SET_AGAINST_DRAW, saved, with_odd_names

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)

HOSTILE = "</textarea><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def review(installed, browser):
    """Starts the server and opens it. Any console message, dialog or outside request fails."""

    @contextlib.contextmanager
    def running(*args):
        server = subprocess.Popen(
            [sys.executable, "-m", "handlab", "review", *args, "--port", "0", "--no-browser"],
            cwd=installed,
            env=os.environ | {"PYTHONPATH": str(installed)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A test runner in the background hands on an ignored Ctrl-C.
            preexec_fn=None
            if os.name == "nt"
            else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), server.stderr.read()
            home, complaints = address.partition("?")[0], []
            with browser.new_context(
                viewport={"width": 1400, "height": 900}, base_url=home
            ) as context:
                page = context.new_page()
                page.on("console", lambda message: complaints.append(message.text))
                page.on("pageerror", complaints.append)
                page.on(
                    "dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss())
                )
                page.on(
                    "request",
                    lambda request: home[:-1] in request.url or complaints.append(request.url),
                )
                page.goto(address)
                yield page
            assert complaints == []
            if os.name != "nt":
                server.send_signal(signal.SIGINT)
                assert "Traceback" not in server.communicate(timeout=60)[1]
                assert server.returncode == 0
        finally:
            server.kill()

    return running


def test_the_loop_and_notes_that_outlive_a_restart_and_a_rebuild(review, cli, tmp_path):
    lab = handlab.open()
    lab.add(saved(tmp_path, with_odd_names(SET_AGAINST_DRAW), GIVES_UP), jobs=1)
    (total,) = cli("stats", "--format", "json").json
    with review() as page:
        assert "secret" not in page.url
        page.keyboard.press("f")
        page.get_by_label("Position", exact=True).fill("BTN")
        page.keyboard.press("Enter")
        expect(page.locator(".chip")).to_have_text("Position: BTN ×")
        page.go_back()
        page.locator("[data-about=net]").get_by_text(f"+${total['net']:.2f}").first.click()

        hand = page.locator("#hand")
        expect(hand).to_contain_text("5550002")
        page.keyboard.press("ArrowDown")
        expect(hand).to_contain_text("5550001")
        assert {"<script>", "</script>", "$x$"} <= set(hand.locator(".name").all_inner_texts())
        while "</script> to act" not in hand.locator(".next").inner_text():
            page.keyboard.press("ArrowRight")
        page.keyboard.press("m")
        page.keyboard.press("n")
        page.keyboard.type(HOSTILE)
        page.keyboard.press("Escape")
        expect(hand.locator("output")).to_have_text("Saved.")
        expect(page.locator("tr[aria-current]")).to_contain_text("review, note")
        with page.expect_download() as download:
            page.get_by_role("button", name="Lesson from marked hands").click()
        assert "5550001" in Path(download.value.path()).read_text("utf-8")
        for path in PAGES:
            page.goto(path)

    lab.rebuild(jobs=1)
    with review() as page:
        page.goto("/hands?tag=review")
        expect(page.locator("[name=note]").last).to_have_value(HOSTILE)
        expect(page.locator("[name=stop]")).to_have_value("preflop")


def test_a_failed_save_keeps_the_text(review, tmp_path):
    with review(str(saved(tmp_path, SET_AGAINST_DRAW, GIVES_UP))) as page:
        expect(page.locator(".notice")).to_contain_text("will not be kept")
        page.goto("/hands")
        note, said = page.locator("#hand [name=note]"), page.locator("#hand output")
        expect(note).to_be_visible()
        page.evaluate(
            "() => { window.realFetch = fetch; window.fetch = (a, o) => o ? Promise.reject() : realFetch(a) }"
        )
        note.fill("Fold earlier")
        expect(said).to_contain_text("Not saved: handlab does not answer")
        page.keyboard.press("Escape")
        page.keyboard.press("j")
        expect(note).to_have_value("")
        page.keyboard.press("k")
        expect(note).to_have_value("Fold earlier")
        page.evaluate("() => { window.fetch = realFetch }")
        page.get_by_role("button", name="Try again").click()
        expect(said).to_have_text("Saved.")
