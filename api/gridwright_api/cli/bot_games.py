"""What the commands that have bots play share: their options, their workers and their progress."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click
from marshmallow import Schema

from gridwright.bots import DEFAULT_BOT, STRONG_BOT
from gridwright.bots.expert import Expert
from gridwright.lab.comparison import Comparison
from gridwright.lab.simulation.cluster import Cluster
from gridwright.lab.simulation.schedules import AUTO, STRONGER
from gridwright.lab.simulation.simulator import GameListener, Simulator
from gridwright.lab.simulation.workers import local_workers
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.playtest.answers import simulate as bots
from gridwright.playtest.bench.bench import Bench

from .. import replies
from ..requests.simulations import BotComparisonSchema
from .shell import Command, given, progress_bar, show_verbatim

players_option = click.option("--players", type=int, help="The player count. By default, the usual one for the rules.")
seed_option = click.option("--seed", type=int, help="Another seed plays other games.  [default: 0]")
choices_option = click.option("--choices", is_flag=True, help="Count each turn's legal placements too, which is slow.")
jobs_option = click.option("--jobs", type=click.IntRange(1, 60), help="Worker processes. By default, one a core.")
stronger_option = click.option(
    "--stronger",
    is_flag=True,
    help=f"Check the figures against up to {STRONGER.cap} games of {STRONG_BOT}, which may take minutes.",
)


def workers_options(command: Command) -> Command:
    about = "Play on a dask.distributed cluster instead, such as tcp://HOST:8786."
    return jobs_option(click.option("--scheduler", metavar="ADDRESS", help=about)(command))


def games_options(default: int = bots.GAMES) -> Callable[[Command], Command]:
    """How many games, which ones, and where they are played."""
    games = click.option("--games", type=int, help=f"Games for each rule set.  [default: {default}]")
    return lambda command: games(seed_option(workers_options(command)))


def comparison_options(command: Command) -> Command:
    """As `games_options`, for a command that compares rule sets."""
    about = f"Games for each rule set, or auto: until the first mover and shut-outs are settled, or {AUTO.cap:,}."
    games = click.option("--games", metavar="N|auto", help=f"{about}  [default: {bots.GAMES}]")
    return games(seed_option(stronger_option(workers_options(command))))


def asked_of_bots(
    bench: Bench, rules: list[str], players: int | None, choices: bool = False, **options: Any
) -> tuple[bots.Simulation | None, dict[str, Any]]:
    """For a command that is about people unless `--bot` is given: its simulation, if any, and its other options."""
    names, asked = list(options.pop("bots")), {name: options.pop(name) for name in ("games", "seed")}
    if names:
        checked = given(BotComparisonSchema(), rules=rules, players=players, bots=names, **asked)
        return bots.simulation(bench, **checked, choices=choices), options
    if unused := [name for name, value in (asked | options).items() if value is not None and value is not False]:
        raise click.UsageError(f"--{unused[0]} is for bots' games; add --bot {DEFAULT_BOT}")
    return None, options


def simulator(bench: Bench, jobs: int | None = None, scheduler: str | None = None) -> Simulator:
    if jobs and scheduler:
        raise click.UsageError("give --jobs or --scheduler, not both")
    return bots.simulator(bench, Cluster(bench.plugins, scheduler) if scheduler else local_workers(bench.plugins, jobs))


@contextmanager
def reporting(title: str) -> Iterator[bots.Reporter[object]]:
    with progress_bar(title) as advance:
        yield lambda done, planned, _: advance(done, planned)


def compared(
    bench: Bench, asked: bots.Simulation, stronger: bool, on_game: GameListener | None = None, **where: Any
) -> tuple[Comparison, StrongerPlay | None]:
    """The bots' games, and any of the strong bot's. With `stronger`, it plays a check after them.

    `on_game` is not given the games of that check.
    """
    if stronger:
        bots.with_stronger_bot(bench, asked)  # Any refusal comes before the wait.
    playing = simulator(bench, **where)
    with reporting("Playing") as report:
        usual = bots.run(bench, replace(playing, on_game=on_game), asked, report)
    if not stronger:
        return usual, bots.kept_stronger_play(bench, playing, asked, usual)
    with reporting(f"Checking against {bench.plugins.name_of(Expert)}") as report:
        return usual, bots.check_stronger(bench, playing, asked, usual, report)


def show_json_with(stronger: StrongerPlay | None, schema: Schema, value: object) -> None:
    """The reply has the field `stronger` only if the strong bot has played."""
    checked = {"stronger": replies.StrongerPlaySchema().dump(stronger)} if stronger else {}
    show_verbatim(json.dumps(schema.dump(value) | checked, indent=2))
