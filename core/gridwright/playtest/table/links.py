"""Playing from phones. A link lets its holder see one session as one seat does, and act for that seat alone."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...engine import GridwrightError, PluginStuck, Replay, Rules, Seat, State
from ...journal.records import PhoneLink, Session
from ..bench.bench import Bench
from ..bench.errors import Forbidden, Invalid, NotFound
from . import play, views
from .at_once import Answerer


def links_to(bench: Bench, session_id: int, *, renew: bool = False) -> list[PhoneLink]:
    """One for each person, and then one for onlookers. Renewing them shuts out whoever holds the old ones."""
    with bench.journal.writing():
        session = play.on_screen(bench.session(session_id))
        if not bench.journal.links(session_id):
            seats = [*(seat for seat, player in enumerate(session.players) if not player.bot), None]
            bench.journal.set_links(session_id, [PhoneLink(_new_token(), session_id, seat) for seat in seats])
        elif renew:
            _renew(bench, session_id)
        return bench.journal.links(session_id)


def _new_token() -> str:
    return secrets.token_urlsafe(16)


def _renew(bench: Bench, session_id: int) -> None:
    """Give new tokens to a session's links, and to those of the earlier games that lead to it by rematches.

    An old link to an earlier game would otherwise still lead its holder into this one.
    """
    tokens: dict[str | None, str] = {}
    links = bench.journal.links(session_id)
    while links:
        earlier = bench.journal.link_leading_to(links[0].token)
        tokens |= {it.token: _new_token() for it in links}
        renewed = [replace(it, token=tokens[it.token], onward=tokens.get(it.onward, it.onward)) for it in links]
        bench.journal.set_links(links[0].session, renewed)
        links = bench.journal.links(earlier.session) if earlier else []


def follow(bench: Bench, token: str) -> PhoneLink:
    """The link with this token or, if its game has been deleted, the same person's link to the next rematch."""
    if (link := bench.journal.link(token)) is None:
        raise NotFound("this link does not lead to a game any more; scan the code again")
    if _is_deleted(bench, link):
        return onward_from(bench, link) or link
    return link


def onward_from(bench: Bench, link: PhoneLink) -> PhoneLink | None:
    """The same person's link to the next rematch that has not been deleted."""
    return next((later for later in _later_links(bench, link) if not _is_deleted(bench, later)), None)


def _later_links(bench: Bench, link: PhoneLink) -> Iterator[PhoneLink]:
    while link.onward and (later := bench.journal.link(link.onward)):
        yield later
        link = later


def _is_deleted(bench: Bench, link: PhoneLink) -> bool:
    return bool(bench.session(link.session, deleted=True).deleted_at)


def rematch(bench: Bench, session_id: int) -> Session:
    """The same game with the seats moved round by one. Each phone is offered its owner's new seat.

    People keep their teams and roles, and nobody is a first-timer twice. A game has one rematch, so that the host and
    the phones stay together: asking again gives that one or, if it is over, its own rematch.
    """
    old = play.on_screen(bench.session(session_id))
    while later := _rematch_of(bench, old):
        if later.status == "playing":
            return later
        old = later
    first, *others = [replace(play.seated_again(player), first_time=False) for player in old.players]
    game = play.another_like(bench, old, [*others, first])
    with bench.journal.writing():
        if begun_meanwhile := _rematch_of(bench, old):
            return begun_meanwhile
        new = play.store_new(bench, game)
        by_old_seat = {
            None if it.seat is None else (it.seat + 1) % len(old.players): it.token for it in links_to(bench, new.id)
        }
        # Phones may have gone on to rematches that were then deleted, so the new game follows the last of those.
        last_links = [
            replace([link, *_later_links(bench, link)][-1], onward=by_old_seat[link.seat])
            for link in links_to(bench, old.id)
        ]
        last_links.sort(key=lambda link: (link.seat is None, link.seat))
        bench.journal.set_links(last_links[0].session, last_links)
        return new


def _rematch_of(bench: Bench, session: Session) -> Session | None:
    """The game that this one's links lead on to, passing over any that have been deleted."""
    for link in bench.journal.links(session.id):
        if onward := onward_from(bench, link):
            return bench.session(onward.session)
    return None


def host_undo(bench: Bench, session_id: int, version: int, by: Answerer | None = None) -> Session:
    def check(session: Session) -> None:
        if _is_left_for_a_rematch(bench, session):
            raise Invalid("version", "that cannot be undone, because the rematch has begun")

    return play.undo(bench, session_id, version, play.undoing_fairly, by, check)


def host_view(bench: Bench, session_id: int, seat: int | None) -> views.View:
    seen = views.view(bench, session_id, seat, may_undo=play.can_undo_fairly, in_any_order=True)
    seen["can_undo"] &= not _is_left_for_a_rematch(bench, bench.session(session_id))
    return seen


def _is_left_for_a_rematch(bench: Bench, session: Session) -> bool:
    return session.status == "finished" and _rematch_of(bench, session) is not None


def for_phones(error: GridwrightError, otherwise: str) -> str:
    """What a phone may be told of a failure: which plugin is stuck, or else `otherwise`.

    Any other message may quote a plugin's secret data.
    """
    return str(error) if isinstance(error, PluginStuck) else otherwise


def player_of(link: PhoneLink) -> Seat:
    if link.seat is None:
        raise Forbidden("this link is only for watching")
    return link.seat


def moving(link: PhoneLink) -> play.Guard:
    """A guard that raises `Forbidden` unless it is this link's move.

    It runs before the action is read, since a refusal could tell of another seat's secret choices.
    """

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
        worded = partial(for_phones, otherwise="this game cannot go on; the host's screen says why")
        seen = views.view(bench, link.session, link.seat, worded=worded, in_any_order=True)
        if seen["frozen"]:
            return seen | {"can_undo": False}
        replay = play.replay_of(bench, session := bench.session(link.session))
    if together := seen["at_once"]:
        together["take_back"] = [
            ticket if seat == link.seat else None for seat, ticket in enumerate(together["take_back"])
        ]
        if together["answered"]:
            return seen | {"can_undo": any(together["take_back"])}
    elif seen["decision"] and (link.seat is None or not _is_due(replay, link.seat)):
        seen["decision"] |= {"input": None, "extras": [], "must_pass": False}
    seen["can_undo"] &= link.seat is not None and _may_undo(session, replay, link.seat)
    return seen


def _is_due(replay: Replay, seat: Seat) -> bool:
    """Real dice are typed in by whoever's secret or turn it is and, before the first turn, by any player."""
    return not replay.rules.is_over(replay.state) and _whose(replay.rules, replay.state) in (seat, None)


def _whose(rules: Rules, state: State) -> Seat | None:
    return next((seat for seat in (rules.to_move(state), rules.secret_to(state)) if seat is not None), state.owner)


def _may_undo(session: Session, replay: Replay, seat: Seat) -> bool:
    if session.status != "playing" or (point := play.undo_point(session, replay)) is None:
        return False
    return _whose(replay.rules, replay.moves[point].before) == seat and play.can_undo_fairly(session, replay)
