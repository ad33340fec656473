"""`gridwright simulate` and `skill`, and the options of every command that has bots play."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click
from marshmallow import Schema

from gridwright.bots import DEFAULT_BOT, STRONG_BOT
from gridwright.bots.expert import Expert
from gridwright.lab.comparison import Comparison
from gridwright.lab.formatting import figure_text, percent
from gridwright.lab.sample import WINS, Sample
from gridwright.lab.simulation.cluster import Cluster
from gridwright.lab.simulation.plan import Plan
from gridwright.lab.simulation.schedules import AUTO, STRONGER
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import local_workers
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.playtest import simulate as bots
from gridwright.playtest.bench import Bench

from .. import replies
from ..prominence import says_something
from ..requests.simulations import BotComparisonSchema, SimulationSchema, SkillSchema
from ..wording import games_of
from .figures import show_findings
from .shell import Command, given, json_option, plain, progress_bar, show, show_json, show_verbatim, table, with_bench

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


def played(bench: Bench, plans: Sequence[Plan], **where: Any) -> list[Sample]:
    with progress_bar("Playing") as advance:
        return simulator(bench, **where).run_with(plans, advance)


@contextmanager
def reporting(title: str) -> Iterator[bots.Reporter[object]]:
    with progress_bar(title) as advance:
        yield lambda done, planned, _: advance(done, planned)


def compared(
    bench: Bench, asked: bots.Simulation, stronger: bool, **where: Any
) -> tuple[Comparison, StrongerPlay | None]:
    """Have the bots play and, with `stronger`, the strong bot after them."""
    if stronger:
        bots.with_stronger_bot(bench, asked)  # Any refusal comes before the wait.
    playing = simulator(bench, **where)
    with reporting("Playing") as report:
        usual = bots.run(bench, playing, asked, report)
    if not stronger:
        return usual, None
    with reporting(f"Checking against {bench.plugins.name_of(Expert)}") as report:
        return usual, bots.check_stronger(bench, playing, asked, usual, report)


def show_json_with(stronger: StrongerPlay | None, schema: Schema, value: object) -> None:
    """The reply has the field `stronger` only if that was asked for."""
    checked = {"stronger": replies.StrongerPlaySchema().dump(stronger)} if stronger else {}
    show_verbatim(json.dumps(schema.dump(value) | checked, indent=2))


@click.command()
@click.argument("spec")
@players_option
@click.option(
    "--bot",
    "names",
    multiple=True,
    default=[DEFAULT_BOT],
    show_default=True,
    help="Such as greedy, mcts:400 or greedy,no-VERB. Repeat it to set bots against each other.",
)
@choices_option
@games_options()
@stronger_option
@json_option
@with_bench
def simulate(
    bench: Bench,
    spec: str,
    names: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    stronger: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Have bots play a rule set, and show its figures."""
    asked = bots.simulation(bench, **given(SimulationSchema(), rules=[spec], bots=list(names), **options))
    usual, checked = compared(bench, asked, stronger, jobs=jobs, scheduler=scheduler)
    (sample,), (arm,) = usual.samples, usual.arms
    if as_json:
        return show_json_with(checked, replies.ArmSchema(), arm)
    arms = [arm, *(checked.comparison.arms if checked else ())]
    rows = table("", sample.played_by, checked.bot) if checked else table("", "Value (95% interval)")
    for bot in arm.bots if len(set(sample.bots)) > 1 and WINS.name not in sample.inapplicable else ():
        rows.add_row(plain(f"{bot.name} wins"), plain(figure_text(WINS, bot.wins)))
    for name, metric in sample.metrics.items():
        if says_something(metric, usual):
            rows.add_row(plain(metric.title), *(plain(figure_text(metric, it.metrics[name])) for it in arms))
    show(plain(f"{arm.label}: ", "bold") + plain(games_of(arm)), "", rows)
    show(*(plain(text, "yellow") for text in usual.warnings))
    return show_findings(checked) if checked else None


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
    rungs = bots.rungs(bench, played(bench, plans, jobs=jobs, scheduler=scheduler))
    if as_json:
        return show_json(replies.RungSchema(many=True), rungs)
    rows = table("Rules", "Match", "The stronger wins", "By luck alone")
    for it in rungs:
        match = f"{it.stronger} against {it.weaker}"
        rows.add_row(*map(plain, (it.label, match, figure_text(WINS, it.wins), percent(it.fair_share))))
    return show(rows)
