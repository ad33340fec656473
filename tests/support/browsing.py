"""A real browser, and a server on loopback for it to visit."""

import os
import shutil
import threading
import time
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from flask import request
from playwright.sync_api import expect
from werkzeug.serving import make_server

from gridwright_api.rest import create_app

BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Chromium draws its own toolbar as web pages, even unseen. That doubles the cost of opening a window.
TOOLBAR = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
]
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}

# Text is set in the widest of the common fonts, whichever others the machine has.
WIDE_FONT = '"DejaVu Sans", Verdana, sans-serif'

# A person looks before pressing, and the page ignores some presses that come sooner. So that the tests need not sleep,
# the page's clock skips that pause before each press.
PAUSE_BEFORE_PRESSES = """{
  const realNow = performance.now.bind(performance);
  let [skipped, pressedAt] = [0, 0];
  performance.now = () => realNow() + skipped;
  function pause() {
    skipped += window.nextPressAfter ? pressedAt + window.nextPressAfter - performance.now() : 60_000;
    [pressedAt, window.nextPressAfter] = [performance.now(), null];
  }
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, pause, true);
}"""

_disabled_by_playwright = {}


def styled(css):
    """A script that adds a style sheet to its page."""
    return f"{{ const it = new CSSStyleSheet(); it.replaceSync({css!r}); document.adoptedStyleSheets.push(it); }}"


def follow(control):
    """Click something that leads to another screen, and wait until that has replaced this one.

    Until then a locator finds the old screen's elements, and fails at once if it finds several.
    """
    page, before = control.page, control.page.url
    control.click()
    expect(page).not_to_have_url(before)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def press_next_after(page, milliseconds):
    """By the page's clock, the next press comes exactly this long after the last, however busy the machine is."""
    page.evaluate("milliseconds => { window.nextPressAfter = milliseconds; }", milliseconds)


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def faults(page):
    """What axe-core finds serious, and whether markup has run or the page is too wide."""
    found = Axe().run(page).response["violations"]
    serious = [
        (it["id"], node["html"][:120])
        for it in found
        if it["impact"] in ("serious", "critical")
        for node in it["nodes"]
    ]
    assert page.evaluate("getComputedStyle(document.body).fontFamily") == WIDE_FONT
    return serious[:4] + ["markup"] * page.locator("img[src=x]").count() + ["too wide"] * is_too_wide(page)


def find_browser(playwright):
    named = [os.environ.get("GRIDWRIGHT_BROWSER", ""), *BROWSERS, playwright.chromium.executable_path]
    return next((found for name in named if (found := shutil.which(name))), None)


def launch(playwright, path):
    """Only the last `--disable-features` counts, so ours has to repeat Playwright's."""
    if path not in _disabled_by_playwright:
        with playwright.chromium.launch(executable_path=path, args=[*QUIET, "--enable-automation"]) as browser:
            flags = browser.new_browser_cdp_session().send("Browser.getBrowserCommandLine")["arguments"]
        _disabled_by_playwright[path] = [it for it in flags if it.startswith("--disable-features=")][-1]
    disabled = ",".join([_disabled_by_playwright[path], *TOOLBAR])
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, disabled])


@contextmanager
def serving(bench, lag=0):
    """`lag` is how many seconds each request for data waits, as it would on a busy machine."""
    app = create_app(bench, lambda: ["127.0.0.1"])
    app.before_request(lambda: None if request.endpoint == "static" else time.sleep(lag))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    server.daemon_threads, server.block_on_close = False, True
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        thread.join()
