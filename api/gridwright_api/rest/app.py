"""Putting the server together."""

from importlib.metadata import version
from importlib.resources import files

from flask import Flask
from flask_smorest import Api

from gridwright.playtest.bench import Bench
from gridwright.playtest.bot_turns import BotTurns
from gridwright.playtest.jobs import Jobs

from . import guards, page, private, refusals, rules, sessions, simulations
from .blueprint import SessionId

LARGEST_REQUEST = 1_000_000


def create_app(bench: Bench) -> Flask:
    web = files("gridwright_web")
    app = Flask(__name__, static_folder=str(web / "static"), template_folder=str(web / "templates"))
    app.config.update(
        BENCH=bench,
        BOT_TURNS=BotTurns(bench),
        JOBS=Jobs(bench),
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        API_TITLE="Gridwright",
        API_VERSION=version("gridwright"),
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/api",
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.converters["id"] = SessionId
    api = Api(app)
    api.register_blueprint(rules.routes)
    api.register_blueprint(sessions.routes)
    app.register_blueprint(private.routes)
    app.register_blueprint(simulations.routes)
    app.register_blueprint(page.routes)
    guards.install(app)
    refusals.install(app)
    return app
