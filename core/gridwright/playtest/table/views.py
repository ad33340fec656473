"""What a game on the screen looks like to one viewer, and what can be picked in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...engine import (
    Box,
    Cells,
    Grid,
    GridwrightError,
    GrownShapes,
    IllegalAction,
    PluginError,
    Replay,
    Scene,
    boxes,
    scene,
)
from ...journal.records import Session
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from .play import Guard, anyone, can_undo, count_refusal, on_screen, replay_of


def view(
    bench: Bench,
    session_id: int,
    seat: int | None = None,
    step: int | None = None,
    *,
    may_undo: Callable[[Session, Replay], bool] = can_undo,
    deleted: bool = False,
    worded: Callable[[GridwrightError], str] = str,
) -> View:
    """The game as one seat, or an onlooker, sees it after `step` actions.

    If a plugin fails or does not answer, it is the last stored board, so that the game can be undone or abandoned.
    """
    session = on_screen(bench.session(session_id, deleted=deleted))
    if seat is not None and seat >= len(session.players):
        raise Invalid("seat", f"the seats are 0 to {len(session.players) - 1}")
    if step is not None and step > len(session.actions):
        raise Invalid("step", f"the steps are 0 to {len(session.actions)}")
    undoable, round_number = False, 0

    def look() -> Scene:
        nonlocal undoable, round_number
        replay = replay_of(bench, session)
        undoable = session.status != "abandoned" and may_undo(session, replay)
        round_number = (replay.state if step in (None, len(replay.moves)) else replay.moves[step or 0].before).round
        with replay.rules.naming_faults():
            return scene(replay, seat, step, asking=session.status != "abandoned")

    try:
        seen = bench.watchdog.run(look)
    except (Invalid, PluginError) as error:
        kept = bench.journal.scene(session.id)
        if kept is None or step not in (None, len(session.actions)):
            raise
        return View(**kept, round=None, version=session.version, can_undo=undoable, frozen=worded(error))
    return View(**seen, round=round_number, version=session.version, can_undo=undoable, frozen=None)


class View(Scene):
    round: int | None
    """It is 0 in set-up. A stored board has none."""
    version: int
    can_undo: bool
    frozen: str | None
    """Why only the last board can be shown, if that is so."""


def extensions(bench: Bench, session_id: int, picked: str, guard: Guard = anyone) -> list[Box]:
    """The cells that can join those picked so far in a legal shape."""
    with _picking(bench, session_id, picked, guard) as (grid, choices, cells):
        return boxes(grid, choices.extensions(cells))


def why_not(bench: Bench, session_id: int, picked: str, guard: Guard = anyone) -> str:
    """The rule that stops a shape that has been begun with these cells."""
    with _picking(bench, session_id, picked, guard) as (_, choices, cells):
        reason = choices.why_not(cells)
    count_refusal(bench, session_id, reason)
    return reason


@contextmanager
def _picking(bench: Bench, session_id: int, picked: str, guard: Guard) -> Iterator[tuple[Grid, GrownShapes, Cells]]:
    replay = replay_of(bench, session := bench.session(session_id))
    guard(session, replay)
    with invalid_field("picked"), replay.rules.naming_faults():
        choices, cells = replay.rules.question(replay.state).choices, replay.state.grid.named(picked)
        if not isinstance(choices, GrownShapes) or cells.bit_count() > choices.most:
            raise IllegalAction("no such shape is being placed cell by cell")
        yield replay.state.grid, choices, cells
