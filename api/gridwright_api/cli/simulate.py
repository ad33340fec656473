"""`gridwright simulate` and `skill`."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from gridwright.bots import DEFAULT_BOT
from gridwright.exchange.csv_files import csv_writer
from gridwright.lab.formatting import figure_text, percent
from gridwright.lab.sample import WINS
from gridwright.lab.simulation.game_rows import GameRows
from gridwright.lab.simulation.plan import Plan
from gridwright.lab.simulation.simulator import GameListener
from gridwright.playtest.answers import simulate as bots
from gridwright.playtest.bench.bench import Bench

from .. import replies
from ..requests.simulations import SimulationSchema, SkillSchema
from ..wording import games_of, says_something
from .bot_games import (
    choices_option,
    compared,
    games_options,
    players_option,
    show_json_with,
    simulator,
    stronger_option,
)
from .figures import show_findings, show_game
from .files import NEW_FILE, creating, force_option
from .shell import given, json_option, plain, progress_bar, show, show_json, table, with_bench


@click.command()
@click.argument("spec")
@players_option
@click.option(
    "--bot",
    "names",
    multiple=True,
    default=[DEFAULT_BOT],
    show_default=True,
    help="Such as steady, mcts:400 or steady,no-VERB. Repeat it to set bots against each other.",
)
@choices_option
@games_options()
@stronger_option
@click.option("--each", "file", type=NEW_FILE, metavar="FILE", help="Write a CSV file too, with a row for each game.")
@force_option
@json_option
@with_bench
def simulate(
    bench: Bench,
    spec: str,
    names: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    stronger: bool,
    file: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Have bots play a rule set, and show its figures."""
    asked = bots.simulation(bench, **given(SimulationSchema(), rules=[spec], bots=list(names), **options))
    with _writing_games(bench, asked.plans[0], file, force) if file else nullcontext() as on_game:
        usual, checked = compared(bench, asked, stronger, on_game, jobs=jobs, scheduler=scheduler)
    (sample,), (arm,) = usual.samples, usual.arms
    if as_json:
        return show_json_with(checked, replies.ArmSchema(), arm)
    arms = [arm, *(checked.comparison.arms if checked else ())]
    rows = table("", sample.played_by, checked.bot) if checked else table("", "Value (95% interval)")
    if len(set(sample.bots)) > 1 and WINS.name not in sample.inapplicable:
        for bot in arm.bots:
            rows.add_row(plain(f"{bot.name} wins"), plain(figure_text(WINS, bot.wins)))
    for name, metric in sample.metrics.items():
        if says_something(metric, usual):
            rows.add_row(plain(metric.title), *(plain(figure_text(metric, it.metrics[name])) for it in arms))
    show_game(usual)
    show(plain(f"{arm.label}: ", "bold") + plain(games_of(arm)), "", rows)
    show(*(plain(text, "yellow") for text in usual.warnings))
    return show_findings(checked) if checked else None


@contextmanager
def _writing_games(bench: Bench, plan: Plan, file: Path, force: bool) -> Iterator[GameListener]:
    rows = GameRows(plan, bench.rules(plan.spec))
    with creating(bench, file, force) as partial, partial.open("wb") as out, csv_writer(out) as write_row:
        write_row(rows.headings)
        yield lambda game, record: write_row(rows.row(game, record))


@click.command()
@click.argument("specs", nargs=-1, required=True, metavar="SPEC...")
@players_option
@games_options(bots.SKILL_GAMES)
@json_option
@with_bench
def skill(
    bench: Bench, specs: tuple[str, ...], jobs: int | None, scheduler: str | None, as_json: bool, **options: Any
) -> None:
    """Skill against luck: how often each bot beats the next weaker one."""
    plans = bots.skill_plans(bench, **given(SkillSchema(), rules=list(specs), **options))
    with progress_bar("Playing") as advance:
        rungs = bots.rungs(bench, simulator(bench, jobs, scheduler).run_with(plans, advance))
    if as_json:
        return show_json(replies.RungSchema(many=True), rungs)
    rows = table("Rules", "Match", "The stronger wins", "By luck alone")
    for rung in rungs:
        match = f"{rung.stronger} against {rung.weaker}"
        rows.add_row(*map(plain, (rung.label, match, figure_text(WINS, rung.wins), percent(rung.fair_share))))
    return show(rows)
