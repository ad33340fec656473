"""What a sheet says of a play besides who won it: feedback, roles, numbers, and whatever is only kept."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine import Value, quoted
from ...journal.records import LONGEST_NAME, MOST_PLAYERS, Player
from .. import values
from ..plays import Column
from .cells import answer_to, is_result, place_in
from .entrants import Entrant
from .sheet import Sheet, cell, first_text
from .tables import Row


class DetailReader:
    """Those of one play. A cell that does not fit its column's role goes to `extra`, with a remark."""

    def __init__(self, sheet: Sheet, rows: Sequence[Row]) -> None:
        self.sheet, self.rows = sheet, rows
        self.extra: dict[str, str] = {}
        for column in [
            *sheet.all("keep"),
            *([] if sheet.has_row_per_player else sheet.all("play")),
            *sheet.all("seats"),
        ]:
            self.keep(column)

    def keep(self, column: Column) -> None:
        filled = [(cell(row, self.sheet.column("player")), text) for row in self.rows if (text := cell(row, column))]
        if not filled:
            return
        is_common = len({text for _, text in filled}) == 1 and (len(filled) == len(self.rows) or not filled[0][0])
        heading = column.heading if column.heading not in self.extra else f"{column.heading} ({column.position + 1})"
        by_player = "; ".join(f"{name}: {text}" if name else text for name, text in filled)
        self.extra[heading] = filled[0][1] if is_common else by_player

    def _misfit(self, column: Column, remark: str) -> None:
        if column.heading not in self.extra:
            self.keep(column)
        self.sheet.log.remark(f"{remark}, so it is kept as text", self.sheet.where(self.rows[0]))

    def texts(self, role: str) -> list[str]:
        """The different texts in the columns that have this role."""
        return list(dict.fromkeys(text for it in self.sheet.all(role) for row in self.rows if (text := cell(row, it))))

    def minutes(self) -> float | None:
        if column := self.sheet.column("minutes"):
            try:
                return values.minutes(first_text(self.rows, column), self.sheet.decimal)
            except ValueError:
                self._misfit(column, "A playing time is not a clear number of minutes")
        return None

    def numbers(self) -> dict[str, float]:
        numbers = {}
        for column in self.sheet.all("number"):
            found = {self.sheet.score(row, column)[0] for row in self.rows if not values.is_blank(cell(row, column))}
            if len(found) > 1 or None in found:
                self._misfit(column, f"{quoted(column.heading)} is not one number for the play")
            elif found and (number := found.pop()) is not None:
                numbers[" ".join(column.heading.split())[:LONGEST_NAME]] = number
        return numbers

    def players(self, number: int, entrant: Entrant, *, won: bool, place: int | None = None) -> list[Player]:
        """A seat for each of an entrant's people. `place` counts only if no cell gives theirs."""

        def own(kind: str) -> tuple[Column | None, str]:
            if kind not in self.sheet.kinds:
                return None, ""
            column = self.sheet.column(self.sheet.role_for(kind, number))
            return column, first_text(entrant.rows, column)

        feedback: dict[str, Value] = {}
        for question in self.sheet.questions:
            column, text = own(question)
            if column and text:
                if (answer := answer_to(question, text)) is None or len(entrant.people) > 1:
                    self._misfit(column, f"{quoted(column.heading)} is not one player's answer to that question")
                else:
                    feedback[question] = answer
        column, text = own("first-time")
        if column and values.tick(text) is None:
            self._misfit(column, f"{quoted(column.heading)} is neither yes nor no")
        if written := own("place")[1] or first_text(entrant.rows, entrant.result_column):
            place = self._place(written, own("place")[0] or entrant.result_column)
        return [
            Player(
                name,
                score=entrant.score,
                score_text=entrant.score_text,
                winner=won,
                feedback=feedback,
                team=entrant.team,
                role=" ".join(own("role")[1].split()) or None,
                first_time=bool(values.tick(text)),
                place=place,
            )
            for name in entrant.people
        ]

    def _place(self, text: str, column: Column | None) -> int | None:
        if 0 < (place := place_in(text) or 0) <= MOST_PLAYERS:
            return place
        if column and not is_result(text):
            self._misfit(column, f"{quoted(column.heading)} is not a place")
        return None
