"""Choosing the sheet of a workbook that holds the plays, and reading them."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from ...engine import listed, quoted
from ..plays import Hints, Log, Unreadable
from ..sheets.own_sheets import is_own_sheet, read_own_sheet
from ..sheets.sheets import read_sheet
from .process import too_large, worksheets
from .text import exact_rows, find_header, tidy_rows, top_rows
from .worksheet import Worksheet

_NEEDS_CALCULATING = re.compile(r"\b[A-Z]{1,3}\$?[0-9]|[A-Za-z]\(|^=[-+*/^(). 0-9]*[*/^(]|^=$")
"""A formula with a reference, a function or a product. A plain sum, or a note that starts with =, is read as typed."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes, hints: Hints, log: Log) -> None:
    """Add the plays of one sheet to the log. Raises `Unreadable`."""
    sheet = chosen_sheet(data, hints, log)
    if is_own_sheet(top_rows(sheet), hints):
        read_own_sheet(exact_rows(sheet), hints, log)
        return
    if len(log.sheets) > 1:
        log.remark(f"Of the file's {len(log.sheets)} sheets, only {quoted(sheet.name)} is read")
    read_sheet(tidy_rows(sheet), hints, log)
    if log.wants_former_origins and sheet.merged:
        _restore_former_origins(sheet, hints, log)


def chosen_sheet(data: bytes, hints: Hints, log: Log) -> Worksheet:
    """The sheet that is named, or else the first visible one that looks like a log. Raises `Unreadable`."""
    sheet = max(worksheets(data, hints.sheet, log), key=lambda sheet: _likeness_to_a_log(sheet, hints))
    log.sheet = None if sheet.name == log.sheets[0] else sheet.name
    if sheet.is_too_large:
        raise too_large(data)
    for row, formula in sheet.uncalculated:
        if _NEEDS_CALCULATING.search(formula):
            raise Unreadable(
                f"row {row} has a formula that was never calculated, {quoted(formula)};"
                " open the file in a spreadsheet program, recalculate it, and save it"
            )
    return sheet


def name_the_sheet(error: Unreadable, log: Log) -> None:
    """Add to a refusal which sheet was read, if the workbook has others."""
    if len(log.sheets) > 1 and error.hint not in ("sheet", "lookalikes"):
        read = log.sheet or log.sheets[0]
        others = listed((quoted(name) for name in log.sheets if name != read), "or")
        error.args = (f"reading the sheet {quoted(read)} (not {others}): {error}",)


def _likeness_to_a_log(sheet: Worksheet, hints: Hints) -> tuple[int, int]:
    """A sheet that is too large to look at gives way only to one that is clearly a log."""
    if sheet.is_too_large:
        return 2, 3
    if is_own_sheet(top_rows(sheet), hints):
        return 4, 0
    _, (known_headings, worded_cells) = find_header(sheet)
    return min(known_headings, 3), min(worded_cells, 2)


def _restore_former_origins(sheet: Worksheet, hints: Hints, log: Log) -> None:
    """Formats 1 and 2 hashed a row with blanks where a merged cell covered it."""
    unmerged = Log(wants_former_origins=True)
    with suppress(Unreadable):
        read_sheet(tidy_rows(replace(sheet, merged=[])), hints, unmerged)
    before = {play.where: play for play in unmerged.plays}
    for at, play in enumerate(log.plays):
        if old := before.get(play.where):
            log.plays[at] = replace(play, former_origin=old.former_origin, regrouped_origins=old.regrouped_origins)
