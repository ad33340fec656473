"""What every group of routes shares: strict parsing, and the bench."""

import json
from typing import Any, ClassVar

import flask_smorest
from flask import Request, abort, current_app
from marshmallow import RAISE
from webargs.flaskparser import FlaskParser
from werkzeug.routing import BaseConverter, IntegerConverter

from gridwright.playtest.bench import Bench
from gridwright.playtest.bot_turns import BotTurns
from gridwright.playtest.jobs import Jobs


def bench() -> Bench:
    current: Bench = current_app.config["BENCH"]
    return current


def bots() -> BotTurns:
    current: BotTurns = current_app.config["BOT_TURNS"]
    return current


def jobs() -> Jobs:
    current: Jobs = current_app.config["JOBS"]
    return current


class SessionId(IntegerConverter):
    """No longer than SQLite's integers."""

    regex = r"[0-9]{1,18}"


class Token(BaseConverter):
    regex = r"[A-Za-z0-9_-]{1,64}"


class StrictParser(FlaskParser):
    """Refuses unknown query parameters, and bodies that are not plain JSON."""

    DEFAULT_UNKNOWN_BY_LOCATION: ClassVar[dict[str, str | None]] = {"json": RAISE, "query": RAISE}  # type: ignore[misc]

    def _raw_load_json(self, req: Request) -> Any:
        if not req.is_json:
            abort(415, "send the body as JSON, with the header Content-Type: application/json")
        try:
            return json.loads(req.get_data())
        except (ValueError, RecursionError) as error:
            reason = error if isinstance(error, json.JSONDecodeError) else "it holds something too deep, long or odd"
            abort(400, f"the body is not valid JSON: {reason}")


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()


parse = Blueprint.ARGUMENTS_PARSER.use_kwargs
"""For a route that is not in the OpenAPI document."""
