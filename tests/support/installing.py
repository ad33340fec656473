"""Real pip, real virtual environments and a real server, for the tests of installing."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import Request, urlopen

from tests.support.paths import ROOT


class Environment:
    """A clean virtual environment, whose commands run outside the checkout."""

    def __init__(self, folder):
        self.folder = folder
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        self.scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

    def command(self, program, *arguments):
        return [shutil.which(program, path=self.scripts), *map(str, arguments)]

    def run(self, program, *arguments, ok=True):
        done = subprocess.run(self.command(program, *arguments), cwd=self.folder, capture_output=True, text=True)
        assert (done.returncode == 0) == ok, done.stdout + done.stderr
        return json.loads(done.stdout) if "--json" in arguments and ok else done.stdout + done.stderr

    def pip(self, *arguments):
        return self.run("python", "-m", "pip", *arguments)

    @contextmanager
    def serving(self):
        """Gives a function that fetches a path from a new server, which is killed afterwards without warning."""
        command = self.command("gridwright", "serve", "--port", 0, "--no-browser")
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
                assert os.environ["GRIDWRIGHT_DB"] in server.stderr.readline()

                def fetch(path, body=None):
                    data = None if body is None else json.dumps(body).encode()
                    with urlopen(Request(address + path, data, {"Content-Type": "application/json"})) as reply:
                        is_json = reply.headers.get_content_type() == "application/json"
                        return json.load(reply) if is_json else reply.read().decode()

                yield fetch
            finally:
                server.kill()


def git_copy(folder):
    """The checkout as it stands, committed to a new repository, so that what .gitignore hides is missed."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".tox", ".venv", "node_modules", ".*_cache"))
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Copy"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True)
    return f"git+{folder.as_uri()}"


def follow(heading, environment):
    """Do what a section of the guide to plugins says: save each file that it gives, and run each command."""
    guide = (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")
    text = guide.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    for before, kind, block in re.findall(r"(.*?)```(python|console)\n(.*?)```", text, re.DOTALL):
        if kind == "python":
            path = environment.folder / re.findall(r"`(\S+\.py)`", before)[-1]
            path.parent.mkdir(exist_ok=True)
            path.write_text(block, encoding="utf-8")
        else:
            yield from (environment.run(*shlex.split(line)[1:]) for line in block.splitlines())
