import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.support.running import ask, server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files to set")


def open_idle_connections(stack, port):
    for _ in range(260):
        stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))


def test_idle_connections_leave_room_under_the_usual_limit_of_a_mac():
    with server(open_files=(256, 1024)) as (process, port), ExitStack() as idle:
        open_idle_connections(idle, port)
        assert ask(port, "/api/sessions")[0] == 200
        process.kill()
        assert "Traceback" not in process.stderr.read()


def test_under_a_limit_that_cannot_be_raised_further_connections_wait_their_turn():
    with (
        server(open_files=(256, 256)) as (process, port),
        closing(HTTPConnection("127.0.0.1", port, timeout=60)) as early,
    ):
        early.connect()
        with ExitStack() as idle:
            open_idle_connections(idle, port)
            while "connection limit" not in (line := process.stderr.readline()):
                assert line
                assert "Traceback" not in line
            early.request("GET", "/api/sessions")
            assert early.getresponse().status == 200
        assert ask(port, "/api/sessions")[0] == 200
