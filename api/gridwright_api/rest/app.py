"""Putting the server together."""

import mimetypes
from collections.abc import Callable
from importlib import resources
from importlib.metadata import version

import flask_smorest
from flask import Flask

from gridwright.playtest.answers.jobs import Jobs
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.table.bot_turns import BotTurns

from ..replies.views import document_views
from . import guards, own_questions, page, private, refusals, rules, sessions, simulations
from .blueprint import LinkTokenConverter, SessionId
from .private import table

LARGEST_REQUEST = 1_000_000

_ABOUT = """Log, play, simulate and compare board games. Seats and steps count from 0. Later releases may add fields to
a reply, so ignore those that you do not know.

To play, create a session, read its view, and post an action with the `version` that you last saw. The schema
`Decision` says how to write an action, and `Board` how cells are given.

A refusal is an `Error`: 404 for an unknown id, 409 for a stale version, 422 for a bad field or an illegal action, and
429 when too many simulations are running."""


class Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = refusals.ErrorSchema


def create_app(bench: Bench, addresses: Callable[[], list[str]] | None = None) -> Flask:
    """`addresses` gives those at which phones can reach the server, if they can."""
    # Flask asks the system, and some Windows registries call these plain text, which a browser refuses to use.
    for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, ending)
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
        API_SPEC_OPTIONS={"info": {"description": _ABOUT}},
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.converters.update(id=SessionId, token=LinkTokenConverter)
    api = Api(app)
    document_views(api.spec)
    api.register_blueprint(rules.routes)
    api.register_blueprint(own_questions.routes)
    api.register_blueprint(sessions.routes)
    api.register_blueprint(simulations.routes)
    for routes in (*private.ROUTES, page.routes):
        app.register_blueprint(routes)
    app.register_blueprint(table.routes, name="host", url_prefix="/_/sessions/<id:id>")
    app.register_blueprint(table.routes, name=guards.GUEST, url_prefix="/_/links/<token:token>")
    app.register_blueprint(table.for_phones, url_prefix="/_/links/<token:token>")
    guards.install(app)
    refusals.install(app)
    return app
