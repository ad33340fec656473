"""What every group of routes shares: strict parsing, the bench, and a watch on its plugins."""

import json
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ClassVar

import flask_smorest
from flask import Request, abort, current_app
from marshmallow import RAISE
from webargs.flaskparser import FlaskParser
from werkzeug.routing import BaseConverter, IntegerConverter

from gridwright.playtest.answers.jobs import Jobs
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.table.bot_turns import BotTurns

DEEPEST = 20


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


class LinkTokenConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]{1,64}"


class StrictParser(FlaskParser):
    """Refuses unknown query parameters, and bodies that are not plain JSON."""

    DEFAULT_UNKNOWN_BY_LOCATION: ClassVar[dict[str, str | None]] = {"json": RAISE, "query": RAISE}  # type: ignore[misc]

    def _raw_load_json(self, req: Request) -> Any:
        if not req.is_json:
            abort(415, "send the body as JSON, with the header Content-Type: application/json")
        return read_json(req.get_data())


def read_json(text: bytes | str) -> Any:
    too_deep = f"it is nested more than {DEEPEST} deep"
    try:
        content = json.loads(text)
    except RecursionError:
        abort(400, f"the body is not accepted: {too_deep}")
    except ValueError as error:
        reason = error if isinstance(error, json.JSONDecodeError) else "it holds too long a number, or is not UTF-8"
        abort(400, f"the body is not valid JSON: {reason}")
    level = [content]
    for _ in range(DEEPEST + 1):
        level = [
            it
            for outer in level
            if isinstance(outer, dict | list)
            for it in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        abort(400, f"the body is not accepted: {too_deep}")
    return content


def _watched(route: Callable[..., Any]) -> Callable[..., Any]:
    """A plugin that never answers must not keep one of the server's few threads."""

    @wraps(route)
    def watched(**values: Any) -> Any:
        return bench().watchdog.run(partial(route, **values))

    return watched


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

    def add_url_rule(self, rule: str, endpoint: str | None, view_func: Callable[..., Any], **options: Any) -> None:
        """A public route's operation id is its function's name, which generated clients use. So keep those names."""
        documented = self.doc(operationId=view_func.__name__)(view_func)
        super().add_url_rule(rule, endpoint, _watched(documented), **options)


parse = Blueprint.ARGUMENTS_PARSER.use_kwargs
"""For a route that is not in the OpenAPI document."""
