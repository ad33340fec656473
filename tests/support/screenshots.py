"""Follows the story of docs/playtesting.md in a browser, and redraws the manual's pictures on the way.

Run it as `python -m tests.support.screenshots`. The bots' games are real, and the evening's are made up.
"""

import logging
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from gridwright import Registry
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.sessions import feedback
from gridwright.playtest.table import play
from tests.support.browsing import LAPTOP, PAUSE_BEFORE_PRESSES, find_browser, follow, launch, serving
from tests.support.paths import ROOT

WINDOW = {"width": 980, "height": 1400}
BORDER = 8
PATIENCE_MS = 600_000

OLD, NEW = "Shape Wars session-3", "No early walls"
FUN = {
    OLD: {"Red": 3, "Blue": 2, "Green": 3, "Gold": 4, "Pink": 2},
    NEW: {"Red": 4, "Blue": 4, "Green": 5, "Gold": 4, "Pink": 3},
}
SCORES_AND_MINUTES = {
    OLD: [(21, 18, 14), (26, 7, 9), (17, 20, 16), (19, 22, 15), (23, 16, 13)],
    NEW: [(20, 18, 16), (17, 21, 15), (22, 19, 14), (18, 20, 17), (21, 17, 15)],
}
OPENING = (
    "roll 5; place a1 a2 b2 c2 c3; roll 4; place h8 h7 g7 f7; roll 4; place d4 e4 e3 f3;"
    "roll 2; respin; roll 5; place e6 d6 c6 c5 c4; roll 3; place f5 g5 g6; roll 3; place b7 a7 a6; roll 3"
)


def draw(page, name, *selectors):
    """Save the smallest picture that holds the first match of each selector."""
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    boxes = [page.locator(selector).first.bounding_box() for selector in selectors]
    left, top = (min(box[axis] for box in boxes) - BORDER for axis in "xy")
    right = max(box["x"] + box["width"] for box in boxes) + BORDER
    bottom = max(box["y"] + box["height"] for box in boxes) + BORDER
    clip = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png", clip=clip, animations="disabled")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def find_the_wall_in(page):
    page.goto("/")
    follow(link(page, "Ask"))
    follow(page.get_by_text("Can it be broken?"))
    button(page, "Hunt").click()
    draw(page, "hunt", ".summary", ".replay")
    button(page, "Pin as an exploit").click()
    page.get_by_label("Title").fill("Two-turn wall")
    button(page, "Pin").click()
    follow(link(page, "Try rules against it"))
    expect(page.locator(".exploit .tag")).to_have_text("Still allowed")


def add_rule(page, words, title, standing):
    button(page, "+ Add a rule").click()
    page.get_by_label("Your rule, in a few words").fill(words)
    page.locator(".offers button", has_text=title).filter(has_text="1 to 6").click()
    button(page, "Add").click()
    expect(page.locator(".exploit .tag")).to_have_text(standing)


def add_a_rule(page):
    add_rule(page, "close the centre for six rounds", "Keep out", "A similar line works")
    button(page, "Remove Keep out").click()
    expect(page.locator(".added-rule")).to_have_count(0)
    add_rule(page, "no wall-in for six rounds", "Leave a move", "Stopped")
    page.wait_for_selector("#every-figure")
    expect(page.locator(".effect > div > .job").first).to_be_empty(timeout=PATIENCE_MS)
    draw(page, "rules", ".adder", ".actions", ".effect .verdict")
    button(page, "Save as…").click()
    page.get_by_label("Name", exact=True).fill(NEW)
    button(page, "Save").click()
    expect(page.locator(".rule-sheet h2").first).to_have_text(NEW)


def plan_an_evening(page):
    follow(button(page, "Compare"))
    follow(button(page, "Plan an evening"))
    page.get_by_label("New names").fill(", ".join(FUN[OLD]))
    follow(button(page, "Make the plan"))


def log_a_game(page, bench, number, results):
    row = page.locator(".planned").nth(number - 1)
    version = OLD if OLD in row.inner_text() else NEW
    follow(link(page, f"Log game {number}"))
    *scores, minutes = next(results[version])
    for seat, score in enumerate(scores):
        page.locator(".player-row:not(.labels)").nth(seat).locator("input").nth(1).fill(str(score))
    page.get_by_label("Minutes").fill(str(minutes))
    if number == 3:
        draw(page, "log", "form.card")
    follow(button(page, "Save and go back to the plan"))
    for seat, player in enumerate(bench.session(number).players):
        feedback.give(bench, number, seat, {"fun": FUN[version][player.name]})


def log_the_games(page, bench):
    results = {version: iter(games) for version, games in SCORES_AND_MINUTES.items()}
    for number in range(1, page.locator(".planned").count() + 1):
        log_a_game(page, bench, number, results)
        if number == 2:
            draw(page, "plan", "main h1", "section.card >> nth=1")


def decide(page):
    follow(page.locator("main").get_by_role("link", name="Compare"))
    wall_ins = page.locator(".answer").first.locator("td[data-title^=Quickest]")
    expect(wall_ins).to_have_text([re.compile(r"\d turns")] * 2)
    draw(page, "compare", ".answer")


def play_on_the_screen(page, bench):
    session = play.start(bench, "shape-wars", [Player("Red"), Player("Blue")], "manual")
    for action in OPENING.split(";"):
        session = play.act(bench, session.id, action, session.version)
    page.set_viewport_size(LAPTOP["viewport"])
    page.goto(f"/play/{session.id}")
    page.wait_for_selector(".lit")
    draw(page, "play", ".game")


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with (
        TemporaryDirectory() as folder,
        closing(Bench(Journal(Path(folder) / "sample.db"), Registry.installed())) as bench,
        serving(bench) as site,
        sync_playwright() as playwright,
        launch(playwright, find_browser(playwright)) as browser,
    ):
        page = browser.new_page(base_url=site, viewport=WINDOW)
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        page.add_init_script(PAUSE_BEFORE_PRESSES)
        find_the_wall_in(page)
        add_a_rule(page)
        plan_an_evening(page)
        log_the_games(page, bench)
        decide(page)
        play_on_the_screen(page, bench)
