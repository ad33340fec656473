"""A review in words, for the terminal and the page alike."""

from collections.abc import Sequence

from gridwright.lab.formatting import percent
from gridwright.lab.review.run import Review
from gridwright.lab.review.tasks import TurningPoint


def turning_point_text(point: TurningPoint, review: Review, names: Sequence[str]) -> str:
    """`Move 6, place a1 b1: Red's chances fell from 70% to 20%.`"""
    whose = f"{names[point.seat]}'s {'side' if len(review.sides) < len(names) else 'chances'}"
    way = "rose" if point.after > point.before else "fell"
    change = f"{way} from {percent(point.before)} to {percent(point.after)}"
    return f"Move {point.step + 1}, {point.action}: {whose} {change}."


def better_text(point: TurningPoint) -> str | None:
    if point.better:
        return f"{'Best was' if point.exact else 'The bot prefers'} {point.better}."
    return None


def no_turning_points(review: Review) -> str | None:
    if review.turning_points or len(review.chances) < 2:
        return None
    if all(it.exact for it in review.chances):
        return "No move changed who would win."
    return "No single move stands out clearly from the noise."
