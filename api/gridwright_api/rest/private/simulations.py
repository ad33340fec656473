"""The page's routes for comparing rule sets, on people's games and on bots'."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from marshmallow import Schema, fields

from gridwright.journal.fields import HowMany, Whole
from gridwright.lab.comparison import Comparison
from gridwright.lab.sample import Sample
from gridwright.lab.simulation.workers import Priority
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.answers.jobs import Job
from gridwright.playtest.sessions.remarks import remarks_and_refusals

from ...page_replies.comparisons import comparison_reply, games_reply, skill_reply, stronger_reply
from ...page_replies.effect import effect_reply
from ...requests.comparisons import CompareQuerySchema
from ...requests.fields import reference
from ...requests.simulations import BotComparisonSchema, NewSimulationSchema, SkillSchema
from ..asked import job_reply, this_request
from ..blueprint import Blueprint, bench, jobs, parse
from ..simulations import reporter, requested_simulation, simulation_work

routes = Blueprint("page_simulations", __name__, url_prefix="/_")

_MOST_REMARKS = 30


@routes.get("/compare")
@parse(CompareQuerySchema, location="query")
def compare(rules: list[str], players: int | None = None) -> dict[str, Any]:
    comparison = compare_sessions(bench(), rules, players, traces=True)
    said = [remarks_and_refusals(bench(), arm.rules_id, _MOST_REMARKS) for arm in comparison.arms]
    return comparison_reply(comparison) | {"said": said} | games_reply(bench(), comparison)


def _start_check(kind: str, asked: dict[str, Any], reply: Callable[[Comparison, StrongerPlay, bool], object]) -> Job:
    """A check against stronger play. It is asked for after the usual bot's games, which are then in the cache."""
    here, simulator = bench(), jobs().simulator
    simulation = simulate.simulation(here, **asked)
    simulate.with_stronger_bot(here, simulation)  # Any refusal comes at once.

    def work(job: Job) -> object:
        usual = simulate.run(
            here, simulator, simulation, lambda *_: job.report(job.done, job.planned, lambda: job.result)
        )
        report: simulate.Reporter[StrongerPlay] = reporter(job, lambda stronger: reply(usual, stronger, False))
        return reply(usual, simulate.check_stronger(here, simulator, simulation, usual, report), True)

    return jobs().start((kind, simulation), work, priority=Priority.LOW)


@routes.post("/jobs/compare")
@parse(NewSimulationSchema)
def compare_bots(**asked: Any) -> dict[str, Any]:
    """The games of a bot that someone chose."""
    simulation = requested_simulation(**asked)
    work = simulation_work(simulation, comparison_reply)
    return job_reply(jobs().start(("compare", simulation), work, this_request("compare", asked["rules"])))


@routes.post("/jobs/compare-preview")
@parse(NewSimulationSchema)
def compare_preview(**asked: Any) -> dict[str, Any]:
    """The games that Compare starts by itself, while people have played only a few."""
    simulation = requested_simulation(**asked)
    return job_reply(jobs().start(("compare-preview", simulation), simulation_work(simulation, comparison_reply)))


@routes.post("/jobs/compare-stronger")
@parse(BotComparisonSchema)
def compare_stronger(**asked: Any) -> dict[str, Any]:
    return job_reply(_start_check("compare-stronger", asked, lambda _, play, final: stronger_reply(play, final=final)))


class EffectSchema(Schema):
    """The rules before and after a flip, or before any."""

    rules = fields.List(reference(), required=True, validate=HowMany(1, 2))
    players = Whole(1)


@routes.post("/jobs/effect")
@parse(EffectSchema)
def effect(**asked: Any) -> dict[str, Any]:
    simulation = simulate.simulation(bench(), "auto", **asked)
    return job_reply(
        jobs().start(("effect", simulation), simulation_work(simulation, effect_reply), priority=Priority.HIGH)
    )


@routes.post("/jobs/effect-stronger")
@parse(EffectSchema)
def effect_stronger(**asked: Any) -> dict[str, Any]:
    asked["games"] = "auto"
    return job_reply(_start_check("effect-stronger", asked, lambda usual, stronger, _: effect_reply(usual, stronger)))


@routes.post("/jobs/skill")
@parse(SkillSchema)
def skill(**asked: Any) -> dict[str, Any]:
    here, simulator = bench(), jobs().simulator
    plans = simulate.skill_plans(here, **asked)
    planned = sum(plan.games for plan in plans)

    def ladder(samples: Sequence[Sample]) -> object:
        return skill_reply(simulate.rungs(here, samples))

    def work(job: Job) -> object:
        def watch(samples: Sequence[Sample]) -> None:
            job.report(sum(sample.played for sample in samples), planned, partial(ladder, samples))

        return ladder(simulator.run(plans, watch))

    return job_reply(jobs().start(("skill", plans), work, this_request("skill", asked["rules"])))
