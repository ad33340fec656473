"""Routes for sessions: logging, playing, finding and correcting them."""

from typing import Any

from gridwright.journal.records import Filter, Session
from gridwright.playtest import play, sessions, views

from .. import replies
from ..requests.playing import ActionSchema, VersionSchema, ViewQuerySchema
from ..requests.sessions import NewSessionSchema, SessionEditSchema, SessionsQuerySchema
from .blueprint import Blueprint, bench, bots

routes = Blueprint("sessions", __name__, url_prefix="/api/sessions", description="Games played and logged")


def session_reply(session: Session) -> dict[str, Any]:
    """A session's fields for a reply. If a bot is to move, this wakes it."""
    return replies.session_fields(bench(), bots().wake(session))[0]


@routes.post("")
@routes.arguments(NewSessionSchema, as_kwargs=True)
@routes.response(201, replies.SessionSchema)
def create(source: str, **given: Any) -> dict[str, Any]:
    """Start a game on the screen, or log one played on paper"""
    return session_reply(sessions.log(bench(), **given) if source == "paper" else play.start(bench(), **given))


@routes.get("")
@routes.arguments(SessionsQuerySchema, location="query", as_kwargs=True)
@routes.response(200, replies.SessionPageSchema)
def find(limit: int, offset: int, rules: str | None = None, **wanted: Any) -> dict[str, Any]:
    """List sessions, newest first"""
    total, found = sessions.find(bench(), Filter(**wanted), rules, limit, offset)
    return {"total": total, "items": replies.session_fields(bench(), *found)}


@routes.get("/<id:id>")
@routes.response(200, replies.SessionSchema)
def read(id: int) -> dict[str, Any]:
    """One session"""
    return session_reply(bench().session(id))


@routes.patch("/<id:id>")
@routes.arguments(SessionEditSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def edit(id: int, **changes: Any) -> dict[str, Any]:
    """Change the fields that are given, and keep the rest"""
    return session_reply(sessions.edit(bench(), id, **changes))


@routes.delete("/<id:id>")
@routes.response(200, replies.SessionSchema)
def delete(id: int) -> dict[str, Any]:
    """Delete a session, in a way that can be undone"""
    return session_reply(sessions.delete(bench(), id))


@routes.post("/<id:id>/restore")
@routes.response(200, replies.SessionSchema)
def restore(id: int) -> dict[str, Any]:
    """Bring back a deleted session"""
    return session_reply(sessions.restore(bench(), id))


@routes.post("/<id:id>/actions")
@routes.arguments(ActionSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def act(id: int, action: str, version: int) -> dict[str, Any]:
    """Play an action: 409 if the version is stale, 422 with the reason if it is illegal"""
    return session_reply(play.act(bench(), id, action, version))


@routes.post("/<id:id>/undo")
@routes.arguments(VersionSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def undo(id: int, version: int) -> dict[str, Any]:
    """Take back the last thing that a person did"""
    return session_reply(play.undo(bench(), id, version))


@routes.get("/<id:id>/view")
@routes.arguments(ViewQuerySchema, location="query", as_kwargs=True)
@routes.response(200, replies.ViewSchema)
def view(id: int, seat: int | None = None, step: int | None = None) -> dict[str, Any]:
    """The board as data, and the decision at hand"""
    return {**views.view(bench(), id, seat, step), "bot_trouble": bots().trouble(bench().session(id))}
