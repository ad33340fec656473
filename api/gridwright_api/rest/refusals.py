"""Every refusal as `{code, status, message, kind?, errors?, session?}`."""

from http import HTTPStatus
from typing import Any

from flask import Flask, Response, jsonify, request
from flask_smorest import error_handler
from marshmallow import fields
from werkzeug.exceptions import HTTPException

from gridwright import GridwrightError, IllegalAction, PluginError, RulesError
from gridwright.engine import PluginStuck, UnknownBot
from gridwright.journal.database import JournalError
from gridwright.journal.request_keys import KeyReused
from gridwright.lab.study.claims import BadStudy
from gridwright.lab.sweep.targets import BadSweep
from gridwright.playtest.bench.errors import Busy, Forbidden, Invalid, NotFound, Stale

from ..field_names import in_plain_words

_CODES = {Forbidden: 403, NotFound: 404, Stale: 409, Busy: 429, JournalError: 503, PluginStuck: 503}
_KINDS = {
    RulesError: "rules",
    IllegalAction: "action",
    UnknownBot: "bot",
    PluginError: "plugin",
    BadStudy: "study",
    BadSweep: "sweep",
    KeyReused: "key",
}


class ErrorSchema(error_handler.ErrorSchema):  # type: ignore[misc]
    kind = fields.String(metadata={"description": "What is at fault, such as fields, rules, action, bot or plugin"})
    session = fields.Integer(metadata={"description": "If `kind` is `key`, the session that the key belongs to"})
    errors = fields.Dict(
        metadata={
            "description": "The reasons, by place (`json` or `query`), then by field, and then by index or inner field",
            "examples": [{"json": {"actions": {"1": ["the shape must cover your home corner"]}}}],
        }
    )


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(GridwrightError, refused)
    # An export or an upload goes through a temporary file, for which the disk may have no room.
    app.register_error_handler(OSError, lambda error: _reply(503, f"a file could not be used: {error.strerror}"))


def _reply(code: int, message: str | None, **details: object) -> Response:
    """Empty details are left out."""
    body = {"code": code, "status": HTTPStatus(code).phrase, "message": message}
    response = jsonify(body | {name: value for name, value in details.items() if value})
    response.status_code = code
    return response


def _http_error(error: HTTPException) -> Response:
    errors = getattr(error, "data", {}).get("messages")
    message = " ".join(map(in_plain_words, errors.values())) if errors else error.description
    if error.code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        message = f"that is too large: the limit here is {(request.max_content_length or 0) // 10**6} MB"
    response = _reply(error.code or 500, message, kind="fields" if errors else None, errors=errors)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def refused(error: GridwrightError) -> Response:
    place = "query" if request.method == "GET" else "json"
    errors = {place: _by_field(error.field, str(error))} if isinstance(error, Invalid) else None
    session = error.session_id if isinstance(error, KeyReused) else None
    return _reply(_CODES.get(type(error), 422), str(error), kind=_kind(error), errors=errors, session=session)


def _by_field(path: str, message: str) -> dict[str, Any]:
    """A path such as `actions.3` is nested, as marshmallow's own are."""
    field, _, inner = path.partition(".")
    return {field: _by_field(inner, message) if inner else [message]}


def _kind(error: GridwrightError) -> str | None:
    """What was at fault. An `Invalid` has the kind of the error that it was made from."""
    cause = error.__cause__ if isinstance(error, Invalid) else error
    return next((kind for base, kind in _KINDS.items() if isinstance(cause, base)), None)
