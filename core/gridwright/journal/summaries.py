"""Reading across many sessions at once, without loading each."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ..engine import Value
from .database import JournalFile
from .records import Snapshot, TurnNote, name_key
from .rows import read_snapshot


class Days(NamedTuple):
    """A span of dates that includes both ends. None leaves an end open."""

    since: date | None = None
    until: date | None = None

    def ends(self) -> list[str]:
        """For SQL's BETWEEN."""
        return [(self.since or date.min).isoformat(), (self.until or date.max).isoformat()]


ALL_DAYS = Days()


class Outcome(NamedTuple):
    """As much of a session as a comparison needs."""

    id: int
    players: int
    population: str
    status: str
    practice: bool
    minutes: float | None
    metrics_revision: int
    source: str
    together: bool
    winner_recorded: bool
    has_person_in_several_seats: bool
    metrics: str
    """Still JSON, as the next two are: holding thousands parsed at once costs more than the sums do."""
    numbers: str
    trace: str | None


class SeatResult(NamedTuple):
    winner: bool
    team: str | None
    role: str | None
    first_time: bool


class LineUp(NamedTuple):
    """Who sat where in a session."""

    id: int
    rules_id: str
    is_finished: bool
    first: int | None
    played_on: str
    name_keys: list[str]


class Answer(NamedTuple):
    session: int
    name: str
    question: str
    answer: Value


class Summaries(JournalFile):
    def outcomes(self, rules_id: str, *, traces: bool, days: Days = ALL_DAYS) -> list[Outcome]:
        """The games under these rules, oldest first, in an order that every journal which holds them shares."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT id, player_count, population, status, practice, minutes, metrics_revision, source, together,"
                " winner_recorded, EXISTS ("
                "  SELECT 1 FROM players one JOIN players other USING (session, name_key)"
                "  WHERE session = sessions.id AND one.seat < other.seat AND one.bot IS NULL AND other.bot IS NULL"
                " ), metrics, numbers, iif(?, trace, NULL) FROM sessions WHERE rules_id = ? AND deleted_at IS NULL"
                " AND played_on BETWEEN ? AND ? ORDER BY played_on, created_at, uid",
                [traces, rules_id, *days.ends()],
            )
            return list(map(Outcome._make, rows))

    def seat_results(self, rules_id: str) -> dict[int, list[SeatResult]]:
        """The seats of each game under these rules that has a team, a role or a first-timer, by session."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT session, winner, team, role, first_time FROM players WHERE session IN ("
                "  SELECT id FROM players CROSS JOIN sessions ON id = session"
                "  WHERE (team IS NOT NULL OR role IS NOT NULL OR first_time) AND rules_id = ?"
                " ) ORDER BY session, seat",
                [rules_id],
            )
            seats = defaultdict(list)
            for session, *seat in rows:
                seats[session].append(SeatResult._make(seat))
            return dict(seats)

    def days_and_names(self, rules_id: str) -> list[tuple[int, str, list[str]]]:
        """Each game under these rules, with its day and the `name_key` of everyone who played."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT id, played_on, (SELECT group_concat(name_key, char(10)) FROM players WHERE session = id)"
                " FROM sessions WHERE rules_id = ? AND deleted_at IS NULL",
                [rules_id],
            )
            return [(session, day or "", (names or "").splitlines()) for session, day, names in rows]

    def line_ups(self, rules_ids: Sequence[str]) -> list[LineUp]:
        """People's games under these rules, finished or in play, oldest first. Practice is left out."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT id, rules_id, status = 'finished', first, played_on, name_key"
                " FROM sessions JOIN players ON session = id"
                " WHERE rules_id IN (SELECT value FROM json_each(?)) AND deleted_at IS NULL AND NOT practice"
                " AND population = 'people' AND status != 'abandoned' ORDER BY played_on, id, seat",
                [json.dumps(rules_ids)],
            )
            found: dict[int, LineUp] = {}
            for session, rules_id, is_finished, first, day, key in rows:
                found.setdefault(session, LineUp(session, rules_id, is_finished, first, day, [])).name_keys.append(key)
            return list(found.values())

    def answers(self, rules_id: str) -> list[Answer]:
        """The feedback on games under these rules, oldest first."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT session, name, question, answer FROM answers CROSS JOIN sessions ON sessions.id = session"
                " JOIN players USING (session, seat) WHERE rules_id = ? AND deleted_at IS NULL ORDER BY session, seat",
                [rules_id],
            )
            return [Answer(session, name, question, json.loads(answer)) for session, name, question, answer in rows]

    def refusals(self, rules_id: str, days: Days = ALL_DAYS) -> list[tuple[str, int, int]]:
        """Each rule that has refused an action: how often, and in how many games. The commonest come first."""
        with self.reading() as db:
            return db.execute(
                "SELECT key, sum(value) AS times, count(*) FROM sessions, json_each(refusals)"
                " WHERE rules_id = ? AND deleted_at IS NULL AND refusals != '{}' AND played_on BETWEEN ? AND ?"
                " GROUP BY key ORDER BY times DESC, key",
                [rules_id, *days.ends()],
            ).fetchall()

    def turn_notes(self, rules_id: str | None = None) -> list[tuple[int, Snapshot, TurnNote]]:
        """Turn notes, each with its session's id and rules, newest first."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT session, content, step, turn, text, tag, author, turn_notes.created_at FROM turn_notes"
                " CROSS JOIN sessions ON sessions.id = session JOIN snapshots ON snapshots.id = snapshot"
                " WHERE deleted_at IS NULL AND sessions.rules_id = coalesce(?, sessions.rules_id)"
                " ORDER BY turn_notes.created_at DESC",
                [rules_id],
            )
            return [(session, read_snapshot(content), TurnNote(*note)) for session, content, *note in rows]

    def session_notes(self, rules_id: str) -> list[tuple[int, str]]:
        with self.reading() as db:
            query = "SELECT id, notes FROM sessions WHERE rules_id = ? AND deleted_at IS NULL AND notes != ''"
            return db.execute(query, [rules_id]).fetchall()

    def number_titles(self) -> dict[str, list[str]]:
        """For each game, the titles of the team's own number fields in their latest spelling, the latest first."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT content, key FROM ("
                "  SELECT snapshot, key, max(sessions.id) AS latest FROM sessions, json_each(numbers)"
                "  WHERE deleted_at IS NULL AND numbers != '{}' GROUP BY snapshot, key"
                " ) JOIN snapshots ON id = snapshot ORDER BY latest DESC, key"
            )
            titles: defaultdict[str, dict[str, str]] = defaultdict(dict)
            for content, title in rows:
                titles[read_snapshot(content).game].setdefault(name_key(title), title)
            return {game: list(it.values()) for game, it in titles.items()}

    def people(self) -> dict[str, int]:
        """Everyone who has played, the most recent first, and in how many sessions."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT name, count(DISTINCT session), max(session) AS latest"
                " FROM players JOIN sessions ON sessions.id = session"
                " WHERE bot IS NULL AND deleted_at IS NULL GROUP BY name_key ORDER BY latest DESC, seat"
            )
            return {name: count for name, count, _ in rows}

    def wins(self) -> dict[str, int]:
        """By `name_key`, how many sessions each person has won, alone or with others."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT name_key, count(DISTINCT session) FROM players JOIN sessions ON sessions.id = session"
                " WHERE winner AND bot IS NULL AND deleted_at IS NULL AND status = 'finished' GROUP BY name_key"
            )
            return dict(rows.fetchall())
