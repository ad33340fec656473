"""The page's routes for looking at one game again, each of which is a job."""

from dataclasses import asdict
from typing import Any

from gridwright.journal.fields import Whole
from gridwright.lab.review.run import Review
from gridwright.playtest import review
from gridwright.playtest.jobs import Job

from ..drawing.board import draw_board
from ..drawing.chances import draw_chances
from ..requests.fields import reference
from ..review_words import better_text, no_turning_points, seat_names, side_name, turning_point_text
from .asked import job_reply
from .blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("review", __name__, url_prefix="/_")


@routes.post("/jobs/review")
@parse({"session": Whole(required=True)})
def start_review(session: int) -> dict[str, Any]:
    here, workers = bench(), jobs().simulator.workers
    game = review.reviewable(here, session)

    def work(job: Job) -> object:
        return _review_reply(review.review(here, workers, job.report, game), seat_names(game))

    return job_reply(jobs().start(("review", game.id, game.version), work))


@routes.post("/jobs/other-rules")
@parse({"session": Whole(required=True), "rules": reference(required=True)})
def start_judging(session: int, rules: str) -> dict[str, Any]:
    here, workers = bench(), jobs().simulator.workers
    game = review.reviewable(here, session)

    def work(job: Job) -> object:
        return asdict(review.under_other_rules(here, workers, job.report, game, rules, seat_names(game)))

    return job_reply(jobs().start(("other-rules", game.id, game.version, rules), work))


def _review_reply(found: Review, names: list[str]) -> dict[str, Any]:
    points = [
        {
            "step": it.step,
            "cause": it.cause,
            "text": turning_point_text(it, found, names),
            "better": better_text(it),
            "drawing": it.board and asdict(draw_board(it.board)),
        }
        for it in found.turning_points
    ]
    return {
        "steps": len(found.chances) - 1,
        "chart": draw_chances(found, [side_name(side, names) for side in found.sides]),
        "summary": found.summary,
        "turning_points": points,
        "none": no_turning_points(found),
    }
