"""Playing from phones. A link lets its holder see one session as one seat does, and act for that seat alone."""

from __future__ import annotations

import secrets
from dataclasses import replace

from ..engine import Decision, Replay, Seat, State, Step
from ..journal.records import PhoneLink, Session
from . import play, views
from .bench import Bench
from .errors import Forbidden, NotFound


def links_to(bench: Bench, session_id: int, *, renew: bool = False) -> list[PhoneLink]:
    """One for each person, and then one for onlookers. Renewing them shuts out whoever holds the old ones."""
    with bench.journal.writing():
        session = play.on_screen(bench.session(session_id))
        if renew or not bench.journal.links(session_id):
            seats = [*(seat for seat, player in enumerate(session.players) if not player.bot), None]
            bench.journal.set_links(
                session_id, [PhoneLink(secrets.token_urlsafe(16), session_id, seat) for seat in seats]
            )
        return bench.journal.links(session_id)


def follow(bench: Bench, token: str) -> PhoneLink:
    if (link := bench.journal.link(token)) is None:
        raise NotFound("this link does not lead to a game any more; scan the code again")
    return link


def rematch(bench: Bench, session_id: int) -> Session:
    """The same game with the seats moved round by one. Each phone is offered its owner's new seat.

    People keep their teams and roles, and nobody is a first-timer twice. A game has one rematch, so that the host and
    the phones stay together: asking again gives that one or, if it is over, its own rematch.
    """
    with bench.journal.writing():
        old = play.on_screen(bench.session(session_id))
        while later := _rematch_of(bench, old):
            if later.status == "playing":
                return later
            old = later
        first, *others = [replace(play.seated_again(player), first_time=False) for player in old.players]
        new = play.start(bench, old.snapshot.rules_id, [*others, first], old.chance or "auto", practice=old.practice)
        by_old_seat = {
            None if it.seat is None else (it.seat + 1) % len(old.players): it.token for it in links_to(bench, new.id)
        }
        bench.journal.set_links(old.id, [replace(it, onward=by_old_seat[it.seat]) for it in links_to(bench, old.id)])
        return new


def _rematch_of(bench: Bench, session: Session) -> Session | None:
    """The game that this one's links lead on to, unless it has been deleted."""
    for link in bench.journal.links(session.id):
        if link.onward and (onward := bench.journal.link(link.onward)):
            later = bench.session(onward.session, deleted=True)
            return None if later.deleted_at else later
    return None


def player_of(link: PhoneLink) -> Seat:
    if link.seat is None:
        raise Forbidden("this link is only for watching")
    return link.seat


def moving(link: PhoneLink) -> play.Guard:
    """It comes before the action is even read, since a refusal could tell of another seat's secret choices."""

    def guard(session: Session, replay: Replay) -> None:
        if not _is_due(replay, player_of(link)):
            raise Forbidden("it is not your move")

    return guard


def undoing(link: PhoneLink) -> play.Guard:
    def guard(session: Session, replay: Replay) -> None:
        if not _may_undo(session, replay, player_of(link)):
            raise Forbidden("a phone can undo only its own latest move, until the game ends or a secret is shown")

    return guard


def view(bench: Bench, link: PhoneLink) -> views.View:
    """The link's view, in which a decision has its controls only if it is this seat's to make."""
    with bench.journal.reading():
        seen = views.view(bench, link.session, link.seat)
        if seen["frozen"]:  # The reason may quote a plugin's data.
            return seen | {"frozen": "this game cannot go on; the host's screen says why", "can_undo": False}
        replay = play.replay_of(bench, session := bench.session(link.session))
    if seen["decision"] and (link.seat is None or not _is_due(replay, link.seat)):
        seen["decision"] |= {"input": None, "extras": [], "must_pass": False}
    seen["can_undo"] &= link.seat is not None and _may_undo(session, replay, link.seat)
    return seen


def _is_due(replay: Replay, seat: Seat) -> bool:
    """Real dice are typed in by whoever's secret or turn it is and, before the first turn, by any player."""
    step = replay.rules.step(replay.state)
    return step is not None and _whose(step, replay.state) in (seat, None)


def _whose(step: Step, state: State) -> Seat | None:
    if isinstance(step, Decision):
        return step.seat
    return state.owner if step.secret_to() is None else step.secret_to()


def _may_undo(session: Session, replay: Replay, seat: Seat) -> bool:
    if session.status != "playing" or (point := play.undo_point(session, replay)) is None:
        return False
    move = replay.moves[point]
    return _whose(move.step, move.before) == seat and play.can_undo_fairly(session, replay)
