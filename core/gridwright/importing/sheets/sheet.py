"""A sheet whose columns have their roles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...engine import quoted
from .. import values
from ..plays import Column, Doubt, Hints, Log, PossibleAnswer, Unreadable
from .roles import FEEDBACK_ROLES, kind_and_seat
from .tables import Row

_NUMERIC = ("score", "scores", "part", "named", "minutes", "number")
_DECIMALS = [PossibleAnswer(f"a {mark} marks decimals", settings={"decimal": mark}) for mark in ("point", "comma")]


def cell(row: Row, column: Column | None) -> str:
    return row.cells[column.position] if column and column.position < len(row.cells) else ""


def first_text(rows: Iterable[Row], column: Column | None) -> str:
    """The first of a column's cells in these rows that is not blank."""
    for row in rows if column else ():
        if not values.is_blank(text := cell(row, column)):
            return text
    return ""


class Sheet:
    def __init__(self, rows: list[Row], hints: Hints, log: Log) -> None:
        self.rows, self.hints, self.log, self.columns = rows, hints, log, log.columns
        self._by_role: defaultdict[str, list[Column]] = defaultdict(list)
        self._by_seat: defaultdict[str, dict[int, Column]] = defaultdict(dict)
        for column in self.columns:
            self._by_role[column.role].append(column)
            kind, seat = kind_and_seat(column.role)
            if seat is not None:
                self._by_seat[kind][seat] = column
        self.has_row_per_player = bool(self.all("player"))
        self.has_rounds = bool(self.all("round")) or hints.split in ("rounds", "running-totals")
        self.kinds = {kind_and_seat(column.role)[0] for column in self.columns}
        """The roles that its columns have, without their seats' numbers."""
        self.questions = [question for question in FEEDBACK_ROLES if question in self.kinds]
        self.named = [column for column in self.columns if column.role in ("named", "named-result")]
        numeric = [column for column in self.columns if kind_and_seat(column.role)[0] in _NUMERIC]
        self.decimal = {"point": ".", "comma": ",", None: None}[hints.decimal] or values.decimal_mark(
            {cell(row, column) for row in rows for column in numeric}
        )

    def all(self, role: str) -> list[Column]:
        return self._by_role[role]

    def column(self, role: str) -> Column | None:
        found = self._by_role[role]
        return found[0] if found else None

    def by_seat(self, kind: str) -> dict[int, Column]:
        """The columns `score-1`, `score-2` and so on, by their numbers."""
        return self._by_seat[kind]

    def role_for(self, kind: str, seat: int) -> str:
        """The role of the column that says this kind of thing about a seat."""
        return kind if self.has_row_per_player else f"{kind}-{seat}"

    def where(self, row: Row) -> str:
        return f"{'column' if self.hints.sideways else 'row'} {row.number}"

    def about(self, row: Row, column: Column, problem: str) -> str:
        """A sentence about one cell, which names its place and its text."""
        place = f"{self.where(row)}, {'row' if self.hints.sideways else 'column'} {quoted(column.heading)}"
        return f"{place}: {quoted(cell(row, column))} {problem}"

    def fault(
        self, row: Row, column: Column, problem: str, hint: str | None = None, answers: Sequence[PossibleAnswer] = ()
    ) -> Unreadable:
        return Unreadable(self.about(row, column, problem), hint, answers)

    def doubt(self, row: Row, column: Column, problem: str, answers: Sequence[PossibleAnswer]) -> Doubt:
        return Doubt(self.about(row, column, problem), "columns", answers)

    def score(self, row: Row, column: Column, text: str | None = None) -> tuple[float | None, str | None]:
        """A cell, or this part of it, as a number and as the text to keep."""
        try:
            return values.score(cell(row, column) if text is None else text, self.decimal)
        except values.Ambiguous as doubt:
            raise self.fault(row, column, f"is ambiguous: {doubt}", "decimal", _DECIMALS) from None
