import shutil

import pytest

import handlab
from tests.display.hands import CASH, IN_EUROS, TOO_SMALL_A_RAISE, saved


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    """Two hands in dollars, one in euros, and one that is illegal."""
    file = saved(tmp_path_factory.mktemp("hands"), CASH, IN_EUROS, TOO_SMALL_A_RAISE)
    return handlab.load(file, jobs=1)


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not program:
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails on any console message, dialog or request for anything else."""
    complaints, contexts = [], []

    def open_page(file, width=1280, **options):
        address = file.as_uri()
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == address or complaints.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
