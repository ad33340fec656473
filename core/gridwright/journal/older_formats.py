"""Conversions from formats 1 and 2. A journal's migrations and the export's reader share them, so that both agree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from .records import ImportedLog, LogRow, digest, is_uid

UNDO_MARK = "/undone-"
"""Formats 1 and 2 added this, and a random ending, to the `uid` and `origin` of what an undo took back."""

FORMAT_1_FIELDS = frozenset(
    [
        *("rules", "played_on", "practice", "minutes", "notes", "deleted", "seats", "extra", "turn_note"),
        *("name", "bot", "answer", "score", "winners", "status", "first", "game", "note", "conclusion"),
    ]
)
"""The kinds of field that format 1 had. It kept no history of their changes."""


def format_1_uids(rule_sets: Iterable[tuple[str, str, str]]) -> Iterator[str]:
    """A `uid` for each `(slug, rules_id, created_at)` of a format 1 journal, on which all journals agree.

    Swapping exports in that format left several copies of one rule set. Each after the first is `UID+SLUG`.
    """
    seen = set()
    for slug, rules_id, created_at in rule_sets:
        uid = digest(rules_id, created_at)
        yield f"{uid}+{slug}" if uid in seen else uid
        seen.add(uid)


class Identity(NamedTuple):
    uid: str
    origin: str | None
    is_hidden: bool
    """Deleted, or archived."""

    @property
    def is_undone(self) -> bool:
        return self.is_hidden and UNDO_MARK in self.uid


def without_undo_marks(records: Sequence[Identity]) -> list[Identity]:
    """The records with their marks taken off.

    Format 1 could hold a record several times. The live or else the latest copy gets the plain `uid` and `origin`.
    """
    plain = list(records)
    uids, origins = {record.uid for record in records}, {record.origin for record in records}
    marked = [index for index, record in enumerate(records) if UNDO_MARK in record.uid]
    for index in sorted(marked, key=lambda index: (records[index].is_hidden, -index)):
        record = records[index]
        uid, origin = record.uid.partition(UNDO_MARK)[0], record.origin and record.origin.partition(UNDO_MARK)[0]
        plain[index] = record._replace(
            uid=sha256(record.uid.encode()).hexdigest()[:32] if uid in uids else uid,
            origin=None if origin in origins else origin,
        )
        uids.add(uid)
        origins.add(origin)
    return plain


def log_of_origins(file: str, sessions: Iterable[tuple[int, str | None]]) -> ImportedLog | None:
    """A log for sessions that were imported before format 3, given as `(id, origin)`. None if none came from one.

    What was read was not kept then, so each row's key is its `origin`.
    """
    rows = [LogRow(number, origin) for number, origin in sessions if origin and not is_uid(origin)]
    return ImportedLog(digest(file, *(row.key for row in rows)), file, None, False, rows) if rows else None
