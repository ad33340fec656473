"""What merging needs kept: each record's history, the versions that clash with ours, and what each import did."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from .database import JournalFile
from .record_fields import Ref, changed_fields
from .versions import History, Version


class Rival(NamedTuple):
    """Another journal's version of a record, which clashed with this one's."""

    id: int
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


def stored_arrival(history: History, place: str | None) -> str:
    return _stored(Version({}, history, {"place": place}))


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

    def _record_change(self, ref: Ref, before: Version, after: Version) -> None:
        if changed := changed_fields(before, after):
            self.set_history(ref, replace(before, history=self.history(ref)).history_after_changing(changed))

    def add_rival(self, import_id: int, ref: Ref, version: Version) -> None:
        with self.writing() as db:
            db.execute("INSERT INTO rivals VALUES (NULL, ?, ?, ?, ?)", [import_id, *ref, _stored(version)])

    def rivals(self, ref: Ref | None = None) -> list[Rival]:
        """Of one record or of all, the newest first."""
        where = "WHERE kind = ? AND key = ?" if ref else ""
        with self.reading() as db:
            rows = db.execute(f"SELECT id, kind, key, content FROM rivals {where} ORDER BY id DESC", ref or ())
            return [Rival(number, Ref(kind, key), _read(content)) for number, kind, key, content in rows]

    def drop_rival(self, rival: Rival) -> None:
        with self.writing() as db:
            db.execute("DELETE FROM rivals WHERE id = ?", [rival.id])

    def log_arrival(self, import_id: int, ref: Ref, history: History, place: str | None = None) -> None:
        """Note the history with which an import brought a record, and its place in a log."""
        self._log(import_id, ref, None, stored_arrival(history, place))

    def undone_places(self) -> dict[str, int]:
        """The number of each session whose last import was undone, by its place in that log."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT after, sessions.id FROM imports"
                " CROSS JOIN import_changes ON import_changes.import_id = imports.id"
                " CROSS JOIN sessions ON sessions.id = key AND sessions.import_id = imports.id"
                " WHERE undone_at IS NOT NULL AND kind = 'sessions' AND before IS NULL ORDER BY imports.id"
            )
            return {place: number for after, number in rows if (place := _read(after).details["place"])}

    def log_update(self, import_id: int, update: Update) -> None:
        self._log(import_id, update.ref, _stored(update.before), _stored(update.after))

    def _log(self, import_id: int, ref: Ref, before: str | None, after: str) -> None:
        with self.writing() as db:
            db.execute("INSERT OR IGNORE INTO import_changes VALUES (?, ?, ?, ?, ?)", [import_id, *ref, before, after])

    def history_on_arrival(self, import_id: int | None, ref: Ref) -> History | None:
        """None if the import was made in format 1, which did not note it."""
        with self.reading() as db:
            query = "SELECT after FROM import_changes WHERE import_id = ? AND kind = ? AND key = ?"
            row = db.execute(query, [import_id, *ref]).fetchone()
        return _read(row[0]).history if row else None

    def updates(self, import_id: int) -> list[Update]:
        with self.reading() as db:
            query = "SELECT kind, key, before, after FROM import_changes WHERE import_id = ? AND before IS NOT NULL"
            rows = db.execute(query, [import_id])
            return [Update(Ref(kind, key), _read(before), _read(after)) for kind, key, before, after in rows]
