"""Routes under `/_/`, which only the page uses. They may change in any release."""

from dataclasses import asdict
from typing import Any

from gridwright.lab.metrics import METRICS
from gridwright.playtest import catalogue, play, rule_sets
from gridwright.playtest.errors import blaming

from .. import replies, requests
from ..fields import Text
from .blueprint import Blueprint, bench
from .sessions import shown

routes = Blueprint("private", __name__, url_prefix="/_")
parse = Blueprint.ARGUMENTS_PARSER.use_kwargs


@routes.get("/switchboard")
@parse(requests.SpecQuerySchema, location="query")
def switchboard(spec: str) -> dict[str, Any]:
    with blaming("spec"):
        board = catalogue.switchboard(bench(), spec)
    saved = board.saved and replies.RuleSetSchema().dump(board.saved)
    return asdict(board) | {"saved": saved, "problems": [problem._asdict() for problem in board.problems]}


@routes.get("/plugins")
def plugins() -> list[dict[str, Any]]:
    return [
        replies.PluginSchema().dump(it) | {"kind": type(it.declaration).__name__ if it.declaration else "Bots"}
        for it in bench().plugins.plugins
    ]


@routes.get("/menus")
def menus() -> dict[str, Any]:
    """What the page's menus offer, and what its forms remember."""
    journal = bench().journal
    latest = {source: journal.latest(source) for source in ("paper", "screen")}
    return {
        "rule_sets": rule_sets.known(bench()),
        "players": journal.player_names(),
        "latest": {source: it and replies.SessionSchema().dump(shown(it)) for source, it in latest.items()},
        "metrics": replies.MetricSchema(many=True).dump(METRICS.values()),
        "bots": [{"name": bot.name, "about": bot.about} for bot in bench().plugins.bots.values()],
    }


@routes.get("/sessions/<id:id>/extensions")
@parse({"picked": Text(200, required=True)}, location="query")
def extensions(id: int, picked: str) -> dict[str, Any]:
    return {"lit": play.extensions(bench(), id, picked)}


@routes.post("/sessions/<id:id>/why-not")
@parse({"picked": Text(200, required=True)})
def why_not(id: int, picked: str) -> dict[str, Any]:
    return {"reason": play.why_not(bench(), id, picked)}


@routes.post("/sessions/<id:id>/draw")
@parse(requests.VersionSchema)
def draw(id: int, version: int) -> Any:
    return replies.SessionSchema().dump(shown(play.draw(bench(), id, version)))
