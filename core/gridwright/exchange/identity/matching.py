"""Which of a file's plays are sessions that the journal has. A log and an export are matched in the same way.

A pair is certain if the two have one id, or if one log is another again or grown longer. Any other pair is a
lookalike, which only a person can confirm.
"""

from __future__ import annotations

from collections.abc import Collection

from ...importing.plays import Hints
from ...journal.journal import Journal
from ...journal.records import ImportedLog
from .former_origins import pairs_by_former_origins
from .lookalikes import LookalikeFinder
from .pairing import Arriving, Pairing, sheet_rows
from .readings import app_id_in
from .resemblance import Pairs


def match(journal: Journal, arriving: Arriving, hints: Hints) -> Pairing:
    """Live sessions come first, so that an undone one is never revived beside its later reading."""
    pairing = Pairing(journal, arriving)
    finder = LookalikeFinder(pairing) if hints.lookalikes != "new" and pairing.live else None
    if pairing.live:
        _pair_certain(pairing, pairing.live, needs_whole_log=True)
    if finder:
        finder.pair_edited_copies()
    if undone := pairing.sessions.keys() - pairing.live:
        _pair_certain(pairing, undone, needs_whole_log=False)
    if finder:
        finder.pair_overlapping_sheets()
        finder.pair_other_sources()
        finder.pair_edited_copies()  # Those may have shown that two sheets are copies.
    pairing.drop_lookalikes({int(number) for number in (hints.but or "").split(",") if number})
    return pairing


def _pair_certain(pairing: Pairing, among: Collection[int], *, needs_whole_log: bool) -> None:
    def add(pairs: Pairs) -> None:
        pairing.add(pairs, among, is_certain=True)

    for pairs in _pairs_by_id(pairing):
        add(pairs)
    known_logs = {known.id: known for known in pairing.logs}
    for log in pairing.arriving.logs:
        if log.id in known_logs:
            add(pairing.equal_rows(log, known_logs[log.id]))
    for log, known in pairing.unfinished_sheets():
        if _is_read_again(pairing, log, known):
            add(dict(zip(sheet_rows(log), sheet_rows(known), strict=True)))
        elif _may_be_a_copy(pairing, log, known) and (not needs_whole_log or pairing.holds_all(log, known)):
            add(pairing.equal_rows(log, known))
    add(pairs_by_former_origins(pairing).certain)


def _pairs_by_id(pairing: Pairing) -> list[Pairs]:
    """The surest first. An app's id is in a log too, which finds a session that its play was once said to be."""
    arriving, sessions = pairing.arriving, pairing.sessions.values()
    known = {keys.origin: keys.id for keys in sessions if keys.origin} | {keys.uid: keys.id for keys in sessions}
    known |= {
        app_id: at for log in pairing.logs for at, key in log.rows if at is not None and (app_id := app_id_in(key))
    }
    kinds_of_id: list[list[tuple[int, str | None]]] = [
        [(position, play.uid) for position, play in arriving.sessions.items()],
        [(position, play.origin) for position, play in arriving.sessions.items()],
        list(arriving.other_ids.items()),
        [(at, app_id_in(key)) for log in arriving.logs for at, key in log.rows if at is not None],
    ]
    return [{position: known[key] for position, key in ids if key and key in known} for ids in kinds_of_id]


def _is_read_again(pairing: Pairing, log: ImportedLog, known: ImportedLog) -> bool:
    """Whether it is the very file of an undone import, perhaps read with other answers."""
    return (
        not pairing.arriving.is_export
        and log.digest == known.digest
        and known.import_id in pairing.undone_imports
        and (log.file == known.file or log.is_dated)
        and len(sheet_rows(log)) == len(sheet_rows(known))
    )


def _may_be_a_copy(pairing: Pairing, log: ImportedLog, known: ImportedLog) -> bool:
    """Undated games repeat by chance, so their file needs the same name, and must not be a copy of another."""
    if log.is_dated and known.is_dated:
        return True
    return log.file == known.file and (pairing.share_a_pair(log, known) or not pairing.has_a_pair(log))
