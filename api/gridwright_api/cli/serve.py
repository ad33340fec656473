"""`gridwright serve`."""

import errno
import logging
import socket
import threading
import webbrowser
from importlib import import_module

import click

from gridwright.playtest.bench import Bench

from .shell import tell, with_bench

USUAL_PORT = 8765


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, help="0 takes any free port."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@with_bench
def serve(bench: Bench, port: int, no_browser: bool) -> None:
    """Open the bench in your browser."""
    # Imported here, so that the other commands start quickly.
    from waitress.server import create_server

    from ..rest import create_app

    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise click.ClickException(f"cannot listen on port {port}: {reason}. Choose another with --port.") from error
    server = create_server(create_app(bench), sockets=[listener], threads=8)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    tell(f"Gridwright is at {address}\nIts journal is {bench.journal.path}\nPress Ctrl-C to stop.")
    for plugin in bench.plugins.plugins:
        if plugin.error:
            tell(f"The plugin {plugin.name} is left out: {plugin.error}")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # Loaded while nobody is waiting, so that the first comparison is as quick as the rest.
    threading.Thread(target=import_module, args=["scipy.special"], daemon=True).start()
    server.run()
