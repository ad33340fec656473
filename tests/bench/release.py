"""Speed as a ratio to release b14bc21, which is taken from git and run beside this code."""

import io
import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.paths import ROOT

RELEASE = "b14bc21"
ROUNDS = 25
SOURCE = ["core", "plugins/shape-wars", "plugins/tape-worm"]
TARGETS = [
    ("random", "shape-wars:session-3", 80, 0.75),
    ("random", "shape-wars:session-1", 80, 0.75),
    ("random", "tape-worm", 80, 0.75),
    ("greedy", "shape-wars:session-3", 12, 1.75),
    ("greedy", "shape-wars:session-1", 6, 2),
    ("greedy", "tape-worm", 8, 2),
]


@contextmanager
def player(root):
    """Gives a function that has the code under `root` play some games, and returns their rate."""
    path = os.pathsep.join(str(root / folder) for folder in [*SOURCE, "plugins/patterns"])
    command = [sys.executable, "-P", str(Path(__file__).with_name("player.py"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, text=True, **pipes) as process:

        def rate(*request):
            print(*request, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield rate


@contextmanager
def checked_out(commit, folders):
    """Gives a temporary folder that holds these folders of that commit."""
    archive = subprocess.run(["git", "archive", commit, *folders], cwd=ROOT, capture_output=True, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def release(targets=TARGETS):
    """The two alternate in short rounds, so that a busy machine slows both alike."""
    with checked_out(RELEASE, SOURCE) as folder, player(ROOT) as ours, player(folder) as theirs:
        for *request, target in targets:
            pairs = [(ours(*request), theirs(*request)) for _ in range(ROUNDS)]
            ratio, (now, then) = median(a / b for a, b in pairs), map(median, zip(*pairs, strict=True))
            what = f"{request[0]} {request[1]}: {now:,.0f} games/s against {RELEASE}'s {then:,.0f}"
            print(f"{what}: {ratio:.2f} (target {target or 'none'})")
            yield ratio >= target
