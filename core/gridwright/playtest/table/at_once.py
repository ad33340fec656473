"""Answering in any order while all decide at once.

The engine plays such answers in seat order, so one that comes early is kept until its turn. It is kept under the
*ticket* of its question: a hash of the game up to these decisions, and of what that seat has done since. The others'
answers do not change a ticket, and any other position has another. So a ticket also tells whether a request is stale.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from ...engine import Chance, Decision, IllegalAction, PluginError, Replay, Seat
from ...journal.records import Session
from ..bench.errors import Forbidden, Stale
from . import chance


class Answerer(NamedTuple):
    """Who sends a request, and the ticket that they were shown. Without one, the version must be the latest."""

    seat: Seat
    ticket: str | None = None


class Part:
    """One seat's share of the decisions that all are making."""

    def __init__(self, session: Session, replay: Replay, early: Mapping[str, str], seat: Seat) -> None:
        self._session, self._played, self.seat = session, len(replay.moves), seat
        self.game = replay.ahead(seat) or replay
        """The game as this seat has it: the true one or, if its turn is still to come, a copy with its answers."""
        while self.game is not replay and self._has_step and (play_early(session, self.game, early) or self._roll()):
            pass

    @property
    def _has_step(self) -> bool:
        rules, state = self.game.rules, self.game.state
        return isinstance(rules.step(state), Chance | Decision) and rules.secret_to(state) == self.seat

    def _roll(self) -> bool:
        """Throw the seat's own die or coin early, or give False. A card must wait, since others may draw it first."""
        rules, state = self.game.rules, self.game.state
        step = rules.step(state)
        can_roll = rules.at_once and isinstance(step, Chance) and step.look is not None
        if rolls := can_roll and chance.is_drawn(self._session, rules, state):
            chance.draw(self._session, self.game)
        return rolls

    @property
    def ticket(self) -> str | None:
        """Of the question that the seat can answer now. None if there is none."""
        is_asked = self._has_step and not chance.is_drawn(self._session, self.game.rules, self.game.state)
        return _ticket(self._session, self.game, len(self.game.moves)) if is_asked else None

    @property
    def early(self) -> dict[str, str]:
        """Its answers that are still to be played."""
        return _by_ticket(self._session, self.game, range(self._played, len(self.game.moves)))

    @property
    def own(self) -> list[int]:
        """The indexes of its moves in `game`."""
        return _unshown_moves(self.game, self.seat)

    @property
    def last_answer(self) -> int | None:
        """The index of the move that it would take back."""
        by_hand = [index for index in self.own if chance.is_by_hand(self._session, self.game, self.game.moves[index])]
        return by_hand[-1] if by_hand else None

    @property
    def ticket_to_take_back(self) -> str | None:
        if (index := self.last_answer) is None:
            return None
        return _hash(_ticket(self._session, self.game, index), str(self.game.moves[index].action))


def is_under_way(replay: Replay) -> bool:
    """Whether several seats are deciding at once."""
    return replay.unshown_from < len(replay.moves) or any(map(replay.ahead, replay.state.seats))


def parts(session: Session, replay: Replay, early: Mapping[str, str]) -> list[Part]:
    return [Part(session, replay, early, seat) for seat in replay.state.seats]


def still_to_play(session: Session, replay: Replay, early: Mapping[str, str]) -> dict[str, str]:
    """The early answers whose questions are still to come."""
    if not early:
        return {}
    return {ticket: action for part in parts(session, replay, early) for ticket, action in part.early.items()}


def play_early(session: Session, replay: Replay, early: Mapping[str, str]) -> bool:
    """Play the early answer to the step at hand. False if there is none, or if it fails: its seat is asked again."""
    if not early or (action := early.get(_ticket(session, replay, len(replay.moves)))) is None:
        return False
    try:
        replay.play(action)
    except (IllegalAction, PluginError):
        return False
    return True


def asked_part(session: Session, replay: Replay, early: Mapping[str, str], by: Answerer) -> Part:
    """The part in which a person is about to answer. Raises unless they are asked what they were shown."""
    part = _persons_part(session, replay, early, by)
    _check(by, part.ticket, "it is not your move")
    return part


def take_back(session: Session, replay: Replay, early: dict[str, str], by: Answerer) -> None:
    """Take a person's last answer out of the game or the early answers. The answers played after it become early."""
    part = _persons_part(session, replay, early, by)
    _check(by, part.ticket_to_take_back, "you have no answer to take back")
    index = part.last_answer
    assert index is not None
    for ticket in _by_ticket(session, part.game, [own for own in part.own if own >= index]):
        early.pop(ticket, None)
    others = [later for later in range(index, len(replay.moves)) if later not in part.own]
    early |= _by_ticket(session, replay, others)
    replay.rewind(index)


def fingerprint(early: Mapping[str, str]) -> str | None:
    """Changes when an early answer is given or taken back, and tells nothing of what it is."""
    return _hash(*sorted(early)) if early else None


def _persons_part(session: Session, replay: Replay, early: Mapping[str, str], by: Answerer) -> Part:
    if by.seat >= len(session.players) or session.players[by.seat].bot:
        raise Forbidden(f"no person has seat {by.seat}")
    return Part(session, replay, early, by.seat)


def _check(by: Answerer, ticket: str | None, otherwise: str) -> None:
    if by.ticket not in (None, ticket):
        raise Stale("the game has moved on since that was asked; load it again")
    if ticket is None:
        raise Forbidden(otherwise)


def _unshown_moves(replay: Replay, seat: Seat | None) -> list[int]:
    unshown = range(replay.unshown_from, len(replay.moves))
    return [index for index in unshown if replay.rules.secret_to(replay.moves[index].before) == seat]


def _by_ticket(session: Session, replay: Replay, indexes: Iterable[int]) -> dict[str, str]:
    return {_ticket(session, replay, index): str(replay.moves[index].action) for index in indexes}


def _ticket(session: Session, replay: Replay, index: int) -> str:
    """Of the question that an unshown move answered, or the next will. No phone knows the uid, so it hides secrets."""
    state = replay.moves[index].before if index < len(replay.moves) else replay.state
    seat, step, actions = replay.rules.secret_to(state), replay.rules.step(state), replay.actions
    own = [actions[earlier] for earlier in _unshown_moves(replay, seat) if earlier < index]
    question = seat, state.round, state.owner, step and step.verb
    return _hash(session.uid, session.snapshot.rules_id, actions[: replay.unshown_from], own, question)


def _hash(*values: object) -> str:
    return sha256(json.dumps(values).encode()).hexdigest()[:32]
