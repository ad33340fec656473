"""Telling what kind of log a file is, by its content and never by its name."""

from __future__ import annotations

import json
import re
from typing import Any

from charset_normalizer import from_bytes

from ..engine import quoted
from ..journal import archive
from .apps.apps import AppPlay, won_by
from .apps.bg_stats import read_bg_stats
from .apps.board_game_geek import read_board_game_geek
from .limits import LARGEST_LOG, MOST_ENTRIES
from .plays import Hints, Log, Unreadable
from .sheets.own_sheets import is_own_csv, read_own_csv
from .sheets.sheets import read_sheet
from .sheets.tables import Row, delimited
from .workbooks.text import tidy_rows
from .workbooks.workbook import chosen_sheet, is_workbook, read_workbook

# Left to choose among all encodings, the guess is often wrong for a file with only an accent or two.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def read_log(data: bytes, hints: Hints, log: Log) -> archive.Archive | None:
    """Fill in the log or, if the file is Gridwright's own export, return its records. Raises `Unreadable`."""
    if len(data) > LARGEST_LOG and not is_archive(data):
        raise Unreadable(f"it is larger than {LARGEST_LOG // 10**6} MB; split it")
    if data.startswith(b"SQLite format 3"):
        raise Unreadable(
            "it is a database. If it is a journal or a backup, export it as JSON with --db, and import that"
        )
    if is_workbook(data):
        read_workbook(data, hints, log)
        return None
    text = decoded(data, hints, log)
    if not (start := text.lstrip()):
        raise Unreadable("it is empty")
    if start.startswith(("```", "~~~")):
        raise Unreadable(f"it is inside a Markdown fence; delete the lines that start with {start[:3]}")
    if read_own_csv(text, hints, log):
        return None
    if not is_archive(data) and max(map(text.count, "<[{")) > MOST_ENTRIES:
        raise Unreadable(f"it has more than {MOST_ENTRIES:,} entries; split it")
    if re.match(r"<[?!a-z]", start):
        read_board_game_geek(start, log)
    elif not re.match(r'\{\s*["}]|\[\s*[][{]', start):
        read_sheet(delimited(text), hints, log)
    elif "gridwright" in (content := _json(text)):
        return _archive(content)
    else:
        read_bg_stats(content, log)
    if log.from_an_app and hints.wins:
        if hints.wins == "first-named":
            raise Unreadable("an app's file does not list its players in finishing order", "wins")
        log.plays = [won_by(play, hints.wins) if isinstance(play, AppPlay) else play for play in log.plays]
    return None


def rows_unaided(data: bytes) -> list[Row]:
    """A spreadsheet's rows as they are found with no hints. Any other file has none."""
    if len(data) > LARGEST_LOG or re.match(rb"\W{0,3}\s*[<{[]", data):
        return []
    try:
        if is_workbook(data):
            return tidy_rows(chosen_sheet(data, Hints(), Log()))
        return delimited(decoded(data, Hints(), Log()))
    except Unreadable:
        return []


def _archive(content: dict[str, Any]) -> archive.Archive:
    try:
        return archive.read(content)
    except archive.BadArchive as error:
        raise Unreadable(str(error)) from error


def _json(text: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        reason = error if isinstance(error, json.JSONDecodeError) else "it holds something too deep or too long"
        raise Unreadable(f"it is not valid JSON: {reason}") from None
    if not isinstance(content, dict) or not content.keys() & {"gridwright", "plays"}:
        raise Unreadable("it is JSON, but neither Gridwright's export nor one from BG Stats")
    return content


def is_archive(start: bytes) -> bool:
    """Whether a file that starts with these bytes is Gridwright's own export, which has no size limit."""
    return bool(re.match(rb'\s*\{\s*"gridwright"', start)) or is_own_csv(start)


def decoded(data: bytes, hints: Hints, log: Log) -> str:
    if hints.encoding:
        try:
            return data.decode(hints.encoding).lstrip("\ufeff")
        except (LookupError, ValueError):
            raise Unreadable(f"it cannot be read in the encoding {quoted(hints.encoding)}", "encoding") from None
    best = from_bytes(data, cp_isolation=_USUAL_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if best is None or "\0" in str(best).rstrip("\0"):
        raise Unreadable(
            "it is not a spreadsheet or text in a usual encoding; save it as .xlsx, or as CSV in UTF-8", "encoding"
        )
    if best.encoding == "cp1252":
        log.remark(
            "The file is not Unicode, and is read as Western European. If its accents look wrong, name its encoding"
        )
    return str(best).lstrip("\ufeff")
