"""The table of versions, and each person's ratings as a line across them."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from gridwright.lab.formatting import LETTERS, exact
from gridwright.lab.versions import Cell, Column, VersionTable

from .axes import Scale, draw_plot
from .markup import points, tag

_MARKS = {"better": "✓ Better", "worse": "✗ Worse", "higher": "↑ Higher", "lower": "↓ Lower"}
_FAN = 0.24
"""How far apart, in points of a rating, the first and last people's lines are drawn, so that equal ones all show."""


def arm_tag(arm: int, letters: Sequence[str] = LETTERS) -> Markup:
    return tag("span", f"arm-tag arm-{arm}", letters[arm])


def draw_versions(table: VersionTable) -> Markup:
    headings = tag("tr", "", tag("th", "", "Version", scope="col"), map(draw_heading, table.columns))
    rows = []
    for at, row in enumerate(table.rows):
        about = tag("span", "hint", row.about, " · baseline" if at == 0 else "")
        name = tag("span", "", row.label, [" ", tag("span", "tag keep", "Keep")] if row.is_best else None, about)
        version = tag("th", "", tag("span", "version", arm_tag(at, table.letters), name), scope="row")
        cells = (draw_cell(column, column.cells[at]) for column in table.columns)
        rows.append(tag("tr", "best" if row.is_best else "", version, cells))
    drawn = tag("table", "", tag("thead", "", headings), tag("tbody", "", rows))
    key = tag("p", "hint", f"Marks are clear differences from {table.letters[0]}. Small figures are 95% intervals.")
    return tag("div", "versions", drawn, key if table.marks else None)


def draw_heading(column: Column) -> Markup:
    return tag("th", "", column.title, tag("span", "hint", column.note), scope="col", title=column.about)


def draw_cell(column: Column, cell: Cell) -> Markup:
    """On a narrow screen there is no row of headings, and each cell shows its `data-title`."""
    mark = tag("span", f"tag {cell.mark}", _MARKS[cell.mark]) if cell.mark else None
    return tag(
        "td", "", tag("b", "", cell.text), " ", tag("span", "hint", cell.detail), " ", mark, data_title=column.title
    )


def draw_people(title: str, ratings: Sequence[Mapping[str, float]], letters: Sequence[str] = LETTERS) -> Markup | None:
    """`ratings` are each arm's, from 1 to 5, by person. None unless somebody has rated two. No name is drawn."""
    people = {person for arm in ratings for person in arm}
    lines = sorted([(at, arm[person]) for at, arm in enumerate(ratings) if person in arm] for person in people)
    if not any(len(line) > 1 for line in lines):
        return None
    across = Scale(-0.2, len(ratings) - 0.8, lambda arm: letters[round(arm)], step=1)
    up, marks = Scale(1 - _FAN, 5 + _FAN, exact, step=1), []
    for place, line in enumerate(lines):
        shift = _FAN * ((place + 0.5) / len(lines) - 0.5)
        corners = [points(across.at(arm), up.at(rating + shift)) for arm, rating in line]
        marks.append(tag("path", "person", d="M" + "L".join(corners)))
        marks += [tag("path", f"rating arm-{arm}", d=f"M{at}h0") for (arm, _), at in zip(line, corners, strict=True)]
    spoken = (", ".join(f"{letters[arm]} {exact(round(rating, 1))}" for arm, rating in line) for line in lines)
    caption = f"{title}: each line is one person"
    return draw_plot(f"{caption}. {'; '.join(spoken)}", across, up, caption, marks)
