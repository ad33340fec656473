"""How soon twelve open pages see a move, from the real server. Each asks as the page's script does."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support.running import ask, server

PAGES = 12
PULSE = 0.35
MOVES = 12


def phones():
    def watch(page):
        time.sleep(Random(page).random() * PULSE)
        seen, version = {}, 0
        while version < MOVES:
            if ask(port, "/_/sessions/1/pulse")[1]["version"] > version:
                version = ask(port, "/_/sessions/1/view")[1]["view"]["version"]
                seen[version] = time.perf_counter()
            time.sleep(PULSE)
        return seen

    with (
        TemporaryDirectory() as folder,
        ThreadPoolExecutor(PAGES) as threads,
        server("--db", Path(folder) / "j.db") as (_, port),
    ):
        ask(port, "/api/sessions", {"rules": "tape-worm:bare", "players": [{"name": name} for name in "ABCD"]})
        pages, made = [threads.submit(watch, page) for page in range(PAGES)], {}
        for version in range(MOVES):
            time.sleep(1.5)
            asked = ask(port, "/api/sessions/1/view")[1]["decision"]["input"]
            action = asked["shapes"][len(asked["shapes"]) // 3]["action"] if asked else "tear 4 5 6 7 8"
            made[version + 1] = time.perf_counter()
            assert ask(port, "/api/sessions/1/actions", {"action": action, "version": version})[0] == 200
        slowest = max(page.result()[version] - moment for page in pages for version, moment in made.items())
    print(f"{PAGES} pages: the slowest sight of a move took {slowest:.2f} s, or {slowest / PULSE:.1f} pulses")
    yield slowest < 1
