"""The page's routes for hunts, solves and sweeps, each of which is a job."""

from typing import Any

from gridwright.lab.applicability import inapplicable
from gridwright.lab.simulation.plan import usual_count
from gridwright.playtest import questions
from gridwright.playtest.errors import invalid_field

from ..requests.fields import reference
from ..requests.simulations import HuntSchema, SolveSchema, SweepSchema
from .asked import start_question
from .blueprint import Blueprint, bench, jobs, parse
from .page_replies import hunt_reply, solve_reply, sweep_reply

routes = Blueprint("questions", __name__, url_prefix="/_")


@routes.get("/questions")
@parse({"rules": reference(required=True)}, location="query")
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
def start_sweep(**asked: Any) -> dict[str, Any]:
    prepared, simulator = questions.sweep(bench(), **asked), jobs().simulator
    return start_question(
        "sweep", [asked["rules"]], lambda job: sweep_reply(prepared.run(simulator, job.report)), _headline
    )
