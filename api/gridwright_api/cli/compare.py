"""`gridwright compare`."""

from dataclasses import replace
from typing import Any

import click

from gridwright.bots import DEFAULT_BOT
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports.report import bots_can_play, first_games
from gridwright.playtest.sessions.remarks import remarks_and_refusals

from .. import replies
from ..requests.comparisons import CompareQuerySchema
from .bot_games import asked_of_bots, choices_option, compared, comparison_options, show_json_with
from .figures import show_comparison, show_findings, show_first_games
from .shell import days_options, given, json_option, plain, show, with_bench

_MOST_REMARKS = 10


@click.command()
@click.argument("specs", nargs=-1, metavar="SPEC SPEC...")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@click.option("--bot", "bots", multiple=True, help="Compare on this bot's games instead, such as steady.")
@days_options
@choices_option
@comparison_options
@json_option
@with_bench
def compare(
    bench: Bench,
    specs: tuple[str, ...],
    players: int | None,
    since: str | None,
    until: str | None,
    choices: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Compare rule sets on people's games, or on a bot's. The first is the baseline."""
    if len(specs) < 2:
        raise click.UsageError("name at least two rule sets (in PowerShell, a saved one goes without its @)")
    query = given(CompareQuerySchema(), rules=list(specs), players=players, since=since, until=until)
    rules, days = query["rules"], query["days"]
    if options["bots"] and (since or until):
        raise click.UsageError("--since and --until are for people's games; leave out --bot")
    asked, rest = asked_of_bots(bench, rules, players, choices, **options)
    if asked:
        comparison, stronger = compared(bench, asked, **rest)
    else:
        comparison, stronger = compare_sessions(bench, rules, players, choices, days=days), None
    if as_json:
        show_json_with(stronger, replies.ComparisonSchema(), comparison)
        return
    if stronger:
        show_findings(stronger)
        show("")
    said = [] if asked else [remarks_and_refusals(bench, arm.rules_id, _MOST_REMARKS, days) for arm in comparison.arms]
    if not asked and (games := first_games(bench, comparison)):
        show_first_games(comparison, games, said)
    else:
        show_comparison(comparison)
        if any(it.remarks or it.refusals for it in said):
            show("", plain("For what people said, and the rules that tripped them, run gridwright report.", "dim"))
    if not asked and comparison.too_early and bots_can_play(bench, rules, comparison.arms[0].players):
        show("", f"For the bots' view of these rules, add --bot {DEFAULT_BOT}.")
    if stronger:
        show("")
        show_comparison(replace(stronger.comparison, rule_differences=()))
