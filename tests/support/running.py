"""The real command, in a process of its own, and a plain client for the server that it starts on loopback."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

COMMAND = [sys.executable, "-c", "from gridwright_api.cli import main; main()"]


@contextmanager
def server(*arguments, open_files=None):
    """Gives the process and its port, and kills it without warning at the end. `open_files` is (soft, hard)."""
    command = [*COMMAND, "serve", "--no-browser", "--port", "0", *arguments]
    if open_files:
        command[2] = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, {open_files}); {command[2]}"
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            assert "Gridwright is at" in greeting, greeting
            yield process, int(re.search(r":(\d+)/", greeting)[1])
        finally:
            process.kill()


def ask(port, path, body=None):
    """The status and the reply."""
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(
            "GET" if body is None else "POST", path, body and json.dumps(body), {"Content-Type": "application/json"}
        )
        reply = connection.getresponse()
        return reply.status, json.loads(reply.read())
    finally:
        connection.close()
