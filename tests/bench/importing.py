"""A game goes on, on the real server, while the command line imports a file at the row limit into the same journal."""

import json
import os
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from gridwright.importing.limits import MOST_ROWS
from tests.support.paths import ROOT
from tests.support.running import COMMAND, ask, server

from .release import SOURCE, checked_out
from .scale import PAIR, sheet_of

SECONDS_BETWEEN_MOVES = 0.25


def post(port, path, body):
    """Like a browser, this waits for as long as the reply takes."""
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        return connection.getresponse().status


def replies_to_moves(port, game, process):
    """The status and the seconds of each move or undo, for as long as the process runs."""
    version = 0
    while process.poll() is None:
        route, body = ("undo", {}) if version % 2 else ("actions", {"action": "roll 2"})
        began = time.perf_counter()
        status = post(port, f"/api/sessions/{game}/{route}", body | {"version": version})
        yield status, time.perf_counter() - began
        version += status == 200
        time.sleep(SECONDS_BETWEEN_MOVES)


def during(name, journal, *arguments, target=0.25):
    """No move may fail, and the slowest may take only `target` of the command's time."""
    with server("--db", journal) as (_, port):
        game = ask(port, "/api/sessions", {"rules": "shape-wars", "players": PAIR, "chance": "manual"})[1]["id"]
        began = time.perf_counter()
        with subprocess.Popen([*COMMAND, "import", *arguments, "--db", journal], stdout=subprocess.DEVNULL) as process:
            statuses, waits = zip(*replies_to_moves(port, game, process), strict=True)
        seconds = time.perf_counter() - began
    failed, share = len(statuses) - statuses.count(200), max(waits) / seconds
    print(f"{name}: {failed} of {len(statuses)} moves failed, and the slowest took {max(waits):.1f} s", end=" ")
    print(f"of {seconds:.0f} s: {share:.2f} (target {target})")
    return process.returncode == 0 and not failed and share <= target


def importing():
    with TemporaryDirectory() as folder:
        mine, theirs, sheet, export = (Path(folder) / it for it in ("mine.db", "theirs.db", "log.csv", "mine.json"))
        sheet.write_bytes(sheet_of(MOST_ROWS - 1))
        log = [sheet, "--rules", "shape-wars"]
        yield during("a dry run", mine, *log, "--dry-run")
        yield during("an import", mine, *log)
        yield during("the same again", mine, *log)
        subprocess.run([*COMMAND, "export", export, "--db", mine], check=True)
        yield during("a merge", theirs, export)
        yield during("an undo", mine, "--undo")
        yield during("an import after that", mine, *log)


def processor_seconds(root, sheet):
    """To import a sheet into a new journal, with the code under `root`."""
    path = os.pathsep.join(str(root / folder) for folder in [*SOURCE, "api", "web"])
    with TemporaryDirectory() as folder:
        command, began = [*COMMAND, "import", sheet, "--rules", "shape-wars", "--db", f"{folder}/j.db"], os.times()
        subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, check=True)
    return sum(os.times()[2:4]) - sum(began[2:4])


def sheet_speed(rows=20_000, release="7e36e83", target=0.5):
    with checked_out(release, [*SOURCE, "api", "web"]) as old:
        (sheet := old / "log.csv").write_bytes(sheet_of(rows))
        ratio = median(processor_seconds(ROOT, sheet) / processor_seconds(old, sheet) for _ in range(3))
    print(f"importing {rows:,} rows takes {ratio:.2f} of {release}'s time (target {target})")
    yield ratio <= target
