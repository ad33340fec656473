"""The table of versions, for the terminal."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import shorten, wrap

from rich.cells import cell_len
from rich.text import Text

from gridwright.lab.versions import Cell, Column, VersionTable

from .shell import plain, show, terminal_width

_MARKS = {"better": ("✓", "green"), "worse": ("✗", "red"), "higher": ("↑", ""), "lower": ("↓", "")}
_GAP = "  "
_NARROWEST_HEADING, _LONGEST_HEADING = 8, 40


def show_versions(table: VersionTable) -> None:
    """Rows go by their letters. Columns that do not fit go on to a second table, so that no word is ever broken."""
    letters = [
        plain(letter, "bold green" if row.is_best else "bold")
        for letter, row in zip(table.letters, table.rows, strict=True)
    ]
    for blocks in _fitted([_lines(column) for column in table.columns], terminal_width() - _width(letters)):
        lines = zip_longest(letters[::-1], *(block[::-1] for block in blocks), fillvalue=plain(""))
        widths = [_width(letters), *map(_width, blocks)]
        show("", *(_joined(line, widths) for line in reversed(list(lines))))
    key = [f"{sign} {mark}" for mark, (sign, _) in _MARKS.items() if mark in table.marks]
    notes = [f"Clearly different from {table.letters[0]}: {', '.join(key)}."] if key else []
    # Each note is given once, for the first column that has it.
    titles = {column.note: _title(column).removesuffix("?") for column in reversed(table.columns) if column.note}
    if notes := notes + [f"{title}: {note}." for note, title in reversed(titles.items())]:
        show("", plain(" ".join(notes), "dim"))


def _title(column: Column) -> str:
    """A long question is cut short between words, or within its first if it has no spaces."""
    short = shorten(column.title, _LONGEST_HEADING, placeholder="…", break_on_hyphens=False)
    return f"{column.title[:_LONGEST_HEADING]}…" if short == "…" else short


def _lines(column: Column) -> list[Text]:
    """A column from top to bottom: its heading, wrapped between words, and its cells."""
    cells = [_cell(cell) for cell in column.cells]
    room = max(_NARROWEST_HEADING, _width(cells), len(_title(column)) // 3)
    heading = wrap(_title(column), room, break_long_words=False, break_on_hyphens=False)
    return [*(plain(line, "bold") for line in heading), *cells]


def _cell(cell: Cell) -> Text:
    sign, style = _MARKS[cell.mark] if cell.mark else ("", "")
    return plain(f"{cell.text} {sign}".rstrip(), style)


def _width(lines: list[Text]) -> int:
    return max(cell_len(line.plain) for line in lines)


def _fitted(blocks: list[list[Text]], room: int) -> Iterator[list[list[Text]]]:
    group: list[list[Text]] = []
    for block in blocks:
        if group and sum(len(_GAP) + _width(lines) for lines in (*group, block)) > room:
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _joined(cells: tuple[Text, ...], widths: list[int]) -> Text:
    padded = (cell + " " * (width - cell_len(cell.plain)) for cell, width in zip(cells, widths, strict=True))
    line = Text(_GAP).join(padded)
    line.rstrip()
    return line
