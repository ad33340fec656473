"""Decisions that everyone makes at once.

They are played in seat order like any others, so a game replays the same whoever answered first. Until the last is
made, each seat is shown, and asked about, the position as it was when they began, with only its own changes.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..board.grid import Cells
from ..errors import PluginError
from .seating import Seat
from .state import Layout, State
from .steps import Decision, Effect


class Hidden(NamedTuple):
    """What each seat may see while all decide at once."""

    start: Layout
    seen: tuple[Layout, ...]
    """By seat, up to `since`."""
    seat: Seat
    """Whose part is being played. Whatever changes now is seen by this seat alone."""
    since: Layout
    """The true position as that part began."""
    is_early: bool = False
    """Whether this part is being tried before its time, so that the game stops when it is done."""

    @classmethod
    def beginning(cls, layout: Layout, seat: Seat) -> Hidden:
        start = layout._replace()  # A copy, by whose identity these decisions are told from any before them.
        return cls(start, (layout,) * len(layout.pieces), seat, layout)

    def seen_by(self, seat: Seat | None, now: Layout) -> Layout:
        if seat is None:
            return self.start
        return _with_changes(self.seen[seat], self.since, now) if seat == self.seat else self.seen[seat]

    def passed_to(self, seat: Seat, now: Layout) -> Hidden:
        if seat == self.seat:
            return self
        seen = tuple(self.seen_by(viewer, now) for viewer in range(len(self.seen)))
        return self._replace(seen=seen, seat=seat, since=now)


def _with_changes(layout: Layout, before: Layout, after: Layout) -> Layout:
    """A layout with the differences between two others made to it."""
    if after is before:
        return layout

    def changed(cells: Cells, was: Cells, now: Cells) -> Cells:
        return cells & ~(was ^ now) | now & ~was

    stored = {entry[:2]: entry for entry in layout.stored}
    stored |= {entry[:2]: entry for entry in after.stored if entry not in before.stored}
    return layout._replace(
        pieces=tuple(map(changed, layout.pieces, before.pieces, after.pieces)),
        barred=changed(layout.barred, before.barred, after.barred),
        empty=changed(layout.empty, before.empty, after.empty),
        placed=layout.placed + after.placed[len(before.placed) :],
        retired=layout.retired | after.retired - before.retired,
        stored=tuple(stored[entry[:2]] for entry in after.stored if entry[:2] in stored),
    )


def with_hidden(state: State, hidden: Hidden | None) -> State:
    return State(state._layout, state._clock._replace(hidden=hidden), state._step, state._pending, state._rooms)


def as_seen_by(state: State, seat: Seat | None) -> State:
    """The state without what other seats have done, and not yet shown."""
    if (hidden := state._clock.hidden) is None:
        return state
    return State(hidden.seen_by(seat, state._layout), state._clock._replace(hidden=None), state._step, state._pending)


@dataclass(frozen=True, init=False)
class AtOnce(Effect):
    """Seats make these decisions at the same time. Nobody sees another's answer until all have given theirs."""

    decisions: tuple[Decision, ...]

    def __init__(self, decisions: Iterable[Decision]) -> None:
        object.__setattr__(self, "decisions", tuple(decisions))
        if not all(isinstance(decision, Decision) for decision in self.decisions):
            raise PluginError("AtOnce takes only Decisions, such as AtOnce(Bid(seat) for seat in state.seats)")

    def play(self, state: State) -> State:
        if state._clock.hidden:
            raise PluginError("AtOnce cannot begin while the seats are already deciding at once")
        if len({decision.seat for decision in self.decisions}) < 2:
            return state.then(*self.decisions)
        hidden = Hidden.beginning(state._layout, self.decisions[0].seat)
        return with_hidden(state, hidden).then(*self.decisions, ShowAnswers())


@dataclass(frozen=True)
class ShowAnswers(Effect):
    def play(self, state: State) -> State:
        return with_hidden(state, None)
