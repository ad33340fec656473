"""Standard output holds a command's data and nothing else, whatever a plugin prints."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from gridwright_api.cli import main, streams
from tests.support.running import COMMAND

PERSIAN = "علی\u200cرضا"  # noqa: RUF001
CHATTY = """
from gridwright import Variant, hookimpl

print("chatter")
VARIANT = Variant("chatty", rule="Nothing changes.")


@hookimpl
def score(state, seat):
    print("chatter in a hook")
    return 0
"""
SPEC = "shape-wars:bare,size=4,chatty"


@pytest.fixture
def chatty(tmp_path, monkeypatch):
    (folder := tmp_path / "plugins").mkdir()
    (folder / "chatty.py").write_text(CHATTY)
    monkeypatch.setenv("GRIDWRIGHT_PLUGINS_DIR", str(folder))
    return folder / "chatty.py"


@pytest.mark.parametrize("command", ["export", "plugins", "rules", "sessions", "players", f"log {SPEC} Red=1 Blue=2"])
def test_what_a_plugin_prints_as_it_loads_goes_to_standard_error(chatty, command):
    result = CliRunner().invoke(main, [*command.split(), "--json"])
    assert (isinstance(json.loads(result.stdout), dict | list), "chatter" in result.stderr) == (True, True)


@pytest.mark.parametrize("flags", ["", "--json"])
def test_what_a_hook_prints_goes_to_standard_error(chatty, flags):
    result = CliRunner().invoke(main, f"simulate {SPEC} --bot random --games 1 --jobs 1 {flags}")
    assert ("random" in result.stdout, "chatter" in result.stdout, "in a hook" in result.stderr) == (True, False, True)


def test_even_compiled_code_cannot_spoil_an_export(chatty, run):
    run("log", "shape-wars", f"{PERSIAN}=1", "Blue=2")
    clean = run("export", "--format", "csv").stdout_bytes
    chatty.write_text(f"import os, sys\nos.write(1, b'low')\nprint('level', file=sys.__stdout__)\n{CHATTY}")
    done = subprocess.run([*COMMAND, "export", "--format", "csv"], capture_output=True, check=True)
    assert (done.stdout, PERSIAN in clean.decode()) == (clean, True)
    assert all(it in done.stderr for it in (b"low", b"level", b"chatter"))


def test_a_command_runs_with_no_streams_as_under_pythonw(run, monkeypatch):
    with monkeypatch.context() as patch:
        for name in ("stdout", "__stdout__", "stderr"):
            patch.setattr(sys, name, None)
        main(["log", "shape-wars", "Red=1", "Blue=2", "--json"], standalone_mode=False)
    assert run("sessions", "--json")["total"] == 1


def test_no_command_prints_past_the_data_stream():
    """Within a command, these lead to standard error."""
    folder = Path(streams.__file__).parent
    direct = re.compile(r"click\.echo\(|\bprint\(|sys\.stdout|Console\((?!stderr)")
    assert {it.stem for it in folder.glob("*.py") if direct.search(it.read_text("utf-8"))} == {"shell", "streams"}


def test_output_that_windows_would_write_in_its_code_page_keeps_every_letter(run, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    run("log", "shape-wars", f"{PERSIAN}=1", "Añil=2")
    windows = CliRunner(charset="cp1252")
    assert f"{PERSIAN} 1, Añil 2" in windows.invoke(main, "sessions").stdout_bytes.decode()
    assert "Añil 2" in windows.invoke(main, "sessions", env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_an_export_that_windows_powershell_has_redirected_can_be_imported(run, tmp_path):
    """It reads a program's output in the console's code page, and writes UTF-16 with CRLF."""
    run("log", "shape-wars", f"{PERSIAN}=1", "Blue=2")
    text = run("export").stdout_bytes.decode("cp437")
    (tmp_path / "all.json").write_text(text, encoding="utf-16", newline="\r\n")
    run("import", tmp_path / "all.json", "--db", tmp_path / "other.db")
    assert run("players", "--json", "--db", tmp_path / "other.db") == run("players", "--json")
