"""Takes docs/report.png again, from the simulated samples: `python scripts/report_picture.py`.

It needs the `test` extra, and Chromium on the path.
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import handlab

ROOT = Path(__file__).parents[1]
COLUMNS = (
    (
        "#part-1 > header",
        "#part-1 > .notice",
        "#part-1 > .panel >> nth=0",
        "#part-1-winnings",
        "#part-1-positions",
    ),
    ("#part-1-grids", "#part-1-hands"),
)
GAP = 14
BACKGROUND = "#f6f7f8"


def photograph(report: Path) -> list[list[Image.Image]]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 1400})
        page.goto(report.as_uri())
        page.get_by_role("button", name="Unluckiest all-ins").click()
        page.locator("[data-hand]:visible").first.click()
        page.wait_for_selector(".replayer:focus")
        # Only the replayer, with its equities on show at the hand's last decision.
        page.evaluate("""() => {
            const panel = document.querySelector("#part-1-hands");
            const hand = panel.querySelector(".replayer");
            panel.replaceChildren(hand);
            hand.blur();
            panel.classList.remove("hands");
            const last = [...hand.querySelectorAll("[data-decision]")].at(-1);
            handlabReplayer(hand).showDecision(last.dataset.decision);
        }""")
        return [
            [Image.open(io.BytesIO(page.locator(part).screenshot())) for part in column]
            for column in COLUMNS
        ]


def side_by_side(columns: list[list[Image.Image]]) -> Image.Image:
    width = GAP + max(part.width for column in columns for part in column)
    height = max(sum(part.height + GAP for part in column) for column in columns)
    picture = Image.new("RGB", (len(columns) * width + GAP, height + GAP), BACKGROUND)
    for number, column in enumerate(columns):
        top = GAP
        for part in column:
            picture.paste(part, (GAP + number * width, top))
            top += part.height + GAP
    return picture


if __name__ == "__main__":
    lab = handlab.load(ROOT / "sample_histories" / "simulated" / "cash", jobs=1)
    with tempfile.TemporaryDirectory() as folder:
        parts = photograph(lab.report(Path(folder) / "report.html"))
    picture = side_by_side(parts).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.save(ROOT / "docs" / "report.png", optimize=True)
