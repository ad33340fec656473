"""The page's routes for previewing and importing a file."""

from dataclasses import asdict
from typing import Any

from flask import abort, request
from marshmallow import ValidationError

from gridwright.exchange import imports, mappings
from gridwright.importing.plays import Hints, Log, Unreadable
from gridwright.importing.sheets import roles
from gridwright.journal.fields import problems
from gridwright.journal.records import MOST_PLAYERS
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.bench.rule_labels import Labels

from ... import replies
from ...requests.imports import HintsSchema
from ..blueprint import Blueprint, bench, read_json

routes = Blueprint("importing", __name__, url_prefix="/_")

LARGEST_UPLOAD = 50_000_000
_SESSIONS_IN_A_PREVIEW = 8


@routes.post("/<any(preview, import):action>")
def bring_in(action: str) -> dict[str, Any]:
    request.max_content_length = LARGEST_UPLOAD
    if (file := request.files.get("file")) is None:
        abort(400, "choose a file")
    try:
        hints = Hints(**HintsSchema().load(read_json(request.form.get("hints", "{}"))))
    except ValidationError as error:
        raise Invalid("hints", " ".join(problems(error.messages))) from error
    data = file.read()
    # The page asks once for a file, and from then on sends what was recalled among its own hints.
    if recalled := mappings.recall(bench(), data, hints) if "recall" in request.form else None:
        hints = recalled.hints
    reading = imports.import_file(bench(), (file.filename or "")[:200], data, hints, dry_run=action == "preview")
    mappings.remember(bench(), data, hints, reading)
    label, log = Labels(bench()), reading.log
    return {
        **replies.ImportSchema().dump(reading),
        "id": reading.done and reading.done.id,
        "error": reading.error and _question(reading.error),
        "changes_anything": reading.changes_anything,
        "changes": reading.changes,
        "rule_sets": reading.rule_sets,
        "other_rules": reading.tally.other_rules,
        "exploits": reading.tally.exploits,
        "beliefs": reading.tally.beliefs,
        "recalled": recalled and {"file": recalled.file, "hints": mappings.said(hints)},
        "sheets": log.sheets,
        "columns": [column._asdict() for column in log.columns],
        "roles": roles.menu(_seats_to_offer(log)),
        "labels": [
            {"label": it.label, "plays": it.plays, "skip": it.skip, "title": it.snapshot and label(it.snapshot)}
            for it in reading.labels
        ],
        "sessions": replies.SessionSchema(many=True).dump(
            replies.session_fields(bench(), *reading.sessions[:_SESSIONS_IN_A_PREVIEW])
        ),
    }


def _question(error: Unreadable) -> dict[str, Any]:
    return {"message": str(error), "hint": error.hint, "answers": [asdict(it) for it in error.answers]}


def _seats_to_offer(log: Log) -> int:
    """Those that the columns have, and two more."""
    highest = max((roles.kind_and_seat(it.role)[1] or 0 for it in log.columns), default=0)
    return min(max(highest, sum(it.role.startswith("named") for it in log.columns)) + 2, MOST_PLAYERS)
