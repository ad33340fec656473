"""Reading and writing the journal's records."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields, replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from sqlite_utils import Database

from ..engine.rule_set import SheetLine
from ..engine.scene import Scene
from .database import JournalFile
from .records import Filter, Player, PluginUsed, SavedRuleSet, Session, Snapshot, now

_SESSIONS = "SELECT sessions.*, snapshots.content FROM sessions JOIN snapshots ON snapshots.id = sessions.snapshot"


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
    metrics: dict[str, float]
    trace: Sequence[Any] | None


class Journal(JournalFile):
    def add(self, session: Session) -> Session:
        with self.writing() as db:
            row = _session_row(db, session)
            del row["id"]
            cursor = db.execute(f"INSERT INTO sessions ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
            return _with_players(db, replace(session, id=cursor.lastrowid or 0))

    def update(self, session: Session) -> Session:
        """Store a changed session as its next version. Read it in the same `writing()` block."""
        session = replace(session, version=session.version + 1, updated_at=now())
        with self.writing() as db:
            row = _session_row(db, session)
            db.execute(f"UPDATE sessions SET {', '.join(f'{name} = :{name}' for name in row)} WHERE id = :id", row)
            return _with_players(db, session)

    def session(self, session_id: int) -> Session | None:
        """A session, even a deleted one."""
        with self.reading() as db:
            return next(iter(_sessions(db, "WHERE sessions.id = ?", [session_id])), None)

    def sessions(self, wanted: Filter, limit: int, offset: int = 0) -> tuple[int, list[Session]]:
        """How many sessions match, and a page of them, newest first."""
        tests = {
            "sessions.rules_id = ?": wanted.rules_id,
            "sessions.id IN (SELECT session FROM players WHERE name_key = ?)": wanted.player
            and name_key(wanted.player),
            "played_on >= ?": wanted.since and wanted.since.isoformat(),
            "played_on <= ?": wanted.until and wanted.until.isoformat(),
            "status = ?": wanted.status,
            "source = ?": wanted.source,
        }
        values = [value for value in tests.values() if value]
        where = f"WHERE deleted_at IS {'NOT ' * wanted.deleted}NULL"
        where += "".join(f" AND {test}" for test, value in tests.items() if value)
        with self.reading() as db:
            total = db.execute(f"SELECT count(*) FROM sessions {where}", values).fetchone()[0]
            page = f"{where} ORDER BY played_on DESC, sessions.id DESC LIMIT ? OFFSET ?"
            return total, _sessions(db, page, [*values, limit, offset])

    def latest(self, source: str) -> Session | None:
        """The session from this source that was entered last."""
        with self.reading() as db:
            where = "WHERE +deleted_at IS NULL AND source = ? ORDER BY sessions.id DESC LIMIT 1"
            return next(iter(_sessions(db, where, [source])), None)

    def playing_with_bots(self) -> list[int]:
        with self.reading() as db:
            query = "SELECT id FROM sessions WHERE status = 'playing' AND population != 'people' AND deleted_at IS NULL"
            return [row[0] for row in db.execute(query)]

    def outcomes(self, rules_id: str) -> list[Outcome]:
        with self.reading() as db:
            rows = db.execute(
                "SELECT id, player_count, population, status, practice, minutes, metrics_revision, source,"
                " metrics, trace FROM sessions WHERE rules_id = ? AND deleted_at IS NULL ORDER BY id",
                [rules_id],
            )
            return [Outcome._make((*row[:-2], json.loads(row[-2]), row[-1] and json.loads(row[-1]))) for row in rows]

    def set_metrics(self, session: Session) -> None:
        """Metrics are derived, so filling them in makes no new version."""
        with self.writing() as db:
            db.execute(
                "UPDATE sessions SET metrics = :metrics, metrics_revision = :metrics_revision, trace = :trace"
                " WHERE id = :id AND version = :version",
                _session_row(db, session),
            )

    def player_names(self) -> list[str]:
        """Everyone who has played, the most recent first."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT name, max(session) AS latest FROM players JOIN sessions ON sessions.id = session"
                " WHERE bot IS NULL AND deleted_at IS NULL GROUP BY name_key ORDER BY latest DESC, seat"
            )
            return [name for name, _ in rows]

    def set_scene(self, session_id: int, scene: Scene) -> None:
        """Keep how a session looks now, to show once its plugins have gone."""
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO scenes VALUES (?, ?)", [session_id, json.dumps(scene)])

    def scene(self, session_id: int) -> Scene | None:
        with self.reading() as db:
            row = db.execute("SELECT content FROM scenes WHERE session = ?", [session_id]).fetchone()
        scene: Scene | None = row and json.loads(row[0])
        return scene

    def snapshot(self, rules_id: str) -> Snapshot | None:
        """The latest stored rules with this id."""
        with self.reading() as db:
            query = "SELECT content FROM snapshots WHERE rules_id = ? ORDER BY rowid DESC LIMIT 1"
            row = db.execute(query, [rules_id]).fetchone()
        return _snapshot(row[0]) if row else None

    def rules_in_use(self) -> list[tuple[Snapshot, int]]:
        """Each rule set that has sessions, with how many, the most recently played first."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT content, n FROM snapshots JOIN (SELECT snapshot, count(*) AS n, max(id) AS latest"
                " FROM sessions WHERE deleted_at IS NULL GROUP BY rules_id) ON snapshots.id = snapshot"
                " ORDER BY latest DESC"
            )
            return [(_snapshot(content), count) for content, count in rows]

    def add_rule_set(self, saved: SavedRuleSet) -> None:
        with self.writing() as db:
            db.table("rule_sets").insert(vars(saved) | {"snapshot": _snapshot_id(db, saved.snapshot)})

    def rule_sets(self) -> list[SavedRuleSet]:
        """The saved rule sets, oldest first."""
        with self.reading() as db:
            rows = db.query(
                "SELECT slug, name, content, note, parent, created_at"
                " FROM rule_sets JOIN snapshots ON snapshots.id = rule_sets.snapshot ORDER BY rule_sets.rowid"
            )
            return [SavedRuleSet(snapshot=_snapshot(row.pop("content")), **row) for row in rows]


def name_key(name: str) -> str:
    """What two spellings of one person's name have in common."""
    return " ".join(name.casefold().split())


def _snapshot_id(db: Database, snapshot: Snapshot) -> str:
    content = json.dumps(asdict(snapshot))
    key = hashlib.sha256(content.encode()).hexdigest()[:24]
    db.execute("INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?, ?)", [key, snapshot.rules_id, snapshot.spec, content])
    return key


@lru_cache(maxsize=512)
def _snapshot(content: str) -> Snapshot:
    stored = json.loads(content)
    stored["player_counts"] = tuple(stored["player_counts"])
    stored["plugins"] = tuple(PluginUsed(**plugin) for plugin in stored["plugins"])
    stored["sheet"] = tuple(SheetLine(*line) for line in stored["sheet"])
    return Snapshot(**stored)


def _session_row(db: Database, session: Session) -> dict[str, Any]:
    row = {name: value for name, value in vars(session).items() if name != "players"}
    has_secrets = list(session.public_actions) != list(session.actions)
    return row | {
        "snapshot": _snapshot_id(db, session.snapshot),
        "rules_id": session.snapshot.rules_id,
        "player_count": len(session.players),
        "population": session.population,
        "played_on": session.played_on.isoformat(),
        "metrics": json.dumps(session.metrics),
        "trace": session.trace and json.dumps(session.trace),
        "actions": json.dumps(session.actions),
        "public_actions": json.dumps(session.public_actions) if has_secrets else None,
    }


def _with_players(db: Database, session: Session) -> Session:
    db.execute("DELETE FROM players WHERE session = ?", [session.id])
    db.conn.executemany(
        "INSERT INTO players VALUES (:session, :seat, :name, :name_key, :bot, :score, :score_text, :winner)",
        [
            vars(player) | {"session": session.id, "seat": seat, "name_key": name_key(player.name)}
            for seat, player in enumerate(session.players)
        ],
    )
    return session


def _sessions(db: Database, where: str, values: list[Any]) -> list[Session]:
    return [_session(row, _players(db, row["id"])) for row in list(db.query(f"{_SESSIONS} {where}", values))]


def _players(db: Database, session_id: int) -> Iterator[Player]:
    query = "SELECT name, bot, score, score_text, winner FROM players WHERE session = ? ORDER BY seat"
    for name, bot, score, score_text, winner in db.execute(query, [session_id]):
        yield Player(name, bot, score, score_text, bool(winner))


def _session(row: dict[str, Any], players: Iterator[Player]) -> Session:
    row |= {
        "snapshot": _snapshot(row["content"]),
        "players": tuple(players),
        "played_on": date.fromisoformat(row["played_on"]),
        "practice": bool(row["practice"]),
        "winner_recorded": bool(row["winner_recorded"]),
        "metrics": json.loads(row["metrics"]),
        "trace": row["trace"] and json.loads(row["trace"]),
        "actions": tuple(json.loads(row["actions"])),
        "public_actions": tuple(json.loads(row["public_actions"] or row["actions"])),
    }
    return Session(**{field.name: row[field.name] for field in fields(Session)})
