"""A log's plays as sessions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from ..importing.plays import Log, Play, checked
from ..journal.records import Session, name_key
from . import labels
from .bench import Bench
from .sessions import settled, warnings


def sessions_of(bench: Bench, log: Log, found: Sequence[labels.LabelMatch]) -> Iterator[Session]:
    """Raises `Unreadable` if a label is unknown, or if the journal could not hold a play."""
    matches = {name_key(it.label): it for it in found}
    labels.refuse_unknown(matches)
    spelling = _spellings(bench, log.plays)
    for play in log.plays:
        match = matches[name_key(labels.label_of(play.labels))]
        if match.snapshot is None:
            log.skip("it is of another game", match.label)
            continue
        play = checked(play, log)
        if play.played_on is None:
            log.remark("There is no date, so today's is used", play.where)
        session = Session(
            match.snapshot,
            [replace(it, name=spelling.get(name_key(it.name), it.name)) for it in play.players],
            "paper",
            "abandoned" if play.abandoned else "finished",
            played_on=play.played_on or date.today(),
            practice=play.practice,
            minutes=play.minutes,
            first=play.first,
            notes=play.notes,
            together=play.together,
            numbers=play.numbers,
            winner_recorded=play.abandoned or play.nobody_won or any(player.winner for player in play.players),
            extra=play.extra if match.is_exact else {**play.extra, "Logged as": match.label},
            origin=play.origin,
        )
        for warning in warnings(session := settled(session)):
            log.remark(warning.removesuffix("."), play.where)
        yield session


def _spellings(bench: Bench, plays: Sequence[Play]) -> dict[str, str]:
    """Each person's name as the journal has it or else as the file most often does."""
    counts, known = Counter(player.name for play in plays for player in play.players), bench.journal.people()
    spelling = {name_key(name): name for name in [*reversed([it for it, _ in counts.most_common()]), *known]}
    # A name that the journal lacks, in a play that it has, was renamed there.
    unknown = {name_key(name) for name in counts} - {name_key(name) for name in known}
    for play in plays:
        keys = [name_key(player.name) for player in play.players]
        if unknown.intersection(keys) and (stored := bench.journal.id_of(play.origin)):
            now = bench.session(stored, deleted=True).players
            spelling |= {
                key: it.name for key, it in zip(keys, now, strict=False) if key in unknown and len(now) == len(keys)
            }
            unknown -= set(keys)
    return spelling
