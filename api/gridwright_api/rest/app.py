"""Putting the server together."""

from collections.abc import Callable
from importlib import resources
from importlib.metadata import version

import flask_smorest
from flask import Flask

from gridwright.playtest.bench import Bench
from gridwright.playtest.bot_turns import BotTurns
from gridwright.playtest.jobs import Jobs

from . import data, files, guards, importing, page, private, questions, refusals, rules, sessions, simulations, table
from .blueprint import LinkTokenConverter, SessionId

LARGEST_REQUEST = 1_000_000


class Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = refusals.ErrorSchema


def create_app(bench: Bench, addresses: Callable[[], list[str]] | None = None) -> Flask:
    """`addresses` gives those at which phones can reach the server, if they can."""
    web = resources.files("gridwright_web")
    app = Flask(__name__, static_folder=str(web / "static"), template_folder=str(web / "templates"))
    app.config.update(
        BENCH=bench,
        ADDRESSES=addresses,
        BOT_TURNS=BotTurns(bench),
        JOBS=Jobs(bench),
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        API_TITLE="Gridwright",
        API_VERSION=version("gridwright"),
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/api",
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.converters.update(id=SessionId, token=LinkTokenConverter)
    api = Api(app)
    api.register_blueprint(rules.routes)
    api.register_blueprint(sessions.routes)
    for module in (private, simulations, questions, files, importing, data, page):
        app.register_blueprint(module.routes)
    app.register_blueprint(table.routes, name="host", url_prefix="/_/sessions/<id:id>")
    app.register_blueprint(table.routes, name=guards.GUEST, url_prefix="/_/links/<token:token>")
    guards.install(app)
    refusals.install(app)
    return app
