"""Reading a sheet: by its headings where they are known, and otherwise by guesses that make it a proposal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...engine import listed, quoted
from .. import values
from ..plays import Doubt, Hints, Log, PossibleAnswer, Unreadable
from .cells import scores_by_name
from .columns import columns_of
from .footers import without_footers, without_totals
from .headings import is_only_kept, name_in, role_of
from .layout import SIDEWAYS, headings_at_the_top, layout_of
from .sheet import Sheet, first_text
from .sheet_plays import PlayReader
from .tables import Row

_ROWS_TO_TRY = 200
_PLAYERS = {"player", "players", "score", "part", "named", "named-result", "loser"}
_RESULTS = {"score", "part", "winner", "won", "place", "together"}


def read_sheet(rows: list[Row], hints: Hints, log: Log) -> None:
    """Add a sheet's plays to the log, with the guesses that they rest on. A faulty play is added with its `fault`."""
    try:
        _read_past_doubts(rows, hints, log)
    except Unreadable as refusal:
        _offer_alternatives([refusal], rows, hints, log)
        raise
    _offer_alternatives([play.fault for play in log.plays if play.fault], rows, hints, log)


def _offer_alternatives(faults: Sequence[Unreadable], rows: list[Row], hints: Hints, log: Log) -> None:
    """Keep only the alternatives that work. They also answer any fault, since a wrong guess must have caused it."""
    if faults or not hints.accept:
        log.alternatives = list(_workable_alternatives(rows[:_ROWS_TO_TRY], hints, log))
    for fault in faults if len(rows) <= _ROWS_TO_TRY else ():
        fault.answers = fault.answers or log.alternatives


def _read_past_doubts(rows: list[Row], hints: Hints, log: Log) -> None:
    """Read the sheet again with the first answer to each doubt, until none is left."""
    doubts: list[Doubt] = []
    remarks = log.remarks
    while True:
        log.plays, log.skipped, log.remarks, log.guesses, log.alternatives = [], 0, dict(remarks), {}, []
        for earlier in doubts:
            log.guess(earlier.answers[0].meaning, *earlier.answers[1:], reason=str(earlier))
        try:
            return _read(rows, hints, log)
        except Doubt as doubt:
            if any(earlier.answers[0] == doubt.answers[0] for earlier in doubts):
                raise
            doubts.append(doubt)
            hints = _answered(hints, doubt.answers[0])


def _workable_alternatives(rows: list[Row], hints: Hints, log: Log) -> Iterator[PossibleAnswer]:
    """Those that give plays. Each accepts the other guesses too, unless it leads to new ones."""
    for answer in log.alternatives:
        try:
            _read_past_doubts(rows, _answered(hints, answer), trial := Log())
        except Unreadable as error:
            if error.answers:
                yield answer
            continue
        if trial.plays and not any(play.fault and not play.fault.answers for play in trial.plays):
            accepts = trial.guesses.keys() <= log.guesses.keys()
            yield replace(answer, settings={**answer.settings, "accept": True}) if accepts else answer


def _answered(hints: Hints, answer: PossibleAnswer) -> Hints:
    columns = {f"#{position + 1}": role for position, role in answer.columns.items()}
    settings: dict[str, Any] = dict(answer.settings)
    names = {**hints.names, **settings.pop("names", {})}
    return replace(hints, columns={**hints.columns, **columns}, names=names, **settings)


def _read(rows: list[Row], hints: Hints, log: Log) -> None:
    layout = layout_of(rows, hints)
    if layout.says_lowest_wins and not hints.wins:
        log.remark("The sheet says that the lowest score wins")
        hints = replace(hints, wins="lowest")
    log.lowest_wins, log.rows = hints.wins == "lowest", layout.rows
    body = without_totals(layout.rows)
    log.columns = columns_of(layout.headings, [row.cells for row in body], hints, log)
    sheet = Sheet(body, hints, log)
    sheet.rows = without_footers(sheet, layout.rows)
    if refusal := _refusal(sheet, layout.header):
        if hints.header is None and not hints.sideways:
            log.alternatives += [top for top in headings_at_the_top(rows) if top.settings["header"] != layout.header]
        if not log.wants_former_origins:
            raise refusal
        log.plays = PlayReader(sheet).refused(refusal)  # An earlier release may have imported them all.
        return
    if named := sheet.named:
        log.remark(f"These columns are read as players: {listed(name_in(column.heading) for column in named)}")
    if kept := [quoted(column.heading) for column in sheet.all("keep") if column.examples]:
        log.remark(f"These columns are not understood, and are kept with each session: {listed(kept)}")
    log.plays = PlayReader(sheet).plays()


def _refusal(sheet: Sheet, header: int) -> Unreadable | None:
    """Why the sheet does not seem to list plays at all, if it does not."""
    kept = [column.heading for column in sheet.all("keep") if not column.is_given]
    unknown = [quoted(heading) for heading in kept if not (role_of(heading) or is_only_kept(heading))]
    headings = f". {'Column' if sheet.hints.sideways else 'Row'} {header} was taken for the headings" if header else ""
    headings += f"; these are not known: {listed(unknown)}" if unknown else ""
    if not (sheet.kinds & _PLAYERS or scores_by_name(first_text(sheet.rows, sheet.column("scores")))):
        return Unreadable(f"no column of players was found, so it does not seem to list plays{headings}", "columns")
    player = sheet.column("player")
    if not player or player.is_given or sheet.hints.split or sheet.kinds & {"play", *_RESULTS}:
        return None
    if sheet.column("date"):
        sheet.log.guess("each row is a player in a play, though no column holds a result")
        return None
    others = [text for column in sheet.all("keep") for text in column.examples]
    could_lie_sideways = "player" in player.heading.casefold() and others and all(map(values.is_score, others))
    problem = f"it has names, but no column of results, plays or dates, so it does not seem to list plays{headings}"
    return Unreadable(problem, "columns", [SIDEWAYS] if could_lie_sideways and not sheet.hints.sideways else [])
