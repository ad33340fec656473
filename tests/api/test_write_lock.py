"""No plugin's code runs while the journal is locked, and nothing that is written meanwhile is lost."""

import sys
import threading
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO

import pytest

from gridwright.journal.database import JournalFile
from gridwright.journal.records import Player
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Stale
from gridwright.playtest.sessions import feedback, sessions
from gridwright.playtest.table import links, notes, play
from gridwright_api.rest import create_app
from tests.support.waiting import until

# Tape Worm has code that runs even as its rules are read.
GAME, WORM = "shape-wars:bare,pieces=1", "tape-worm,pennies"
PEOPLE = [{"name": "Red"}, {"name": "Blue"}]
PLAYERS = [Player("Red"), Player("Blue")]
MOVES = ["roll 1", "place a1", "roll 1", "place h8"]
SHEET = b"Date,Player 1,Score 1,Player 2,Score 2\n2026-01-05,Red,3,Blue,4\n"


@pytest.fixture
def under_the_lock(monkeypatch, plugins):
    """The plugins' functions that are called during a write, even from a thread that the writer waits for."""
    packages = {it.module.partition(".")[0] for it in plugins.plugins} - {"gridwright"}
    called, is_locked, writing = set(), ContextVar("is_locked", default=False), JournalFile.writing

    def watch(frame, event, _):
        if event == "call" and is_locked.get() and frame.f_globals.get("__name__", "").partition(".")[0] in packages:
            called.add(frame.f_code.co_qualname)

    @contextmanager
    def watched(journal):
        before, token = (sys.getprofile(), threading.getprofile()), is_locked.set(True)
        sys.setprofile(watch)
        threading.setprofile(watch)
        try:
            with writing(journal) as db:
                yield db
        finally:
            sys.setprofile(before[0])
            threading.setprofile(before[1])
            is_locked.reset(token)

    monkeypatch.setattr(JournalFile, "writing", watched)
    return called


def test_the_watch_sees_a_plugin_that_runs_under_the_lock(bench, under_the_lock):
    with bench.journal.writing():
        bench.watchdog.run(lambda: bench.written(WORM))
    assert under_the_lock


def test_no_route_runs_a_plugin_under_the_lock(bench, under_the_lock):
    app, driven = create_app(bench, lambda: ["127.0.0.1"]), set()

    def send(path, method="POST", status=None, data=None, **body):
        app.config["BENCH"] = Bench(bench.journal, bench.plugins)  # It has loaded no rules yet.
        reply = app.test_client().open(path, method=method, **({"data": data} if data else {"json": body}))
        assert reply.status_code in ([status] if status else [200, 201]), reply.text
        assert under_the_lock == set(), f"{method} {path}"
        driven.add(app.url_map.bind("localhost").match(path.partition("?")[0], method)[0])
        return reply.json

    def finish(kind, **body):
        job = f"/_/jobs/{send(f'/_/jobs/{kind}', **body)['id']}"
        until(lambda: send(job, "GET")["status"] == "done")

    def version():
        return bench.session(1).version

    send("/api/sessions", rules=GAME, players=PEOPLE, chance="manual")
    send("/_/sessions/1/links", renew=True)
    phone = f"/_/links/{bench.journal.links(1)[0].token}"
    for base in ("/api/sessions/1", "/_/sessions/1", phone):
        send(f"{base}/actions", action="roll 2", version=version())
        send(f"{base}/actions", status=422, action="place d4 d5", version=version())
        send(f"{base}/undo", version=version())
    for base in ("/_/sessions/1", phone):
        send(f"{base}/draw", version=version())
        send(f"{base}/why-not", picked="d4")
        play.undo(bench, 1, version())
    for action in MOVES:
        play.act(bench, 1, action, version())
    for base in ("/api/sessions/1", phone):
        send(f"{base}/notes", step=2, text="Tight")
        send(f"{base}/feedback", seat=0, answers={"fun": 4})
    send("/_/sessions/1/unpin", created_at=bench.session(1).turn_notes[0].created_at)
    send("/_/sessions/1/branch", step=2)
    send("/_/sessions/1/rematch")
    with bench.journal.writing() as db:
        db.execute("UPDATE sessions SET metrics_revision = 0")
    send(f"/api/compare?rules={GAME}&rules={WORM}", "GET")
    assert bench.session(1).metrics_revision > 0

    paper = f"/api/sessions/{send('/api/sessions', rules=WORM, players=PEOPLE, source='paper')['id']}"
    send(paper, "PATCH", rules=f"{WORM},segments=2")
    send("/_/result", rules=WORM, players=PEOPLE)
    send(paper, "DELETE")
    send(f"{paper}/restore")
    send("/_/rename", old="Blue", new="Gold")
    question = send("/api/games/shape-wars/questions", text="Was it tense?", kind="scale")["name"]
    send(f"/api/games/shape-wars/questions/{question}", "PATCH", retired=True)
    send("/api/games", title="Moles")
    send("/api/games/moles", "PATCH", title="Voles")
    send("/_/wins", rules="moles", wins="lowest")
    send("/_/wins", status=422, rules=WORM, wins="lowest")
    send("/api/rule-sets", name="Words", rules=WORM, tweaks=["No passing"])
    send("/api/rule-sets/words", "PATCH", note="Why")
    send("/_/wording", key=bench.journal.tweaks()[0].key, text="No passing at all")
    send("/_/patterns", rules=GAME, text="close the centre")
    send("/_/blanks", rules=GAME, name="keep-out", blanks={"until": "2"})
    send("/_/same-rules", rules="@words", coded=f"{WORM},segments=3")
    send("/_/exploits", title="Corner", rules=GAME, players=2, actions=MOVES[:2], source="link")
    pin = f"/_/exploits/{send('/_/sessions/1/exploits', title='Corners')['uid']}"
    send(pin, "PATCH", title="Far corners")
    send(pin, "DELETE")
    send(f"{pin}/restore")
    belief = send("/_/beliefs", rules=GAME, metric="draws", below=0.5)["uid"]
    finish("study", belief=belief, bot="random", games=4)
    finish("review", session=1)
    finish("other-rules", session=1, rules=f"{GAME},diagonal")
    finish("similar-lines", rules=f"{GAME},diagonal")
    finish("report", rules=[GAME, f"{GAME},diagonal"], parts=["pins"])
    assert bench.journal.belief(belief).test
    send(f"/_/beliefs/{belief}", "PATCH", removed=True)

    export = app.test_client().get("/_/export.json", buffered=True).data
    for file in (SHEET, export):
        for action in ("preview", "import"):
            reply = send(f"/_/{action}", data={"file": (BytesIO(file), "log"), "hints": f'{{"rules": "{WORM}"}}'})
            assert reply["error"] is None
    send("/_/clashes", ids=[], keep="mine")
    send("/_/imports/1/undo")

    writers = {it.endpoint for it in app.url_map.iter_rules() if it.methods - {"GET", "HEAD", "OPTIONS"}}
    only_play = ("simulations", "page_simulations", "jobs", "watching", "questions")
    assert {it for it in writers - driven if it.partition(".")[0] not in only_play} == set(), "drive it above"


def test_no_command_runs_a_plugin_under_the_lock(run, under_the_lock, tmp_path):
    (sheet := tmp_path / "log.csv").write_bytes(SHEET)
    export, theirs = tmp_path / "export.json", ["--db", tmp_path / "theirs.db"]
    for command in [
        ["new-game", "Moles"],
        ["rules", "moles", "--wins", "lowest"],
        ["rules", WORM, "--save", "Words", "--tweak", "No passing"],
        ["rules", "@words", "--reword", "passing", "No skipping", "--same-as", WORM, "--rename", "Coded"],
        ["rules", "@words", "--not-same"],
        ["log", WORM, "Red=3", "Blue=4"],
        ["players", "--rename", "Blue", "Gold"],
        ["import", sheet, "--rules", WORM],
        ["export", export],
        ["import", export, *theirs],
        ["import", "--undo"],
    ]:
        run(*command)
        assert under_the_lock == set(), command


def test_what_is_written_while_a_move_is_worked_out_is_kept(bench):
    play.start(bench, GAME, PLAYERS, "manual", actions=MOVES)

    def meanwhile(session, replay):
        notes.pin(bench, 1, text="Close")
        feedback.give(bench, 1, 1, {"fun": 5})

    play.undo(bench, 1, 0, meanwhile)
    play.act(bench, 1, MOVES[-1], 1, lambda *_: play.count_refusal(bench, 1, "too far"))
    session = bench.session(1)
    assert [(it.step, it.text) for it in session.turn_notes] == [(3, "Close (About a move that was undone.)")]
    assert (session.players[1].feedback, session.refusals, session.status) == ({"fun": 5}, {"too far": 1}, "finished")


def test_a_move_is_refused_if_the_game_changed_while_it_was_worked_out(bench):
    play.start(bench, GAME, PLAYERS, "manual")
    with pytest.raises(Stale):
        play.act(bench, 1, "roll 1", 0, lambda *_: sessions.edit(bench, 1, status="abandoned"))
    assert (bench.session(1).status, bench.session(1).actions) == ("abandoned", ())


def test_two_rematches_that_are_worked_out_at_once_are_one(bench, monkeypatch):
    play.start(bench, GAME, PLAYERS, "manual", actions=MOVES)
    another_like = play.another_like

    def overtaken(*arguments):
        monkeypatch.setattr(play, "another_like", another_like)
        links.rematch(bench, 1)
        return another_like(*arguments)

    monkeypatch.setattr(play, "another_like", overtaken)
    assert (links.rematch(bench, 1).id, bench.journal.session(3)) == (2, None)
