"""The `gridwright` command."""

import click

from . import (
    compare,
    files,
    hunt,
    importing,
    log,
    plugins,
    report,
    review,
    rules,
    serve,
    sessions,
    simulate,
    solve,
    study,
    sweep,
)
from .shell import Shell


@click.group(cls=Shell, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="gridwright")
def main() -> None:
    """A playtest bench for board-game design teams. Start with: gridwright serve"""


MAIN_PATH = [serve.serve, rules.rules, rules.new_game, log.log, sessions.sessions, compare.compare]
WITH_BOTS = [simulate.simulate, simulate.skill, hunt.hunt, solve.solve, review.review, study.study, sweep.sweep]
FILES = [report.report, importing.import_, files.export, files.backup, sessions.players]
FOR_AUTHORS = [plugins.plugins, plugins.new_plugin, plugins.check]
for command in (*MAIN_PATH, *WITH_BOTS, *FILES, *FOR_AUTHORS):
    main.add_command(command)
