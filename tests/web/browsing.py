"""A real browser, and a server on loopback for it to visit."""

import os
import shutil
import threading
from contextlib import contextmanager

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
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def find_browser(playwright):
    named = [os.environ.get("GRIDWRIGHT_BROWSER", ""), *BROWSERS, playwright.chromium.executable_path]
    return next((found for name in named if (found := shutil.which(name))), None)


def launch(playwright, path):
    return playwright.chromium.launch(executable_path=path, args=QUIET)


@contextmanager
def serving(bench):
    server = make_server("127.0.0.1", 0, create_app(bench, lambda: ["127.0.0.1"]), threaded=True)
    server.daemon_threads, server.block_on_close = False, True
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        thread.join()
