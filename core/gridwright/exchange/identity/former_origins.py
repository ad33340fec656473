"""Finding the sessions that a sheet gave before readings were kept. Each has a hash of its raw cells as its origin."""

from __future__ import annotations

from typing import NamedTuple

from .pairing import Pairing
from .resemblance import Pairs, pair_by


class FormerPairs(NamedTuple):
    certain: Pairs
    lookalikes: Pairs


def pairs_by_former_origins(pairing: Pairing) -> FormerPairs:
    """Pair free plays with the free sessions that had the same cells.

    Rows that inherit their date, or have none, have the same cells in different logs. So equal cells are certain only
    with the same date and rules, or if the file holds all of that import's plays.
    """
    if not (origins := pairing.free_plays(pairing.arriving.former_origins)):
        return FormerPairs({}, {})
    log, plays, sessions = pairing.arriving.logs[0], pairing.arriving.sessions, pairing.free_sessions(pairing.sessions)
    old_logs = [known for known in reversed(pairing.logs) if not known.digest]
    new = {position: _cells(origin) for position, origin in origins.items()}
    old = {at: _cells(key) for known in old_logs for at, key in known.rows if at is not None and at in sessions}

    def agrees(position: int, session_id: int) -> bool:
        return plays[position].snapshot.spec == sessions[session_id].spec

    exact = pair_by(
        {at: (cells, plays[at].snapshot.spec, log.is_dated and str(plays[at].played_on)) for at, cells in new.items()},
        {at: (cells, sessions[at].spec, log.is_dated and sessions[at].played_on) for at, cells in old.items()},
    )
    taken = set(exact.values())
    loose = pair_by(
        {at: cells for at, cells in new.items() if at not in exact},
        {at: cells for at, cells in old.items() if at not in taken},
    )
    positions = {session_id: position for position, session_id in (exact | loose).items()}
    certain, lookalikes = (dict(exact), {}) if log.is_dated else ({}, dict(exact))
    for known in old_logs:
        ids = [at for at, _ in known.rows if at is not None and at in sessions]
        is_same_file = log.file == known.file or log.file.startswith(f"{known.file} (")
        if all(at in positions for at in ids) and (log.is_dated or is_same_file):
            is_certain = any(agrees(positions[at], at) or sessions[at].undone for at in ids)
            (certain if is_certain else lookalikes).update({positions[at]: at for at in ids})
    return FormerPairs(certain, lookalikes)


def _cells(origin: str) -> str:
    """An origin without the count that told identical rows apart."""
    return origin.rpartition(":")[0] if origin.startswith("row:") else origin
