"""How long the command takes to refuse a small workbook that is vast within, and how much memory it needs."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.large_workbooks import SAVED, TOO_LARGE
from tests.support.running import COMMAND

MOST_MEGABYTES = 300
MOST_TIME = 2
"""As a multiple of the time to import a workbook of five plays."""


def measured(data):
    """The exit status, the seconds, and the most megabytes that the command and its reader held together."""
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "log").write_bytes(data)
        began, peak = time.perf_counter(), 0
        command = [*COMMAND, "import", file, "--db", Path(folder) / "journal.db"]
        with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(True)]))
                time.sleep(0.01)
        return process.returncode, time.perf_counter() - began, peak / 1e6


def workbooks():
    status, usual, megabytes = measured((SAVED / "wide.xlsx").read_bytes())
    print(f"five plays: {usual:.1f} s and {megabytes:.0f} MB")
    yield status == 0
    for name, make in TOO_LARGE.items():
        status, seconds, megabytes = measured(data := make())
        print(f"{name} ({len(data) // 1000} kB): {seconds:.1f} s, or {seconds / usual:.1f} times as long", end=" ")
        print(f"(target {MOST_TIME}), and {megabytes:.0f} MB (target {MOST_MEGABYTES})")
        yield status == 1 and seconds <= MOST_TIME * usual and megabytes <= MOST_MEGABYTES
