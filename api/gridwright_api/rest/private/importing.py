"""The page's routes for previewing and importing a file."""

from typing import Any

from flask import abort, request
from marshmallow import ValidationError

from gridwright.exchange import imports, mappings
from gridwright.importing.plays import Hints
from gridwright.journal.fields import problems
from gridwright.playtest.bench.errors import Invalid

from ...page_replies.importing import preview
from ...requests.imports import HintsSchema
from ..blueprint import Blueprint, bench, read_json

routes = Blueprint("importing", __name__, url_prefix="/_")

LARGEST_UPLOAD = 50_000_000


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
    if recalled := None if "fresh" in request.form else mappings.recall(bench(), data, hints):
        hints = recalled.hints
    report = imports.import_file(bench(), (file.filename or "")[:200], data, hints, dry_run=action == "preview")
    mappings.remember(bench(), data, hints, report)
    first_row, first_play = (max(request.form.get(name, 0, type=int), 0) for name in ("rows", "plays"))
    return {
        **preview(bench(), report, first_row, first_play),
        "recalled_from": recalled and recalled.file,
        "hints": mappings.said(hints),
    }
