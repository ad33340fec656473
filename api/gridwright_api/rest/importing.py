"""The page's routes for previewing and importing a file."""

from typing import Any

from flask import abort, request
from marshmallow import ValidationError

from gridwright.importing.columns import ROLES, SEAT_ROLES
from gridwright.importing.plays import Hints
from gridwright.journal.fields import problems
from gridwright.playtest import imports
from gridwright.playtest.bench import Labels
from gridwright.playtest.errors import Invalid

from .. import replies
from ..requests.imports import HintsSchema
from .blueprint import Blueprint, bench, read_json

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
    reading = imports.import_file(bench(), (file.filename or "")[:200], file.read(), hints, dry_run=action == "preview")
    label, log, fault = Labels(bench()), reading.log, reading.error
    numbers = range(1, max(4, len(log.columns) // 2) + 1)
    return {
        **replies.ImportSchema().dump(reading),
        "id": reading.done and reading.done.id,
        "error": fault and {"message": str(fault), "hint": fault.hint},
        "sheets": log.sheets,
        "columns": [column._asdict() for column in log.columns],
        "roles": ROLES | {f"{role}-{n}": words.format(n) for n in numbers for role, words in SEAT_ROLES.items()},
        "labels": [
            {"label": it.label, "plays": it.plays, "skip": it.skip, "title": it.snapshot and label(it.snapshot)}
            for it in reading.labels
        ],
        "sessions": replies.SessionSchema(many=True).dump(
            replies.session_fields(bench(), *reading.sessions[:_SESSIONS_IN_A_PREVIEW])
        ),
    }
