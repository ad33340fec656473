"""The preview of an import, as the page shows it."""

from dataclasses import asdict
from typing import Any

from gridwright.exchange.imported_games import game_titles, lists_games
from gridwright.exchange.imported_rules import NO_LABEL
from gridwright.exchange.imports import ImportReport
from gridwright.importing.plays import Log, Unreadable
from gridwright.importing.sheets import roles
from gridwright.journal.records import MOST_PLAYERS
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels

from .. import replies

BATCH = 500
"""How many rows, and how many plays, one reply holds. The file is read anew for each batch."""
_LONGEST_CELL = 200
_PLAY_FIELDS = ("played_on", "label", "players", "first", "outcome", "practice", "undated")


def preview(bench: Bench, report: ImportReport, first_row: int, first_play: int) -> dict[str, Any]:
    label, log, tally = Labels(bench), report.log, report.tally
    rows, plays = log.rows[first_row : first_row + BATCH], report.sessions[first_play : first_play + BATCH]
    return {
        **replies.ImportSchema().dump(report),
        "id": report.done and report.done.id,
        "error": report.error and _question(report.error, log),
        "changes_anything": report.changes_anything,
        "changes": report.changes,
        "repeated": report.repeated,
        "deleted": report.deleted,
        "updated_in_words": report.updated_in_words,
        "rule_sets": report.rule_sets,
        "other_rules": tally.other_rules,
        "exploits": tally.exploits,
        "beliefs": tally.beliefs,
        "questions": tally.questions,
        "is_export": report.archive is not None,
        "titles": list(dict.fromkeys(session.snapshot.title for session in report.sessions)),
        "game_menu": _game_menu(bench, report),
        "labels": [
            {
                "label": match.label,
                "plays": match.plays,
                "skip": match.skip,
                "title": match.snapshot and label(match.snapshot),
            }
            for match in report.labels
        ],
        "sheets": log.sheets,
        "columns": [column._asdict() for column in log.columns],
        "roles": roles.menu(_seats_to_offer(log)),
        "rows": {
            "start": first_row,
            "total": len(log.rows),
            "items": [{"number": row.number, "cells": list(map(_shortened, row.cells))} for row in rows],
        },
        "plays": {
            "start": first_play,
            "total": report.imported,
            "items": replies.SessionSchema(many=True, only=_PLAY_FIELDS).dump(replies.session_fields(bench, *plays)),
        },
    }


def _question(error: Unreadable, log: Log) -> dict[str, Any]:
    return {
        "message": str(error),
        "hint": error.hint,
        "details": list(log.guesses.values()) if error.hint == "accept" else error.details,
        "answers": [asdict(answer) for answer in error.answers],
    }


def _game_menu(bench: Bench, report: ImportReport) -> dict[str, Any] | None:
    """The games to choose from, if the file is a sheet that names versions but not their game."""
    versions = [match for match in report.labels if match.label != NO_LABEL and not match.names_its_game]
    if not versions or lists_games(report.log):
        return None
    games = {match.game for match in versions if not match.skip}
    return {"titles": list(game_titles(bench).items()), "chosen": games.pop() if len(games) == 1 else None}


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else f"{cell[:_LONGEST_CELL]}…"


def _seats_to_offer(log: Log) -> int:
    """Those that the columns have, and two more."""
    highest = max((roles.kind_and_seat(column.role)[1] or 0 for column in log.columns), default=0)
    return min(max(highest, sum(column.role.startswith("named") for column in log.columns)) + 2, MOST_PLAYERS)
