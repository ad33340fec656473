"""Reading the next copy of a sheet as the last was read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from ..importing.files import read_log, rows_unaided
from ..importing.plays import Hints, Log, Unreadable
from ..importing.sheets.layout import fingerprint
from ..journal.mappings import SheetMapping, add_mapping, has_mappings, mappings_of
from ..journal.records import name_key
from ..playtest.bench.bench import Bench
from .imported_games import SAMPLE_SIZE, lists_games
from .imported_rules import EVERY_UNKNOWN, NEW_GAME, NO_LABEL, TWEAK, label_of, match_labels, split_answer
from .imports import ImportReport

_LAYOUT = ("sheet", "header", "sideways")


class Recalled(NamedTuple):
    file: str
    """The name of the earlier copy."""
    hints: Hints
    """Those that it was read with, under any that are given now."""


def said(hints: Hints) -> dict[str, Any]:
    """The hints that are not left to guesswork."""
    return {name: value for name, value in asdict(hints).items() if value not in (None, {})}


def remember(bench: Bench, data: bytes, hints: Hints, report: ImportReport) -> None:
    """Keep the hints with which a sheet has just been imported, if it has."""
    if report.done and report.log.columns and (rows := rows_unaided(data)):
        headings, plays = fingerprint(rows)
        kept = said(replace(hints, lookalikes=None, but=None, accept=None, labels=_labels_to_keep(hints, report)))
        games = sorted({match.game for match in report.labels if match.game})
        mapping = SheetMapping(kept, report.done.id, plays[:SAMPLE_SIZE], games, list(report.log.guesses))
        add_mapping(bench.journal, headings, mapping)


def _labels_to_keep(hints: Hints, report: ImportReport) -> dict[str, str]:
    """What was said of all unknown labels passes to new ones only if it makes them versions, which loses nothing."""
    labels = dict(hints.labels)
    answer = labels.get(EVERY_UNKNOWN, "")
    word, _ = split_answer(answer)
    if not answer or (word == TWEAK and not lists_games(report.log)):
        return labels
    del labels[EVERY_UNKNOWN]
    covered = [] if word in (TWEAK, NEW_GAME) else [match.label for match in report.labels if match.answer == answer]
    return dict.fromkeys(covered, answer) | labels


def recall(bench: Bench, data: bytes, given: Hints) -> Recalled | None:
    """What earlier sheets with these headings add to the given hints, unless their imports were undone.

    A copy of an earlier sheet gets all of its hints. Teams use one template for several games, so any other sheet
    gets no rules and no acceptance, and it gets labels and the way to win only from a sheet of the same game.
    """
    if not (has_mappings(bench.journal) and (rows := rows_unaided(data))):
        return None
    headings, plays = fingerprint(rows)
    files = {record.id: record.file for record in bench.journal.imports() if not record.undone_at}
    layout = {name: value for name, value in said(given).items() if name in _LAYOUT}
    earlier = [
        mapping
        for mapping in mappings_of(bench.journal, headings)
        if mapping.import_id in files and all(mapping.hints.get(name) == value for name, value in layout.items())
    ]
    if not earlier:
        return None
    if copied := _copied(earlier, set(plays)):
        mapping, before = copied, Hints(**copied.hints)
    else:
        mapping, before = _from_another_sheet(bench, data, given, earlier)
    hints = _combined(before, given)
    hints = replace(hints, labels={**_labels_in_use(data, hints, before), **given.labels})
    if copied and copied.accepted and not given.accept and _has_only_these_guesses(data, hints, copied.accepted):
        hints = replace(hints, accept=True)
    return Recalled(files[mapping.import_id], hints) if hints != given else None


def _has_only_these_guesses(data: bytes, hints: Hints, accepted: Sequence[str]) -> bool:
    """Whether an acceptance holds for this copy too. New rows can lead to new guesses, which nobody has seen."""
    try:
        read_log(data, replace(hints, accept=True), log := Log())
    except Unreadable:
        return False
    return log.guesses.keys() <= set(accepted)


def _copied(earlier: Sequence[SheetMapping], plays: set[str]) -> SheetMapping | None:
    """The mapping of the sheet that these plays are a copy of. Up to half of its rows may have been edited since."""
    for mapping in earlier:
        if 2 * len(plays.intersection(mapping.first_plays)) >= len(set(mapping.first_plays)) > 0:
            return mapping
    return None


def _from_another_sheet(
    bench: Bench, data: bytes, given: Hints, earlier: Sequence[SheetMapping]
) -> tuple[SheetMapping, Hints]:
    """The mapping to follow for a sheet that is a copy of none, and those of its hints that hold for this one."""
    reading_only = replace(Hints(**earlier[0].hints), rules=None, wins=None, labels={})
    if any(mapping.hints.keys() & {"wins", "labels"} for mapping in earlier):
        games = _games(bench, data, _combined(reading_only, given))
        if mapping := next((mapping for mapping in earlier if games and set(mapping.games) == games), None):
            before = Hints(**mapping.hints)
            labels = {
                label: answer for label, answer in before.labels.items() if label not in (EVERY_UNKNOWN, NO_LABEL)
            }
            return mapping, replace(before, rules=None, labels=labels)
    return earlier[0], reading_only


def _games(bench: Bench, data: bytes, hints: Hints) -> set[str | None]:
    """The games of a sheet's plays under these hints, with None for any that is not settled."""
    try:
        read_log(data, hints, log := Log())
        return {match.game for match in match_labels(bench, "", log, hints) if not match.skip}
    except Unreadable:
        return {None}


def _combined(before: Hints, given: Hints) -> Hints:
    """The earlier hints, under any that are given now. The labels are only those given."""
    columns = {
        heading: role
        for heading, role in before.columns.items()
        if heading not in given.columns and (role == "keep" or role not in given.columns.values())
    }
    names = {**before.names, **given.names}
    return replace(
        replace(before, **said(given)), columns=columns | dict(given.columns), names=names, labels=given.labels
    )


def _labels_in_use(data: bytes, hints: Hints, before: Hints) -> dict[str, str]:
    """The earlier labels that this sheet has too."""
    if before.labels.keys() <= {EVERY_UNKNOWN}:
        return dict(before.labels)
    try:
        read_log(data, replace(hints, labels={**before.labels, **hints.labels}), log := Log())
    except Unreadable:
        return dict(before.labels)
    used = {EVERY_UNKNOWN, *(name_key(label) for play in log.plays for label in [label_of(play.labels), *play.labels])}
    return {label: meaning for label, meaning in before.labels.items() if name_key(label) in used}
