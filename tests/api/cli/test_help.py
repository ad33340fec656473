"""`gridwright --help`, and what a command imports in order to start."""

import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gridwright_api.cli import GROUPS, main

LISTINGS = [listing for group in GROUPS.values() for listing in group]


def help_text(columns):
    return CliRunner().invoke(main, ["--help"], terminal_width=columns).stdout


def modules_imported_by(*arguments):
    code = "import sys; from gridwright_api.cli import main; main(standalone_mode=False); print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code, *arguments], text=True).splitlines()[-1].split())


def test_help_lists_the_main_path_first_and_then_bots_files_and_plugins():
    first_in_each_group = re.findall(r"^(\w+):\n  (\w+)", help_text(80), re.MULTILINE)
    assert first_in_each_group == [
        ("Playtest", "serve"),
        ("Bots", "simulate"),
        ("Files", "report"),
        ("Plugins", "plugins"),
    ]


@pytest.mark.parametrize("columns", [50, 60, 80])
def test_help_gives_every_summary_whole_within_the_terminal(columns):
    text = help_text(columns)
    assert max(map(len, text.splitlines())) <= columns
    unwrapped = re.sub(r"\s+", " ", re.sub(r"-\n +", "-", text))
    assert [name for name, _, summary in LISTINGS if f" {name} {summary} " not in unwrapped] == []


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.name)
def test_a_summary_is_the_first_sentences_of_the_commands_own_help(listing):
    command = main.commands[listing.name]
    assert command.name == listing.name
    assert command.help.startswith(listing.summary)
    assert listing.summary.endswith((".", "?"))


def test_a_mistyped_command_gets_a_suggestion(run):
    assert "Did you mean 'log'?" in run("lgo", ok=False).stderr


def test_help_imports_neither_the_core_nor_a_heavy_library():
    heavy = {"gridwright", "flask", "marshmallow", "numpy", "openpyxl", "pluggy", "rich", "scipy", "sqlite_utils"}
    imported = modules_imported_by("--help")
    assert "click" in imported
    assert imported & heavy == set()


@pytest.mark.parametrize("arguments", ["log shape-wars Red=2 Blue=1", "rules shape-wars", "sessions"])
def test_an_everyday_command_imports_neither_the_server_nor_statistics_nor_the_importer(arguments, tmp_path):
    imported = modules_imported_by(*arguments.split(), "--db", tmp_path / "journal.db")
    assert "gridwright.journal" in imported
    assert imported & {"flask", "scipy", "openpyxl", "gridwright.importing", "gridwright.checking"} == set()


def test_no_command_imports_flask_or_scipy_before_it_needs_them():
    code = "import sys; from gridwright_api.cli import main; list(main.commands.values()); print(*sys.modules)"
    assert {"flask", "scipy"}.isdisjoint(subprocess.check_output([sys.executable, "-c", code], text=True).split())
