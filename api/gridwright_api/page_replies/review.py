"""A review: the chart of chances, and each turning point in words."""

from typing import Any

from gridwright.lab.review.run import Review
from gridwright.playtest.sessions.result_words import side_name

from ..drawing.chances import draw_chances
from ..review_words import better_text, no_turning_points, turning_point_text
from .scenes import drawing_reply


def review_reply(found: Review, names: list[str]) -> dict[str, Any]:
    points = [
        {
            "step": it.step,
            "cause": it.cause,
            "text": turning_point_text(it, found, names),
            "better": better_text(it),
            "drawing": it.board and drawing_reply(it.board),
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
