"""What merging needs kept: each record's history, the versions that clash with ours, and what each import did."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from .database import JournalFile
from .record_fields import Kind, Ref, changed_fields
from .versions import History, Version


class Rival(NamedTuple):
    """Another journal's version of a record, which clashed with this one's."""

    id: int
    import_id: int
    ref: Ref
    version: Version


class Update(NamedTuple):
    """What an import did to a record that the journal had."""

    ref: Ref
    before: Version
    after: Version


def spelled_history(history: History) -> dict[str, str]:
    """A history as it is stored and exported: each field's ids, with spaces between."""
    return {name: " ".join(sorted(history[name])) for name in sorted(history)}


def read_history(spelled: Mapping[str, str]) -> History:
    return {name: frozenset(ids.split()) for name, ids in spelled.items()}


def stored_history(history: History) -> str:
    return json.dumps(spelled_history(history))


def update_row(import_id: int, update: Update) -> dict[str, Any]:
    """An update as a row of `import_changes`."""
    ref, before, after = update
    return {"import_id": import_id, **ref._asdict(), "before": _stored(before), "after": _stored(after)}


def _stored(version: Version) -> str:
    return json.dumps([version.values, spelled_history(version.history), version.details])


def _read(content: str) -> Version:
    values, history, details = json.loads(content)
    return Version(values, read_history(history), details)


class ChangeStore(JournalFile):
    def history(self, ref: Ref) -> History:
        with self.reading() as db:
            row = db.execute("SELECT content FROM histories WHERE kind = ? AND key = ?", ref).fetchone()
        return read_history(json.loads(row[0])) if row else {}

    def set_history(self, ref: Ref, history: History) -> None:
        with self.writing() as db:
            db.execute("DELETE FROM histories WHERE kind = ? AND key = ?", ref)
            if history:
                db.execute("INSERT INTO histories VALUES (?, ?, ?)", [*ref, stored_history(history)])

    def _record_change(self, ref: Ref, before: Version, after: Version, also: Iterable[str] = ()) -> None:
        if changed := [*changed_fields(before, after), *also]:
            self.set_history(ref, replace(before, history=self.history(ref)).history_after_changing(changed))

    def add_rival(self, import_id: int, ref: Ref, version: Version) -> None:
        with self.writing() as db:
            db.execute("INSERT INTO rivals VALUES (NULL, ?, ?, ?, ?)", [import_id, *ref, _stored(version)])

    def rivals(self, ref: Ref | None = None) -> list[Rival]:
        """Of one record or of all, the newest first."""
        where = "WHERE kind = ? AND key = ?" if ref else ""
        with self.reading() as db:
            rows = db.execute(
                f"SELECT id, import_id, kind, key, content FROM rivals {where} ORDER BY id DESC", ref or ()
            )
            return [
                Rival(number, import_id, Ref(kind, key), _read(content))
                for number, import_id, kind, key, content in rows
            ]

    def drop_rival(self, rival: Rival) -> None:
        with self.writing() as db:
            db.execute("DELETE FROM rivals WHERE id = ?", [rival.id])

    def log_arrival(self, import_id: int, ref: Ref, history: History) -> None:
        """Note the history with which an import brought a record, by which later changes are told."""
        with self.writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO arrivals VALUES (?, ?, ?, ?)", [*ref, import_id, stored_history(history)]
            )

    def has_arrived(self, ref: Ref) -> bool:
        """Whether an import once brought this exploit or belief, which an undo may since have dropped."""
        with self.reading() as db:
            return bool(db.execute("SELECT 1 FROM arrivals WHERE kind = ? AND key = ?", ref).fetchone())

    def changed_since_arrival(self, kind: Kind, keys: Iterable[object]) -> set[str]:
        """The keys of those of these imported records that have been changed since."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT histories.key FROM histories LEFT JOIN arrivals USING (kind, key)"
                " WHERE kind = :kind AND histories.key IN (SELECT value FROM json_each(:keys))"
                " AND json(content) != json(coalesce(history, '{}'))"
                " UNION SELECT arrivals.key FROM arrivals LEFT JOIN histories USING (kind, key)"
                " WHERE kind = :kind AND arrivals.key IN (SELECT value FROM json_each(:keys))"
                " AND content IS NULL AND history != '{}'",
                {"kind": kind, "keys": json.dumps(list(map(str, keys)))},
            )
            return {key for (key,) in rows}

    def log_update(self, import_id: int, update: Update) -> None:
        with self.writing() as db:
            statement = "INSERT OR IGNORE INTO import_changes VALUES (:import_id, :kind, :key, :before, :after)"
            db.execute(statement, update_row(import_id, update))

    def updates(self, import_id: int) -> list[Update]:
        with self.reading() as db:
            query = "SELECT kind, key, before, after FROM import_changes WHERE import_id = ?"
            rows = db.execute(query, [import_id])
            return [Update(Ref(kind, key), _read(before), _read(after)) for kind, key, before, after in rows]
