"""`gridwright compare`."""

from typing import Any

import click

from gridwright.playtest import simulate
from gridwright.playtest.bench import Bench
from gridwright.playtest.compare import compare_sessions

from .. import replies, requests
from .figures import show_comparison
from .shell import given, json_option, show_json, with_bench
from .simulate import bot_plans, choices_option, games_options, played


@click.command()
@click.argument("specs", nargs=-1, metavar="SPEC SPEC...")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@click.option("--bot", "bots", multiple=True, help="Compare on this bot's games instead, such as greedy.")
@choices_option
@games_options()
@json_option
@with_bench
def compare(
    bench: Bench, specs: tuple[str, ...], players: int | None, choices: bool, as_json: bool, **options: Any
) -> None:
    """Compare rule sets on people's games, or on a bot's. The first is the baseline."""
    if len(specs) < 2:
        raise click.UsageError("name at least two rule sets")
    rules = given(requests.CompareQuerySchema(), rules=list(specs), players=players)["rules"]
    plans, where = bot_plans(bench, rules, players, choices, **options)
    if plans:
        comparison = simulate.compare_bots(bench, played(bench, plans, **where))
    else:
        comparison = compare_sessions(bench, rules, players, choices)
    if as_json:
        show_json(replies.ComparisonSchema(), comparison)
    else:
        show_comparison(comparison)
