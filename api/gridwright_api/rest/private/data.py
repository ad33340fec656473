"""The page's routes for past imports and their clashes, and for the names of the people in the journal."""

from dataclasses import asdict
from typing import Any

from marshmallow import Schema, fields

from gridwright.exchange import exports, imports
from gridwright.exchange.merge import clashes
from gridwright.exchange.merge.change_words import change_sentences
from gridwright.journal.fields import Text, one_of
from gridwright.journal.versions import Whose
from gridwright.playtest.sessions import people

from ...requests.sessions import RenameSchema
from ..blueprint import Blueprint, bench, parse

routes = Blueprint("data", __name__, url_prefix="/_")


class _Settling(Schema):
    ids = fields.List(Text(40), required=True)
    keep = one_of("mine", "theirs", required=True)


@routes.get("/data")
def data() -> dict[str, Any]:
    journal = bench().journal
    return {
        "imports": [
            {**asdict(it), "changes": change_sentences(journal, journal.updates(it.id))}
            for it in reversed(journal.imports())
            if not it.undone_at
        ],
        "clashes": [
            {"id": it.id, "session": int(it.ref.key) if it.ref.kind == "sessions" else None, **it.words._asdict()}
            for it in clashes.open_clashes(journal)
        ],
        "people": people.everyone(bench()),
        "secrets_warning": exports.secrets_warning(bench()),
    }


@routes.post("/clashes")
@parse(_Settling)
def settle(ids: list[str], keep: Whose) -> dict[str, Any]:
    imports.settle(bench(), ids, keep)
    return {}


@routes.get("/imports/<id:id>/undo")
def what_undoing_does(id: int) -> dict[str, Any]:
    return {"summary": imports.undo(bench(), id, dry_run=True).summary}


@routes.post("/imports/<id:id>/undo")
def undo_import(id: int) -> dict[str, Any]:
    return {"summary": imports.undo(bench(), id).summary}


@routes.post("/rename")
@parse(RenameSchema)
def rename(old: str, new: str) -> dict[str, int]:
    return {"sessions": people.rename(bench(), old, new)}
