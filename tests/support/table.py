"""Playing on the page as a person does: by what is on show, and never through the API."""

import re
from contextlib import contextmanager
from math import dist, sqrt
from random import Random

from playwright.sync_api import expect

from tests.support.browsing import follow

BOARD = ":is(.table, .own-board.large) > .board"


def keep_suggested_hand(page):
    page.get_by_role("button", name="Done: hide them").click()
    page.get_by_role("button", name="Keep them").click()


class Table:
    def __init__(self, page, rules, players=2, *, real_dice=False, touch=False, bots=None):
        self.page, self.touch, self.rng = page, touch, Random(1)
        self.tapped = (0, 0)
        page.goto(f"/play?rules={rules}")
        self.button("Start the game").wait_for()
        if self.button(str(players)).count():
            self.button(str(players)).click()
        for seat, bot in (bots or {}).items():
            page.get_by_label(f"Who takes seat {seat + 1}").select_option(bot)
        page.get_by_label("We roll real dice").set_checked(real_dice)
        follow(self.button("Start the game"))
        page.wait_for_selector(".game[data-version]")
        self.id = int(page.url.rsplit("/", 1)[1])

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    @property
    def version(self):
        return self.page.locator(".game").get_attribute("data-version")

    @contextmanager
    def moving(self):
        """Wait until whatever is done inside has moved the game on."""
        before = self.version
        yield
        expect(self.page.locator(".game")).not_to_have_attribute("data-version", before)

    def press(self, *names):
        for name in names:
            with self.moving():
                self.button(name).click()

    def point(self, x, y):
        """Where a position on the board is on the screen."""
        self.page.locator(BOARD).scroll_into_view_if_needed()
        if self.touch:  # On a phone the board is fitted to the prompt, a frame after that has changed.
            self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        script = (
            "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y]; }"
        )
        return self.page.locator(f"{BOARD} > svg").evaluate(script, [x, y])

    def cell(self, name):
        x, y = ord(name[0]) - ord("a"), int(name[1:]) - 1
        if self.page.locator(".board > .hex").count():
            return self.point(x + 0.5 + y / 2, (y + 2 / 3) * sqrt(3) / 2)
        return self.point(x + 0.5, y + 0.5)

    def tap(self, point):
        if self.touch and dist(point, self.tapped) < 30:
            self.page.wait_for_timeout(500)  # Or it would be a double tap, which acts once.
        self.tapped = point
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def place(self, names):
        with self.moving():
            for name in names.split():
                self.tap(self.cell(name))

    def lit(self):
        script = "cells => cells.map(it => it.dataset.cell.split(',').map(Number))"
        cells = self.page.locator(".board :is(.lit, .target)").evaluate_all(script)
        return {f"{chr(ord('a') + x)}{y + 1}" for x, y in cells}

    def tear(self, *lengths):
        self.button(re.compile("Only .* is looking")).click()
        for index, length in enumerate(lengths, 1):
            self.page.get_by_label(f"Length {index}", exact=True).fill(str(length))
        self.press("Done: hide them")

    def play_to_the_end(self):
        page = self.page
        waiting = ".result, .prompt .answers :is(button, .hint), .prompt > button, .board .target"
        while True:
            page.wait_for_selector(waiting, state="attached")
            if page.locator(".result").count():
                return page.locator(".result").inner_text()
            if page.locator(".prompt > button").count():
                self.tear(*(self.rng.randint(6, 16) for _ in range(2)))
            else:
                with self.moving():
                    self._move()

    def _move(self):
        page, version = self.page, self.version
        buttons = page.locator(".answers button:not(#clear, #place, .chip)")
        if page.locator("#lay").count():
            if tray := page.locator(".tray button:enabled").all():
                self.rng.choice(tray).click()
            point = self.point(self.rng.uniform(3, 11), self.rng.uniform(3, 11))
            self.tap(point)
            if self.touch:
                page.locator("#lay").tap()
        elif self.lit() and (not buttons.count() or self.rng.random() < 0.7):
            while self.version == version:
                with page.expect_response(re.compile("/extensions|/view")) as reply:
                    self.tap(self.cell(self.rng.choice(sorted(self.lit()))))
                if "/view" in reply.value.url:
                    return
                expect(page.locator(".board .lit")).to_have_count(
                    sum(box[2] * box[3] for box in reply.value.json()["lit"])
                )
                if not self.lit():
                    page.locator("#place").click()
                    return
        else:
            self.rng.choice(buttons.all()).click()
