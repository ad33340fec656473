"""Reading the next copy of a sheet as the last was read."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import Any, NamedTuple

from ..importing.files import read_log, rows_unaided
from ..importing.plays import Hints, Log, Unreadable
from ..importing.sheets.layout import fingerprint
from ..journal.mappings import SheetMapping, has_mappings, mapping_of, set_mapping
from ..journal.records import name_key
from ..playtest.bench.bench import Bench
from .imported_rules import label_of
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
        sheet, plays = fingerprint(rows)
        set_mapping(
            bench.journal,
            sheet,
            SheetMapping(said(replace(hints, lookalikes=None)), report.done.id, next(iter(plays), "")),
        )


def recall(bench: Bench, data: bytes, given: Hints) -> Recalled | None:
    """What the last sheet with these headings adds to the given hints, unless its import was undone."""
    if not (has_mappings(bench.journal) and (rows := rows_unaided(data))):
        return None
    sheet, plays = fingerprint(rows)
    if (mapping := mapping_of(bench.journal, sheet)) is None:
        return None
    record = next((it for it in bench.journal.imports() if it.id == mapping.import_id and not it.undone_at), None)
    before, now = Hints(**mapping.hints), said(given)
    if record is None or any(now[name] != getattr(before, name) for name in _LAYOUT if name in now):
        return None
    if mapping.first_play not in plays:  # Teams use one template for several games.
        if given.rules not in (None, before.rules):
            before = replace(before, wins=None, labels={})
        before = replace(before, rules=None)
    columns = {
        heading: role
        for heading, role in before.columns.items()
        if heading not in given.columns and (role == "keep" or role not in given.columns.values())
    }
    hints = replace(replace(before, **now), columns={**columns, **given.columns}, names={**before.names, **given.names})
    hints = replace(hints, labels={**_labels_in_use(data, hints, before), **given.labels})
    return Recalled(record.file, hints) if hints != given else None


def _labels_in_use(data: bytes, hints: Hints, before: Hints) -> dict[str, str]:
    """The earlier labels that this copy has too. What was said of all unknown ones does not pass to new ones."""
    if not before.labels:
        return {}
    try:
        read_log(data, replace(hints, labels={**before.labels, **hints.labels}), log := Log())
    except Unreadable:
        return dict(before.labels)
    used = {name_key(label) for play in log.plays for label in [label_of(play.labels), *play.labels]}
    return {label: meaning for label, meaning in before.labels.items() if name_key(label) in used}
