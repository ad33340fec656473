"""A sheet's rows as plays, whether a row is a play, a round or a player."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ...engine import listed, quoted
from ...journal.records import is_uid, name_key
from .. import values
from ..plays import Column, Hints, Log, Play, PossibleAnswer, Unreadable
from .cells import TOTALS, scores_by_name
from .columns import columns_of
from .dates import dates_of
from .details import DetailReader
from .entrants import EntrantReader, Entrants, best_by_score
from .grouping import Group, groups_of
from .headings import name_in
from .layout import layout_of
from .origins import Origins
from .outcomes import LOWEST, OutcomeReader, StatedWinners
from .sheet import Sheet, cell, first_text
from .tables import Row

_STARTERS = ("first player", "1st player")


def read_sheet(rows: list[Row], hints: Hints, log: Log) -> None:
    """Add a sheet's plays to the log. One that is faulty, or hangs on a question, is added with its `fault`."""
    layout = layout_of(rows, hints)
    if layout.says_lowest_wins and not hints.wins:
        log.remark("The sheet says that the lowest score wins")
        hints = replace(hints, wins="lowest")
    log.lowest_wins = hints.wins == "lowest"
    totals = {row.number: row for row in layout.rows if TOTALS.fullmatch(next(filter(None, row.cells)))}
    body = [row for row in layout.rows if row.number not in totals]
    log.rows = layout.rows
    log.columns, doubt = columns_of(layout.headings, [row.cells for row in body], hints)
    sheet = Sheet(body, hints, log)
    totals |= {row.number: row for row in body if TOTALS.fullmatch(cell(row, sheet.column("round")))}
    sheet.rows = [row for row in body if row.number not in totals]
    for row in totals.values():
        log.remark("Passed over, as a line of totals", sheet.where(row))
    if not _has_players(sheet):
        raise doubt or Unreadable("no column of players was found", "columns")
    _remark_on_columns(sheet)
    plays = _PlayReader(sheet).plays()
    if doubt and not plays:
        raise doubt
    log.plays += [replace(play, fault=doubt) for play in plays] if doubt else plays


def _has_players(sheet: Sheet) -> bool:
    return any(it.role.startswith(("player", "score-", "part-", "named", "loser")) for it in sheet.columns) or bool(
        scores_by_name(first_text(sheet.rows, sheet.column("scores")))
    )


def _remark_on_columns(sheet: Sheet) -> None:
    if named := sheet.named:
        sheet.log.remark(f"These columns are read as players: {listed(name_in(it.heading) for it in named)}")
    if kept := [quoted(it.heading) for it in sheet.all("keep") if it.examples]:
        sheet.log.remark(f"These columns are not understood, and are kept with each session: {listed(kept)}")


class _PlayReader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.log = sheet, sheet.log
        self.dates = dates_of(sheet, self._wanted_rows())
        self.origins = Origins(sheet.columns, self.dates.days, sheet.decimal)
        self.entrants = EntrantReader(sheet)
        self.outcomes = OutcomeReader(sheet, has_numbered_players=self.entrants.has_numbered_players)
        self.verdicts: dict[str, tuple[StatedWinners | None, Entrants]] = {}
        """By each play's `where`."""
        first = sheet.column("player-1")
        says_who_started = sheet.column("first") or sheet.by_seat("started")
        self.seat_one_starts = bool(first and not says_who_started and name_key(first.heading) in _STARTERS)
        if first and self.seat_one_starts:
            self.log.remark(f"Whoever is under {quoted(first.heading)} is taken to have started")

    def _wanted_rows(self) -> Iterator[Row]:
        """All but those whose label is to be skipped, which have no say in how dates are read."""
        skipped = {name_key(label) for label, meaning in self.sheet.hints.labels.items() if name_key(meaning) == "skip"}
        kept = {name_key(label) for label in self.sheet.hints.labels} - skipped
        for row in self.sheet.rows:
            labels = {name_key(cell(row, it)) for it in self.sheet.all("rules")}
            if not labels & skipped or (len(labels) > 1 and kept):
                yield row

    def plays(self) -> list[Play]:
        sheet, plays = self.sheet, list[Play]()
        groups = groups_of(sheet, self.origins.plain)
        by_row, by_date = (Origins(sheet.columns, self.dates.days, sheet.decimal) for _ in range(2))
        of_its_date = list[str]()
        was_row_a_play = sheet.column("round") or self.entrants.has_numbered_players
        for group, labels in zip(groups, self._labels(groups), strict=True):
            where = sheet.where(group.rows[0])
            if not group.split_from:
                of_its_date = []
            elif group.rows[0] is group.split_from[0]:
                of_its_date = [by_date.of(group.split_from)]
            if (play := self._play_or_fault(group)) is None:
                self.log.skip("it has no players", where)
                continue
            written = first_text(group.rows, sheet.column("date"))
            day = self.dates.days.get(written)
            if not written and plays and (day := plays[-1].played_on):  # As under merged cells.
                takes_rules = plays[-1].labels and not labels
                self.log.remark(
                    f"There is no date, so the play above gives its date{' and rules' if takes_rules else ''}", where
                )
                labels = labels or list(plays[-1].labels)
            written_id = first_text(group.rows, sheet.column("id"))
            if self.log.wants_former_origins:
                former = written_id or self.origins.of(group.rows)
                regrouped = [by_row.of([row]) for row in group.rows] if was_row_a_play else of_its_date
                play = replace(
                    play, former_origin=former, regrouped_origins=[key for key in regrouped if key != former]
                )
            plays.append(
                replace(
                    play,
                    origin=written_id if is_uid(written_id) else "",
                    labels=labels,
                    played_on=day,
                    fault=self.dates.faults.get(written) or play.fault,
                )
            )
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

    def _play_or_fault(self, group: Group) -> Play | None:
        """None if it has no players."""
        where = self.sheet.where(group.rows[0])
        try:
            if group.fault and (first_text(group.rows, self.sheet.column("player")) or self.entrants.read(group.rows)):
                raise group.fault
            entrants = self.entrants.read(group.rows)
            if not entrants or self.entrants.awaits_players(group.rows, entrants):
                return None
            return self._play(group.rows, entrants, where)
        except Unreadable as fault:
            return Play(where, "", [], fault=fault)

    def _play(self, rows: Sequence[Row], entrants: Entrants, where: str) -> Play:
        sheet, details, wins = self.sheet, DetailReader(self.sheet, rows), self.sheet.hints.wins
        verdict = self.outcomes.verdict(rows, entrants)
        self.verdicts[where] = verdict, entrants
        by_score = best_by_score(entrants, lowest=False) if wins == "highest" else frozenset()
        winners = verdict.winners if verdict else by_score
        players = [it for n, entrant in entrants.items() for it in details.players(n, entrant, won=n in winners)]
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
            first=seats.index(starter) if starter and starter in seats else None,
            minutes=details.minutes(),
            notes="\n".join(details.texts("notes")),
            practice=any(values.tick(text) or text.casefold() == "practice" for text in details.texts("practice")),
            abandoned=first_text(rows, sheet.column("status")).casefold() in ("playing", "abandoned"),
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
        if all(not it.is_draw and len(it.winners) in (0, len(entrants)) for it, entrants in recorded):
            unrecorded = [entrants for it, entrants in self.verdicts.values() if not it]
            if not any(best_by_score(entrants, lowest=False) for entrants in unrecorded):
                self.log.remark("In every play all won or all lost, so the game is read as co-operative")
                return [replace(play, together=True) for play in plays]
        ends = [
            (it.winners, *(best_by_score(entrants, lowest=low) for low in (True, False))) for it, entrants in recorded
        ]
        went_to_lowest = [winners == lowest for winners, lowest, highest in ends if winners and lowest != highest]
        if len(went_to_lowest) < 2 or not all(went_to_lowest):
            return plays
        answers = [LOWEST, PossibleAnswer("the highest score wins", settings={"wins": "highest"})]
        for at, play in enumerate(plays):
            verdict, entrants = self.verdicts.get(play.where, (None, {}))
            if not verdict and not play.fault and best_by_score(entrants, lowest=True):
                problem = f"{play.where} names no winner, and the plays that do were won by the lowest score"
                plays[at] = replace(play, fault=Unreadable(problem, "wins", answers))
        return plays
