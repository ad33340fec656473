"""Finding the sessions that arriving plays only resemble."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property

from ...journal.record_fields import kind_of, ref_to
from ...journal.records import ImportedLog, Reading, name_key
from ...journal.versions import fingerprint
from .former_origins import pairs_by_former_origins
from .pairing import Pairing, sheet_rows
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


class LookalikeFinder:
    """Its methods add to a pairing. No undone session is a lookalike."""

    def __init__(self, pairing: Pairing) -> None:
        self.pairing = pairing

    def pair_edited_copies(self) -> None:
        """Compare the sheets that are probably copies of one, of which one has been edited."""
        self._add(pairs_by_former_origins(self.pairing).lookalikes)
        for log, known in self.pairing.unfinished_sheets():
            if log.file == known.file or _is_same_file(log, known) or self.pairing.share_a_pair(log, known):
                self._pair_edits(log, known)

    def pair_overlapping_sheets(self) -> None:
        """Compare the sheets that have a play in common. An undated one proves little once either has been matched."""
        pairing = self.pairing
        for log, known in pairing.unfinished_sheets():
            rows = sheet_rows(known)
            if set(sheet_rows(log).values()).isdisjoint(rows.values()):
                continue
            is_unmatched = not pairing.has_a_pair(log) or pairing.holds_all(log, known)
            if (log.is_dated and known.is_dated) or (is_unmatched and pairing.taken.isdisjoint(rows)):
                self._pair_edits(log, known)

    def _pair_edits(self, log: ImportedLog, known: ImportedLog) -> None:
        """Pair what is left of two copies of a sheet, the surest pairs first."""
        pairing = self.pairing
        plays = self._play_outlines(sheet_rows(log))
        sessions = self._session_outlines({at: key for at, key in sheet_rows(known).items() if at in pairing.live})
        if not (known.digest or log.is_dated):  # Without a reading, an undated play has the day of its import.
            sessions = {session_id: outline._replace(day=None) for session_id, outline in sessions.items()}
        parts = [
            ({at: plays[at] for at in positions}, {at: sessions[at] for at in ids})
            for positions, ids in stretches(plays, sessions)
        ]
        for new, old in parts:
            if list(new.values()) == list(old.values()):
                self._add(dict(zip(new, old, strict=True)))
        self._add(pairing.equal_rows(log, known))
        self._pair_by(plays, sessions)
        # The surer it is that the sheets are copies, the more a row may have changed in its place.
        fewest = 1 if _is_same_file(log, known) else 2 if pairing.share_a_pair(log, known) else 3
        for new, old in parts:
            new, old = pairing.free_plays(new), pairing.free_sessions(old)
            if len(new) == len(old) and all(n >= fewest for n in map(parts_in_common, new.values(), old.values())):
                self._add(dict(zip(new, old, strict=True)))
            self._pair_by(new, old, but_for_one_cell)
            self._pair_by(new, old, but_for_one_part)
        self._pair_by(plays, sessions, but_for_one_cell)
        self._pair_by(plays, sessions, but_for_the_result)

    def pair_other_sources(self) -> None:
        """Compare plays with any session of the same day. Two games that were each logged by hand are two games."""
        pairing, arriving = self.pairing, self.pairing.arriving
        in_matched_logs = {at for log in arriving.logs if pairing.has_a_pair(log) for at, _ in log.rows}
        plays = {
            position: play
            for position, play in pairing.free_plays(arriving.sessions).items()
            if not (play.deleted_at or (play.undated and position in in_matched_logs))
        }
        ids = self._free_sessions_on({None if play.undated else play.played_on.isoformat() for play in plays.values()})
        new_keys = {at: key for log in arriving.logs for at, key in log.rows if at is not None and at in plays}
        old_keys = {at: key for log in pairing.logs[::-1] for at, key in log.rows if at is not None and at in ids}
        by_hand = dict.fromkeys((position for position in plays if position not in new_keys), "")
        for some_plays, some_sessions in [(new_keys, dict.fromkeys(sorted(ids), "") | old_keys), (by_hand, old_keys)]:
            if some_plays and some_sessions:
                new, old = self._play_outlines(some_plays), self._session_outlines(some_sessions)
                self._pair_by(new, old)
                new = {at: outline for at, outline in new.items() if outline.day and at not in in_matched_logs}
                self._pair_by(new, old, but_for_one_cell)

    def _free_sessions_on(self, days: set[str | None]) -> set[int]:
        """None stands for no date. An undated session is left out once its sheet has been matched."""
        pairing = self.pairing
        matched = [rows for rows in map(sheet_rows, pairing.logs) if not pairing.taken.isdisjoint(rows)]
        in_matched_logs = set[int]().union(*matched)
        return {
            keys.id
            for keys in pairing.free_sessions(pairing.sessions).values()
            if (None if keys.undated else keys.played_on) in days
            and not (keys.is_deleted or (keys.undated and keys.id in in_matched_logs))
        }

    def _add(self, pairs: Pairs) -> None:
        self.pairing.add(pairs, self.pairing.live, is_certain=False)

    def _pair_by(
        self,
        plays: Mapping[int, Outline],
        sessions: Mapping[int, Outline],
        keys: Callable[[Outline], Iterable[Hashable]] = lambda outline: [outline],
    ) -> None:
        self._add(pair_by(self.pairing.free_plays(plays), self.pairing.free_sessions(sessions), keys))

    def _play_outlines(self, keys: Mapping[int, str]) -> dict[int, Outline]:
        readings, plays = self.pairing.arriving.readings, self.pairing.arriving.sessions
        return {at: outline_of(readings.get(key) or reading_of(plays[at])) for at, key in keys.items()}

    def _session_outlines(self, keys: Mapping[int, str]) -> dict[int, Outline]:
        """As their logs gave them or, where that was not kept, as they are now."""
        readings = self.pairing.journal.readings(keys.values())
        return {at: outline_of(readings.get(key) or self._present_reading(at)) for at, key in keys.items()}

    def _present_reading(self, session_id: int) -> Reading:
        """A session as it is now, except that anyone who was renamed has the name that the file still gives them."""
        session = self.pairing.session(session_id)
        reading = dict(reading_of(session))
        for name, changes in self.pairing.journal.history(ref_to(session)).items():
            if kind_of(name) == "name" and name in reading and reading[name] not in self._names.values():
                reading[name] = next((self._names[key] for key in sorted(changes) if key in self._names), reading[name])
        return reading

    @cached_property
    def _names(self) -> dict[str, str]:
        """The `name_key` of each arriving name, by the id that it would have left in a history."""
        names = {player.name for play in self.pairing.arriving.sessions.values() for player in play.players}
        return {fingerprint(name): name_key(name) for name in names}


def _is_same_file(log: ImportedLog, known: ImportedLog) -> bool:
    return log.digest is not None and log.digest == known.digest
