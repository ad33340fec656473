"""Each side's chances through one game, with its turning points."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from gridwright.lab.formatting import percent
from gridwright.lab.review.run import Review

from .axes import Scale, draw_plot, round_step
from .markup import joined, points, tag
from .seats import seat_class, seat_mark


def draw_chances(review: Review, sides: Sequence[str]) -> Markup | None:
    """`sides` are their names. None if no move has been made. The page moves the line `on-show` to its step."""
    if (steps := len(review.chances) - 1) < 1:
        return None
    across, up = Scale(0, steps, step=max(round_step(steps), 1)), Scale(0, 1, percent, step=0.5)

    def corner(step: int, seat: int) -> str:
        return points(across.at(step), up.at(review.chances[step].wins[seat]))

    solved = min((it.step for it in review.chances if it.exact), default=steps)
    marks = [
        tag("rect", "solved", x=across.at(solved), width=100 - across.at(solved), height=100),
        tag("path", "on-show", d="M0 0V100"),
        [
            tag("polyline", _line(index, side[0]), points=" ".join(corner(it.step, side[0]) for it in review.chances))
            for index, side in enumerate(review.sides)
        ],
        [_turning_point(it.cause, corner(it.step + 1, it.seat)) for it in review.turning_points],
    ]
    plot = draw_plot("Each side's chances of winning after each move", across, up, "moves played", marks)
    key = tag("ul", "legend", (tag("li", "", entry) for entry in _key(review, sides, solved < steps)))
    return tag("div", "chances", plot, key)


def _line(index: int, seat: int) -> str:
    return f"line side-{index % 4} {seat_class(seat)}"


def _turning_point(cause: str, at: str) -> Markup:
    """The cap of a line of almost no length, which keeps its shape however the chart is stretched."""
    return joined(tag("path", f"turning {cause} {layer}", d=f"M{at}h.001") for layer in ("rim", "face"))


def _key(review: Review, sides: Sequence[str], has_solved: bool) -> Iterator[Markup]:
    def entry(sample: Markup, *words: str) -> Markup:
        return joined([tag("svg", "sample", sample, viewBox="0 0 24 12", aria_hidden="true"), words])

    for index, (side, name) in enumerate(zip(review.sides, sides, strict=True)):
        yield entry(tag("path", _line(index, side[0]), d="M0 6H24"), seat_mark(side[0]), tag("span", "", name))
    for cause in sorted({it.cause for it in review.turning_points}):
        yield entry(_turning_point(cause, "12 6"), cause.capitalize())
    if has_solved:
        yield entry(tag("rect", "solved", width=24, height=12), "Exact")
