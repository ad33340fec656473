"""Routes for sessions: logging, playing, finding and correcting them."""

from typing import Any

from gridwright.journal.records import Filter, Session
from gridwright.journal.request_keys import already_stored
from gridwright.playtest.sessions import feedback, sessions
from gridwright.playtest.table import notes, play, views

from .. import replies
from ..requests.playing import ActionSchema, FeedbackSchema, SignedNoteSchema, VersionSchema, ViewQuerySchema
from ..requests.sessions import NewSessionSchema, SessionEditSchema, SessionsQuerySchema
from .blueprint import Blueprint, bench, bots
from .idempotency import KEY_HEADER, request_key

routes = Blueprint("sessions", __name__, url_prefix="/api/sessions", description="Games played and logged")


def session_reply(session: Session) -> dict[str, Any]:
    """A session's fields for a reply. If a bot is to move, this wakes it."""
    return replies.session_fields(bench(), bots().wake(session))[0]


@routes.post("")
@routes.doc(parameters=[KEY_HEADER])
@routes.arguments(NewSessionSchema, as_kwargs=True)
@routes.response(201, replies.SessionSchema)
def create_session(source: str, **given: Any) -> dict[str, Any]:
    """Start a game on the screen, store one from its actions, or log one played on paper

    `actions` is a whole or partial game. It holds every step in order, chance's and bots' too, and each is taken as
    given. If one is refused, the 422 names its index and nothing is stored. Play goes on from the end of the list, as
    `chance` says. Such a game is not timed unless `minutes` is given.
    """
    key = request_key()
    create = sessions.log if source == "paper" else play.start
    # A retry is answered even if its rules can no longer be loaded.
    return session_reply(already_stored(bench().journal, key) or create(bench(), key=key, **given))


@routes.get("")
@routes.arguments(SessionsQuerySchema, location="query", as_kwargs=True)
@routes.response(200, replies.SessionPageSchema)
def list_sessions(limit: int, offset: int, rules: str | None = None, **wanted: Any) -> dict[str, Any]:
    """List sessions, newest first"""
    total, found = sessions.find(bench(), Filter(**wanted), rules, limit, offset)
    return {"total": total, "items": replies.session_fields(bench(), *found)}


@routes.get("/<id:id>")
@routes.response(200, replies.SessionSchema)
def read_session(id: int) -> dict[str, Any]:
    """One session"""
    return session_reply(bench().session(id))


@routes.patch("/<id:id>")
@routes.arguments(SessionEditSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def edit_session(id: int, **changes: Any) -> dict[str, Any]:
    """Change the fields that are given, and keep the rest"""
    return session_reply(sessions.edit(bench(), id, **changes))


@routes.delete("/<id:id>")
@routes.response(200, replies.SessionSchema)
def delete_session(id: int) -> dict[str, Any]:
    """Delete a session, in a way that can be undone"""
    return session_reply(sessions.delete(bench(), id))


@routes.post("/<id:id>/restore")
@routes.response(200, replies.SessionSchema)
def restore_session(id: int) -> dict[str, Any]:
    """Bring back a deleted session"""
    return session_reply(sessions.restore(bench(), id))


@routes.post("/<id:id>/actions")
@routes.arguments(ActionSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def play_action(id: int, action: str, version: int) -> dict[str, Any]:
    """Play an action: 409 if the version is stale, 422 with the reason if it is illegal"""
    return session_reply(play.act(bench(), id, action, version))


@routes.post("/<id:id>/undo")
@routes.arguments(VersionSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def undo_action(id: int, version: int) -> dict[str, Any]:
    """Take back the last thing that a person did"""
    return session_reply(play.undo(bench(), id, version))


@routes.get("/<id:id>/view")
@routes.arguments(ViewQuerySchema, location="query", as_kwargs=True)
@routes.response(200, replies.ViewSchema)
def view_session(id: int, seat: int | None = None, step: int | None = None) -> dict[str, Any]:
    """The board as data, and the decision at hand"""
    return {**views.view(bench(), id, seat, step), "bot_trouble": bots().trouble(bench().session(id))}


@routes.post("/<id:id>/notes")
@routes.doc(parameters=[KEY_HEADER])
@routes.arguments(SignedNoteSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def add_note(id: int, **note: Any) -> dict[str, Any]:
    """Pin a note to a moment of a game. It is the last of `turn_notes`, and the version stays"""
    return session_reply(notes.pin(bench(), id, key=request_key(), **note))


@routes.post("/<id:id>/feedback")
@routes.arguments(FeedbackSchema, as_kwargs=True)
@routes.response(200, replies.SessionSchema)
def give_feedback(id: int, seat: int, answers: dict[str, Any]) -> dict[str, Any]:
    """Store a person's answers after a game, and keep those left out. The version stays"""
    return session_reply(feedback.give(bench(), id, seat, answers))
