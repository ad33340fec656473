"""A report as one HTML file. It has no script and fetches nothing, so that any mail program can show it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from importlib.resources import files
from math import ceil

from jinja2 import Environment, PackageLoader, StrictUndefined

from gridwright.playtest.report import Report

from .wording import LETTERS, amount, games_of

_STYLES = ("theme", "controls", "board", "figures", "report")
_BINS = 14


def render(report: Report) -> str:
    pages = Environment(
        loader=PackageLoader("gridwright_web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(LETTERS=LETTERS, amount=amount, games_of=games_of, binned=_binned)
    css = "".join(files("gridwright_web").joinpath(f"static/css/{name}.css").read_text("utf-8") for name in _STYLES)
    return pages.get_template("report.html").render(report=report, css=css, today=date.today())


def _binned(spreads: Sequence[Sequence[tuple[float, int]]]) -> list[tuple[int, list[float]]]:
    """Where each bin starts, and the share of each arm's games that is in it."""
    values = [int(value) for spread in spreads for value, _ in spread]
    if not values:
        return []
    least, width = min(values), ceil((max(values) - min(values) + 1) / _BINS)
    counts = [Counter[int]() for _ in spreads]
    for spread, count in zip(spreads, counts, strict=True):
        for value, games in spread:
            count[(int(value) - least) // width] += games
    bins = range((max(values) - least) // width + 1)
    return [(least + at * width, [count[at] / (count.total() or 1) for count in counts]) for at in bins]
