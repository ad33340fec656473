"""How long each single flip from each preset takes to settle, on a warm server whose baseline is ready.

`GRIDWRIGHT_FLIPS=session-3,coin` keeps only the flips whose spec holds that text.
"""

import os
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import gridwright
from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench
from gridwright_api.rest import create_app

MEDIAN_SECONDS = 20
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


def flips():
    times, plugins = [], gridwright.Registry.installed()
    with TemporaryDirectory() as folder, closing(Bench(Journal(Path(folder) / "journal.db"), plugins)) as bench:
        client = create_app(bench).test_client()
        for base, specs in single_flips(client):
            print(f"{base}: the baseline is ready in {timed(client, base)[0]:.1f} s")
            for spec in specs:
                seconds, shown, result = timed(client, base, spec)
                verdicts = [it["verdict"] for it in result["effects"]]
                times.append(float("inf") if "unclear" in verdicts else seconds)
                early = "" if shown is None else f", a difference showed at {shown:.1f} s"
                print(f"  {spec}: {' and '.join(verdicts)} in {seconds:.1f} s{early}. {result['games']}")
    print(f"{len(times)} flips: the median settles in {median(times):.1f} s (target {MEDIAN_SECONDS})")
    yield median(times) <= MEDIAN_SECONDS
