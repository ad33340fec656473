"""Routes under `/_/`, which only the page uses. They may change in any release."""

from dataclasses import asdict
from typing import Any

import segno
from flask import Response, current_app, jsonify, request

from gridwright.bots.expert import Expert
from gridwright.engine import clash
from gridwright.journal.fields import Flag, Text, Whole, one_of
from gridwright.journal.records import PhoneLink, Wins
from gridwright.lab.formatting import amount_in_one_game
from gridwright.lab.metrics import METRICS
from gridwright.playtest import (
    catalogue,
    diary,
    feedback,
    links,
    notes,
    packages,
    paper_games,
    play,
    plugin_list,
    printing,
    rule_sets,
    tweaks,
    views,
)
from gridwright.playtest.compare import rule_differences
from gridwright.playtest.errors import invalid_field
from gridwright.playtest.switchboard import switchboard

from .. import replies
from ..drawing.board import draw_board
from ..requests.fields import reference
from ..requests.rule_sets import SameRulesSchema, SpecQuerySchema, WinsSchema, WordingSchema
from .blueprint import Blueprint, bench, bots, parse
from .page_replies import scene_reply
from .sessions import session_reply

routes = Blueprint("private", __name__, url_prefix="/_")

_MOST_NOTES = 200


@routes.get("/switchboard")
@parse(SpecQuerySchema, location="query")
def read_switchboard(spec: str) -> dict[str, Any]:
    with invalid_field("spec"):
        board = switchboard(bench(), spec)
    saved = board.saved and replies.RuleSetSchema().dump(board.saved)
    problems = [it._asdict() | {"clash": _clash(board.game.name, it.variants)} for it in board.problems]
    return asdict(board) | {"saved": saved, "problems": problems}


def _clash(game: str, variants: tuple[str, ...]) -> str | None:
    """Why two variants cannot both be on. None for any other problem."""
    plugins = bench().plugins
    return clash(*(plugins.variant(plugins.game(game), name) for name in variants)) if len(variants) == 2 else None


@routes.get("/plugins")
def plugins() -> list[dict[str, Any]]:
    return [asdict(it) | {"source": it.source} for it in plugin_list.entries(bench().plugins)]


@routes.get("/packages")
def packages_to_install() -> list[packages.Package]:
    return packages.to_install(bench().plugins)


@routes.get("/rules")
@parse(SpecQuerySchema, location="query")
def read_rules(spec: str) -> dict[str, Any]:
    """As the public route, with what the Log form needs."""
    with invalid_field("spec"):
        sheet = catalogue.sheet(bench(), spec)
    return dict(replies.RulesSchema().dump(sheet), sides=sheet.sides, on_points=sheet.on_points)


@routes.get("/menus")
def menus() -> dict[str, Any]:
    """What the page's menus offer, and what its forms remember."""
    journal = bench().journal
    latest = {source: journal.latest(source) for source in ("paper", "screen")}
    return {
        "rule_sets": rule_sets.known(bench()),
        "players": list(journal.people()),
        "numbers": journal.number_titles(),
        "latest": {source: it and replies.SessionSchema().dump(session_reply(it)) for source, it in latest.items()},
        "questions": list(feedback.QUESTIONS.values()),
        "tags": notes.TAGS,
        "strong_bot": bench().plugins.name_of(Expert),
        "bots": [{"name": name, "about": bot.about} for name, bot in bench().plugins.bots.items()],
    }


@routes.post("/sessions/<id:id>/links")
@parse({"renew": Flag(load_default=False)})
def links_to(id: int, renew: bool) -> dict[str, Any]:
    """Each link at each of the computer's addresses, with its QR code."""
    if (addresses := current_app.config["ADDRESSES"]) is None:
        return {"addresses": None}
    found, port = links.links_to(bench(), id, renew=renew), request.environ["SERVER_PORT"]

    def code(link: PhoneLink, address: str) -> dict[str, Any]:
        url = f"http://{address}:{port}/join/{link.token}"
        return {"seat": link.seat, "url": url, "code": segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)}

    return {"addresses": {address: [code(link, address) for link in found] for address in addresses()}}


@routes.get("/sessions/<id:id>")
def read_session(id: int) -> dict[str, Any]:
    """As the public route, but a deleted session can be looked at too."""
    session = bench().session(id, deleted=True)
    return dict(replies.SessionSchema().dump(session_reply(session)), deleted=bool(session.deleted_at))


@routes.get("/sessions/<id:id>/replay")
@parse({"step": Whole(strict=False)}, location="query")
def replay(id: int, step: int | None = None) -> dict[str, Any]:
    return scene_reply(views.view(bench(), id, step=step, deleted=True))


@routes.get("/sessions/<id:id>/beside/<id:other>")
def beside(id: int, other: int) -> dict[str, Any]:
    """The rules in which two sessions differ, and what was measured in each."""
    sessions = [bench().session(id), bench().session(other)]
    return {
        "rule_differences": list(rule_differences([bench().reworded(it.snapshot) for it in sessions])),
        "measures": [
            {"title": metric.title, "values": [amount_in_one_game(metric, it.metrics.get(name)) for it in sessions]}
            for name, metric in METRICS.items()
            if any(name in it.metrics for it in sessions)
        ],
    }


@routes.post("/sessions/<id:id>/rematch")
def rematch(id: int) -> dict[str, int]:
    return {"id": bots().wake(links.rematch(bench(), id)).id}


@routes.post("/sessions/<id:id>/branch")
@parse({"step": Whole(required=True)})
def branch(id: int, step: int) -> dict[str, int]:
    return {"id": bots().wake(play.branch(bench(), id, step)).id}


@routes.post("/sessions/<id:id>/unpin")
@parse({"created_at": Text(80, required=True)})
def unpin(id: int, created_at: str) -> dict[str, int]:
    return {"id": notes.unpin(bench(), id, created_at).id}


@routes.get("/notes")
@parse({"words": Text(200), "tag": one_of(*notes.TAGS), "rules": reference()}, location="query")
def search_notes(**wanted: str) -> dict[str, Any]:
    found = notes.search(bench(), **wanted)
    return {"total": len(found), "items": found[:_MOST_NOTES]}


@routes.get("/diary")
def read_diary() -> list[dict[str, Any]]:
    return [vars(entry) | {"saved": replies.RuleSetSchema().dump(entry.saved)} for entry in diary.entries(bench())]


@routes.post("/wording")
@parse(WordingSchema)
def mend_wording(key: str, text: str) -> dict[str, str]:
    rule_sets.mend(bench(), key, text)
    return {"key": key}


@routes.post("/wins")
@parse(WinsSchema)
def correct_wins(rules: str, wins: Wins) -> dict[str, int]:
    return {"changed": paper_games.correct_wins(bench(), rules, wins)}


@routes.post("/same-rules")
@parse(SameRulesSchema)
def declare_same(rules: str, coded: str | None) -> dict[str, str]:
    return {"words": tweaks.declare_same(bench(), rules, coded).words.short_spec}


@routes.get("/blank-board")
@parse({"rules": reference(required=True), "seed": Whole(strict=False, load_default=0)}, location="query")
def blank_board(rules: str, seed: int) -> Response:
    with invalid_field("rules"):
        board = printing.blank_board(bench(), rules, seed)
    return jsonify(board and vars(board) | {"drawing": asdict(draw_board(board.picture))})
