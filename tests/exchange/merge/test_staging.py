"""Most of an import's work is done before it takes the lock. Nothing that is written meanwhile is lost or doubled."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import current_thread, main_thread
from unittest.mock import Mock

import pytest

from gridwright.exchange import imports
from gridwright.exchange.identity.pairing import Pairing
from gridwright.exchange.merge.sessions import SessionChanges
from gridwright.importing.plays import Hints
from gridwright.journal import batch
from gridwright.journal.journal import Journal
from gridwright.journal.records import Filter, Player
from gridwright.playtest.sessions import feedback, sessions
from gridwright.playtest.table import play
from tests.support.laptops import exported, send
from tests.support.paths import RELEASED

PAIR = [Player("Red"), Player("Blue")]


def sheet(*days):
    rows = "".join(f"2026-03-{day:02},Red,{day},Blue,4\n" for day in days)
    return f"Date,Player 1,Score 1,Player 2,Score 2\n{rows}".encode()


def bring(bench, data, **options):
    report = imports.import_file(bench, "file", data, Hints("shape-wars"), **options)
    assert report.error is None
    return report


def rows_of(bench):
    with bench.journal.reading() as db:
        return list(db.conn.iterdump())


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(batch, "_SESSIONS_AT_ONCE", 2)


@pytest.fixture
def before_the_lock(monkeypatch):
    """Has another thread do each of some things, one each time that an import has read the journal."""

    def arrange(*work):
        def begin(*arguments):
            real(*arguments)
            if waiting and current_thread() is main_thread():
                with ThreadPoolExecutor() as threads:
                    threads.submit(waiting.pop(0)).result()

        waiting, real = list(work), Pairing.__init__
        monkeypatch.setattr(Pairing, "__init__", begin)

    return arrange


def test_an_import_counts_what_is_new_and_what_is_held_across_batches(bench):
    def counts(data):
        report = bring(bench, data)
        assert [bench.journal.session(it.id).uid for it in report.sessions] == [it.uid for it in report.sessions]
        return report.imported, report.repeated

    export = (RELEASED / "format-2.json").read_bytes()
    held = len(json.loads(export)["sessions"])
    assert [counts(export), counts(export)] == [(held, 0), (0, held)]
    assert [counts(sheet(2, 4)), counts(sheet(1, 2, 3, 4, 5, 6, 7))] == [(2, 0), (5, 2)]
    imports.undo(bench)
    assert bring(bench, sheet(1, 2, 3, 4, 8, 9)).imported == 4


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_game_goes_on_while_an_import_is_made_ready(dry_run, bench, before_the_lock):
    before_the_lock(lambda: play.act(bench, play.start(bench, "shape-wars", PAIR, "manual").id, "roll 2", 0))
    report = bring(bench, sheet(1, 2, 3), dry_run=dry_run)
    assert (report.imported, bench.session(1).actions) == (3, ("roll 2",))
    assert [bench.journal.id_of(it.uid) for it in report.sessions] == ([None] * 3 if dry_run else [2, 3, 4])


def test_plays_that_another_import_brings_meanwhile_come_in_once(bench, before_the_lock):
    before_the_lock(lambda: bring(bench, sheet(2)))
    report = bring(bench, sheet(1, 2, 3))
    assert (report.imported, report.repeated, bench.journal.sessions(Filter(), 9)[0]) == (2, 1, 3)


def test_an_edit_made_while_a_merge_is_made_ready_stands(bench, other, before_the_lock):
    sessions.log(bench, "shape-wars", PAIR)
    send(bench, other)
    before_the_lock(lambda: sessions.edit(bench, 1, notes="Later."))
    assert (send(other, bench).conflicts, bench.session(1).notes) == ([], "Later.")


@pytest.mark.parametrize("is_export", [False, True])
def test_an_import_that_stops_at_its_last_step_leaves_nothing(is_export, bench, other, monkeypatch):
    def interrupt(journal, record):
        assert journal.last_id() == 5
        raise KeyboardInterrupt

    bring(other, data := sheet(1, 2, 3, 4, 5))
    data, before = exported(other) if is_export else data, rows_of(bench)
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "update_import", interrupt)
        with pytest.raises(KeyboardInterrupt):
            bring(bench, data)
    assert rows_of(bench) == before
    assert bring(bench, data).imported == 5


@pytest.mark.parametrize("times", [1, 2])
def test_feedback_on_a_session_that_a_merge_is_about_to_change_stands(times, bench, other, before_the_lock):
    sessions.log(bench, "shape-wars", PAIR)
    send(bench, other)
    sessions.edit(other, 1, notes="Theirs.")
    before_the_lock(*(lambda seat=seat: feedback.give(bench, 1, seat, {"fun": 5}) for seat in range(times)))
    assert send(other, bench).updated == 1
    session = bench.session(1)
    assert (session.notes, [bool(it.feedback) for it in session.players]) == ("Theirs.", [True, times == 2])


def test_no_session_is_read_under_the_lock(bench, other, monkeypatch):
    def store(changes):
        with monkeypatch.context() as patch:
            patch.setattr(Journal, "session", lambda *_: pytest.fail("it was looked up under the lock"))
            real(changes)

    real = SessionChanges.store
    monkeypatch.setattr(SessionChanges, "store", store)
    for days, expected in [((2, 4), (2, 0)), ((1, 2, 3, 4, 5), (3, 2))]:
        for report in (bring(bench, sheet(*days)), send(bench, other)):
            assert (report.imported, report.repeated) == expected


def test_an_undo_that_is_interrupted_can_be_finished(bench, monkeypatch):
    bring(bench, sheet(1, 2, 3))
    monkeypatch.setattr("gridwright.exchange.merge.undoing._SESSIONS_IN_A_STEP", 2)
    with monkeypatch.context() as patch:
        patch.setattr("time.sleep", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            imports.undo(bench)
    assert (imports.undo(bench).deleted_sessions, bench.journal.sessions(Filter(), 9)[0]) == (1, 0)
    assert bring(bench, sheet(1, 2, 3)).imported == 3
