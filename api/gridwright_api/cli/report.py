"""`gridwright report`."""

from itertools import count
from pathlib import Path
from typing import Any

import click

from gridwright.bots import DEFAULT_BOT
from gridwright.lab.hunt import run as hunting
from gridwright.lab.solving import run as solving
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.answers.exploit_columns import exploit_columns
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports import report as reports
from gridwright.playtest.reports.pins import reported_pins
from gridwright.playtest.reports.searches import searches
from gridwright.playtest.sessions.people import all_names

from ..requests.comparisons import DaysSchema
from ..requests.fields import MOST_ARMS
from ..requests.reports import PARTS, ReportPartsSchema
from ..requests.simulations import SkillSchema
from .bot_games import asked_of_bots, comparison_options, reporting, simulator
from .files import NEW_FILE, creating, force_option
from .shell import days_options, given, progress_bar, tell, with_bench


@click.command()
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option("--output", "-o", type=NEW_FILE, help="The file to write. By default, report.html.")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@days_options
@click.option("--bot", "bots", multiple=True, help="Set this bot's games beside people's.")
@click.option(
    "--with",
    "parts",
    multiple=True,
    type=click.Choice(PARTS),
    help="Add the pinned exploits, a hunt or a solve. It can be repeated.",
)
@click.option(
    "--seconds",
    type=float,
    help=f"For each hunt or solve of a rule set. By default, {hunting.SECONDS} to hunt and {solving.SECONDS} to solve.",
)
@click.option("--no-names", is_flag=True, help="Leave people's names out: each goes by a number.")
@comparison_options
@force_option
@with_bench
def report(
    bench: Bench,
    specs: tuple[str, ...],
    output: Path | None,
    players: int | None,
    since: str | None,
    until: str | None,
    parts: tuple[str, ...],
    seconds: float | None,
    no_names: bool,
    force: bool,
    **options: Any,
) -> None:
    """Write a comparison as one HTML file to send. By default, of the game that was played last."""
    from ..report import render

    named = list(specs) or reports.latest_rule_sets(bench, MOST_ARMS)
    if not named:
        raise click.ClickException(f"there are no sessions yet; name two rule sets, and add --bot {DEFAULT_BOT}")
    rules = given(SkillSchema(), rules=named, players=players)["rules"]
    given(ReportPartsSchema(), seconds=seconds)
    days = given(DaysSchema(), since=since, until=until)["days"]
    is_searching = "hunt" in parts or "solve" in parts
    if seconds and not is_searching:
        raise click.UsageError("--seconds is for a hunt or a solve; add --with hunt or --with solve")
    people = compare_sessions(bench, rules, players, days=days)
    players = people.arms[0].players
    # A search has workers even where no bot is named.
    jobs = {"jobs": options.pop("jobs")} if is_searching else {}
    simulation, where = asked_of_bots(bench, rules, players, **options)
    names = (Path("report.html" if number == 1 else f"report-{number}.html") for number in count(1))
    with creating(bench, output or next(it for it in names if force or not it.exists()), force) as partial:
        sections, stronger = [], where.pop("stronger")
        playing = simulator(bench, **where, **jobs)
        if simulation:
            with reporting("Playing") as progress:
                sections = reports.bot_sections(bench, playing, simulation, stronger, progress)
        with progress_bar("Searching") as advance:
            found = searches(bench, playing, advance, rules, players, parts, seconds)
            pins = reported_pins(bench, playing.workers, lambda: None, rules) if "pins" in parts else None
            if simulation:
                exploit_columns(bench, playing, rules, players, lambda: None)  # The report shows what this keeps.
        made = reports.report(bench, playing, people, sections, found, pins, days)
        partial.write_text(render(made, all_names(bench) if no_names else None), encoding="utf-8")
    if not simulation and people.too_early and reports.bots_can_play(bench, rules, players):
        tell(f"For the bots' view of these rules, add --bot {DEFAULT_BOT}.")
