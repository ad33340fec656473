"""What differs on Windows and macOS, each cause simulated."""

import mimetypes
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import ModuleType, SimpleNamespace

import click
import pytest

from gridwright.engine import digest_of
from gridwright.journal.database import JournalFile
from gridwright.journal.journal import Journal
from gridwright_api.cli import main
from gridwright_api.cli.paths import TypedPath
from gridwright_api.rest import create_app


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.chdir(tmp_path)
    return home


@pytest.mark.parametrize(
    ("file", "kind"), [("js/main.js", "text/javascript"), ("css/theme.css", "text/css"), ("mark.svg", "image/svg+xml")]
)
def test_the_page_loads_where_the_system_calls_its_files_plain_text(bench, monkeypatch, file, kind):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, Path(file).suffix, "text/plain")
    assert mimetypes.guess_type(file)[0] == "text/plain"
    with create_app(bench).test_client().get(f"/static/{file}") as reply:
        assert reply.mimetype == kind


@pytest.mark.parametrize("notes", ["~/20 turns", "$HOME", "*"])
def test_a_note_is_never_taken_for_a_path_on_windows(run, home, monkeypatch, notes):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["gridwright", "log", "shape-wars", "Red=1", "Blue=2", "--notes", notes])
    main(standalone_mode=False)
    assert run("sessions", "--json")["items"][0]["notes"] == notes


def test_a_path_may_start_with_a_tilde_that_no_shell_has_expanded(run, home):
    run("log", "shape-wars", "Red=1", "Blue=2", "--db", "~/mine.db")
    run("export", "~/all.json", "--db", "~/mine.db")
    assert run("import", "~/all.json", "--plugins-dir", "~", "--json")["imported"] == 1
    run("backup", "~20 turns.db")
    (home / "claims.toml").write_text("[[claim")
    assert "cannot read" not in run("study", "~/claims.toml", ok=False).stderr
    assert ((home / "all.json").exists(), Path("~20 turns.db").exists()) == (True, True)
    types = [it.type for command in main.commands.values() for it in command.params]
    assert {type(it) for it in types if isinstance(it, click.Path)} == {TypedPath}


def test_every_command_takes_a_saved_rule_set_without_its_at_sign(run, client):
    assert "In commands, write v2" in run("rules", "shape-wars:bare,size=4", "--save", "v2").stderr
    run("rules", "v2,respin", "--save", "Spin again")
    run("rules", "v2", "--rename", "Small")
    assert [it["parent"] for it in client.get("/api/rule-sets").json if it["slug"] == "spin-again"] == ["small"]
    run("log", "Spin again", "Red=1", "Blue=2")
    assert [it["n"] for it in run("compare", "shape-wars", "v2", "spin-again", "--json")["arms"]] == [0, 0, 1]
    assert run("sessions", "--rules", "small,respin", "--json")["total"] == 1
    assert run("simulate", "v2", "--games", 1, "--jobs", 1, "--json")["n"] == 1
    assert 'did you mean "small"' in run("rules", "smal", ok=False).stderr


def test_a_command_says_when_a_game_and_a_saved_rule_set_share_a_name(run):
    assert 'write "@tape-worm"' in run("rules", "tape-worm,segments=1", "--save", "Tape Worm").stderr
    for command in (["rules"], ["compare", "shape-wars"], ["sessions", "--rules"]):
        assert 'taken to be the game. For the saved rule set "Tape Worm"' in run(*command, "tape-worm").stderr


def package(folder, files):
    folder.mkdir()
    for name, source in files.items():
        (folder / name).write_bytes(source)
    module = ModuleType(folder.name)
    module.__file__, module.__path__ = str(folder / "__init__.py"), [str(folder)]
    return module


def test_code_is_the_same_on_every_system_until_it_changes(tmp_path, monkeypatch):
    files = {"__init__.py": b"a = 1\nb = 2\n", "Rules.py": b"c = 3\n", "board.py": b"d = 4\n"}
    linux = digest_of(package(tmp_path / "on_linux", files))
    assert digest_of(package(tmp_path / "edited", files | {"board.py": b"d = 5\n"})) != linux
    assert digest_of(package(tmp_path / "from_a_mac", files | {"._board.py": b"\0\5"})) == linux
    monkeypatch.setattr(Path, "__lt__", lambda one, other: PureWindowsPath(one) < PureWindowsPath(other))
    with_crlf = {name: source.replace(b"\n", b"\r\n") for name, source in files.items()}
    assert digest_of(package(tmp_path / "on_windows", with_crlf)) == linux


def test_commits_and_checkpoints_are_synced_in_full_whatever_sqlites_defaults(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def as_on_a_mac(*arguments, **settings):
        connection = connect(*arguments, **settings)
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    monkeypatch.setattr(sqlite3, "connect", as_on_a_mac)
    with closing(JournalFile(tmp_path / "journal.db")) as file, file.writing() as db:
        pragmas = ("synchronous", "fullfsync", "checkpoint_fullfsync")
        assert [db.execute(f"PRAGMA {it}").fetchone()[0] for it in pragmas] == [2, 1, 1]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such names")
def test_no_path_is_read_as_a_uri(run, home):
    (folder := Path("file:C: 100%25 #2?mode=memory")).mkdir()
    run("log", "shape-wars", "Red=1", "Blue=2", "--db", folder / "journal.db")
    run("backup", folder / "copy.db", "--db", folder / "journal.db")
    assert sorted(it.name for it in folder.iterdir()) == ["copy.db", "journal.db"]
    assert run("sessions", "--db", folder / "copy.db", "--json")["total"] == 1


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs SIGHUP")
@pytest.mark.parametrize("under_nohup", [False, True])
def test_closing_the_terminal_stops_a_backup_and_leaves_nothing(run, home, monkeypatch, under_nohup):
    run("log", "shape-wars", "Red=1", "Blue=2")

    def copy_to(_, path):
        path.write_bytes(b"half")
        signal.raise_signal(signal.SIGHUP)

    monkeypatch.setattr(Journal, "copy_to", copy_to)
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else lambda *_: None)
    try:
        run("backup", home / "copy.db", ok=under_nohup)
    finally:
        signal.signal(signal.SIGHUP, before)
    assert [it.name for it in home.iterdir()] == (["copy.db"] if under_nohup else [])
