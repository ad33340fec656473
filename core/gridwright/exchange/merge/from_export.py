"""Deciding what becomes of each session in another journal's export."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...importing.plays import Hints
from ...journal.archive import Archive
from ...journal.record_fields import Ref, ref_to, session_version, with_about
from ...journal.records import LogRow
from ...journal.versions import Version
from ..identity.matching import match
from ..identity.pairing import Arriving, Pairing
from ..identity.question import lookalike_question
from ..identity.readings import outline_of, reading_of
from . import stand_ins
from .clash_words import result_text, session_title
from .combining import are_comparable, with_unknown_history
from .merge import Merge
from .sessions import SessionChanges
from .storing import finished_session


def changes_from_export(merge: Merge, archive: Archive, hints: Hints) -> SessionChanges:
    """Raises `Unreadable` with a question if there are lookalikes, and no answer about them."""
    pairing = match(merge.journal, _arriving(archive, takes_undone=merge.journal.is_empty()), hints)
    arriving, changes = pairing.arriving.sessions, SessionChanges(merge, pairing)
    if pairing.lookalikes and not hints.lookalikes:
        raise lookalike_question(pairing, _differences(pairing))
    merge.tally.repeated += len(archive.sessions) - len(arriving)
    for position, session in arriving.items():
        board, history = archive.boards.get(session.uid), archive.history(session)
        if position not in pairing.pairs:
            changes.add(position, board, history)
        elif pairing.sessions[pairing.pairs[position]].undone and not merge.is_redo:
            changes.leave_undone(position)
        else:
            stored, mine = changes.stored(position)
            theirs = replace(session_version(session, board), history=history)
            changes.change(position, stored, mine, _merged(merge, ref_to(stored), mine, theirs, archive))
    return changes


def _arriving(archive: Archive, *, takes_undone: bool) -> Arriving:
    """Only an empty journal takes what the other has undone."""
    first = {session.uid: position for position, session in reversed(list(enumerate(archive.sessions)))}
    sessions = {
        position: session
        for position, session in enumerate(archive.sessions)
        if first[session.uid] == position and (takes_undone or not session.undone)
    }
    positions: dict[int | None, int] = {session.id: position for position, session in sessions.items()}
    logs = [replace(log, rows=[LogRow(positions.get(number), key) for number, key in log.rows]) for log in archive.logs]
    return Arriving(sessions, logs, archive.readings, is_export=True)


def _differences(pairing: Pairing) -> Iterator[tuple[int, str]]:
    for position in sorted(pairing.lookalikes):
        mine, theirs = pairing.session(pairing.pairs[position]), pairing.arriving.sessions[position]
        if outline_of(reading_of(mine)) == outline_of(reading_of(theirs)):
            continue
        if result_text(mine) != result_text(theirs):
            difference = f"yours has {result_text(mine)}, and theirs has {result_text(theirs)}"
        elif mine.snapshot.spec != theirs.snapshot.spec:
            difference = "theirs has other rules"
        else:
            difference = "theirs has no date" if theirs.undated else f"theirs was played on {theirs.played_on}"
        yield mine.id, f"{session_title(ref_to(mine), mine)}: {difference}."


def _merged(merge: Merge, ref: Ref, stored: Version, theirs: Version, archive: Archive) -> Version:
    mine, where = stored, f"session {ref.key}"
    if stand_ins.stands_in_for(mine, theirs):
        mine, lost = stand_ins.as_edits_to(theirs, mine)
        if lost:
            merge.log.remark("Its moves have arrived, and overrule what was corrected by hand", where)
    elif stand_ins.stands_in_for(theirs, mine):
        theirs, _ = stand_ins.as_edits_to(mine, theirs)
    elif not are_comparable(mine, theirs):
        merge.log.remark("Kept as it is, since the export has another game under its id", where)
        return stored
    elif archive.untracked:
        theirs = with_unknown_history(theirs, mine, archive.untracked)
    version = merge.combined(ref, _with_common_details(mine, theirs), theirs)
    is_mixed = mine is stored and version.value("status") and version.values not in (mine.values, theirs.values)
    if is_mixed and _winners(version) not in (_winners(mine), _winners(theirs)):
        merge.log.remark("With the corrections from both laptops, the winner is not the one that either had", where)
    return version


def _winners(version: Version) -> list[bool]:
    return [player.winner for player in finished_session(version).players]


def _with_common_details(mine: Version, theirs: Version) -> Version:
    """My version with the details that cannot clash, as both journals will come to have them."""
    own, other = mine.details["about"], theirs.details["about"]
    earlier, later = sorted([own, other], key=lambda about: (about["created_at"], about["uid"], about["origin"] or ""))
    dates = {
        name: min(mine.details[name], theirs.details[name])
        for name in ("deleted", "played_on")
        if mine.details.get(name) and theirs.details.get(name)
    }
    rules = sorted({*own["refusals"], *other["refusals"]})
    return with_about(
        replace(mine, details={**mine.details, **dates}),
        uid=earlier["uid"],
        origin=earlier["origin"] or (later["origin"] if later["uid"] != earlier["uid"] else None),
        created_at=earlier["created_at"],
        updated_at=max(own["updated_at"], other["updated_at"]),
        refusals={rule: max(about["refusals"].get(rule, 0) for about in (own, other)) for rule in rules},
    )
