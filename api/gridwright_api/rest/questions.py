"""The page's routes for hunts, solves, studies and sweeps, each of which is a job."""

from collections import Counter
from typing import Any

from gridwright.lab.applicability import inapplicable
from gridwright.lab.probes import measurable
from gridwright.lab.simulation.plan import usual_count
from gridwright.lab.study.claims import read_study
from gridwright.lab.study.run import bundled
from gridwright.lab.study.skill import STRONGER_GAMES
from gridwright.lab.sweep.targets import usual_targets
from gridwright.playtest import questions
from gridwright.playtest.errors import invalid_field

from .. import replies
from ..requests.fields import reference
from ..requests.simulations import HuntSchema, SolveSchema, StudySchema, SweepSchema
from .asked import start_question
from .blueprint import Blueprint, bench, jobs, parse
from .page_replies import hunt_reply, solve_reply, study_reply, sweep_reply

routes = Blueprint("questions", __name__, url_prefix="/_")


@routes.get("/questions")
@parse({"rules": reference(required=True)}, location="query")
def about(rules: str) -> dict[str, Any]:
    with invalid_field("rules"):
        loaded = bench().rules(rules)
        players = usual_count(loaded.player_counts)
        metrics = replies.MetricSchema(many=True).dump(measurable([loaded], players).values())
    return {
        "studies": bundled(bench().plugins),
        "metrics": metrics,
        "stronger_games": STRONGER_GAMES,
        "players": players,
        "targets": list(usual_targets(loaded, players).items()),
        "why_no_hunt": inapplicable(loaded, players).get("shut_out"),
    }


def _headline(reply: dict[str, Any]) -> str:
    return str(reply["summary"][0])


def _verdicts(findings: list[dict[str, Any]]) -> str:
    verdicts = Counter(it["verdict"].replace("-", " ") for it in findings)
    if len(findings) == 1:
        return f"{next(iter(verdicts)).capitalize()}: {' '.join(findings[0]['tested'])}"
    return ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())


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


@routes.post("/jobs/study")
@parse(StudySchema)
def start_study(text: str, games: int | None = None, stronger: bool = False) -> dict[str, Any]:
    prepared, simulator = questions.study(bench(), read_study(text), games, stronger), jobs().simulator
    rules = dict.fromkeys(it.rules for claim in prepared.claims for check in claim.checks for it in check.settings)
    return start_question("study", rules, lambda job: study_reply(prepared.run(simulator, job.report)), _verdicts)


@routes.post("/jobs/sweep")
@parse(SweepSchema)
def start_sweep(**asked: Any) -> dict[str, Any]:
    prepared, simulator = questions.sweep(bench(), **asked), jobs().simulator
    return start_question(
        "sweep", [asked["rules"]], lambda job: sweep_reply(prepared.run(simulator, job.report)), _headline
    )
