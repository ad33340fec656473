"""The routes of one game in play. They are mounted twice: by session for the host, and by link for a phone."""

from functools import partial
from typing import Any

from flask import g
from marshmallow import Schema

from gridwright import GridwrightError
from gridwright.engine import PluginStuck
from gridwright.journal.early_answers import early_answers
from gridwright.journal.fields import Text, Whole
from gridwright.journal.records import PhoneLink, Session
from gridwright.playtest.bench.errors import Forbidden, Invalid, NotFound, Stale
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.rules.rulebook import rulebook
from gridwright.playtest.sessions import feedback
from gridwright.playtest.table import at_once, links, notes, play, views

from ... import replies
from ...page_replies.scenes import scene_reply
from ...requests.playing import ActionSchema, FeedbackSchema, NoteSchema, VersionSchema
from ..blueprint import Blueprint, bench, bots, parse
from ..guards import PHONE
from ..idempotency import request_key
from ..refusals import refused
from ..sessions import session_reply

routes = Blueprint("table", __name__)
for_phones = Blueprint(PHONE, __name__)
"""What the host does through the public routes. These reply with no more than a phone may see."""


class AnswererSchema(Schema):
    """Who answers while all decide at once. A phone answers for its own seat."""

    seat = Whole(strict=False)
    ticket = Text(80, blank=False)


class AnswerSchema(AnswererSchema, ActionSchema):
    pass


class MomentSchema(AnswererSchema, VersionSchema):
    pass


class PickedSchema(AnswererSchema):
    picked = Text(200, required=True)


_FOR_GUESTS = (
    "label",
    "status",
    "practice",
    "outcome",
    "players.name",
    "players.bot",
    "players.team",
    "players.winner",
)


@routes.url_value_preprocessor
@for_phones.url_value_preprocessor
def _take_the_way_in(_: str | None, values: dict[str, Any]) -> None:
    g.token, g.id = values.pop("token", None), values.pop("id", None)


@routes.before_request
@for_phones.before_request
def _follow_the_link() -> None:
    g.link = g.token and links.follow(bench(), g.token)
    g.id = g.link.session if g.link else g.id


@routes.errorhandler(GridwrightError)
@for_phones.errorhandler(GridwrightError)
def _refuse_without_telling(error: GridwrightError) -> Any:
    """A failure's message can hold a plugin's data or a path, so a phone is told only of refusals and delays."""
    is_plain = isinstance(error, Forbidden | NotFound | Stale | PluginStuck) or (
        isinstance(error, Invalid) and error.field != "rules"
    )
    return refused(error if is_plain or not g.token else GridwrightError("that failed; the host's screen may say why"))


def _link() -> PhoneLink | None:
    link: PhoneLink | None = g.link
    return link


def _moving(otherwise: play.Guard = play.anyone) -> play.Guard:
    return links.moving(link) if (link := _link()) else otherwise


def _answerer(seat: int | None = None, ticket: str | None = None) -> at_once.Answerer | None:
    if link := _link():
        return at_once.Answerer(links.player_of(link), ticket)
    return None if seat is None else at_once.Answerer(seat, ticket)


def _early() -> str | None:
    """An early answer makes no new version, so a page watches this too."""
    return at_once.fingerprint(early_answers(bench().journal, g.id))


def _bot_trouble(session: Session) -> str | None:
    return bots().trouble(session, partial(links.for_phones, otherwise="the bot cannot move") if _link() else str)


@routes.get("/pulse")
def pulse() -> dict[str, Any]:
    """Every open page asks this a few times a second. A held stream would take one of the server's few threads."""
    session, link = bench().session(g.id), _link()
    onward = link and links.onward_from(bench(), link)
    return {
        "version": session.version,
        "early": _early(),
        "onward": onward and onward.token,
        "moved_to": link.token if link and link.token != g.token else None,
        "stuck": _bot_trouble(session),
    }


@routes.get("/view")
@parse({"seat": Whole(strict=False)}, location="query")
def view(seat: int | None = None) -> dict[str, Any]:
    with bench().journal.reading():
        session, link = bench().session(g.id), _link()
        seen = links.view(bench(), link) if link else links.host_view(bench(), g.id, seat)
        about = replies.SessionSchema(only=_FOR_GUESTS if link else None).dump(session_reply(session))
        about["heading"], early = Labels(bench()).heading(session.snapshot), _early()
    about["sheet"] = [vars(line) for line in rulebook(bench(), session.snapshot)]
    about["game"], questions = session.snapshot.game, []
    if link and link.seat is not None:
        about["players"][link.seat]["feedback"] = given = session.players[link.seat].feedback
        questions = feedback.form_for(bench().journal, session.snapshot.game, given)
    return {
        "session": about,
        "view": {**scene_reply(seen), "bot_trouble": _bot_trouble(session), "early": early},
        "guest": link and {"seat": link.seat},
        "questions": questions,
        "tags": notes.TAGS,
    }


@routes.post("/actions")
@parse(AnswerSchema)
def act(action: str, version: int, **who: Any) -> dict[str, Any]:
    session = play.act(bench(), g.id, action, version, _moving(play.any_person), _answerer(**who))
    return {"version": bots().wake(session).version}


@routes.post("/draw")
@parse(MomentSchema)
def draw(version: int, **who: Any) -> dict[str, Any]:
    return {"version": bots().wake(play.draw(bench(), g.id, version, _moving(), _answerer(**who))).version}


@routes.post("/undo")
@parse(MomentSchema)
def undo(version: int, **who: Any) -> dict[str, Any]:
    if link := _link():
        session = play.undo(bench(), g.id, version, links.undoing(link), _answerer(**who))
    else:
        session = links.host_undo(bench(), g.id, version, _answerer(**who))
    return {"version": bots().wake(session).version}


@routes.get("/extensions")
@parse(PickedSchema, location="query")
def extensions(picked: str, **who: Any) -> dict[str, Any]:
    return {"lit": views.extensions(bench(), g.id, picked, _moving(), _answerer(**who))}


@routes.post("/why-not")
@parse(PickedSchema)
def why_not(picked: str, **who: Any) -> dict[str, Any]:
    return {"reason": views.why_not(bench(), g.id, picked, _moving(), _answerer(**who))}


@for_phones.post("/notes")
@parse(NoteSchema)
def pin(**note: Any) -> dict[str, Any]:
    author = bench().session(g.id).players[links.player_of(g.link)].name
    session = notes.pin(bench(), g.id, author=author, key=request_key(), **note)
    own_notes = [pinned for pinned in session.turn_notes if pinned.author == author]
    return {"turn_notes": [{"turn": pinned.turn} for pinned in own_notes[-1:]]}


@for_phones.post("/feedback")
@parse(FeedbackSchema)
def give_feedback(seat: int, answers: dict[str, Any]) -> dict[str, Any]:
    if links.player_of(g.link) != seat:
        raise Forbidden("a phone gives only its own player's feedback")
    return dict(feedback.give(bench(), g.id, seat, answers).players[seat].feedback)
