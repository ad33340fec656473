"""A year of playtests and ten times as many: the same requests, timed in turn on both journals."""

import io
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

import gridwright
from gridwright.exchange import exports, imports
from gridwright.importing.plays import Hints
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player
from gridwright.lab.simulation.workers import Workers
from gridwright.playtest.answers import beliefs, pins, review
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play
from gridwright_api.rest import create_app
from tests.support.laptops import exported, send

SIZES = (2_000, 20_000)
RULES = ["shape-wars:session-1", "shape-wars:session-3"]
PAIR = [{"name": "Red"}, {"name": "Blue"}]


def opened(folder, stack):
    return stack.enter_context(closing(Bench(Journal(Path(folder) / f"{uuid4()}.db"), gridwright.Registry.installed())))


def fill(bench, size):
    """Copies of a few random games on the screen, which are the largest kind of session."""
    rng, games = Random(0), []
    for rules in RULES * 5:
        session = play.start(bench, rules, [Player("Red"), Player("Blue")], seed=len(games))
        while session.status == "playing":
            game = play.replay_of(bench, session)
            session = play.act(bench, session.id, str(game.rules.random_action(game.state, rng)), session.version)
        games.append((session, bench.journal.scene(session.id)))
    with bench.journal.writing():
        for number in range(len(games), size):
            session, scene = games[number % len(games)]
            day = date(2026, 1, 1) + timedelta(number * 365 // size)
            bench.journal.set_scene(bench.journal.add(replace(session, uid=uuid4().hex, played_on=day)).id, scene)


def sheet_of(plays):
    rows = (f"2026-03-01,P{n % 40},{n % 31},Q{n % 30},{n % 29},Play {n}\n" for n in range(plays))
    return ("Date,Player 1,Score 1,Player 2,Score 2,Notes\n" + "".join(rows)).encode()


def copy_of(bench, stack):
    bench.journal.copy_to(path := bench.journal.path.with_name(f"{uuid4()}.db"))
    return stack.enter_context(closing(Bench(Journal(path), bench.plugins)))


def parted(bench, size, stack):
    """My copy of a journal, and a colleague's export of theirs.

    They have added one session to every ten, and corrected one in ten. I have corrected half of those in another way.
    """
    mine, theirs = copy_of(bench, stack), copy_of(bench, stack)
    with mine.journal.writing(), theirs.journal.writing():
        for number in range(1, size + 1, 10):
            added = theirs.journal.add(replace(theirs.session(number), uid=uuid4().hex))
            theirs.journal.set_board(added.id, theirs.journal.board(number))
            sessions.edit(theirs, number, notes="Theirs.")
        for number in range(1, size + 1, 20):
            sessions.edit(mine, number, notes="Mine.")
    return mine, exported(theirs)


def tasks(bench, size, folder, stack):
    """For each: what makes it ready and returns the part to time, the number of rounds, and the target."""
    client, sheet, (mine, export) = create_app(bench).test_client(), sheet_of(size), parted(bench, size, stack)
    imported, merged = [], []
    pins.pin_session(bench, 1, "The first game")
    beliefs.keep(bench, RULES[0], "first_mover", above=0.5)

    def get(path):
        return lambda: lambda: client.get(path).status_code == 200

    def move():
        session = client.post("/api/sessions", json={"rules": RULES[1], "players": PAIR, "chance": "manual"}).json
        path = f"/api/sessions/{session['id']}"
        for version, action in enumerate(["roll 2", "place a1 a2", "roll 2"]):
            client.post(f"{path}/actions", json={"action": action, "version": version})
        return lambda: client.post(f"{path}/actions", json={"action": "place h7 h8", "version": 3}).status_code == 200

    def look_again():
        return lambda: (
            review.review(bench, Workers(bench.plugins), lambda *_: None, review.reviewable(bench, 2)).chances
        )

    def bring_in():
        imported.append(empty := opened(folder, stack))
        return lambda: imports.import_file(empty, "log.csv", sheet, Hints(RULES[0])).imported == size

    def undo():
        return lambda: imports.undo(imported.pop()).deleted_sessions == size

    def merge():
        def task():
            report = send(export, copy)
            return (report.imported, report.updated, len(report.conflicts)) == (size // 10, size // 20, size // 20)

        merged.append(copy := copy_of(mine, stack))
        return task

    def clashes():
        page = create_app(merged.pop()).test_client()
        return lambda: page.get("/_/data").json["clashes"]

    return {
        "listing": (get("/api/sessions"), 31, 2),
        "a move": (move, 31, 2),
        "reviewing a game": (look_again, 3, 2),
        "trying pinned exploits": (get(f"/_/exploits?rules={RULES[1]}"), 31, 2),
        "listing beliefs": (get(f"/_/beliefs?rules={RULES[0]}"), 7, 12),
        "the page's menus": (get("/_/menus"), 7, 12),
        "comparing": (get(f"/api/compare?rules={RULES[0]}&rules={RULES[1]}"), 7, 12),
        "comparing, with the page's pictures": (get(f"/_/compare?rules={RULES[0]}&rules={RULES[1]}"), 7, 12),
        "importing a sheet": (bring_in, 3, 12),
        "undoing that": (undo, 3, 12),
        "exporting JSON": (lambda: lambda: exports.export(bench, "json", io.BytesIO()) is None, 3, 12),
        "merging an export": (merge, 3, 12),
        "reviewing its clashes": (clashes, 3, 12),
        "opening": (lambda: lambda: Journal(bench.journal.path).close() is None, 3, 12),
    }


def milliseconds(prepare):
    """Of processor time, which a busy machine changes least."""
    task = prepare()
    began = time.process_time()
    assert task()
    return 1000 * (time.process_time() - began)


def scale():
    with TemporaryDirectory() as folder, ExitStack() as stack:
        both = []
        for size in SIZES:
            fill(bench := opened(folder, stack), size)
            both.append(tasks(bench, size, folder, stack))
        for name, (_, rounds, target) in both[0].items():
            times = [[milliseconds(it[name][0]) for it in both] for _ in range(rounds)]
            few, many = map(median, zip(*times, strict=True))
            print(f"{name}: {few:,.1f} ms at 2,000 and {many:,.1f} ms at 20,000: {many / few:.1f} (target {target})")
            yield many / few <= target
