"""Most of an import's work is done before it takes the lock. That changes nothing in what it stores."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gridwright.exchange import imports
from gridwright.exchange.merge.arrivals import Arrivals
from gridwright.exchange.merge.triage import Triage
from gridwright.importing.plays import Hints
from gridwright.journal import batch
from gridwright.journal.journal import Journal
from gridwright.journal.records import Filter, Player
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.sessions import sessions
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


def rows_of(bench, *, are_dated=True):
    with bench.journal.reading() as db:
        rows = list(db.conn.iterdump())
    return rows if are_dated else [re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.+]+", "", it) for it in rows]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(batch, "_SESSIONS_AT_ONCE", 2)


@pytest.fixture
def before_the_lock(monkeypatch):
    """Has another thread do something once, when the next import has sorted its sessions."""

    def arrange(work):
        def then_work(triage):
            def sort(*arguments, **options):
                found = triage(*arguments, **options)
                while waiting:
                    with ThreadPoolExecutor() as threads:
                        threads.submit(waiting.pop()).result()
                return found

            return sort

        waiting = [work]
        for name in ("triage_plays", "triage_export"):
            monkeypatch.setattr(imports, name, then_work(getattr(imports, name)))

    return arrange


def test_an_import_stores_and_reports_what_it_would_one_session_at_a_time(bench, plugins, tmp_path, monkeypatch):
    def outcome(journal, data):
        report = bring(journal, data)
        return [(it.id, it.uid, it.import_id) for it in report.sessions], report.repeated, report.updated

    def compare(data):
        bench.journal.copy_to(copy := tmp_path / f"copy-{len(counts)}.db")
        with closing(Bench(Journal(copy), plugins)) as slow, monkeypatch.context() as patch:
            patch.setattr(Triage, "if_still_true", lambda *_: Triage())
            expected = outcome(slow, data), rows_of(slow, are_dated=False)
        found = outcome(bench, data)
        assert (found, rows_of(bench, are_dated=False)) == expected
        counts.append((len(found[0]), found[1]))

    counts = []
    for name in ("format-2.json", "format-2.json", "format-1.json"):
        compare((RELEASED / name).read_bytes())
    compare(sheet(2, 4))
    compare(sheet(1, 2, 3, 4, 5, 6, 7))
    imports.undo(bench)
    compare(sheet(1, 2, 3, 8, 9))
    assert (counts[1], counts[3:]) == ((0, counts[0][0]), [(2, 0), (5, 2), (4, 1)])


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


def test_sessions_that_are_plainly_new_or_plainly_held_need_no_look_under_the_lock(bench, other, monkeypatch):
    monkeypatch.setattr(Arrivals, "_session_like", lambda *_: pytest.fail("it was looked up under the lock"))
    for days, expected in [((2, 4), (2, 0)), ((1, 2, 3, 4, 5), (3, 2))]:
        for report in (bring(bench, sheet(*days)), send(bench, other)):
            assert (report.imported, report.repeated) == expected
