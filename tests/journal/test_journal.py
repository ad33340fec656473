import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from gridwright.journal.database import JournalError
from gridwright.journal.journal import Journal
from gridwright.journal.records import Filter, Player
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play

PLAYERS = [Player("Añil", score=21), Player("Blue", score=18.5)]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_a_session_comes_back_as_it_was_stored(bench):
    paper = sessions.log(bench, "tape-worm,pennies", PLAYERS, first=1, minutes=12.5, notes="=1+1\n<b>")
    screen = play.act(bench, play.start(bench, "tape-worm", (Player("A"), Player("B"))).id, "tear 4 5 6 7 8", 0)
    with closing(Journal(bench.journal.path)) as reopened:
        assert [reopened.session(paper.id), reopened.session(screen.id)] == [paper, screen]


def test_sessions_are_found_by_their_rules_even_when_deleted(bench):
    for rules in ("tape-worm", "shape-wars", "tape-worm,pennies"):
        sessions.log(bench, rules, PLAYERS)
    sessions.delete(bench, 1)
    assert [it.id for it in bench.journal.sessions_whose_rules(lambda it: it.game == "tape-worm")] == [1, 3]


def test_a_failed_write_leaves_nothing(bench):
    def fail_halfway():
        with bench.journal.writing():
            sessions.log(bench, "shape-wars", PLAYERS)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert bench.journal.sessions(Filter(), 10) == (0, [])


def damage(path):
    content = bytearray(path.read_bytes())
    content[-4096:] = b"\xff" * 4096
    path.write_bytes(content)


NEWER = "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('gridwright', 'm999', '')"
SPOILT = {
    "another program's": lambda path: (path.unlink(), sql(path, "CREATE TABLE recipes (name)")),
    "not a database": lambda path: path.write_text("Date,Winner\n" * 100),
    "it is not a database": lambda path: path.write_text("x"),
    "newer Gridwright": lambda path: sql(path, NEWER),
    "it is damaged": damage,
    "Go back to a backup": lambda path: path.write_bytes(path.read_bytes()[:9000]),
}


@pytest.mark.parametrize("message", SPOILT)
def test_a_file_that_is_not_ours_to_write_is_left_alone(message, tmp_path):
    Journal(path := tmp_path / "other.db").close()
    SPOILT[message](path)
    before = path.read_bytes()
    with pytest.raises(JournalError, match=message):
        Journal(path)
    assert path.read_bytes() == before


def test_a_full_disk_is_explained_and_the_bench_goes_on_when_there_is_room(bench, client):
    def log(pages):
        with bench.journal.reading() as db:
            db.execute(f"PRAGMA max_page_count = {pages}")  # SQLite then fails exactly as it does on a full disk.
        return client.post(
            "/api/sessions",
            json={
                "rules": "shape-wars",
                "source": "paper",
                "players": [{"name": "A"}, {"name": "B"}],
                "notes": "x" * 20_000,
            },
        )

    replies = [log(pages) for pages in (10**6, 1, 10**6)]
    assert ([it.status_code for it in replies], "the disk is full" in replies[1].json["message"]) == (
        [201, 503, 201],
        True,
    )
    assert bench.journal.sessions(Filter(), 9)[0] == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions and limits")
@pytest.mark.parametrize(
    ("arguments", "hardship", "message"),
    [
        ("log shape-wars A=1 B=2", "os.chmod('.', 0o555); os.getuid() or os.setuid(65534)", "read-only"),
        ("backup copy.db", "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))", "the disk is full"),
        (
            "export old.json --force",
            "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))",
            "cannot write old.json",
        ),
        ("export new.xlsx", "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))", "cannot write new.xlsx"),
    ],
)
def test_a_folder_that_takes_no_more_is_explained_and_keeps_what_it_had(arguments, hardship, message, plugins):
    with TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        with closing(Bench(Journal(folder / "j.db"), plugins)) as bench:
            sessions.log(bench, "shape-wars", PLAYERS, notes="é" * 20_000)
        (folder / "old.json").write_text("Mine")
        before = {path: path.read_bytes() for path in folder.iterdir()}
        # Commands and plugins are loaded first, since a user without rights may not be able to read Python's own files.
        code = "import os, resource, gridwright; from gridwright_api.cli import main; gridwright.Registry.installed()"
        code += f"; list(main.commands.values()); {hardship}; main()"
        result = subprocess.run(
            [sys.executable, "-c", code, *arguments.split(), "--db", "j.db"], cwd=folder, capture_output=True, text=True
        )
        assert (result.returncode, message in result.stderr, "Traceback" in result.stderr) == (1, True, False), (
            result.stderr
        )
        assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_backup_put_back_beside_an_old_log_is_not_spoilt_by_it(bench, tmp_path):
    bench.journal.copy_to(restored := tmp_path / "restored.db")
    sessions.log(bench, "shape-wars", PLAYERS)
    (tmp_path / "restored.db-wal").write_bytes((tmp_path / "journal.db-wal").read_bytes())
    before = restored.read_bytes()
    with pytest.raises(JournalError, match=r"restored\.db-wal is left from an earlier journal"):
        Journal(restored)
    assert restored.read_bytes() == before
