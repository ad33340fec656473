"""A sheet's rows as plays, whether a row is a play, a round or a player."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from ...engine import quoted
from ...journal.records import is_uid, name_key
from .. import values
from ..plays import Column, Doubt, Play, PossibleAnswer, Unreadable
from .abandoned import AbandonedPlays
from .dates import dates_of
from .details import DetailReader
from .entrants import EntrantReader, Entrants, best_by_score
from .grouping import Group, groups_of
from .origins import Origins
from .outcomes import LOWEST, OutcomeReader, StatedWinners
from .sheet import Sheet, cell, first_text
from .tables import Row

_STARTERS = ("first player", "1st player")


class PlayReader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.log = sheet, sheet.log
        self.skipped_rows = self._skipped_rows()
        self.dates = dates_of(sheet, (row for row in sheet.rows if row.number not in self.skipped_rows))
        self.abandoned = AbandonedPlays(sheet)
        self.origins = Origins(sheet.columns, self.dates.days, sheet.decimal)
        self.entrants = EntrantReader(sheet)
        self.outcomes = OutcomeReader(sheet, has_numbered_players=self.entrants.has_numbered_players)
        self.verdicts: dict[str, tuple[StatedWinners | None, Entrants]] = {}
        """Of the finished plays, by their `where`."""
        first = sheet.column("player-1")
        says_who_started = sheet.column("first") or sheet.by_seat("started")
        self.seat_one_starts = bool(first and not says_who_started and name_key(first.heading) in _STARTERS)
        if first and self.seat_one_starts:
            self.log.remark(f"Whoever is under {quoted(first.heading)} is taken to have started")

    def _skipped_rows(self) -> set[int]:
        """The numbers of those whose label is to be skipped. They have no say in how the others are read."""
        given, numbers = self.sheet.hints.labels, set()
        skipped = {name_key(label) for label, meaning in given.items() if name_key(meaning) == "skip"}
        kept = set(map(name_key, given)) - skipped
        for row in self.sheet.rows if skipped else ():
            labels = {name_key(cell(row, column)) for column in self.sheet.all("rules")}
            if labels & skipped and not (len(labels) > 1 and kept):
                numbers.add(row.number)
        return numbers

    def refused(self, refusal: Unreadable) -> list[Play]:
        """A play for each row, which has only its former origin and this fault."""
        sheet = self.sheet
        return [
            Play(sheet.where(row), "", [], labels, fault=refusal, former_origin=self.origins.of([row]))
            for row, labels in zip(sheet.rows, self._labels([Group([row]) for row in sheet.rows]), strict=True)
        ]

    def plays(self) -> list[Play]:
        sheet, plays = self.sheet, list[Play]()
        groups = groups_of(sheet, self.origins.plain)
        by_row, by_date = (Origins(sheet.columns, self.dates.days, sheet.decimal) for _ in range(2))
        of_its_date = list[str]()
        was_row_a_play = sheet.has_rounds or self.entrants.has_numbered_players
        for group, labels in zip(groups, self._labels(groups), strict=True):
            where = sheet.where(group.rows[0])
            if not group.split_from:
                of_its_date = []
            elif self.log.wants_former_origins and group.rows[0] is group.split_from[0]:
                of_its_date = [by_date.of(group.split_from)]
            written = first_text(group.rows, sheet.column("date"))
            day, above = self.dates.days.get(written), plays[-1] if plays else None
            inherited = ""
            if not written and above and (day := above.played_on):  # As under merged cells.
                inherited = "date and rules are" if above.labels and not labels else "date is"
                labels = labels or list(above.labels)
            if (play := self._play_or_fault(group, where, labels, day)) is None:
                self.log.skip("it has no players", where)
                continue
            if inherited:
                self.log.remark(f"Written once for several plays, the {inherited} carried down", where)
            if written in self.dates.faults:
                play = replace(play, fault=self.dates.faults[written])
            if is_uid(written_id := first_text(group.rows, sheet.column("id"))):
                play = replace(play, origin=written_id)
            if self.log.wants_former_origins:
                former = written_id or self.origins.of(group.rows)
                regrouped = [by_row.of([row]) for row in group.rows] if was_row_a_play else of_its_date
                play = replace(
                    play, former_origin=former, regrouped_origins=[key for key in regrouped if key != former]
                )
            plays.append(play)
        return self._as_a_whole(plays)

    def _labels(self, groups: Sequence[Group]) -> Iterator[list[str]]:
        """Each play's game and version. One that is written only where it changes holds for the plays beneath."""
        columns = self.sheet.all("rules")
        carries = [self._is_written_once(it, groups) for it in columns]
        above = [""] * len(columns)
        for group in groups:
            has_changed = False
            for at, column in enumerate(columns):
                text = next(filter(None, (cell(row, column) for row in group.rows)), "")
                if text or has_changed or not carries[at]:  # Another game ends a version that is to its right.
                    has_changed, above[at] = has_changed or text != above[at], text
                elif above[at]:
                    remark = f"A blank under {quoted(column.heading)} repeats what is above it"
                    self.log.remark(remark, self.sheet.where(group.rows[0]))
            yield list(dict.fromkeys(text for text in above if not values.is_blank(text)))

    @staticmethod
    def _is_written_once(column: Column, groups: Sequence[Group]) -> bool:
        """If a label is written again before it changes, a blank does not stand for it. Nor does one for a variant."""
        texts = [name_key(first_text(it.rows, column)) for it in groups]
        is_optional = "variant" in name_key(column.heading) and not any(texts[:1])
        return not is_optional and all(one != other for one, other in pairwise(filter(None, texts)))

    def _play_or_fault(self, group: Group, where: str, labels: Sequence[str], day: date | None) -> Play | None:
        """None if it has no players. Raises `Doubt`."""
        if group.rows[0].number in self.skipped_rows:
            return Play(where, "", [], labels, day)
        try:
            if group.fault and (first_text(group.rows, self.sheet.column("player")) or self.entrants.read(group.rows)):
                raise group.fault
            entrants = self.entrants.read(group.rows)
            if not entrants or self.entrants.awaits_players(group.rows, entrants):
                return None
            return self._play(group.rows, entrants, where, labels, day)
        except Doubt:
            raise
        except Unreadable as fault:
            return Play(where, "", [], labels, day, fault=fault)

    def _play(
        self, rows: Sequence[Row], entrants: Entrants, where: str, labels: Sequence[str], day: date | None
    ) -> Play:
        sheet, details, wins = self.sheet, DetailReader(self.sheet, rows), self.sheet.hints.wins
        verdict, winners, places = None, frozenset[int](), dict[int, int]()
        if abandoned_by := self.abandoned.column_that_says_so(rows):
            self.log.remark("Kept as an abandoned game, which nobody won", where)
            if abandoned_by.role == "winner":
                details.keep(abandoned_by)
        else:
            verdict = self.outcomes.verdict(rows, entrants)
            self.verdicts[where] = verdict, entrants
            if wins == "first-named":
                places = {number: place for place, number in enumerate(entrants, 1)}
            if verdict:
                winners = verdict.winners
            elif wins == "highest":
                winners = best_by_score(entrants, lowest=False)
        players = [
            player
            for number, entrant in entrants.items()
            for player in details.players(number, entrant, won=number in winners, place=places.get(number))
        ]
        seats = [(number, at) for number, it in entrants.items() for at in range(len(it.people))]
        starter = self.outcomes.starter(rows, entrants) or ((1, 0) if self.seat_one_starts else None)
        for column in self.outcomes.columns_that_say_more(rows):
            details.keep(column)
        if len(players) == 1:
            self.log.remark("Only one player is named, so it is read as a solo play", where)
        if any(len(it.people) > 1 for it in entrants.values()):
            self.log.remark("Names that share a cell, or a score, are read as a team", where)
        return Play(
            where,
            "",
            players,
            labels,
            day,
            first=seats.index(starter) if starter and starter in seats else None,
            minutes=details.minutes(),
            notes="\n".join(details.texts("notes")),
            practice=any(values.tick(text) or text.casefold() == "practice" for text in details.texts("practice")),
            abandoned=bool(abandoned_by),
            together=wins == "together" or bool(sheet.column("together")),
            nobody_won=bool(verdict and not verdict.winners),
            numbers=details.numbers(),
            extra=details.extra,
        )

    def _as_a_whole(self, plays: list[Play]) -> list[Play]:
        """The plays, in the light of what their recorded results show about how the game is won."""
        recorded = [(it, entrants) for it, entrants in self.verdicts.values() if it and len(entrants) > 1]
        if self.sheet.hints.wins or self.sheet.column("together") or len(recorded) < 2:
            return plays
        has_unrecorded = any(not verdict for verdict, _ in self.verdicts.values())
        if all(not it.is_draw and len(it.winners) in (0, len(entrants)) for it, entrants in recorded):
            unrecorded = [entrants for it, entrants in self.verdicts.values() if not it]
            if not any(best_by_score(entrants, lowest=False) for entrants in unrecorded):
                self.log.remark("In every play all won or all lost, so the game is read as co-operative")
                return [replace(play, together=True) for play in plays]
        if not has_unrecorded:
            return plays
        ends = [
            (it.winners, *(best_by_score(entrants, lowest=low) for low in (True, False))) for it, entrants in recorded
        ]
        went_to_lowest = [winners == lowest for winners, lowest, highest in ends if winners and lowest != highest]
        if len(went_to_lowest) < 2 or not all(went_to_lowest):
            return plays
        for where, (verdict, entrants) in self.verdicts.items():
            if not verdict and best_by_score(entrants, lowest=True):
                problem = f"{where} names no winner, and the plays that do were won by the lowest score"
                highest = PossibleAnswer("the highest score wins", settings={"wins": "highest"})
                raise Doubt(problem, "wins", [LOWEST, highest])
        return plays
