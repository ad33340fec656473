"""Records as the rows of the journal's tables, and back."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from datetime import date
from functools import lru_cache
from typing import Any

from sqlite_utils import Database

from ..engine import SheetLine
from .records import Player, PluginUsed, Session, Snapshot, TurnNote, Tweak, name_key

_AS_JSON = {"metrics": "{}", "refusals": "{}", "extra": "{}", "actions": "[]", "numbers": "{}"}
"""Each with its JSON when it is empty, as most are."""
_FLAGS = ("undated", "practice", "winner_recorded", "together", "undone")
_IN_OTHER_TABLES = ("players", "turn_notes")
_SESSION_FIELDS = [field.name for field in fields(Session)]
_SNAPSHOT_FIELDS = ("rules_id", "spec", "short_spec", "title", "player_counts")
_PLUGIN_FIELDS = ("name", "revision", "package", "version", "options")


def insert(db: Database, table: str, row: Mapping[str, Any]) -> int:
    """The new row's id. `Table.insert` inspects the schema at each call, which a large import cannot afford."""
    return db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", dict(row)).lastrowid or 0


def snapshot_id(db: Database, snapshot: Snapshot) -> str:
    key, content = _stored_snapshot(snapshot)
    db.execute("INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?, ?)", [key, snapshot.rules_id, snapshot.spec, content])
    return key


def snapshot_content(snapshot: Snapshot) -> str:
    """The text that `read_snapshot` reads."""
    return _stored_snapshot(snapshot)[1]


@lru_cache(maxsize=512)
def _stored_snapshot(snapshot: Snapshot) -> tuple[str, str]:
    """Its id and its content.

    The id is a hash of the content, so the order of the fields matters, and any that format 1 lacked is left out while
    it has its default.
    """
    content = json.dumps(
        {
            **{name: getattr(snapshot, name) for name in _SNAPSHOT_FIELDS},
            "plugins": [
                {name: getattr(it, name) for name in _PLUGIN_FIELDS} | ({"maker": it.maker} if it.maker else {})
                for it in snapshot.plugins
            ],
            "sheet": [[line.key, line.text, line.title] for line in snapshot.sheet],
            **({"tweaks": [[it.key, it.text] for it in snapshot.tweaks]} if snapshot.tweaks else {}),
            **({"paper": snapshot.paper} if snapshot.paper else {}),
            **({"sides": snapshot.sides} if snapshot.sides else {}),
            **{name: False for name in ("has_scores", "is_won_on_points") if not getattr(snapshot, name)},
            **({"at_once": True} if snapshot.at_once else {}),
        }
    )
    return hashlib.sha256(content.encode()).hexdigest()[:24], content


@lru_cache(maxsize=512)
def read_snapshot(content: str) -> Snapshot:
    stored = json.loads(content)
    stored["player_counts"] = tuple(stored["player_counts"])
    stored["plugins"] = tuple(PluginUsed(**plugin) for plugin in stored["plugins"])
    stored["sheet"] = tuple(SheetLine(key=key, text=text, title=title) for key, text, title in stored["sheet"])
    stored["tweaks"] = tuple(Tweak(key, text) for key, text in stored.get("tweaks", ()))
    stored["sides"] = tuple(map(tuple, stored.get("sides", ())))
    return Snapshot(**stored)


def unpooled_row(session: Session) -> dict[str, Any]:
    """A session's row, as far as that does not depend on the journal."""
    row = {name: value for name, value in vars(session).items() if name not in _IN_OTHER_TABLES}
    has_secrets = list(session.public_actions) != list(session.actions)
    return row | {
        **{name: json.dumps(row[name]) if row[name] else empty for name, empty in _AS_JSON.items()},
        "snapshot": _stored_snapshot(session.snapshot)[0],
        "rules_id": session.snapshot.rules_id,
        "player_count": len(session.players),
        "population": session.population,
        "played_on": session.played_on.isoformat(),
        "trace": session.trace and json.dumps(session.trace),
        "public_actions": json.dumps(session.public_actions) if has_secrets else None,
    }


def write_parts(db: Database, session: Session) -> None:
    """Store a session's players, their answers and its turn notes, in place of any that it had."""
    for table in (*_IN_OTHER_TABLES, "answers"):
        db.execute(f"DELETE FROM {table} WHERE session = ?", [session.id])
    for table, row in part_rows(session):
        insert(db, table, row | {"session": session.id})


def part_rows(session: Session) -> Iterator[tuple[str, dict[str, Any]]]:
    """The table and the row of each player, answer and turn note, without the session's id."""
    for seat, player in enumerate(session.players):
        row = {name: value for name, value in vars(player).items() if name != "feedback"}
        yield "players", row | {"seat": seat, "name_key": name_key(player.name)}
        for question, answer in player.feedback.items():
            yield "answers", {"seat": seat, "question": question, "answer": json.dumps(answer)}
    for note in session.turn_notes:
        yield "turn_notes", vars(note)


def read_sessions(db: Database, where: str, values: Iterable[Any] = ()) -> Iterator[Session]:
    query = "SELECT sessions.*, snapshots.content FROM sessions JOIN snapshots ON snapshots.id = sessions.snapshot"
    for row in db.query(f"{query} {where}", list(values)):
        notes = "SELECT step, turn, text, tag, author, created_at FROM turn_notes WHERE session = ? ORDER BY rowid"
        row |= {
            **{name: json.loads(row[name]) for name in _AS_JSON},
            "snapshot": read_snapshot(row["content"]),
            "players": tuple(_players(db, row["id"])),
            "turn_notes": tuple(TurnNote(*note) for note in db.execute(notes, [row["id"]])),
            "played_on": date.fromisoformat(row["played_on"]),
            **{name: bool(row[name]) for name in _FLAGS},
            "trace": row["trace"] and json.loads(row["trace"]),
            "actions": tuple(json.loads(row["actions"])),
            "public_actions": tuple(json.loads(row["public_actions"] or row["actions"])),
        }
        yield Session(**{name: row[name] for name in _SESSION_FIELDS})


def _players(db: Database, session_id: int) -> Iterator[Player]:
    query = "SELECT seat, question, answer FROM answers WHERE session = ? ORDER BY rowid"
    answers = db.execute(query, [session_id]).fetchall()
    query = (
        "SELECT seat, name, bot, score, score_text, winner, team, role, first_time, place"
        " FROM players WHERE session = ? ORDER BY seat"
    )
    for seat, name, bot, score, score_text, winner, team, role, first_time, place in db.execute(query, [session_id]):
        feedback = {question: json.loads(answer) for whose, question, answer in answers if whose == seat}
        yield Player(name, bot, score, score_text, bool(winner), feedback, team, role, bool(first_time), place)
