"""How much longer a review page takes than its queries, and how soon the next hand opens.

    python benchmarks/review.py PATH... [--hands 100000] [--keep DIR]

PATH holds real cash hands with a hero, which multiplying.py makes into as many as are needed. A
page is timed in Chromium until its tables can be read, in turns with its queries in this process.
Charts come after that, and are timed apart.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from multiplying import multiply
from playwright.sync_api import Page, sync_playwright

import handlab
from handlab import Lab
from handlab.analysis.stats import CORE
from handlab.store.store import Store

TURNS = 5
QUERIES: dict[str, Callable[[Lab], object]] = {
    "/": lambda lab: (lab.stats(*CORE, by="position"), lab.stats("vpip", by="cards")),
    "/sessions": Lab.sessions,
    "/hands": lambda lab: lab.hand_list("latest", limit=50),
    "/hands?position=BTN&hit=three_bet": lambda lab: lab.where(
        position="BTN", hit="three_bet"
    ).hand_list("latest", limit=50),
    "/spots": lambda lab: lab.spots(by=["street", "facing"]),
    "/leaks": lambda lab: (lab.leaks(), lab.redline()),
    "/players": Lab.players,
}
# In the page: from the key to the first frame that shows another hand.
NEXT_HAND = """() => new Promise((done) => {
  const start = performance.now();
  const shown = () => requestAnimationFrame(() => done((performance.now() - start) / 1000));
  const watcher = new MutationObserver(() => (watcher.disconnect(), shown()));
  watcher.observe(document.getElementById("hand"), { childList: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
})"""
TIMES = """() => {
  const [{ domContentLoadedEventEnd, loadEventStart }] = performance.getEntriesByType("navigation");
  return [domContentLoadedEventEnd / 1000, loadEventStart / 1000];
}"""


def measure(page: Page, home: str, store: Store) -> None:
    print(f"{'seconds':36}{'query':>7}{'page':>7}{'more':>7}{'chart':>7}")
    for path, ask in QUERIES.items():
        turns = []
        for _ in range(TURNS):
            start = time.perf_counter()
            ask(Lab(store))
            query = time.perf_counter() - start
            page.goto(home + path, wait_until="networkidle")
            turns.append((query, *page.evaluate(TIMES)))
        query, readable, loaded = map(median, zip(*turns, strict=True))
        print(f"{path:36}{query:7.2f}{readable:7.2f}{readable - query:7.2f}{loaded:7.2f}")

    for path in ("/hands", "/hands?street=river&action=call"):
        for pause, how in ((1.0, "after a second's look"), (0.0, "with no pause")):
            page.goto(home + path, wait_until="networkidle")
            seconds = []
            for _ in range(15):
                time.sleep(pause)
                seconds.append(page.evaluate(NEXT_HAND))
            print(f"The next hand of {path}, {how}: {median(seconds):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the stores")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = args.keep or Path(scratch)
        store = Store(folder / str(args.hands))
        if not store.exists:
            real = handlab.open(folder / "real")
            real.add(args.paths)
            multiply(real.store, store, args.hands)
        command = ["review", "--store", str(store.path), "--port", "0", "--no-browser"]
        with subprocess.Popen(
            [sys.executable, "-m", "handlab", *command], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().strip()
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.goto(address)
                measure(page, address.partition("/?")[0], store)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
