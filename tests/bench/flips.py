"""How soon the Rules screen answers: from an empty journal, and after each single flip from each preset.

`GRIDWRIGHT_FLIPS=session-3,coin` keeps only the flips whose spec holds that text.
"""

import os
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import gridwright
from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench
from gridwright_api.rest import create_app

MEDIAN_SECONDS = 20
FIRST_ANSWER_SECONDS = {"figure": 3, "edge": 20}
_SECONDS_BETWEEN_POLLS = 0.1


def single_flips(client):
    """Each preset, with every playable rule set that is one switch away."""
    for game in client.get("/api/games").json:
        for base in (f"{game['name']}:{preset['name']}" for preset in game["presets"]):
            switches = client.get("/_/switchboard", query_string={"spec": base}).json["game"]["variants"]
            specs = (f"{base},{'no-' if it['on'] else ''}{it['name']}" for it in switches)
            wanted = (spec for spec in specs if os.environ.get("GRIDWRIGHT_FLIPS", "") in spec)
            if playable := [
                it for it in wanted if client.get("/api/rules", query_string={"spec": it}).status_code == 200
            ]:
                yield base, playable


def timed(client, *rules):
    """The seconds until the job ends and until a watched metric first differs, and what the screen shows at the end."""
    began, shown = time.perf_counter(), None
    job = client.post("/_/jobs/effect", json={"rules": rules}).json
    while True:
        seconds = time.perf_counter() - began
        if shown is None and job["result"] and any(it["verdict"] == "differs" for it in job["result"]["effects"]):
            shown = seconds
        if job["status"] != "running":
            assert job["status"] == "done", job["error"]
            return seconds, shown, job["result"]
        time.sleep(_SECONDS_BETWEEN_POLLS)
        job = client.get(f"/_/jobs/{job['id']}").json


def first_answer():
    """How soon Tape Worm's Rules screen has a figure, and says that going first is an edge, from an empty journal."""
    for spec in ("tape-worm:bare", "tape-worm:published"):
        if os.environ.get("GRIDWRIGHT_FLIPS", "") in spec:
            seconds = first_answer_for(spec)
            for event, target in FIRST_ANSWER_SECONDS.items():
                if event not in seconds:
                    print(f"{spec}: the default bot's games gave no {event} (target {target} s)")
                yield seconds.get(event, float("inf")) <= target


def first_answer_for(spec):
    """The seconds until the first `figure` and until the `edge`. One that never comes is left out."""
    plugins, seconds = gridwright.Registry.installed(), {}
    with TemporaryDirectory() as folder, closing(Bench(Journal(Path(folder) / "journal.db"), plugins)) as bench:
        client = create_app(bench).test_client()
        began, used = time.perf_counter(), processor_seconds()
        job = client.post("/_/jobs/effect", json={"rules": [spec]}).json
        while job["status"] == "running" and "edge" not in seconds:
            time.sleep(_SECONDS_BETWEEN_POLLS)
            job = client.get(f"/_/jobs/{job['id']}").json
            shown = job["result"] or {"effects": [], "findings": []}
            has_figure = any("% (" in effect["chart"] for effect in shown["effects"])
            says_edge = any("going first is an edge" in finding for finding in shown["findings"])
            for event, has_come in [("figure", has_figure), ("edge", says_edge)]:
                if has_come and event not in seconds:
                    seconds[event] = time.perf_counter() - began
                    spent = f"{seconds[event]:.1f} s, and {processor_seconds() - used:.1f} s of processor time"
                    print(f"{spec}: {event} (target {FIRST_ANSWER_SECONDS[event]} s): {spent}. {shown['games']}")
    return seconds


def processor_seconds():
    """What this process and its living workers have used."""
    server = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in [server, *server.children(recursive=True)])


def first_game(client, pieces):
    """The seconds from a flip until one of its games has been counted."""
    began = time.perf_counter()
    job = client.post("/_/jobs/effect", json={"rules": [f"shape-wars,size=6,pieces={pieces}"]}).json
    while not job["done"]:
        assert job["status"] == "running", job["error"]
        time.sleep(0.005)
        job = client.get(f"/_/jobs/{job['id']}").json
    seconds = time.perf_counter() - began
    client.delete(f"/_/jobs/{job['id']}")
    return seconds


def flip_starts():
    """How soon a flip starts on an idle server, and beside slow games: a long job's, and a check's."""
    plugins = gridwright.Registry.installed()
    with TemporaryDirectory() as folder, closing(Bench(Journal(Path(folder) / "journal.db"), plugins)) as bench:
        client, pieces = create_app(bench).test_client(), count(20)

        def median_start(*watched):
            times = []
            for _ in range(7):
                time.sleep(1)
                assert all(client.get(path).json["status"] == "running" for path in watched)
                times.append(first_game(client, next(pieces)))
            return median(times)

        idle = median_start()
        slow = {"rules": ["shape-wars"], "games": 1}
        check = client.post("/_/jobs/compare-stronger", json=slow).json
        long_job = client.post("/api/simulations", json=slow | {"bot": "expert", "games": 10_000, "seed": 1}).json
        busy = median_start(f"/_/jobs/{check['id']}", f"/api/simulations/{long_job['id']}")
    print(f"A flip starts in {idle:.2f} s alone and {busy:.2f} s beside slow games: {busy / idle:.1f} times (target 5)")
    yield busy <= 5 * idle


def flips():
    times, plugins = [], gridwright.Registry.installed()
    with TemporaryDirectory() as folder, closing(Bench(Journal(Path(folder) / "journal.db"), plugins)) as bench:
        client = create_app(bench).test_client()
        for base, specs in single_flips(client):
            print(f"{base}: the baseline is ready in {timed(client, base)[0]:.1f} s")
            for spec in specs:
                used = processor_seconds()
                seconds, shown, result = timed(client, base, spec)
                spent = f"{seconds:.1f} s ({processor_seconds() - used:.1f} s of processor time)"
                verdicts = [it["verdict"] for it in result["effects"]]
                times.append(float("inf") if "unclear" in verdicts else seconds)
                early = "" if shown is None else f", a difference showed at {shown:.1f} s"
                print(f"  {spec}: {' and '.join(verdicts)} in {spent}{early}. {result['games']}")
    print(f"{len(times)} flips: the median settles in {median(times):.1f} s (target {MEDIAN_SECONDS})")
    yield median(times) <= MEDIAN_SECONDS
