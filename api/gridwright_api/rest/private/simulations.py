"""The page's routes for comparing rule sets, on people's games and on bots'."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from marshmallow import Schema, fields

from gridwright.journal.fields import Flag, HowMany, Whole
from gridwright.journal.records import MOST_PLAYERS
from gridwright.journal.summaries import Days
from gridwright.lab.comparison import Comparison
from gridwright.lab.sample import Sample
from gridwright.lab.simulation.workers import Priority
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.answers.exploit_columns import exploit_columns
from gridwright.playtest.answers.jobs import Job
from gridwright.playtest.reports.report import latest_rule_sets, oldest_first
from gridwright.playtest.sessions.remarks import remarks_and_refusals

from ...page_replies.comparisons import columns_reply, comparison_reply, games_reply, skill_reply, stronger_reply
from ...page_replies.effect import effect_reply
from ...requests.comparisons import CompareQuerySchema
from ...requests.fields import MOST_ARMS, reference
from ...requests.simulations import BotComparisonSchema, NewSimulationSchema, SkillSchema
from ..asked import job_reply, this_request
from ..blueprint import Blueprint, bench, jobs, parse
from ..simulations import reporter, requested_simulation, simulation_work

routes = Blueprint("page_simulations", __name__, url_prefix="/_")

_MOST_REMARKS = 30


@routes.get("/compare")
@parse(CompareQuerySchema, location="query")
def compare(rules: list[str], days: Days, players: int | None = None) -> dict[str, Any]:
    comparison = compare_sessions(bench(), rules, players, traces=True, days=days)
    said = [remarks_and_refusals(bench(), arm.rules_id, _MOST_REMARKS, days) for arm in comparison.arms]
    return comparison_reply(comparison) | {"said": said} | games_reply(bench(), comparison)


@routes.get("/compare/latest")
def rule_sets_to_compare() -> list[str]:
    """What Compare opens on when its address names no rules."""
    return latest_rule_sets(bench(), MOST_ARMS)


class RuleSetsSchema(Schema):
    rules = fields.List(reference(), required=True, validate=HowMany(1, MOST_ARMS))


@routes.get("/compare/order")
@parse(RuleSetsSchema, location="query")
def order_to_compare(rules: list[str]) -> list[str]:
    """For rule sets whose order nobody chose."""
    return oldest_first(bench(), rules)


class ExploitColumnsSchema(RuleSetsSchema):
    players = Whole(1, MOST_PLAYERS, required=True)


@routes.post("/jobs/exploit-columns")
@parse(ExploitColumnsSchema)
def start_exploit_columns(rules: list[str], players: int) -> dict[str, Any]:
    """The table's last columns. They may need a hunt, so Compare opens without them."""
    here, simulator = bench(), jobs().simulator

    def work(job: Job) -> object:
        job.report(0, 1, lambda: columns_reply(exploit_columns(here, simulator, rules, players)))
        return columns_reply(exploit_columns(here, simulator, rules, players, job.end_if_cancelled))

    return job_reply(jobs().start(("exploit-columns", rules, players), work))


Reply: TypeAlias = Callable[[Comparison, StrongerPlay | None, bool], object]
"""Gives a job's result from the usual bot's games, any of the strong bot's, and whether the job has ended."""


def _usual_games(simulation: simulate.Simulation, reply: Reply) -> Callable[[Job], object]:
    """The work of playing a simulation, which is shown with any games that the strong bot has played already."""
    here, simulator = bench(), jobs().simulator

    def with_stronger_play(usual: Comparison, final: bool = True) -> object:
        return reply(usual, simulate.kept_stronger_play(here, simulator, simulation, usual), final)

    return simulation_work(simulation, with_stronger_play)


def _start_check(kind: str, simulation: simulate.Simulation, reply: Reply, *, if_skill_matters: bool = False) -> Job:
    """A check against stronger play. It is asked for after the usual bot's games, which are then in the cache."""
    here, simulator = bench(), jobs().simulator
    simulate.with_stronger_bot(here, simulation)  # Any refusal comes at once.

    def work(job: Job) -> object:
        def waiting(*_: object) -> None:
            job.report(job.done, job.planned, lambda: job.result)

        usual = simulate.run(here, simulator, simulation, waiting)
        if if_skill_matters and not simulate.weaker_play_disagrees(here, simulator, simulation, usual, job.report):
            return reply(usual, simulate.kept_stronger_play(here, simulator, simulation, usual), True)
        report: simulate.Reporter[StrongerPlay] = reporter(job, lambda stronger: reply(usual, stronger, False))
        return reply(usual, simulate.check_stronger(here, simulator, simulation, usual, report), True)

    return jobs().start((kind, simulation, if_skill_matters), work, priority=Priority.LOW)


def _compare_work(simulation: simulate.Simulation) -> Callable[[Job], object]:
    has_stronger_bot = simulate.has_stronger_bot(bench(), simulation)

    def reply(usual: Comparison, stronger: StrongerPlay | None, final: bool) -> object:
        return comparison_reply(usual, final=final) | {
            "stronger": stronger and stronger_reply(stronger, final=final),
            "can_check_stronger": stronger.can_play_more if stronger else has_stronger_bot,
        }

    return _usual_games(simulation, reply)


@routes.post("/jobs/compare")
@parse(NewSimulationSchema)
def compare_bots(**asked: Any) -> dict[str, Any]:
    """The games of a bot that someone chose."""
    simulation = requested_simulation(**asked)
    listing = this_request("compare", asked["rules"])
    return job_reply(jobs().start(("compare", simulation), _compare_work(simulation), listing))


@routes.post("/jobs/compare-preview")
@parse(NewSimulationSchema)
def compare_preview(**asked: Any) -> dict[str, Any]:
    """The games that Compare starts by itself, while people have played only a few."""
    simulation = requested_simulation(**asked)
    return job_reply(jobs().start(("compare-preview", simulation), _compare_work(simulation)))


@routes.post("/jobs/compare-stronger")
@parse(BotComparisonSchema)
def compare_stronger(**asked: Any) -> dict[str, Any]:
    def reply(_: Comparison, stronger: StrongerPlay | None, final: bool) -> object:
        return stronger and stronger_reply(stronger, final=final)

    return job_reply(_start_check("compare-stronger", simulate.simulation(bench(), **asked), reply))


class EffectSchema(Schema):
    """The rules before and after a flip, or before any."""

    rules = fields.List(reference(), required=True, validate=HowMany(1, 2))
    players = Whole(1)


class EffectCheckSchema(EffectSchema):
    if_skill_matters = Flag(load_default=False)
    """Have the strong bot play only if the weak bot and the default one disagree."""


@routes.post("/jobs/effect")
@parse(EffectSchema)
def effect(**asked: Any) -> dict[str, Any]:
    simulation = simulate.simulation(bench(), "auto", **asked)
    has_stronger_bot = simulate.has_stronger_bot(bench(), simulation)

    def reply(usual: Comparison, stronger: StrongerPlay | None, final: bool) -> object:
        return effect_reply(usual, stronger, final=final, has_stronger_bot=has_stronger_bot)

    return job_reply(jobs().start(("effect", simulation), _usual_games(simulation, reply), priority=Priority.HIGH))


@routes.post("/jobs/effect-stronger")
@parse(EffectCheckSchema)
def effect_stronger(if_skill_matters: bool, **asked: Any) -> dict[str, Any]:
    def reply(usual: Comparison, stronger: StrongerPlay | None, _: bool) -> object:
        return effect_reply(usual, stronger)

    simulation = simulate.simulation(bench(), "auto", **asked)
    return job_reply(_start_check("effect-stronger", simulation, reply, if_skill_matters=if_skill_matters))


@routes.post("/jobs/skill")
@parse(SkillSchema)
def skill(**asked: Any) -> dict[str, Any]:
    here, simulator = bench(), jobs().simulator
    plans = simulate.skill_plans(here, **asked)
    planned = sum(plan.games for plan in plans)

    def ladder(samples: Sequence[Sample]) -> object:
        return skill_reply(here, asked["rules"], simulate.rungs(here, samples))

    def work(job: Job) -> object:
        def watch(samples: Sequence[Sample]) -> None:
            job.report(sum(sample.played for sample in samples), planned, partial(ladder, samples))

        return ladder(simulator.run(plans, watch))

    return job_reply(jobs().start(("skill", plans), work, this_request("skill", asked["rules"])))
