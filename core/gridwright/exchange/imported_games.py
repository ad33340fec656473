"""Which game a sheet's plays are of, when its labels name only versions. Every game may have a "v1"."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ..importing.plays import Column, Log, Play
from ..importing.sheets.headings import role_of
from ..importing.sheets.sheet import cell
from ..journal.journal import Journal
from ..journal.records import ImportedLog, Reading, name_key
from ..playtest.bench.bench import Bench
from .identity.readings import reading_of

SAMPLE_SIZE = 50
"""How many of a sheet's first plays are used to recognise its next copy."""

_Result: TypeAlias = tuple[str | None, frozenset[tuple[str, float | None]]]
"""A play without its rules: its date, and each player's name and score."""


def game_titles(bench: Bench) -> dict[str, str]:
    """Every game's title by its name. Those that the team uses come first."""
    titles = {game.name: game.title for game in bench.journal.paper_games()}
    titles |= {game.name: game.title for game in bench.plugins.games.values()}
    in_use = games_in_use(bench.journal)
    return dict(sorted(titles.items(), key=lambda item: item[0] not in in_use))


def games_in_use(journal: Journal) -> set[str]:
    """The games on paper, and any others that have sessions or saved rule sets."""
    return {
        *(game.name for game in journal.paper_games()),
        *(rules.game for rules, _ in journal.rules_in_use()),
        *(saved.snapshot.game for saved in journal.rule_sets() if not saved.undone),
    }


def lists_games(log: Log) -> bool:
    """Whether a label that is not known may be the title of a game, and not only a version."""
    others = (column for column in log.columns if column.role == "rules" and not _holds_versions(column))
    return log.from_an_app or any("game" in column.heading.lower() for column in others)


def versions_in(log: Log) -> set[str]:
    """The name keys of a sheet's labels that are under a heading such as `Version` or `Game version`."""
    return {name_key(cell(row, column)) for column in filter(_holds_versions, log.columns) for row in log.rows}


def _holds_versions(column: Column) -> bool:
    return column.role == "rules" and role_of(column.heading.lower().replace("game", "")) == "rules"


def standing_logs(journal: Journal) -> list[ImportedLog]:
    """The logs whose imports have not been undone, latest first."""
    undone = {record.id for record in journal.imports() if record.undone_at}
    return [log for log in reversed(journal.logs()) if log.import_id not in undone]


def game_of_earlier_copy(journal: Journal, file: str, plays: Sequence[Play]) -> str | None:
    """The game under which these plays were imported before, if they were, and all under one.

    A file of the same name needs half of the earlier plays. Any other needs them all, with dates.
    """
    results = set(map(_result_of_play, plays))
    for log in standing_logs(journal):
        earlier = list(_first_readings(journal, log))
        shared = [reading for reading in earlier if _result_of_reading(reading) in results]
        is_copy = 2 * len(shared) >= len(earlier) if log.file == file else log.is_dated and shared == earlier
        games = {reading["rules"].partition(":")[0] for reading in shared}
        if is_copy and len(games) == 1:
            return str(games.pop())
    return None


def _first_readings(journal: Journal, log: ImportedLog) -> Iterable[Reading]:
    rows = log.rows[:SAMPLE_SIZE]
    readings = journal.readings(key for _, key in rows)
    for session_id, key in rows:
        if key in readings:
            yield readings[key]
        elif session_id and (session := journal.session(session_id)):  # Formats 1 and 2 kept no readings.
            yield reading_of(session)


def _result_of_play(play: Play) -> _Result:
    day = play.played_on.isoformat() if play.played_on else None
    return day, frozenset((name_key(player.name), player.score) for player in play.players)


def _result_of_reading(reading: Reading) -> _Result:
    scores = [(reading[f"name:{seat}"], reading.get(f"score:{seat}")) for seat in range(reading["seats"])]
    numbers = frozenset((name, None if isinstance(score, str) else score) for name, score in scores)
    return reading.get("played_on"), numbers
