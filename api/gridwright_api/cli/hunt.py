"""`gridwright hunt`."""

from typing import Any

import click

from gridwright.lab.formatting import figure_text
from gridwright.lab.hunt import run as hunting
from gridwright.lab.probes import PROBES
from gridwright.playtest.answers import pins, questions
from gridwright.playtest.bench.bench import Bench

from .. import replies
from ..requests.simulations import HuntSchema
from .bot_games import jobs_option, players_option, seed_option, simulator
from .lines import show_line
from .shell import given, json_option, plain, progress_bar, show, show_json, table, tell, with_bench


@click.command()
@click.argument("spec")
@click.option("--seconds", type=float, help=f"How long to search.  [default: {hunting.SECONDS}]")
@players_option
@click.option("--games", type=int, help=f"Games of the blocker bot against steady.  [default: {hunting.GAMES}]")
@click.option("--pin", "title", metavar="TITLE", help="Pin the line that it finds as an exploit.")
@seed_option
@jobs_option
@json_option
@with_bench
def hunt(bench: Bench, spec: str, title: str | None, jobs: int | None, as_json: bool, **options: Any) -> None:
    """Can it be broken? Search the rolls and moves for the quickest shut-out."""
    asked = given(HuntSchema(), rules=spec, **options)
    title = None if title is None else pins.checked_title(title)
    with progress_bar("Hunting") as advance:
        found = questions.hunt(bench, simulator(bench, jobs), advance, **asked)
    if title and found.actions:
        tell(pins.pin_line(bench, spec, found.players, found.actions, "hunt", title).summary)
    elif title:
        tell("It found no line to pin.")
    if as_json:
        return show_json(replies.HuntSchema(), found)
    show(plain(f"{found.label}: {found.summary[0]}", "bold"), *found.summary[1:])
    if found.actions:
        show_line(bench.rules(spec), found.players, found.actions)
    rows = table("The blocker bot against steady", "")
    for name, figure in found.in_play.items():
        rows.add_row(plain(PROBES[name].title), plain(figure_text(PROBES[name], figure)))
    return show("", rows)
