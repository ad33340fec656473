"""`gridwright solve`."""

from typing import Any

import click

from gridwright.lab.solving.run import SECONDS
from gridwright.playtest.answers import questions
from gridwright.playtest.bench.bench import Bench

from .. import replies
from ..requests.simulations import SolveSchema
from .bot_games import jobs_option, players_option, seed_option, simulator
from .lines import show_line
from .shell import given, json_option, plain, progress_bar, show, show_json, with_bench


@click.command()
@click.argument("spec")
@click.option("--after", metavar='"ACTION; ACTION"', help="The game so far. By default, solve from the start.")
@click.option("--seconds", type=float, help=f"How long it may take.  [default: {SECONDS}]")
@players_option
@seed_option
@jobs_option
@json_option
@with_bench
def solve(bench: Bench, spec: str, jobs: int | None, as_json: bool, **options: Any) -> None:
    """Who wins with best play, and is there an opening that beats nearly anything?"""
    prepared = questions.solve(bench, **given(SolveSchema(), rules=spec, **options))
    with progress_bar("Solving") as advance:
        found = prepared.run(simulator(bench, jobs).workers, advance)
    if as_json:
        return show_json(replies.SolveSchema(), found)
    show(plain(f"{found.label}: {found.summary[0]}", "bold"), *found.summary[1:])
    return show_line(bench.rules(spec), found.players, found.line) if found.best and found.line else None
