"""Which of a file's plays are sessions that the journal has. A log and an export are matched in the same way.

A pair is certain if the two have one id, or if one log is another again or grown longer. Any other pair is a
lookalike, which only a person can confirm.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from ...journal.journal import Journal
from ...journal.record_fields import kind_of, ref_to
from ...journal.records import ImportedLog, Reading, Session, is_uid, name_key
from ...journal.versions import fingerprint
from .former_origins import pair_by_former_origins
from .readings import Outline, outline_of, reading_of
from .resemblance import (
    Pairs,
    but_for_one_cell,
    but_for_one_part,
    but_for_the_result,
    pair_by,
    parts_in_common,
    stretches,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Arriving:
    """A file's plays, by their positions in it. The rows of its logs refer to those positions."""

    sessions: Mapping[int, Session]
    logs: Sequence[ImportedLog]
    readings: Mapping[str, Reading]
    is_export: bool = False
    other_ids: Mapping[int, str] = field(default_factory=dict)
    """The `origin` that a row of Gridwright's own sheet has in the journal that it comes from."""
    former_origins: Mapping[int, str] = field(default_factory=dict)


class Matcher:
    """Use it inside a `reading()` block."""

    def __init__(self, journal: Journal, arriving: Arriving) -> None:
        self.journal, self.arriving = journal, arriving
        self.sessions = {keys.id: keys for keys in journal.session_keys()}
        self.logs = journal.logs()[::-1]
        """The journal's, latest first."""
        self.undone_imports = {record.id for record in journal.imports() if record.undone_at}
        self.pairs: Pairs = {}
        self.lookalikes: set[int] = set()
        """The positions whose pairs are not certain."""
        self._taken: set[int] = set()
        self._live = {keys.id for keys in self.sessions.values() if not keys.undone}

    def match(self, *, with_lookalikes: bool) -> None:
        """Live sessions come first, so that an undone one is never revived beside its later reading."""
        self._pair_certain(self._live)
        if with_lookalikes:
            self._pair_edited(self._is_same_log)
        if undone := self.sessions.keys() - self._live:
            self._pair_certain(undone)
        if with_lookalikes:
            self._pair_edited(self._overlaps)
            self._pair_unrelated()
            self._pair_edited(self._is_same_log)

    def has_other_plays_of_this_file(self) -> bool:
        """Whether a standing import made sessions of this very file that none of its plays is paired with."""
        return any(
            log.digest == known.digest and known.import_id not in self.undone_imports for log, known in self._sheets()
        )

    def _pair(self, pairs: Pairs, among: Collection[int], *, is_certain: bool) -> None:
        for position, session_id in pairs.items():
            if session_id in among and session_id not in self._taken and position not in self.pairs:
                self.pairs[position] = session_id
                self._taken.add(session_id)
                if not is_certain:
                    self.lookalikes.add(position)

    def _free_plays(self, rows: Mapping[int, T]) -> dict[int, T]:
        return {position: row for position, row in rows.items() if position not in self.pairs}

    def _free_sessions(self, rows: Mapping[int, T]) -> dict[int, T]:
        return {session_id: row for session_id, row in rows.items() if session_id not in self._taken}

    def _sheets(self) -> Iterable[tuple[ImportedLog, ImportedLog]]:
        """Each arriving sheet with each of the journal's, for as long as both have rows to pair."""
        for log in self.arriving.logs:
            for known in self.logs:
                if not any(position not in self.pairs for position in self._rows(log)):
                    break
                if any(session_id not in self._taken for session_id in self._known_rows(known)):
                    yield log, known

    def _rows(self, log: ImportedLog) -> dict[int, str]:
        """An arriving log's keys by position, but for plays that their app's ids tell apart."""
        plays = self.arriving.sessions
        return {at: key for at, key in log.rows if at is not None and at in plays and not _app(plays[at].origin)}

    def _known_rows(self, log: ImportedLog) -> dict[int, str]:
        return {at: key for at, key in log.rows if at is not None and not _app(self.sessions[at].origin)}

    # Certain pairs

    def _pair_certain(self, among: Collection[int]) -> None:
        plays = self.arriving.sessions
        by_uid = {keys.uid: keys.id for keys in self.sessions.values()}
        by_id = {keys.origin: keys.id for keys in self.sessions.values() if keys.origin} | by_uid
        for ids in (
            {position: play.uid for position, play in plays.items()},
            {position: play.origin for position, play in plays.items() if play.origin},
            self.arriving.other_ids,
        ):
            self._pair({position: by_id[key] for position, key in ids.items() if key in by_id}, among, is_certain=True)
        known_logs = {known.id: known for known in self.logs}
        for log in self.arriving.logs:
            if known := known_logs.get(log.id):
                self._pair(self._equal_rows(log, known), among, is_certain=True)
        for log, known in self._sheets():
            if self._is_read_again(log, known):
                in_order = zip(self._rows(log), self._known_rows(known), strict=True)
                self._pair(dict(in_order), among, is_certain=True)
            elif self._may_be_a_copy(log, known) and (among is not self._live or self._holds_all(log, known)):
                self._pair(self._equal_rows(log, known), among, is_certain=True)
        self._pair(self._former_pairs()[0], among, is_certain=True)

    def _equal_rows(self, log: ImportedLog, known: ImportedLog) -> Pairs:
        return pair_by(self._free_plays(self._rows(log)), self._free_sessions(self._known_rows(known)))

    def _is_read_again(self, log: ImportedLog, known: ImportedLog) -> bool:
        """Whether it is the very file of an undone import, perhaps read with other answers."""
        return (
            not self.arriving.is_export
            and log.digest == known.digest
            and known.import_id in self.undone_imports
            and (log.file == known.file or log.is_dated)
            and len(self._rows(log)) == len(self._known_rows(known))
        )

    def _may_be_a_copy(self, log: ImportedLog, known: ImportedLog) -> bool:
        """Undated games repeat by chance, so their file needs the same name, and must not be a copy of another."""
        if log.is_dated and known.is_dated:
            return True
        return log.file == known.file and (self._share_a_pair(log, known) or not self._has_a_pair(log))

    def _holds_all(self, log: ImportedLog, known: ImportedLog) -> bool:
        """Whether an arriving log has all of a known one's plays. In an export, it may be the earlier of the two."""
        new = Counter(self._free_plays(self._rows(log)).values())
        old = Counter(self._free_sessions(self._known_rows(known)).values())
        return old <= new or (self.arriving.is_export and new <= old)

    def _former_pairs(self) -> tuple[Pairs, Pairs]:
        origins = self._free_plays(self.arriving.former_origins)
        if not origins:
            return {}, {}
        free = self._free_sessions(self.sessions)
        return pair_by_former_origins(origins, self.arriving.sessions, self.arriving.logs[0], self.logs[::-1], free)

    def _has_a_pair(self, log: ImportedLog) -> bool:
        return any(position in self.pairs for position in self._rows(log))

    def _share_a_pair(self, log: ImportedLog, known: ImportedLog) -> bool:
        return not self._known_rows(known).keys().isdisjoint(map(self.pairs.get, self._rows(log)))

    # Lookalikes

    def _is_same_log(self, log: ImportedLog, known: ImportedLog) -> bool:
        """Whether the two are probably copies of one sheet, of which one has been edited."""
        is_same_file = log.file == known.file or bool(log.digest and log.digest == known.digest)
        return is_same_file or self._share_a_pair(log, known)

    def _overlaps(self, log: ImportedLog, known: ImportedLog) -> bool:
        """Whether they have a play in common. An undated one proves little once either is known as another log."""
        known_rows = self._known_rows(known)
        if set(self._rows(log).values()).isdisjoint(known_rows.values()):
            return False
        if log.is_dated and known.is_dated:
            return True
        return self._taken.isdisjoint(known_rows) and (not self._has_a_pair(log) or self._holds_all(log, known))

    def _pair_edited(self, are_related: Callable[[ImportedLog, ImportedLog], bool]) -> None:
        self._pair(self._former_pairs()[1], self._live, is_certain=False)
        for log, known in self._sheets():
            if are_related(log, known):
                self._pair_edits(log, known)

    def _pair_edits(self, log: ImportedLog, known: ImportedLog) -> None:
        """Pair what is left of two copies of a sheet, the surest pairs first."""
        plays = self._play_outlines(self._rows(log))
        sessions = self._session_outlines({at: key for at, key in self._known_rows(known).items() if at in self._live})
        if not (known.digest or log.is_dated):  # Older formats dated such plays by their import.
            sessions = {session_id: outline._replace(day=None) for session_id, outline in sessions.items()}
        parts = [
            ({at: plays[at] for at in positions}, {at: sessions[at] for at in ids})
            for positions, ids in stretches(plays, sessions)
        ]
        for new, old in parts:
            if list(new.values()) == list(old.values()):
                self._pair(dict(zip(new, old, strict=True)), self._live, is_certain=False)
        self._pair(self._equal_rows(log, known), self._live, is_certain=False)
        self._pair_outlines(plays, sessions)
        fewest = 1 if log.digest and log.digest == known.digest else 2 if self._share_a_pair(log, known) else 3
        for new, old in parts:
            new, old = self._free_plays(new), self._free_sessions(old)
            if len(new) == len(old) and all(n >= fewest for n in map(parts_in_common, new.values(), old.values())):
                self._pair(dict(zip(new, old, strict=True)), self._live, is_certain=False)
            self._pair_outlines(new, old, but_for_one_cell)
            self._pair_outlines(new, old, but_for_one_part)
        self._pair_outlines(plays, sessions, but_for_one_cell)
        self._pair_outlines(plays, sessions, but_for_the_result)

    def _pair_outlines(
        self,
        plays: Mapping[int, Outline],
        sessions: Mapping[int, Outline],
        keys: Callable[[Outline], Iterable[Hashable]] = lambda outline: [outline],
    ) -> None:
        self._pair(pair_by(self._free_plays(plays), self._free_sessions(sessions), keys), self._live, is_certain=False)

    def _pair_unrelated(self) -> None:
        """Pair plays with sessions from any other source. Two games that were each logged by hand are two games."""
        play_keys = {at: key for log in self.arriving.logs for at, key in log.rows if at is not None}
        session_keys = {at: key for log in self.logs[::-1] for at, key in log.rows if at is not None}
        in_known_logs = {at for log in self.arriving.logs if self._has_a_pair(log) for at in self._rows(log)}
        plays = {
            position: play
            for position, play in self._free_plays(self.arriving.sessions).items()
            if not (play.deleted_at or (play.undated and position in in_known_logs))
        }
        days = {None if play.undated else play.played_on.isoformat() for play in plays.values()}
        in_paired_logs = {
            at for log in self.logs if not self._taken.isdisjoint(rows := self._known_rows(log)) for at in rows
        }
        sessions = {
            session_id: keys
            for session_id, keys in self._free_sessions(self.sessions).items()
            if (None if keys.undated else keys.played_on) in days
            and not (keys.is_deleted or (keys.undated and session_id in in_paired_logs))
        }
        new_sources = {at: _source(play.origin, at in play_keys) for at, play in plays.items()}
        old_sources = {at: _source(keys.origin, at in session_keys) for at, keys in sessions.items()}
        for source in sorted(set(new_sources.values())):
            others = [at for at, other in old_sources.items() if other != source or source == "sheet"]
            if not others:
                continue
            new = self._play_outlines({at: play_keys.get(at, "") for at in plays if new_sources[at] == source})
            old = self._session_outlines({at: session_keys.get(at, "") for at in others})
            self._pair_outlines(new, old)
            new = {at: outline for at, outline in new.items() if outline.day and at not in in_known_logs}
            self._pair_outlines(new, old, but_for_one_cell)

    def _play_outlines(self, keys: Mapping[int, str]) -> dict[int, Outline]:
        readings, plays = self.arriving.readings, self.arriving.sessions
        return {at: outline_of(readings.get(key) or reading_of(plays[at])) for at, key in keys.items()}

    def _session_outlines(self, keys: Mapping[int, str]) -> dict[int, Outline]:
        """As their logs gave them or, where that was not kept, as they are now."""
        readings = self.journal.readings(keys.values())
        return {at: outline_of(readings.get(key) or self._present_reading(at)) for at, key in keys.items()}

    def _present_reading(self, session_id: int) -> Reading:
        """A session as it is now, except that anyone who was renamed has the name that the file still gives them."""
        session = self.session(session_id)
        reading = dict(reading_of(session))
        for name, changes in self.journal.history(ref_to(session)).items():
            if kind_of(name) == "name" and name in reading and reading[name] not in self._names.values():
                reading[name] = next((self._names[key] for key in sorted(changes) if key in self._names), reading[name])
        return reading

    @cached_property
    def _names(self) -> dict[str, str]:
        """The `name_key` of each arriving name, by the id that it would have left in a history."""
        names = {player.name for play in self.arriving.sessions.values() for player in play.players}
        return {fingerprint(name): name_key(name) for name in names}

    def session(self, session_id: int) -> Session:
        session = self.journal.session(session_id)
        assert session is not None
        return session


def _app(origin: str | None) -> str | None:
    """The app whose id this is, if it is one."""
    name, is_named, _ = (origin or "").partition(":")
    return name if is_named and name != "row" else None


def _source(origin: str | None, is_in_a_log: bool) -> str:
    """Where a play comes from. Only a sheet gives its plays no ids."""
    return _app(origin) or ("sheet" if is_in_a_log and not is_uid(origin) else "Gridwright")
