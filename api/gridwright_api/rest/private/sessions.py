"""The page's routes for stored sessions: their results, replays, notes, rematches and phones' links."""

from dataclasses import replace
from typing import Any

import segno
from flask import current_app, request

from gridwright.journal.fields import Flag, Text, Whole, one_of
from gridwright.journal.records import PhoneLink
from gridwright.lab.formatting import amount_in_one_game
from gridwright.lab.metrics import METRICS
from gridwright.playtest.answers.compare import rule_differences
from gridwright.playtest.sessions import feedback, remarks
from gridwright.playtest.sessions.results import implied_winners, sides_of, winning_seats
from gridwright.playtest.sessions.sessions import PlayerChanges, draft
from gridwright.playtest.table import links, notes, play, views

from ... import replies
from ...page_replies.results import result_reply
from ...page_replies.scenes import scene_reply
from ...requests.fields import reference
from ...requests.sessions import ResultFormSchema
from ..blueprint import Blueprint, bench, bots, parse
from ..idempotency import request_key
from ..sessions import session_reply

routes = Blueprint("page_sessions", __name__, url_prefix="/_")

_MOST_NOTES = 200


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
    """As the public route, with what the session's screen needs. A deleted session can be looked at too."""
    session = bench().session(id, deleted=True)
    game = session.snapshot.game
    return {
        **replies.SessionSchema().dump(session_reply(session)),
        "game": game,
        "forms": [feedback.form_for(bench().journal, game, player.feedback) for player in session.players],
        "deleted": bool(session.deleted_at),
        "teams": [side for side in sides_of(replace(session, together=False)) if session.players[side[0]].team],
        "follows_scores": winning_seats(session) == implied_winners(session),
    }


@routes.post("/result")
@parse(ResultFormSchema)
def preview_result(
    rules: str, players: list[PlayerChanges], together: bool, ticked: list[int] | None, corrects: int | None
) -> dict[str, Any]:
    """Who would win if the form for a game on paper were saved. Nothing is stored."""
    stored = None if corrects is None else bench().session(corrects)
    return result_reply(draft(bench(), rules, players, together, stored), ticked, stored)


@routes.get("/sessions/<id:id>/replay")
@parse({"step": Whole(strict=False)}, location="query")
def replay(id: int, step: int | None = None) -> dict[str, Any]:
    return scene_reply(views.view(bench(), id, step=step, deleted=True))


@routes.get("/sessions/<id:id>/beside/<id:other>")
def beside(id: int, other: int) -> dict[str, Any]:
    """The rules in which two sessions differ, and what was measured in each."""
    sessions = [bench().session(id), bench().session(other)]
    measured = {name for session in sessions for name in session.metrics}
    if not any(bench().can_draw(session.snapshot) or session.metrics.get("draws") for session in sessions):
        measured.discard("draws")
    return {
        "rule_differences": list(rule_differences([bench().reworded(it.snapshot) for it in sessions])),
        "measures": [
            {"title": metric.title, "values": [amount_in_one_game(metric, it.metrics.get(name)) for it in sessions]}
            for name, metric in METRICS.items()
            if name in measured
        ],
    }


@routes.post("/sessions/<id:id>/rematch")
def rematch(id: int) -> dict[str, int]:
    return {"id": bots().wake(links.rematch(bench(), id)).id}


@routes.post("/sessions/<id:id>/branch")
@parse({"step": Whole(required=True)})
def branch(id: int, step: int) -> dict[str, int]:
    return {"id": bots().wake(play.branch(bench(), id, step, request_key())).id}


@routes.post("/sessions/<id:id>/unpin")
@parse({"created_at": Text(80, required=True)})
def unpin(id: int, created_at: str) -> dict[str, int]:
    return {"id": notes.unpin(bench(), id, created_at).id}


@routes.get("/notes")
@parse({"words": Text(200), "tag": one_of(*notes.TAGS), "rules": reference()}, location="query")
def search_notes(**wanted: str) -> dict[str, Any]:
    found = remarks.search(bench(), **wanted)
    return {"total": len(found), "items": found[:_MOST_NOTES]}
