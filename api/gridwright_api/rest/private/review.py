"""The page's routes for looking at one game again, each of which is a job."""

from dataclasses import asdict
from typing import Any

from gridwright.journal.fields import Whole
from gridwright.playtest.answers import review
from gridwright.playtest.answers.jobs import Job
from gridwright.playtest.sessions.result_words import seat_names

from ...page_replies.review import review_reply
from ...requests.fields import reference
from ..asked import job_reply
from ..blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("review", __name__, url_prefix="/_")


@routes.post("/jobs/review")
@parse({"session": Whole(required=True)})
def start_review(session: int) -> dict[str, Any]:
    here, workers = bench(), jobs().simulator.workers
    game = review.reviewable(here, session)

    def work(job: Job) -> object:
        return review_reply(review.review(here, workers, job.report, game), seat_names(game))

    return job_reply(jobs().start(("review", game.id, game.version), work))


@routes.post("/jobs/other-rules")
@parse({"session": Whole(required=True), "rules": reference(required=True)})
def start_judging(session: int, rules: str) -> dict[str, Any]:
    here, workers = bench(), jobs().simulator.workers
    game = review.reviewable(here, session)

    def work(job: Job) -> object:
        judged = review.under_other_rules(here, workers, job.report, game, rules, seat_names(game))
        reply = asdict(judged) | {"is_hunting": True}
        similar = review.similar_under(here, workers, lambda: job.report(1, 2, lambda: reply), game, rules, judged)
        return reply | {"is_hunting": False, "similar": similar and asdict(similar)}

    return job_reply(jobs().start(("other-rules", game.id, game.version, rules), work))
