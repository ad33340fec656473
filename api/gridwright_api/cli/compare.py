"""`gridwright compare`."""

from dataclasses import replace
from typing import Any

import click

from gridwright.playtest.bench import Bench
from gridwright.playtest.compare import compare_sessions

from .. import replies
from ..requests.comparisons import CompareQuerySchema
from .figures import show_comparison, show_findings
from .shell import given, json_option, show, with_bench
from .simulate import asked_of_bots, choices_option, compared, comparison_options, show_json_with


@click.command()
@click.argument("specs", nargs=-1, metavar="SPEC SPEC...")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@click.option("--bot", "bots", multiple=True, help="Compare on this bot's games instead, such as greedy.")
@choices_option
@comparison_options
@json_option
@with_bench
def compare(
    bench: Bench, specs: tuple[str, ...], players: int | None, choices: bool, as_json: bool, **options: Any
) -> None:
    """Compare rule sets on people's games, or on a bot's. The first is the baseline."""
    if len(specs) < 2:
        raise click.UsageError("name at least two rule sets")
    rules = given(CompareQuerySchema(), rules=list(specs), players=players)["rules"]
    asked, rest = asked_of_bots(bench, rules, players, choices, **options)
    if asked:
        comparison, stronger = compared(bench, asked, **rest)
    else:
        comparison, stronger = compare_sessions(bench, rules, players, choices), None
    if as_json:
        show_json_with(stronger, replies.ComparisonSchema(), comparison)
        return
    if stronger:
        show_findings(stronger)
        show("")
    show_comparison(comparison)
    if stronger:
        show("")
        show_comparison(replace(stronger.comparison, rule_differences=()))
