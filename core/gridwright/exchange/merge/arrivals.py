"""What an import does with each record that arrives."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import groupby

from ...engine import quoted
from ...journal.archive import Archive
from ...journal.change_store import Update
from ...journal.journal import Journal
from ...journal.record_fields import (
    Ref,
    RulesRecord,
    board_of,
    changed_fields,
    ref_to,
    rules_version,
    session_version,
    with_about,
)
from ...journal.records import (
    UNDONE,
    Exploit,
    Import,
    Insight,
    PaperGame,
    SameRules,
    SavedRuleSet,
    Session,
    before_undo,
)
from ...journal.versions import Version, Whose, fingerprint, later
from . import copies
from .clashes import Clash, note_agreements, open_clashes, settle
from .combining import GAME, are_comparable, combine, is_sound
from .storing import finished_session, put, store, unused_slug
from .triage import Triage, version_in
from .undoing import changed_since_import


@dataclass
class ImportTally:
    """What has arrived so far."""

    sessions: list[Session] = field(default_factory=list)
    """Those that the journal did not have."""
    repeated: int = 0
    """Sessions that it had already, just as they are."""
    rule_sets: int = 0
    other_rules: int = 0
    """Paper games and rules in words that it did not have."""
    exploits: int = 0
    beliefs: int = 0
    updated: int = 0
    has_new_clashes: bool = False
    clashes: list[Clash] = field(default_factory=list)
    settled: list[Clash] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        added = [self.sessions, self.rule_sets, self.other_rules, self.exploits, self.beliefs]
        return any([*added, self.updated, self.has_new_clashes, self.settled])


@dataclass
class Arrivals:
    """One import in progress. Use it inside a write transaction."""

    journal: Journal
    record: Import
    remark: Callable[..., None]
    prefer: Whose | None = None
    tally: ImportTally = field(default_factory=ImportTally)
    triage: Triage = field(default_factory=Triage)
    _places: Mapping[str, str] = field(default_factory=dict, init=False)
    _batched_ids: dict[int, int] = field(default_factory=dict, init=False)
    """By the session's index in the tally."""

    def take_plays(self, plays: Sequence[Session], places: Mapping[str, str], *, only_count: bool = False) -> None:
        """Add a log's plays. One that the journal has is read anew only if its import was undone.

        `places` says where each `origin` is in this very file, since reading dates another way changes an origin.
        """
        self._places, seen = places, set()
        undone, read_before = {it.id for it in self.journal.imports() if it.undone_at}, self.journal.undone_places()
        for play in self._left_by_triage(plays):
            mine, earlier = self._session_like(play, ()), read_before.get(places.get(play.origin or "", ""))
            if earlier and (mine is None or mine.import_id in undone):
                mine = self.journal.session(earlier)
            is_same_log = mine and (mine.origin == play.origin or mine.id == earlier)
            if play.uid not in seen and mine is None:
                self.tally.sessions.append(play if only_count else self._add_session(play, Version({})))
            elif mine and (mine.is_withdrawn or (mine.import_id in undone and is_same_log)):
                self._read_anew(mine, play, session_version(play))
            else:
                self.tally.repeated += 1
            seen.add(play.uid)

    def take_export(self, archive: Archive) -> None:
        """Merge another journal. One that is empty also takes what that journal's undone imports left."""
        is_empty = self.journal.is_empty()
        records: list[RulesRecord] = [*archive.paper_games, *archive.tweaks, *archive.same_rules]
        for record in records:
            self._take_rules(record, archive)
        self._take_rule_sets(archive, is_empty)
        insights: list[Insight] = [*archive.exploits, *archive.beliefs]
        for insight in insights:
            self._take_insight(insight, archive)
        keys = {session.uid for session in archive.sessions}
        for session in self._left_by_triage(archive.sessions):
            theirs = version_in(archive, session)
            if session.is_withdrawn and not is_empty:
                self.tally.repeated += 1
            elif (mine := self._session_like(session, keys)) is None:
                self.tally.sessions.append(self._add_session(session, theirs))
            elif mine.is_withdrawn:
                self._read_anew(mine, session, theirs, has_history=True)
            elif not self._merge_session(ref_to(mine), theirs, archive):
                self.tally.repeated += 1
        note_agreements(self.journal)

    def _left_by_triage(self, sessions: Sequence[Session]) -> Iterator[Session]:
        """Those that need a closer look. The others are stored or counted on the way, so all keep their order."""
        triage, tally = self.triage, self.tally
        tally.repeated += len(triage.repeated)
        for is_new, run in groupby(range(len(sessions)), triage.new.__contains__):
            if not is_new:
                yield from (sessions[at] for at in run if at not in triage.repeated)
                continue
            positions = list(run)
            if triage.batch:
                self._batched_ids.update(enumerate(triage.batch.add(positions, self.record.id), len(tally.sessions)))
            tally.sessions += [sessions[at] for at in positions]

    def number_the_tally(self) -> None:
        """Give its sessions the ids that they were stored under. For a large file that is slow, and needs no lock."""
        sessions = self.tally.sessions
        for index, number in self._batched_ids.items():
            sessions[index] = replace(sessions[index], id=number, import_id=self.record.id)

    def _session_like(self, theirs: Session, their_uids: Collection[str]) -> Session | None:
        """The journal's copy of a session. An undo marks a `uid`, and format 1 kept the mark through a restore."""
        keys = [key for key in (theirs.uid, theirs.origin) if key]
        if UNDONE in theirs.uid and before_undo(theirs.uid) not in their_uids and not theirs.deleted_at:
            keys += [before_undo(key) for key in keys]
        if number := next(filter(None, map(self.journal.id_of, keys)), None):
            return self.journal.session(number)
        undone = [it for key in keys for it in self.journal.undone_copies(key)]
        unmatched = [
            it for it in undone if it.uid not in their_uids or (it.is_withdrawn and it.import_id != self.record.id)
        ]
        return min(unmatched, key=lambda it: it.is_withdrawn, default=None)

    def _add_session(self, session: Session, version: Version) -> Session:
        session = self.journal.add(replace(session, import_id=self.record.id))
        if board := board_of(version):
            self.journal.set_board(session.id, board)
        if version.history:
            self.journal.set_history(ref_to(session), version.history)
        self.journal.log_arrival(
            self.record.id, ref_to(session), version.history, self._places.get(session.origin or "")
        )
        return session

    def _read_anew(self, mine: Session, theirs: Session, new: Version, *, has_history: bool = False) -> None:
        """Put a new reading in place of one that was undone, keeping its number and what was changed by hand."""
        old = self._version(ref := ref_to(mine))
        by_hand = changed_since_import(self.journal, mine)
        if mine.is_withdrawn:  # Format 1 withdrew sessions with their feedback. Keep what the new reading lacks.
            by_hand = [name for name in by_hand if name in old.history or new.value(name) is None]
        places = copies.counterparts(by_hand, old, new)
        version = copies.carried_over(old, new, places)
        if len(places) < len(by_hand) or not is_sound(version, old, new) or (old.value(GAME) and not new.value(GAME)):
            version = old.taking(new, ["deleted"]) if mine.is_withdrawn else old
            version = with_about(version, uid=before_undo(mine.uid), origin=mine.origin and before_undo(mine.origin))
            version = replace(version, history=old.history)
            if by_hand:
                self.remark("Kept as it is, since what was changed by hand does not fit", f"session {mine.id}")
        elif has_history or copies.is_stand_in(new):
            version = replace(version, history=new.history_after_changing(changed_fields(new, version)))
        else:  # The first reading may have reached another laptop, where this one should replace it.
            changed = {*changed_fields(old, version), *(set(places.values()) - set(old.history))} - {"deleted"}
            version = replace(version, history=old.history_after_changing(changed))
            version = with_about(version, uid=before_undo(mine.uid))
        store(self.journal, ref, with_about(version, import_id=self.record.id))
        on_arrival = {name: ids for name, ids in version.history.items() if name not in {*by_hand, *places.values()}}
        self.journal.log_arrival(self.record.id, ref, on_arrival, self._places.get(theirs.origin or ""))
        self.tally.sessions.append(replace(finished_session(version), id=mine.id))

    def _merge_session(self, ref: Ref, theirs: Version, archive: Archive) -> bool:
        mine = stored = self._version(ref)
        if copies.is_stand_in(mine) and not copies.is_stand_in(theirs):
            mine, lost = copies.as_edits_to(theirs, mine)
            mine = with_about(mine, import_id=None)
            if lost:
                self.remark("Its moves have arrived, and overrule what was corrected by hand", f"session {ref.key}")
        elif copies.is_stand_in(theirs) and not copies.is_stand_in(mine):
            theirs, _ = copies.as_edits_to(mine, theirs)
        elif not are_comparable(mine, theirs):
            self.remark("Kept as it is, since the export has another game under its id", f"session {ref.key}")
            return False
        elif archive.format == 1:
            theirs = copies.from_format_1(theirs, mine)
        has_changed = self._merge(ref, stored, copies.with_common_details(mine, theirs), theirs)
        if has_changed and stored.value("status") and mine is stored:
            self._remark_on_a_new_winner(ref, mine, theirs)
        return has_changed

    def _remark_on_a_new_winner(self, ref: Ref, mine: Version, theirs: Version) -> None:
        now, *before = ([p.winner for p in finished_session(it).players] for it in (self._version(ref), mine, theirs))
        if now not in before:
            self.remark(
                "With the corrections from both laptops, the winner is not the one that either had",
                f"session {ref.key}",
            )

    def _take_rules(self, theirs: RulesRecord, archive: Archive) -> None:
        ref, version = ref_to(theirs), replace(rules_version(theirs), history=archive.history(theirs))
        if isinstance(theirs, SameRules) and not self.journal.rules_record(ref):
            put(self.journal, replace(theirs, coded=None))
        if mine := self.journal.version(ref):
            self._merge(ref, mine, mine, version)
            return
        put(self.journal, replace(theirs, import_id=self.record.id) if isinstance(theirs, PaperGame) else theirs)
        self.journal.set_history(ref, version.history)
        self.tally.other_rules += 1

    def _take_insight(self, theirs: Insight, archive: Archive) -> None:
        ref, version = ref_to(theirs), replace(rules_version(theirs), history=archive.history(theirs))
        if mine := self.journal.version(ref):
            self._merge(ref, mine, *_with_common_test(mine, version))
            return
        put(self.journal, replace(theirs, import_id=self.record.id))
        self.journal.set_history(ref, version.history)
        self.journal.log_arrival(self.record.id, ref, version.history)
        if isinstance(theirs, Exploit):
            self.tally.exploits += 1
        else:
            self.tally.beliefs += 1

    def _take_rule_sets(self, archive: Archive, is_empty: bool) -> None:
        here: dict[str | None, Ref] = {}
        parents = {it.parent for it in archive.rule_sets}
        for theirs in archive.rule_sets:
            here[theirs.slug] = ref = ref_to(theirs)
            mine = self._rule_set(ref)
            version = replace(rules_version(theirs), history=archive.history(theirs))
            if not is_empty and _is_left_over(theirs, archive) and (mine or theirs.slug not in parents):
                continue
            if mine is None:
                parent = self._rule_set(here[theirs.parent]) if theirs.parent in here else None
                self._add_rule_set(replace(theirs, parent=parent.slug if parent else None), version)
                continue
            if mine.is_withdrawn:
                unarchived = self._version(ref).taking(version, ["archived"])
                put(self.journal, replace(mine, archived=False, import_id=self.record.id))
                store(self.journal, ref, unarchived)
                self.journal.log_arrival(self.record.id, ref, version.history)
                self.tally.rule_sets += 1
            own, version = _with_common_name(stored := self._version(ref), version)
            self._merge(ref, stored, own, copies.from_format_1(version, own) if archive.format == 1 else version)

    def _add_rule_set(self, saved: SavedRuleSet, version: Version) -> None:
        taken = self.journal.slugs()
        slug = unused_slug(saved.name, taken) if saved.slug in taken else saved.slug
        if slug != saved.slug:
            self.remark(f"@{saved.slug} is taken here, so their {quoted(saved.name)} is saved as @{slug}")
        former = tuple(it for it in saved.former_slugs if it not in taken and it != slug)
        self.journal.add_rule_set(replace(saved, slug=slug, former_slugs=former, import_id=self.record.id))
        self.journal.set_history(ref_to(saved), version.history)
        self.journal.log_arrival(self.record.id, ref_to(saved), version.history)
        self.tally.rule_sets += 1

    def _merge(self, ref: Ref, stored: Version, mine: Version, theirs: Version) -> bool:
        """Combine and store two versions, and return whether any value changed. `mine` is `stored`, made ready."""
        version, clashing, _ = combine(ref, mine, theirs)
        if version != stored:
            store(self.journal, ref, version)
        if clashing:
            self._take_rival(ref, theirs, [name for names in clashing.values() for name in names])
        elif version == stored:
            return False
        after = self._version(ref)
        self.journal.log_update(self.record.id, Update(ref, stored, after))
        has_changed = bool(stored.differences(after))
        self.tally.updated += has_changed
        return has_changed

    def _take_rival(self, ref: Ref, theirs: Version, names: Collection[str]) -> None:
        known = (it.version for it in self.journal.rivals(ref))
        if not any(it.has_seen(theirs, names) and not set(names) & set(it.differences(theirs)) for it in known):
            self.journal.add_rival(self.record.id, ref, theirs)
            self.tally.has_new_clashes = True
        clashes = open_clashes(self.journal, ref, against=theirs)
        if self.prefer and clashes:
            settle(self.journal, clashes, self.prefer)
        (self.tally.settled if self.prefer else self.tally.clashes).extend(clashes)

    def _version(self, ref: Ref) -> Version:
        version = self.journal.version(ref)
        assert version is not None
        return version

    def _rule_set(self, ref: Ref) -> SavedRuleSet | None:
        saved = self.journal.rules_record(ref)
        return saved if isinstance(saved, SavedRuleSet) else None


def _with_common_name(mine: Version, theirs: Version) -> tuple[Version, Version]:
    """Format 1 numbered a name that was taken, so one that nobody has changed gives way to a changed or shorter one."""
    if all("name" in it.history for it in (mine, theirs)):
        return mine, theirs
    best = min(mine, theirs, key=lambda it: ("name" not in it.history, len(it.value("name")), it.value("name")))
    return mine.taking(best, ["name"]), theirs.taking(best, ["name"])


def _with_common_test(mine: Version, theirs: Version) -> tuple[Version, Version]:
    """A belief's test is nobody's writing, so two that were run apart do not clash: the later by the clock stands."""
    names = ["test"]
    tested = [it for it in (mine, theirs) if it.value("test")]
    if not tested or later(mine, theirs, names):
        return mine, theirs

    def recency(version: Version) -> tuple[datetime, str]:
        return datetime.fromisoformat(version.value("test")["tested_at"]), fingerprint(version.value("test"))

    best = max(tested, key=recency).seeing(mine, names).seeing(theirs, names)
    return mine.taking(best, names), theirs.taking(best, names)


def _is_left_over(saved: SavedRuleSet, archive: Archive) -> bool:
    """Whether a rule set was withdrawn there, or is a copy that format 1 made and nobody has written on."""
    uid, is_copy, _ = saved.uid.partition("+")
    if not (is_copy and archive.format == 1):
        return saved.is_withdrawn
    first = next(it for it in archive.rule_sets if it.uid == uid)
    return saved.note == first.note and saved.conclusion in ("", first.conclusion)
