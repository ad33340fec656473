"""The page's routes for Study: a team's beliefs, and the jobs that test those or a file's claims."""

from collections import Counter
from typing import Any

from gridwright.lab.metrics import PEOPLE_ONLY
from gridwright.lab.simulation.plan import usual_count
from gridwright.lab.study.claims import read_study
from gridwright.lab.study.run import Study, bundled
from gridwright.lab.study.skill import STRONGER_GAMES
from gridwright.playtest.answers import beliefs, questions
from gridwright.playtest.answers.belief_standings import standings
from gridwright.playtest.answers.jobs import Job
from gridwright.playtest.bench.errors import invalid_field

from ... import replies
from ...page_replies.beliefs import standing_reply
from ...page_replies.questions import study_reply
from ...requests.rule_sets import RulesQuerySchema
from ...requests.simulations import BeliefEditSchema, BeliefSchema, StudySchema
from ..asked import start_question
from ..blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("beliefs", __name__, url_prefix="/_")


@routes.get("/study-choices")
@parse(RulesQuerySchema, location="query")
def study_choices(rules: str) -> dict[str, Any]:
    with invalid_field("rules"):
        snapshot = bench().snapshot(rules)
        metrics = beliefs.measures(bench(), snapshot)
    return {
        "studies": bundled(bench().plugins),
        "metrics": replies.MetricSchema(many=True).dump(metrics.values()),
        "people_only": sorted(PEOPLE_ONLY),
        "stronger_games": STRONGER_GAMES,
        "players": usual_count(snapshot.player_counts),
    }


@routes.get("/beliefs")
@parse(RulesQuerySchema, location="query")
def list_beliefs(rules: str) -> list[dict[str, Any]]:
    """Every belief about the game that these are rules of."""
    with invalid_field("rules"):
        game = bench().snapshot(rules).game
    requests = (job.asked.request for job in jobs().listed() if job.asked and job.status == "running")
    being_tested = {request["belief"] for request in requests if isinstance(request, dict) and "belief" in request}
    if not being_tested:  # A test that is under way gives its verdict at its end.
        beliefs.add_stronger_games(bench(), jobs().simulator, game)
    return [
        standing_reply(standing) | {"is_being_tested": standing.belief.uid in being_tested}
        for standing in standings(bench(), game)
    ]


@routes.post("/beliefs")
@parse(BeliefSchema)
def keep_belief(**belief: Any) -> dict[str, Any]:
    kept = beliefs.keep(bench(), **belief)
    return {"uid": kept.uid, "can_test": not beliefs.why_untestable(bench(), kept)}


@routes.patch("/beliefs/<uid>")
@parse(BeliefEditSchema)
def edit_belief(uid: str, **changes: Any) -> dict[str, Any]:
    beliefs.edit(bench(), uid, **changes)
    return {"uid": uid}


@routes.post("/jobs/study")
@parse(StudySchema)
def start_study(text: str = "", belief: str | None = None, **how: Any) -> dict[str, Any]:
    simulator = jobs().simulator
    if belief is None:
        study = questions.study(bench(), read_study(text), **how)
        return start_question(
            "study", _rules_in(study), lambda job: study_reply(study.run(simulator, job.report)), _verdicts
        )
    testing = beliefs.BeliefTester(bench(), beliefs.find(bench(), belief), **how)

    def test_and_store(job: Job) -> list[dict[str, Any]]:
        finding, test = testing.run(simulator, job.report)
        return [it | {"belief": belief, "tested_at": test.tested_at} for it in study_reply([finding])]

    return start_question("study", _rules_in(testing.study), test_and_store, _verdicts)


def _rules_in(study: Study) -> list[str]:
    return list(dict.fromkeys(it.rules for claim in study.claims for check in claim.checks for it in check.settings))


def _verdicts(findings: list[dict[str, Any]]) -> str:
    verdicts = Counter(it["verdict"].replace("-", " ") for it in findings)
    if len(findings) == 1:
        return f"{next(iter(verdicts)).capitalize()}: {' '.join(findings[0]['tested'])}"
    return ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
