import os
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import (
    LAPTOP,
    PAUSE_BEFORE_PRESSES,
    PHONE,
    SMALL_PHONE,
    WIDE_FONT,
    find_browser,
    launch,
    serving,
    styled,
)
from tests.support.few_games import play_few_games

expect.set_options(timeout=20_000)

# The pauses that let people see a forced pass would take minutes over a game.
HURRY = (
    "{ const wait = setTimeout; window.setTimeout = (then, ms, ...rest) => wait(then, ms < 2000 ? 0 : ms, ...rest); }"
)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if (path := find_browser(playwright)) is None:
            reason = "no browser: install Chromium or Chrome, or set GRIDWRIGHT_BROWSER to its path"
            pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
        browser = launch(playwright, path)
        yield browser
        browser.close()


@pytest.fixture
def lag():
    """Seconds by which the server is slow. Set GRIDWRIGHT_LAG to bring out any test that races the page."""
    return float(os.environ.get("GRIDWRIGHT_LAG", 0))


@pytest.fixture
def site(bench, lag, monkeypatch):
    monkeypatch.setattr("secrets.randbits", Random(0).getrandbits)  # The dice are the same in every run.
    play_few_games(monkeypatch)  # The Rules screen sets bots playing as soon as it opens.
    with serving(bench, lag) as address:
        yield address


@pytest.fixture
def open_page(browser, site):
    """Opens pages, and fails the test if any script on one throws or breaks the security policy."""
    contexts, faults = [], []

    def open_page(device):
        contexts.append(browser.new_context(base_url=site, reduced_motion="reduce", **device))
        page = contexts[-1].new_page()
        page.add_init_script(HURRY)
        page.add_init_script(PAUSE_BEFORE_PRESSES)
        page.add_init_script(styled(f":root {{ --font: {WIDE_FONT} !important; }}"))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("response", lambda response: response.status == 500 and faults.append(response.url))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page(LAPTOP)


@pytest.fixture
def phone(open_page):
    return open_page(PHONE)


@pytest.fixture
def cramped(open_page):
    """The smallest phone, with text that is wider than any common font's."""
    page = open_page(SMALL_PHONE)
    page.add_init_script(styled("body * { letter-spacing: 0.06em !important; }"))
    return page
