import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gridwright.journal.database import JournalError
from gridwright.journal.journal import Journal
from gridwright.journal.records import Filter, Player
from gridwright.playtest import play, sessions
from gridwright.playtest.errors import Stale

PLAYERS = [Player("Añil", score=21), Player("Blue", score=18.5)]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_a_session_comes_back_as_it_was_stored(bench):
    paper = sessions.log(bench, "tape-worm,pennies", PLAYERS, first=1, minutes=12.5, notes="=1+1\n<b>")
    screen = play.act(bench, play.start(bench, "tape-worm", (Player("A"), Player("B"))).id, "tear 4 5 6 7 8", 0)
    with closing(Journal(bench.journal.path)) as reopened:
        assert [reopened.session(paper.id), reopened.session(screen.id)] == [paper, screen]


def test_a_failed_write_leaves_nothing(bench):
    def fail_halfway():
        with bench.journal.writing():
            sessions.log(bench, "shape-wars", PLAYERS)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert bench.journal.sessions(Filter(), 10) == (0, [])


def test_of_racing_moves_exactly_one_is_taken(bench):
    session = play.start(bench, "shape-wars", [Player("A"), Player("B")], chance="manual")

    def roll(number):
        try:
            return play.act(bench, session.id, f"roll {number}", 0).actions
        except Stale:
            return None

    with ThreadPoolExecutor(6) as threads:
        (taken,) = filter(None, threads.map(roll, range(1, 7)))
    assert bench.session(session.id).actions == taken


@pytest.mark.parametrize("kind", ["another program's", "not a database", "newer Gridwright"])
def test_a_file_that_is_not_ours_to_write_is_left_alone(kind, tmp_path):
    path = tmp_path / "other.db"
    if kind == "not a database":
        path.write_text("Date,Winner\n" * 100)
    elif kind == "another program's":
        sql(path, "CREATE TABLE recipes (name)")
    else:
        Journal(path).close()
        sql(path, "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('gridwright', 'm999', '')")
    before = path.read_bytes()
    with pytest.raises(JournalError, match=kind):
        Journal(path)
    assert path.read_bytes() == before
