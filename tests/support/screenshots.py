"""Redraws the manual's pictures from sample games. Run as `python -m tests.support.screenshots`."""

import logging
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from gridwright import Registry
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.table import play
from tests.support.browsing import LAPTOP, PAUSE_BEFORE_PRESSES, find_browser, launch, serving
from tests.support.five_testers import log_evening
from tests.support.paths import ROOT

OPENING = (
    "roll 5; place a1 a2 b2 c2 c3; roll 4; place h8 h7 g7 f7; roll 4; place d4 e4 e3 f3;"
    "roll 2; respin; roll 5; place e6 d6 c6 c5 c4; roll 3; place f5 g5 g6; roll 3; place b7 a7 a6; roll 3"
)


def fill(bench):
    session = play.start(bench, "shape-wars", [Player("Red"), Player("Blue")], "manual")
    for action in OPENING.split(";"):
        session = play.act(bench, session.id, action, session.version)
    log_evening(bench)


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with (
        TemporaryDirectory() as folder,
        closing(Bench(Journal(Path(folder) / "sample.db"), Registry.installed())) as bench,
    ):
        fill(bench)
        with serving(bench) as site, sync_playwright() as playwright:
            browser = launch(playwright, find_browser(playwright))
            page = browser.new_page(base_url=site, **LAPTOP)
            page.add_init_script(PAUSE_BEFORE_PRESSES)
            for name, path, ready, height in [
                ("play", "/play/1", ".lit", 800),
                ("rules", "/rules?spec=shape-wars:session-3,keep-out.until=2", "#every-figure", 860),
                ("compare", "/compare?bot=none", "td[data-title^=Quickest]", 760),
            ]:
                page.set_viewport_size({**LAPTOP["viewport"], "height": height})
                page.goto(path)
                page.wait_for_selector(ready, timeout=600_000)
                page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png", animations="disabled")
            browser.close()
