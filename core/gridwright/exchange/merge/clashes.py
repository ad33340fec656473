"""What two journals changed in different ways, until someone says which to keep."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...journal.journal import Journal
from ...journal.record_fields import Ref
from ...journal.versions import Version, Whose, fingerprint
from ...playtest.bench.errors import Stale
from .clash_words import Wording, word
from .combining import are_comparable, combine
from .storing import store


@dataclass(frozen=True)
class Clash:
    ref: Ref
    names: Sequence[str]
    """The fields, which are settled as one."""
    mine: Version
    theirs: Version
    words: Wording

    @property
    def id(self) -> str:
        """It changes with either side, so that nobody settles what they have not seen."""
        return fingerprint([self.ref, {name: [self.mine.value(name), self.theirs.value(name)] for name in self.names}])

    @property
    def text(self) -> str:
        record, subject, mine, theirs = self.words
        return f"{record}, {subject}: yours has {mine}, and theirs has {theirs}."


def open_clashes(journal: Journal, ref: Ref | None = None, against: Version | None = None) -> list[Clash]:
    """Those of one record or of all, with one other version or with all that were kept.

    They are worked out afresh, so one that a later edit or merge has resolved is not among them.
    """
    with journal.reading():
        rivals = [(ref, against)] if ref and against else [(it.ref, it.version) for it in journal.rivals(ref)]
        found: dict[Ref, list[Clash]] = {}
        for whose, theirs in rivals:
            mine, listed = journal.version(whose), found.setdefault(whose, [])
            if mine is None or not are_comparable(mine, theirs):
                continue
            for clash in clashes_between(journal, whose, mine, theirs):
                if not any(
                    set(other.names) >= set(clash.names) and other.theirs.has_seen(theirs, clash.names)
                    for other in listed
                ):
                    listed.append(clash)
    return [clash for listed in reversed(found.values()) for clash in listed]


def clashes_between(journal: Journal, ref: Ref, mine: Version, theirs: Version) -> list[Clash]:
    # After an edit here, a change of theirs that clashed may fit. It has still not been taken.
    _, clashing, untaken = combine(ref, mine, theirs)
    return [
        Clash(ref, names, mine, theirs, word(journal, ref, group, names, mine, theirs))
        for group, names in {**clashing, **untaken}.items()
    ]


def settled_version(clashes: Sequence[Clash], keep: Whose) -> Version:
    """A record once these clashes, all with one other version, are settled. What is kept crosses at the next swap."""
    first, names = clashes[0], [name for clash in clashes for name in clash.names]
    if keep == "mine":
        return first.mine.overruling(first.theirs, names)
    return first.mine.with_fields_of(first.theirs.overruling(first.mine, names), names)


def settle_listed(journal: Journal, ids: Sequence[str], keep: Whose) -> None:
    """Settle clashes by their ids. Raises `Stale` unless all are still as they were listed."""
    with journal.writing():
        listed = {clash.id: clash for clash in open_clashes(journal)}
        if not listed.keys() >= set(ids):
            raise Stale("that clash has been settled or has changed in another window")
        for clash in map(listed.__getitem__, ids):
            # Settling one changes its record, and may resolve others.
            now = [it for it in open_clashes(journal, clash.ref, clash.theirs) if set(it.names) & set(clash.names)]
            if now:
                store(journal, clash.ref, settled_version(now, keep))
        note_agreements(journal)


def note_agreements(journal: Journal) -> None:
    """Where my value has come to equal a rival's, take account of its changes, as importing it again would."""
    for _number, _import_id, ref, theirs in journal.rivals():
        if (mine := journal.version(ref)) and are_comparable(mine, theirs):
            version, _, taken = combine(ref, mine, theirs)
            journal.set_history(
                ref, version.with_fields_of(mine, [it for names in taken.values() for it in names]).history
            )


def forget_resolved(journal: Journal) -> None:
    for rival in journal.rivals():
        if not open_clashes(journal, rival.ref, rival.version):
            journal.drop_rival(rival)
