"""Format 1 journals as people really left them.

Release b14bc21 wrote the two in `swapped/`, and their exports. Never change or remake them.

- Each saved other rules as "v2", and they swapped rule sets three times. Then `b` wrote a conclusion.
- Each imported `SHEET`. Then `a` added feedback to its first play.
- `a` logged one more game, which `b` imported from a CSV export.
- `a` imported another sheet, and undid that.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlite_utils import Database

from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.journal import archive
from gridwright.journal.migrations import migrations
from gridwright.journal.records import Filter
from gridwright.playtest.sessions import sessions
from tests.support.laptops import opening, send, shared
from tests.support.paths import DATA, RELEASED
from tests.support.samples import winners

SWAPPED = DATA / "swapped"
SHEET = b"Date,Player 1,Score 1,Player 2,Score 2\n2026-03-01,Red,3,Blue,4\n2026-03-02,Red,5,Blue,4\n"


@pytest.fixture
def laptop(tmp_path, plugins):
    for name in "ab":
        shutil.copyfile(SWAPPED / f"{name}.sqlite", tmp_path / f"{name}.db")
    with opening(tmp_path, plugins) as open_bench:
        yield open_bench


def live(bench):
    return bench.journal.sessions(Filter(), 100)[1]


def test_journals_that_swapped_in_format_1_come_to_agree_and_count_each_game_once(laptop):
    a, b = laptop("a"), laptop("b")
    copies = {it.uid for bench in (a, b) for it in bench.journal.rule_sets()}
    assert sorted(send(b, a).conflicts, reverse=True) == [
        'The rule set "v2" (@v2-2), the conclusion: yours has none, and theirs has "Too long.".',
        'Session 1 (2026-03-01, Red and Blue), Red\'s answer to "How much fun was it?":'
        " yours has 5, and theirs has none.",
    ]
    send(b, a, prefer="mine")
    assert send(a, b).conflicts == []
    assert (shared(a), len(live(a)), len(live(b))) == (shared(b), 3, 3)
    assert {it.uid for it in a.journal.rule_sets()} == copies
    assert [it.players[0].feedback for it in live(b) if it.players[0].feedback] == [{"fun": 5}]


def test_a_format_1_export_brings_none_of_its_numbered_copies(laptop):
    a = laptop("a")
    count = len(a.journal.rule_sets())
    report = send((SWAPPED / "b.json").read_bytes(), a)
    assert (len(a.journal.rule_sets()), len(report.conflicts), len(live(a))) == (count, 2, 3)


def test_sessions_that_an_undo_marked_in_format_1_are_found_again_with_their_feedback(laptop, tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection, connection:
        connection.executescript("""
            UPDATE sessions SET uid = uid || '/undone-1', origin = origin || '/undone-1' WHERE import_id = 1;
            UPDATE sessions SET deleted_at = created_at WHERE id = 1;  -- The other one was restored.
            UPDATE imports SET undone_at = created_at WHERE id = 1;
        """)
    a, b = laptop("a"), laptop("b")
    assert imports.import_file(a, "log.csv", SHEET, Hints("shape-wars")).imported == 1
    assert (len(live(a)), a.session(1).players[0].feedback) == (3, {"fun": 5})
    for source, to in [(a, b), (b, a)]:
        send(source, to, prefer="theirs")
    assert (shared(a), len(live(b))) == (shared(b), 3)


def test_an_import_that_was_made_in_format_1_can_be_undone(laptop):
    b = laptop("b")
    assert (imports.undo(b, 1).deleted_sessions, len(live(b))) == (2, 1)


def test_a_play_that_was_imported_as_abandoned_is_resumed_with_the_winner_of_its_scores(laptop, tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection, connection:
        connection.executescript("""
            UPDATE sessions SET status = 'abandoned', winner_recorded = 1 WHERE id = 1;
            UPDATE players SET winner = 0 WHERE session = 1;
        """)
    # The migration to format 2 takes this flag off, so it is set again as a format 2 import did.
    with closing(Database(tmp_path / "a.db")) as db:
        migrations.apply(db, stop_before="m003_third_format")
        db["sessions"].update(1, {"winner_recorded": 1})
    assert winners(sessions.edit(laptop("a"), 1, status="finished")) == ["Blue"]


def test_an_abandoned_import_in_a_format_2_export_is_not_read_as_a_loss():
    content = json.loads((RELEASED / "format-2.json").read_bytes())
    index, imported = next((index, play) for index, play in enumerate(content["sessions"]) if play["origin"])
    players = [player | {"winner": False} for player in imported["players"]]
    imported.update(status="abandoned", winner_recorded=True, players=players)
    assert not archive.read(content).sessions[index].winner_recorded


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def test_a_migration_that_is_killed_halfway_leaves_the_old_journal_whole_and_a_backup(tmp_path, laptop):
    before = contents(path := tmp_path / "a.db")
    # It dies at the migration's last step, when the tables have all been altered.
    # With no room in SQLite's cache, that unfinished work has reached the disk, as it would in a large journal.
    code = "import os, pathlib, sys; from gridwright.journal import database, journal, migrations"
    code += "; database._PRAGMAS += ('cache_size = 1',)"
    code += "; migrations.format_1_uids = lambda _: os._exit(9); journal.Journal(pathlib.Path(sys.argv[1]))"
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 9
    assert any(it.stat().st_size for it in tmp_path.glob("a.db-*") if it.name != "a.db-shm")
    assert contents(path) == contents(tmp_path / "a.db.before-m002_second_format") == before
    assert len(live(laptop("a"))) == 3
