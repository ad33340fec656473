"""Which plays of a sheet were not finished."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine import quoted
from ...journal.records import name_key
from .. import values
from ..plays import Column, PossibleAnswer
from .cells import UNFINISHED, has_finished
from .roles import kind_and_seat
from .sheet import Sheet, cell, first_text
from .tables import Row

ABANDONED = "abandoned"
"""What a winner's cell can be said to mean, in place of a player."""


class AbandonedPlays:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.status = sheet, sheet.column("status")
        self.given = {name_key(text): meaning for text, meaning in sheet.hints.names.items()}
        self.remarks = [column for role in ("notes", "keep") for column in sheet.all(role) if not column.is_given]
        kinds = ("score", "scores", "named", "named-result", "place")
        self.results = [column for column in sheet.columns if kind_and_seat(column.role)[0] in kinds]
        statuses = {cell(row, self.status) for row in sheet.rows} - {""} if self.status else set()
        self.marks_only_the_finished = bool(statuses) and all(map(values.tick, statuses))

    def column_that_says_so(self, rows: Sequence[Row]) -> Column | None:
        """The column by which a play was abandoned; None if it was finished."""
        sheet = self.sheet
        if (column := sheet.column("abandoned")) and values.tick(first_text(rows, column)):
            return column
        verdicts = [(column, text) for column in sheet.all("winner") for row in rows if (text := cell(row, column))]
        if verdicts and all(self._means_abandoned(text) for _, text in verdicts):
            return verdicts[0][0]
        if self.status and (finished := self._has_finished(rows, self.status)) is not None:
            return None if finished else self.status
        if verdicts:
            return None
        results = [text for column in self.results for row in rows if (text := cell(row, column))]
        if results and all(map(UNFINISHED.fullmatch, results)):
            return self.results[0]
        return next((column for column in self.remarks if self._remarks_on_it(rows, column)), None)

    def _means_abandoned(self, text: str) -> bool:
        meaning = self.given.get(name_key(text))
        return meaning == ABANDONED if meaning else bool(UNFINISHED.fullmatch(text))

    def _has_finished(self, rows: Sequence[Row], column: Column) -> bool | None:
        """None if the cell is blank and that says nothing."""
        text = next(filter(None, (cell(row, column) for row in rows)), "")
        if not values.is_blank(text) and (finished := has_finished(text)) is not None:
            return finished
        if UNFINISHED.search(text):
            return False
        if values.is_blank(text) and not self.marks_only_the_finished:
            return None
        if not column.is_given:
            entry = f"{quoted(text) if text else 'a blank'} under {quoted(column.heading)}"
            other = PossibleAnswer(f"{quoted(column.heading)} is only kept as text", {column.position: "keep"})
            self.sheet.log.guess(f"{entry} means that the game was abandoned", other)
        return False

    def _remarks_on_it(self, rows: Sequence[Row], column: Column) -> bool:
        """Whether a remark, beside no winner, speaks of stopping. That is a guess."""
        for row in rows:
            if UNFINISHED.search(text := cell(row, column)):
                other = PossibleAnswer(f"{quoted(column.heading)} is only text", {column.position: column.role})
                self.sheet.log.guess(
                    f"{quoted(text)} in {self.sheet.where(row)} means that the game was abandoned", other
                )
                return True
        return False
