"""The page's routes for hunts, solves and sweeps, each of which is a job."""

from dataclasses import asdict
from typing import Any

from gridwright.lab.applicability import inapplicable
from gridwright.lab.probes import measurable
from gridwright.lab.simulation.plan import usual_count
from gridwright.lab.study.claims import MOST_GAMES
from gridwright.lab.sweep import run as sweeps
from gridwright.lab.sweep import suggest as suggesting
from gridwright.lab.sweep.combinations import MOST_COMBINATIONS, MOST_PROMISING, changes_seating
from gridwright.lab.sweep.targets import usual_targets
from gridwright.playtest.answers import questions
from gridwright.playtest.bench.errors import invalid_field
from gridwright.playtest.rules.switchboard import switchboard
from gridwright.playtest.rules.variant_switches import can_apply

from ... import replies
from ...page_replies.questions import hunt_reply, solve_reply, suggestions_reply, sweep_reply
from ...requests.rule_sets import RulesQuerySchema
from ...requests.simulations import HuntSchema, SolveSchema, SweepSchema
from ..asked import start_question
from ..blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("questions", __name__, url_prefix="/_")


@routes.get("/questions")
@parse(RulesQuerySchema, location="query")
def about(rules: str) -> dict[str, Any]:
    with invalid_field("rules"):
        loaded = bench().rules(rules)
        players = usual_count(loaded.player_counts)
    return {"players": players, "why_no_hunt": inapplicable(loaded, players).get("shut_out")}


def _headline(reply: dict[str, Any]) -> str:
    return str(reply["summary"][0])


@routes.post("/jobs/hunt")
@parse(HuntSchema)
def start_hunt(**asked: Any) -> dict[str, Any]:
    here, simulator = bench(), jobs().simulator
    return start_question(
        "hunt",
        [asked["rules"]],
        lambda job: hunt_reply(questions.hunt(here, simulator, job.report, **asked)),
        _headline,
    )


@routes.post("/jobs/solve")
@parse(SolveSchema)
def start_solve(**asked: Any) -> dict[str, Any]:
    prepared, workers = questions.solve(bench(), **asked), jobs().simulator.workers
    return start_question(
        "solve", [asked["rules"]], lambda job: solve_reply(prepared.run(workers, job.report)), _headline
    )


@routes.post("/jobs/sweep")
@parse(SweepSchema)
def start_sweep(suggest: bool = False, **asked: Any) -> dict[str, Any]:
    simulator = jobs().simulator
    if suggest:
        search = questions.suggest(bench(), **asked)
        return start_question(
            "sweep", [asked["rules"]], lambda job: suggestions_reply(search.run(simulator, job.report)), _headline
        )
    prepared = questions.sweep(bench(), **asked)
    return start_question(
        "sweep", [asked["rules"]], lambda job: sweep_reply(prepared.run(simulator, job.report)), _headline
    )


@routes.get("/sweep-choices")
@parse(RulesQuerySchema, location="query")
def sweep_choices(rules: str) -> dict[str, Any]:
    """What a sweep from these rules can vary and aim at. `variable` is by the number of players."""
    with invalid_field("rules"):
        loaded, game = bench().rules(rules), switchboard(bench(), rules).game
        metrics = replies.MetricSchema(many=True).dump(measurable([loaded]).values())
    players, plugins = usual_count(loaded.player_counts), bench().plugins
    variants = [
        variant
        for variant in plugins.variants(loaded.rule_set.game).values()
        if can_apply(variant, loaded.rule_set, plugins)
    ]
    return {
        "game": asdict(game),
        "metrics": metrics,
        "players": players,
        "variable": {
            count: [variant.name for variant in variants if not changes_seating(variant, count)]
            for count in loaded.player_counts
        },
        "targets": usual_targets(loaded, players),
        "most_combinations": MOST_COMBINATIONS,
        "most_promising": MOST_PROMISING,
        "games": {"sweep": sweeps.GAMES, "suggest": suggesting.GAMES},
        "most_games": MOST_GAMES,
    }
