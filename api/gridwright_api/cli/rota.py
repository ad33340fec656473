"""`gridwright rota`."""

from typing import Any

import click

from gridwright.playtest.answers.rota import plan_evening
from gridwright.playtest.bench.bench import Bench

from .. import replies
from ..requests.rota import RotaSchema
from .shell import given, json_option, plain, show, show_json, table, tell, with_bench_to_read


@click.command()
@click.argument("specs", nargs=-1, required=True, metavar="SPEC...")
@click.option("--people", required=True, metavar="NAMES", help='Who is here, such as "Red,Blue,Green".')
@click.option("--players", type=int, help="How many sit at a table. By default, as in most of your games.")
@click.option(
    "--games",
    type=int,
    help="How many games to plan in all. By default, enough for everyone to have played each version twice today, "
    "or once if there are over two.",
)
@json_option
@with_bench_to_read
def rota(bench: Bench, specs: tuple[str, ...], people: str, as_json: bool, **options: Any) -> None:
    """Plan an evening: who plays which version with whom.

    It allows for the games in the journal and stores nothing, so ask again when someone comes or goes.
    """
    planned = plan_evening(bench, **given(RotaSchema(), rules=list(specs), people=people.split(","), **options))
    if as_json:
        return show_json(replies.PlannedGameSchema(many=True), planned.games)
    starters = [game.starter for game in planned.games if len(game.players) > 1]
    who_starts = " (the first starts)" if all(starters) else " (with turns, the first starts)" if any(starters) else ""
    rows = table("Round", "Rules", f"Players{who_starts}")
    for number, resting in enumerate(planned.sitting_out, 1):
        for index, game in enumerate(game for game in planned.games if game.round == number):
            rows.add_row(*map(plain, ("" if index else number, game.label, ", ".join(game.players))))
        if resting:
            rows.add_row("", plain("Sitting out", "dim"), plain(", ".join(resting), "dim"))
    show(rows)
    for remark in planned.remarks:
        tell(remark)
    return None
