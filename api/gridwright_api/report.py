"""A report as one HTML file. It has no script and fetches nothing, so that any mail program can show it."""

from collections.abc import Iterable
from datetime import date
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from gridwright.engine import counted
from gridwright.lab.formatting import exact
from gridwright.playtest.reports.report import Report

from .charts import answer, distribution_cards, in_play_cards, metric_card
from .drawing.games import draw_games
from .drawing.own_boards import draw_boards
from .drawing.seats import seat_mark
from .drawing.versions import arm_tag
from .unnaming import Pseudonyms, own_phrases, without_names
from .wording import games_of, games_shown, says_something

_STYLES = ("theme", "controls", "board", "figures", "report")
_FUNCTIONS = (
    *(answer, arm_tag, distribution_cards, draw_boards, draw_games, in_play_cards, metric_card, seat_mark),
    *(counted, exact, games_of, games_shown, says_something),
)


def render(report: Report, hidden_names: Iterable[str] | None = None) -> str:
    """With `hidden_names`, the report names nobody: each of those people goes by a number."""
    if hidden_names is None:
        return _html(report)
    pseudonyms = Pseudonyms(hidden_names)
    return pseudonyms.in_page(_html(without_names(report, pseudonyms)), own_phrases(report))


def _html(report: Report) -> str:
    pages = Environment(
        loader=PackageLoader("gridwright_web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update({function.__name__: function for function in _FUNCTIONS})
    css = "".join(files("gridwright_web").joinpath(f"static/css/{name}.css").read_text("utf-8") for name in _STYLES)
    return pages.get_template("report.html").render(report=report, css=css, today=date.today())
