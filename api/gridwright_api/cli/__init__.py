"""The `gridwright` command."""

import click

from . import compare, log, rules, serve, sessions
from .shell import Shell


@click.group(cls=Shell, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="gridwright")
def main() -> None:
    """A playtest bench for board-game design teams. Start with: gridwright serve"""


for command in (serve.serve, rules.rules, log.log, sessions.sessions, compare.compare, rules.plugins):
    main.add_command(command)
