"""The `gridwright` command. A subcommand's module is imported only when it is run, so that `--help` is quick."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, NamedTuple

import click


class Listing(NamedTuple):
    """A command as `--help` lists it. Its own help must begin with the same summary."""

    name: str
    location: str
    summary: str


GROUPS = {
    "Playtest": [
        Listing("serve", "serve:serve", "Open the bench in your browser."),
        Listing("rules", "rules:rules", "Show a rule set in plain words."),
        Listing("new-game", "rules:new_game", "Add a game that exists only on paper."),
        Listing("rota", "rota:rota", "Plan an evening: who plays which version with whom."),
        Listing("log", "log:log", "Log a game played on paper."),
        Listing("sessions", "sessions:sessions", "List sessions, newest first."),
        Listing("players", "sessions:players", "List the people who have played, or rename one."),
        Listing("compare", "compare:compare", "Compare rule sets on people's games, or on a bot's."),
    ],
    "Bots": [
        Listing("simulate", "simulate:simulate", "Have bots play a rule set, and show its figures."),
        Listing("skill", "simulate:skill", "Skill against luck: how often each bot beats the next weaker one."),
        Listing("hunt", "hunt:hunt", "Can it be broken? Search the rolls and moves for the quickest shut-out."),
        Listing("solve", "solve:solve", "Who wins with best play, and is there an opening that beats nearly anything?"),
        Listing("review", "review:review", "Where did one game turn, and would other rules have stopped it?"),
        Listing("study", "study:study", "Is what we believe true? Test the claims in a TOML file."),
        Listing("sweep", "sweep:sweep", "Which rules come closest to what we want? Try combinations against targets."),
    ],
    "Files": [
        Listing("report", "report:report", "Write a comparison as one HTML file to send."),
        Listing("import", "importing:import_", "Import a spreadsheet, a BG Stats or BoardGameGeek file, or an export."),
        Listing("export", "files:export", "Write the journal as JSON, which holds everything, or as a spreadsheet."),
        Listing("backup", "files:backup", "Copy the journal to FILE."),
    ],
    "Plugins": [
        Listing("plugins", "plugins:plugins", "List the installed games, variants and bots, and how to install more."),
        Listing("new-plugin", "plugins:new_plugin", "Write a package that holds a small working variant."),
        Listing("check", "plugins:check", "Play seeded games with a plugin, and look for faults."),
    ],
}


class LazyCommands(Mapping[str, click.Command]):
    """The commands by name. Looking one up imports its module."""

    def __init__(self) -> None:
        self._locations = {listing.name: listing.location for group in GROUPS.values() for listing in group}

    def __getitem__(self, name: str) -> click.Command:
        module, function = self._locations[name].split(":")
        command: click.Command = getattr(import_module(f".{module}", __name__), function)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(self._locations)

    def __len__(self) -> int:
        return len(self._locations)


class MainCommand(click.Group):
    def main(self, *args: Any, **settings: Any) -> Any:
        """On Windows, click would expand `~`, `%` and `*` in every argument, even in a note."""
        return super().main(*args, **{"windows_expand_args": False, **settings})

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands in groups that share one column. A long summary is wrapped, where click would cut it."""
        width = max(map(len, self.commands))
        for heading, group in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(listing.name.ljust(width), listing.summary) for listing in group])

    def invoke(self, ctx: click.Context) -> Any:
        from .shell import errors_as_messages, treat_stop_signals_as_ctrl_c  # It loads the engine and the journal.

        treat_stop_signals_as_ctrl_c(ctx)
        with errors_as_messages():
            return super().invoke(ctx)


@click.group(
    cls=MainCommand,
    commands=LazyCommands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="gridwright")
def main() -> None:
    """A playtest bench for board-game design teams. Start with: gridwright serve"""
