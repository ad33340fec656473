"""The page's routes for past imports, and for the names of the people in the journal."""

from typing import Any

from gridwright.playtest import imports, people

from ..requests.sessions import RenameSchema
from .blueprint import Blueprint, bench, parse

routes = Blueprint("data", __name__, url_prefix="/_")


@routes.get("/data")
def data() -> dict[str, Any]:
    journal = bench().journal
    return {
        "imports": [it for it in reversed(journal.imports()) if not it.undone_at],
        "people": list(journal.people().items()),
    }


@routes.post("/imports/<id:id>/undo")
def undo_import(id: int) -> dict[str, Any]:
    return {"summary": imports.undo(bench(), id).summary}


@routes.post("/rename")
@parse(RenameSchema)
def rename(old: str, new: str) -> dict[str, int]:
    return {"sessions": people.rename(bench(), old, new)}
