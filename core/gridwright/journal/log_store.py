"""The journal's imports, and the logs that they read."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from .database import JournalFile
from .records import Import, ImportedLog, LogRow, Reading
from .rows import insert


class LogStore(JournalFile):
    def imports(self) -> list[Import]:
        """All imports, undone ones too, oldest first."""
        with self.reading() as db:
            return [Import(**row) for row in db.query("SELECT * FROM imports ORDER BY id")]

    def add_import(self, record: Import) -> None:
        with self.writing() as db:
            insert(db, "imports", vars(record))

    def update_import(self, record: Import) -> None:
        """Store how many sessions it brought, or that it was undone. An undo drops its clashes."""
        with self.writing() as db:
            db.execute("UPDATE imports SET sessions = :sessions, undone_at = :undone_at WHERE id = :id", vars(record))
            if record.undone_at:
                for table in ("rivals", "holdings"):
                    db.execute(f"DELETE FROM {table} WHERE import_id = ?", [record.id])

    def drop_import(self, record: Import) -> None:
        """Forget an import that turned out to bring nothing."""
        with self.writing() as db:
            db.execute("UPDATE logs SET import_id = NULL WHERE import_id = ?", [record.id])
            db.execute("DELETE FROM import_changes WHERE import_id = ?", [record.id])
            db.execute("DELETE FROM imports WHERE id = ?", [record.id])

    def set_holdings(self, import_id: int, session_ids: Sequence[int]) -> None:
        """Note every session that an import's file holds, whether or not the journal had it already."""
        with self.writing() as db:
            db.execute("INSERT INTO holdings VALUES (?, ?)", [import_id, json.dumps(session_ids)])

    def holders(self, but: int) -> dict[int, int]:
        """For each session, the earliest standing import that holds it, leaving one import out."""
        with self.reading() as db:
            rows = db.execute("SELECT * FROM holdings WHERE import_id != ? ORDER BY import_id DESC", [but])
            return {session_id: import_id for import_id, held in rows for session_id in json.loads(held)}

    def logs(self) -> list[ImportedLog]:
        """Every copy of every log, oldest first. Those of undone imports are among them."""
        with self.reading() as db:
            found = [ImportedLog(**row) for row in db.query("SELECT * FROM logs ORDER BY rowid")]
        return [
            replace(log, is_dated=bool(log.is_dated), rows=list(map(LogRow._make, json.loads(str(log.rows)))))
            for log in found
        ]

    def log_count(self) -> int:
        with self.reading() as db:
            return int(db.execute("SELECT count(*) FROM logs").fetchone()[0])

    def has_logs_without_readings(self) -> bool:
        with self.reading() as db:
            return bool(db.execute("SELECT 1 FROM logs WHERE digest IS NULL").fetchone())

    def plays_imported_from(self, digest: str) -> int:
        """How many plays a standing import read in the log that has this digest."""
        with self.reading() as db:
            query = (
                "SELECT coalesce(max(json_array_length(rows)), 0) FROM logs LEFT JOIN imports ON imports.id = import_id"
                " WHERE logs.digest = ? AND undone_at IS NULL"
            )
            return int(db.execute(query, [digest]).fetchone()[0])

    def put_log(self, log: ImportedLog) -> None:
        with self.writing() as db:
            db.execute(
                "INSERT INTO logs VALUES (:id, :file, :digest, :is_dated, :rows, :import_id)"
                " ON CONFLICT DO UPDATE SET file = :file, digest = :digest, rows = :rows, import_id = :import_id",
                vars(log) | {"rows": json.dumps(log.rows)},
            )

    def readings(self, keys: Iterable[str]) -> dict[str, Reading]:
        """Those of these keys that the journal has."""
        with self.reading() as db:
            query = "SELECT key, content FROM readings WHERE key IN (SELECT value FROM json_each(?))"
            return {key: json.loads(content) for key, content in db.execute(query, [json.dumps(list(keys))])}

    def missing_readings(self, keys: Iterable[str]) -> Collection[str]:
        """Those of these keys that the journal lacks."""
        with self.reading() as db:
            query = "SELECT value FROM json_each(?) EXCEPT SELECT key FROM readings"
            return [key for (key,) in db.execute(query, [json.dumps(list(keys))])]

    def stored_readings(self) -> Iterator[tuple[str, str]]:
        """Each reading's key and its JSON. Iterate inside a `reading()` block."""
        with self.reading() as db:
            yield from db.execute("SELECT key, content FROM readings ORDER BY key")
