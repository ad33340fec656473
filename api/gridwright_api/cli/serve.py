"""`gridwright serve`."""

import errno
import logging
import socket
import sys
import threading
import webbrowser
from importlib import import_module
from ipaddress import ip_address

import click
import ifaddr

from gridwright.playtest.bench.bench import Bench

from .shell import tell, with_bench

USUAL_PORT = 8765

_MOST_CONNECTIONS = 400
"""A browser holds up to six for each page."""


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, help="0 takes any free port."
)
@click.option("--lan", is_flag=True, help="Let phones on your network join a game, each by its own link.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@with_bench
def serve(bench: Bench, port: int, lan: bool, no_browser: bool) -> None:
    """Open the bench in your browser."""
    # Imported here, so that the other commands start quickly.
    from waitress.server import create_server

    from ..rest import create_app
    from ..rest.private.importing import LARGEST_UPLOAD

    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise click.ClickException(f"cannot listen on port {port}: {reason}. Choose another with --port.") from error
    app = create_app(bench, network_addresses if lan else None)
    server = create_server(
        app,
        sockets=[listener],
        threads=16,
        connection_limit=_make_room_for_connections(),
        max_request_body_size=2 * LARGEST_UPLOAD,
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    tell(f"Gridwright is at {address}\nIts journal is {bench.journal.path}\nPress Ctrl-C to stop.")
    if lan:
        tell(
            "Phones can join: start a game, and press Phones."
            if network_addresses()
            else "This computer is on no network yet."
        )
    for plugin in bench.plugins.plugins:
        if plugin.error:
            tell(f"The plugin {plugin.name} is left out: {plugin.error}")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # Loaded while nobody is waiting, so that the first comparison is as quick as the rest.
    threading.Thread(target=import_module, args=["scipy.special"], daemon=True).start()
    # A thread that has read from SQLite or a socket waits this long for one that is computing, and a request does so
    # hundreds of times. At Python's usual 5 ms, one bot or looping hook would slow every page to a crawl.
    sys.setswitchinterval(0.0002)
    server.run()


def _make_room_for_connections() -> int:
    """Raise the limit on open files, which is 256 on a Mac, and return how many connections fit within it.

    Each connection is an open file. As many again are left for the journal, the page's files and the workers' pipes.
    """
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = 2 * _MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * _MOST_CONNECTIONS, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files // 2


def network_addresses() -> list[str]:
    """Where this computer can be reached, with the likeliest for a home's Wi-Fi first."""
    found = {it.ip for adapter in ifaddr.get_adapters() for it in adapter.ips if isinstance(it.ip, str)}
    usable = (it for it in found if not (ip_address(it).is_loopback or ip_address(it).is_link_local))
    return sorted(usable, key=lambda it: (not it.startswith("192.168."), not it.startswith("10."), it))
