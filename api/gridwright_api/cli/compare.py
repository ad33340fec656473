"""`gridwright compare`."""

from contextlib import nullcontext
from typing import Any

import click

from gridwright.bots import DEFAULT_BOT
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.answers.exploit_columns import exploit_columns
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports.report import bots_can_play, first_games
from gridwright.playtest.sessions.remarks import remarks_and_refusals

from .. import replies
from ..requests.comparisons import CompareQuerySchema
from .bot_games import asked_of_bots, choices_option, compared, comparison_options, show_json_with, simulator
from .figures import show_answer, show_every_figure, show_findings, show_first_games, show_rule_differences
from .shell import days_options, given, json_option, plain, progress_bar, show, with_bench

_MOST_REMARKS = 10


@click.command()
@click.argument("specs", nargs=-1, metavar="SPEC SPEC...")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@click.option("--bot", "bots", multiple=True, help="Compare on this bot's games instead, such as steady.")
@days_options
@click.option("--all", "in_full", is_flag=True, help="Show every figure, and the rules that differ.")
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
    in_full: bool,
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
    players = comparison.arms[0].players
    # People's games are compared at once, with any wall-in that is known. Whoever waits for bots gets a hunt too.
    with progress_bar("Hunting") if asked else nullcontext():
        hunter = simulator(bench, rest["jobs"], rest["scheduler"])
        columns = exploit_columns(bench, hunter, rules, players, (lambda: None) if asked else None)
    show_answer(comparison, columns, in_full=in_full)
    said = [] if asked else [remarks_and_refusals(bench, arm.rules_id, _MOST_REMARKS, days) for arm in comparison.arms]
    if in_full:
        show_rule_differences(comparison)
        if not asked and (games := first_games(bench, comparison)):
            show_first_games(comparison, games, said)
    if in_full or choices:
        show_every_figure(comparison)
    if stronger:
        show_findings(stronger)
        show("")
        show_answer(stronger.comparison, (), in_full=in_full)
        if in_full:
            show_every_figure(stronger.comparison)
    hints = [] if in_full else ["For every figure, add --all."]
    if any(voices.remarks or voices.refusals for voices in said):
        hints.append("For what people said, and the rules that tripped them, run gridwright report.")
    if not asked and comparison.too_early and bots_can_play(bench, rules, players):
        hints.append(f"For the bots' view of these rules, add --bot {DEFAULT_BOT}.")
    if hints:
        show("", *(plain(hint, "dim") for hint in hints))
