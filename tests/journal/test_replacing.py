import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from gridwright.journal import replacing as module
from gridwright.journal.replacing import replacing

HALF_A_BACKUP = """
import sqlite3, sys
from pathlib import Path
from gridwright.journal.replacing import replacing

with replacing(Path(sys.argv[1])) as partial:
    backup = sqlite3.connect(partial)
    backup.execute("BEGIN")
    backup.execute("CREATE TABLE half (done)")
    print(flush=True)
    input()
"""


def write(path, data=b"whole"):
    with replacing(path) as partial:
        partial.write_bytes(data)


def names(folder):
    return {it.name for it in folder.iterdir()}


def test_the_next_write_clears_up_after_a_killed_program_but_spares_a_running_one_and_strangers(tmp_path):
    strangers = {"film.part", ".monday.db.part", ".gridwright-notes.part", ".gridwright-notes.lock"}
    for name in strangers:
        (tmp_path / name).touch()
    command = [sys.executable, "-c", HALF_A_BACKUP, tmp_path / "monday.db"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        under_way = names(tmp_path) - strangers
        write(tmp_path / "tuesday.db")
        assert (len(under_way), names(tmp_path)) == (3, {*strangers, *under_way, "tuesday.db"})
        writer.kill()
    write(tmp_path / "tuesday.db")
    assert names(tmp_path) == {*strangers, "tuesday.db"}


def test_two_writes_in_one_program_leave_each_other_alone(tmp_path):
    with replacing(tmp_path / "first") as partial:
        partial.write_bytes(b"first")
        write(tmp_path / "second")
    assert (names(tmp_path), (tmp_path / "first").read_bytes()) == ({"first", "second"}, b"first")


def test_a_name_may_be_as_long_as_the_disk_allows(tmp_path):
    write(tmp_path / ("n" * 250))
    assert names(tmp_path) == {"n" * 250}


def test_windows_is_given_a_moment_to_let_go_of_a_file_and_then_the_old_one_is_kept(tmp_path, monkeypatch):
    real, refusals = Path.replace, [2]

    def replace(self, target):
        refusals[0] -= 1
        if refusals[0] >= 0:
            raise PermissionError(13, "Access is denied")
        return real(self, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(module, "_SECONDS_BETWEEN_TRIES", 0)
    write(tmp_path / "plays.xlsx", b"old")
    refusals[0] = 1000
    with pytest.raises(PermissionError, match="open in another program"):
        write(tmp_path / "plays.xlsx", b"new")
    assert (names(tmp_path), (tmp_path / "plays.xlsx").read_bytes()) == ({"plays.xlsx"}, b"old")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot open a folder")
def test_on_a_mac_the_file_and_then_its_name_are_flushed_past_the_drives_cache(tmp_path, monkeypatch):
    flushed = []

    def fcntl(descriptor, order):
        flushed.append((order, os.fstat(descriptor).st_ino, (tmp_path / "backup.db").exists()))

    monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    write(tmp_path / "backup.db")
    assert flushed == [(51, (tmp_path / "backup.db").stat().st_ino, False), (51, tmp_path.stat().st_ino, True)]
