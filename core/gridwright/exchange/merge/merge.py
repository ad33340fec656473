"""One import in progress: what it has brought so far, and how it combines a record with the journal's."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ...importing.plays import Log
from ...journal.journal import Journal
from ...journal.record_fields import Ref
from ...journal.records import Import, Session
from ...journal.versions import Version, Whose
from .clashes import Clash, clashes_between, settled_version
from .combining import combine


@dataclass
class ImportTally:
    sessions: list[Session] = field(default_factory=list)
    """Those that the journal did not have, or had undone."""
    session_ids: Sequence[int] = ()
    """The ids that those were stored under."""
    repeated: int = 0
    """Sessions that it had already, just as they are."""
    confirmed: int = 0
    """Lookalikes that a person has said are the journal's."""
    rule_sets: int = 0
    other_rules: int = 0
    """Paper games and rules in words that it did not have."""
    exploits: int = 0
    beliefs: int = 0
    questions: int = 0
    updated: int = 0
    has_new_clashes: bool = False
    clashes: list[Clash] = field(default_factory=list)
    settled: list[Clash] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        added = [self.sessions, self.rule_sets, self.other_rules, self.exploits, self.beliefs, self.questions]
        return any([*added, self.confirmed, self.updated, self.has_new_clashes, self.settled])


class Merge:
    def __init__(self, journal: Journal, record: Import, prefer: Whose | None) -> None:
        self.journal, self.prefer = journal, prefer
        self.earlier = journal.imports()
        self.record = replace(record, id=max((other.id for other in self.earlier), default=0) + 1)
        same_file = [other for other in self.earlier if other.is_of_same_file(record)]
        self.is_redo = bool(same_file and same_file[-1].undone_at)
        """Whether the last import of this file was undone. Only then does an export bring back what is undone."""
        self.tally, self.log = ImportTally(), Log()
        self.rivals: list[tuple[Ref, Version]] = []
        """The versions that clash with the journal's, and that it has not kept yet."""

    def combined(self, ref: Ref, mine: Version, theirs: Version) -> Version:
        """The version to store. Any clash is noted in the tally, and settled if a side is preferred."""
        version, clashing, _ = combine(ref, mine, theirs)
        if not clashing:
            return version
        if not self._has_rival(ref, theirs, [name for names in clashing.values() for name in names]):
            self.rivals.append((ref, theirs))
            self.tally.has_new_clashes = True
        clashes = clashes_between(self.journal, ref, version, theirs)
        (self.tally.settled if self.prefer else self.tally.clashes).extend(clashes)
        return settled_version(clashes, self.prefer) if self.prefer and clashes else version

    def _has_rival(self, ref: Ref, theirs: Version, names: Collection[str]) -> bool:
        return any(
            rival.version.has_seen(theirs, names) and set(names).isdisjoint(rival.version.differences(theirs))
            for rival in self.journal.rivals(ref)
        )

    def leave_undone(self, what: str) -> None:
        self.log.remark(
            "Left out, since you undid their import. To have them, restore them or import that file again", what
        )
