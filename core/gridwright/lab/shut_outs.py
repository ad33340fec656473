"""What a shut-out is, for the metric, the hunt, the sweep and pinned exploits alike.

An opponent's action leaves a seat unable to place, with most of its play still to come, and the seat cannot undo that.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from ..bots.blocking import is_mostly_unplayed
from ..engine import Action, Move, Replay, Rules, Seat, State

_ENDINGS_TO_TRY = 3
_WIDEST_SEARCH = 256
"""The most actions that a search for a way out tries at each depth. It is the cells of a 16 × 16 board."""
_DEEPEST_SEARCH = 400


class Block(NamedTuple):
    """An opponent's action that left a seat unable to place."""

    victim: Seat
    blocker: Seat
    turns: int
    """How many the blocker had taken, with the one that did it."""
    actions: int
    """How many had been played, with the one that did it."""


def shut_outs(replay: Replay) -> list[Block]:
    """The blocks of a whole or partial game from which the victim has no way out, and passed none up."""
    rules = replay.rules
    return [
        block
        for block in standing_blocks(replay)
        if way_out(rules, replay.state, block.victim) is None
        and not any(
            _passes_up_way_out(rules, move) for move in replay.moves[block.actions :] if move.seat == block.victim
        )
    ]


def standing_blocks(replay: Replay) -> list[Block]:
    """The blocks that came with most of the victim's play still to come, and that have not been undone so far."""
    rules, found = replay.rules, []
    for seat in (seat for seat in replay.state.seats if rules.is_blocked(replay.state, seat)):
        # Back from the end, to the last moment at which this seat could place.
        for index in reversed(range(len(replay.moves))):
            move = replay.moves[index]
            if not move.before.turn or _gains_ground(move.before, move.after, seat):
                break
            if not rules.is_blocked(move.before, seat):
                if (
                    move.seat in move.after.opponents(seat)
                    and _is_wall(rules, move, seat)
                    and _is_one_sided(replay, move.after, seat, move.seat)
                ):
                    turns = {past.before.turn for past in replay.moves[: index + 1] if past.before.owner == move.seat}
                    found.append(Block(seat, move.seat, len(turns), index + 1))
                break
    return found


def _is_wall(rules: Rules, move: Move, victim: Seat) -> bool:
    """With a board each, a move must close cells of the victim's. Taking the last card that fits walls nobody in."""
    closed = move.before.empty & ~move.after.empty
    return move.before.grid.boards == 1 or bool(closed & rules.room(move.before, victim).free)


def way_out(rules: Rules, state: State, seat: Seat, last_turn: float = inf) -> list[str] | None:
    """A seat's own actions and luck after which it can place again, by the end of `last_turn`; None if it has none.

    The other seats play at random, a few times over. A way out counts only if there is one every time.
    """
    ways = []
    for seed in range(_ENDINGS_TO_TRY):
        if (way := _search(rules, state, seat, last_turn, Random(seed))) is None:
            return None
        ways.append(way)
    return min(ways, key=len)


def _search(rules: Rules, start: State, seat: Seat, last_turn: float, rng: Random) -> list[str] | None:
    """Breadth first, to the end of the game. Where there are too many actions to try, it tries a sample."""
    if not rules.is_blocked(start, seat):
        return []
    layer: dict[State, list[str]] = {start: []}
    for _ in range(_DEEPEST_SEARCH):
        untried = [
            (state, way, action)
            for state, way in layer.items()
            if not (rules.is_over(state) or seat in state.retired or state.turn > last_turn)
            for action in _actions_to_try(rules, state, seat, rng)
        ]
        if not untried:
            break
        layer = {}
        for state, way, action in untried if len(untried) <= _WIDEST_SEARCH else rng.sample(untried, _WIDEST_SEARCH):
            after = rules.apply(state, action)
            longer = [*way, str(action)] if _is_up_to(rules, state, seat) else way
            if not rules.is_blocked(after, seat) or _gains_ground(state, after, seat):
                return longer
            layer.setdefault(after, longer)
    return None


def _actions_to_try(rules: Rules, state: State, seat: Seat, rng: Random) -> Iterator[Action]:
    question = rules.question(state)
    if _is_up_to(rules, state, seat):
        yield from question.extra_actions()
        yield from map(question.answer, list(islice(question.choices, _WIDEST_SEARCH)) or [None])
    else:
        yield question.answer(question.choices.sample(rng))


def _is_up_to(rules: Rules, state: State, seat: Seat) -> bool:
    """Whether the step at hand is a seat's own decision, or chance in its turn."""
    mover = rules.to_move(state)
    return seat == (state.owner if mover is None else mover)


def _passes_up_way_out(rules: Rules, move: Move) -> bool:
    """Whether a blocked seat could have got out in this turn, until it made this choice."""
    assert move.seat is not None
    before, after = (way_out(rules, state, move.seat, move.before.turn) for state in (move.before, move.after))
    return before is not None and after is None


def _gains_ground(before: State, after: State, seat: Seat) -> bool:
    """Whether a seat came by empty cells, as a variant may let it do without a placement."""
    return bool(after.pieces[seat] & before.empty)


def _is_one_sided(replay: Replay, state: State, victim: Seat, blocker: Seat) -> bool:
    """Whether a block costs the victim most of their play, and is no deadlock that ends the game as early for both."""
    is_deadlock = (
        replay.rules.is_over(state)
        and _has_most_to_play(replay, state, blocker)
        and replay.rules.is_blocked(state, blocker)
    )
    return _has_most_to_play(replay, state, victim) and not is_deadlock


def _has_most_to_play(replay: Replay, state: State, seat: Seat) -> bool:
    """Whether most of a seat's material is unplayed, and over half of its first supply is left.

    The second test is there because a seat may have few pieces on the board only because they were taken.
    """
    rules, start = replay.rules, next(move.before for move in replay.moves if move.before.turn)
    supply, at_start = (rules.room(moment, seat).supply for moment in (state, start))
    return is_mostly_unplayed(rules, state, seat) and 2 * supply > at_start
