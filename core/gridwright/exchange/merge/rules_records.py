"""Merging what an export holds besides sessions: rule sets, rules in words, paper games, insights and questions."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from ...engine import quoted
from ...journal.archive import Archive
from ...journal.change_store import Update
from ...journal.export_formats import BeliefTest2
from ...journal.pooling import Pooling
from ...journal.record_fields import Ref, RulesRecord, ref_to, rules_version
from ...journal.records import Belief, Exploit, Insight, OwnQuestion, PaperGame, SameRules, SavedRuleSet, Tweak, digest
from ...journal.versions import Version, fingerprint, later
from ...playtest.answers.belief_evidence import weight_of
from .combining import with_unknown_history
from .merge import Merge
from .storing import is_taken, put, store, unused_slug


class RulesMerge:
    """These records are few, so they are merged under the write lock."""

    def __init__(self, merge: Merge, archive: Archive) -> None:
        self.merge, self.archive = merge, archive
        self.journal, self.tally, self.import_id = merge.journal, merge.tally, merge.record.id
        self.updates: list[Update] = []

    def run(self) -> list[Update]:
        """Returns what it changed in the records that the journal had."""
        archive, is_empty = self.archive, self.journal.is_empty()
        records: list[RulesRecord] = [*archive.paper_games, *archive.tweaks, *archive.same_rules]
        before = self.journal.pooling()
        for record in records:
            self._take_rules(record)
        self._keep_duplicates_alike(before)
        for key, tweak in self.journal.pooling().duplicates.items():
            if before.key_for(key) != before.key_for(tweak.key):
                self.merge.log.remark("Two rules with the same words are one now, and share games", quoted(tweak.text))
        self._take_rule_sets(is_empty)
        insights: list[Insight] = [*archive.exploits, *archive.beliefs]
        for insight in insights:
            self._take_insight(insight)
        for question in archive.questions:
            if is_empty or not question.undone:
                self._take_question(question)
        return self.updates

    def _their_version(self, record: RulesRecord) -> Version:
        return replace(rules_version(record), history=self.archive.history(record))

    def _take_rules(self, theirs: RulesRecord) -> None:
        ref, version = ref_to(theirs), self._their_version(theirs)
        if isinstance(theirs, SameRules) and not self.journal.rules_record(ref):
            put(self.journal, replace(theirs, coded=None))
        if mine := self.journal.version(ref):
            self._combine(ref, mine, mine, version)
            return
        put(self.journal, replace(theirs, import_id=self.import_id) if isinstance(theirs, PaperGame) else theirs)
        self.journal.set_history(ref, version.history)
        self.tally.other_rules += 1

    def _keep_duplicates_alike(self, before: Pooling) -> None:
        """If a colleague has only one of two tweaks that are one rule here, a mend to it is a mend to both."""
        mended = {
            before.key_for(update.ref.key): update.after.value("text")
            for update in self.updates
            if update.ref.kind == "tweaks"
        }
        their_keys = {tweak.key for tweak in self.archive.tweaks}
        for tweak in self.journal.tweaks():
            if tweak.key not in their_keys and (text := mended.get(before.key_for(tweak.key))):
                stored = self._version(ref := ref_to(tweak))
                put(self.journal, Tweak(tweak.key, text))
                self.journal.log_update(self.import_id, Update(ref, stored, self._version(ref)))

    def _take_insight(self, theirs: Insight) -> None:
        ref, version = ref_to(theirs), self._their_version(theirs)
        if isinstance(own := self.journal.rules_record(ref), Exploit | Belief):
            mine = stored = self._version(ref)
            if own.created_at != theirs.created_at:
                mine, version = _with_creation(mine, own), _with_creation(version, theirs)
            self._combine(ref, stored, *_with_common_test(mine, version))
        elif self.journal.has_arrived(ref) and not self.merge.is_redo:
            self.merge.leave_undone(
                f"the exploit {quoted(theirs.title)}" if isinstance(theirs, Exploit) else "a belief"
            )
        else:
            put(self.journal, replace(theirs, import_id=self.import_id))
            self._note_arrival(ref, version)
            self.tally.exploits += isinstance(theirs, Exploit)
            self.tally.beliefs += isinstance(theirs, Belief)

    def _take_question(self, theirs: OwnQuestion) -> None:
        ref, version = ref_to(theirs), self._their_version(theirs)
        if not isinstance(own := self.journal.rules_record(ref), OwnQuestion):
            put(self.journal, replace(theirs, import_id=self.import_id))
            self._note_arrival(ref, version)
            self.tally.questions += not theirs.undone
            return
        if own.undone and not theirs.undone:
            is_answered = any(own.name in player.feedback for new in self.tally.sessions for player in new.players)
            if self.merge.is_redo or is_answered:
                put(self.journal, replace(own, undone=False, import_id=self.import_id))
                self.journal.log_arrival(self.import_id, ref, self.journal.history(ref))
                self.tally.questions += 1
            else:
                self.merge.leave_undone(f"the question {quoted(own.text)}")
        stored = self._version(ref)
        self._combine(ref, stored, *_with_common_wording(stored, version))

    def _take_rule_sets(self, is_empty: bool) -> None:
        """Only an empty journal takes undone or duplicate rule sets, unless a wanted one descends from them."""
        refs: dict[str | None, Ref] = {}
        parents = {saved.parent for saved in self.archive.rule_sets}
        for theirs in self.archive.rule_sets:
            refs[theirs.slug] = ref = ref_to(theirs)
            mine, version = self._rule_set(ref), self._their_version(theirs)
            is_unwanted = theirs.undone or theirs.uid in self.archive.duplicates
            if is_unwanted and not is_empty and (mine or theirs.slug not in parents):
                continue
            if mine is None:
                parent = self._rule_set(refs[theirs.parent]) if theirs.parent in refs else None
                self._add_rule_set(replace(theirs, parent=parent.slug if parent else None), version)
            elif mine.undone and not self.merge.is_redo:
                self.merge.leave_undone(f"@{mine.slug}")
            else:
                if mine.undone:
                    put(self.journal, replace(mine, archived=False, undone=False, import_id=self.import_id))
                    self.journal.log_arrival(self.import_id, ref, version.history)
                    self.tally.rule_sets += 1
                own, version = _with_common_name(stored := self._version(ref), version)
                if self.archive.untracked:
                    version = with_unknown_history(version, own, self.archive.untracked)
                self._combine(ref, stored, own, version)

    def _add_rule_set(self, saved: SavedRuleSet, version: Version) -> None:
        journal, wanted = self.journal, saved.short_slug
        slug = unused_slug(journal, saved) if is_taken(journal, wanted, saved) else wanted
        former = tuple(old for old in saved.former_slugs if old != slug and not is_taken(journal, old, saved))
        added = journal.add_rule_set(replace(saved, slug=slug, former_slugs=former, import_id=self.import_id))
        if slug != wanted:
            self.merge.log.remark(f"@{wanted} is taken here, so their {quoted(saved.name)} is saved as @{added.slug}")
        self._note_arrival(ref_to(saved), version)
        self.tally.rule_sets += 1

    def _note_arrival(self, ref: Ref, version: Version) -> None:
        self.journal.set_history(ref, version.history)
        self.journal.log_arrival(self.import_id, ref, version.history)

    def _combine(self, ref: Ref, stored: Version, mine: Version, theirs: Version) -> None:
        """`mine` is `stored`, with whatever cannot clash already agreed."""
        if (version := self.merge.combined(ref, mine, theirs)) == stored:
            return
        store(self.journal, ref, version)
        self.journal.log_update(self.import_id, update := Update(ref, stored, self._version(ref)))
        if stored.differences(update.after):
            self.updates.append(update)
            self.tally.updated += 1

    def _version(self, ref: Ref) -> Version:
        version = self.journal.version(ref)
        assert version is not None
        return version

    def _rule_set(self, ref: Ref) -> SavedRuleSet | None:
        saved = self.journal.rules_record(ref)
        return saved if isinstance(saved, SavedRuleSet) else None


def _with_creation(version: Version, record: Insight) -> Version:
    """Count its creation as a change, so that removing one person's copy clashes with a copy that another made."""
    return replace(
        version, history={**version.history, "removed": version.changes("removed") | {digest(record.created_at)}}
    )


def _with_common_name(mine: Version, theirs: Version) -> tuple[Version, Version]:
    """If a name differs though nobody changed it, it was numbered because it was taken. The other one stands."""
    if all("name" in version.history for version in (mine, theirs)):
        return mine, theirs
    best = min(
        mine,
        theirs,
        key=lambda version: ("name" not in version.history, len(version.value("name")), version.value("name")),
    )
    return mine.with_fields_of(best, ["name"]), theirs.with_fields_of(best, ["name"])


def _with_common_wording(mine: Version, theirs: Version) -> tuple[Version, Version]:
    """First wordings of one question differ only in case or punctuation, so they never clash. The fuller one stands."""
    if all("text" in version.history for version in (mine, theirs)):
        return mine, theirs
    best = min(
        mine,
        theirs,
        key=lambda version: ("text" not in version.history, -len(version.value("text")), version.value("text")),
    )
    return mine.with_fields_of(best, ["text"]), theirs.with_fields_of(best, ["text"])


def _with_common_test(mine: Version, theirs: Version) -> tuple[Version, Version]:
    """Separate tests of a belief do not clash. The stronger is kept, or else the larger, or else the later."""
    names = ["test"]
    tested = [version for version in (mine, theirs) if version.value("test")]
    if not tested or later(mine, theirs, names):
        return mine, theirs

    def precedence(version: Version) -> tuple[object, ...]:
        test = version.value("test")
        return weight_of(BeliefTest2().load(test)), datetime.fromisoformat(test["tested_at"]), fingerprint(test)

    best = max(tested, key=precedence).having_seen(mine, names).having_seen(theirs, names)
    return mine.with_fields_of(best, names), theirs.with_fields_of(best, names)
