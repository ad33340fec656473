"""What a game on the screen looks like to one viewer, and what can be picked in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypedDict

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
    Seat,
    boxes,
    scene,
)
from ...journal.early_answers import early_answers
from ...journal.records import Session
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from . import at_once
from .at_once import Answerer
from .play import Guard, anyone, can_undo, count_refusal, is_at_once, on_screen, replay_of


def view(
    bench: Bench,
    session_id: int,
    seat: int | None = None,
    step: int | None = None,
    *,
    may_undo: Callable[[Session, Replay], bool] = can_undo,
    deleted: bool = False,
    worded: Callable[[GridwrightError], str] = str,
    in_any_order: bool = False,
) -> View:
    """The game as one seat, or an onlooker, sees it after `step` actions.

    If a plugin fails or does not answer, it is the last stored board, so that the game can be undone or abandoned.
    With `in_any_order`, a seat is asked its own question while all decide at once, even if its turn is still to come.
    """
    session = on_screen(bench.session(session_id, deleted=deleted))
    if seat is not None and seat >= len(session.players):
        raise Invalid("seat", f"the seats are 0 to {len(session.players) - 1}")
    if step is not None and step > len(session.actions):
        raise Invalid("step", f"the steps are 0 to {len(session.actions)}")
    undoable, round_number, early = False, 0, early_answers(bench.journal, session_id)
    together: AtOnceView | None = None

    def look() -> Scene:
        nonlocal undoable, round_number, together
        replay = replay_of(bench, session)
        undoable = session.status != "abandoned" and may_undo(session, replay)
        round_number = (replay.state if step in (None, len(replay.moves)) else replay.moves[step or 0].before).round
        with replay.rules.naming_faults():
            if in_any_order and session.status == "playing" and at_once.is_under_way(replay):
                own, together = _at_once(session, replay, early, seat)
                return own
            return scene(replay, seat, step, asking=session.status != "abandoned")

    try:
        seen = bench.watchdog.run(look)
    except (Invalid, PluginError) as error:
        kept = bench.journal.scene(session.id)
        if kept is None or step not in (None, len(session.actions)):
            raise
        return View(**kept, round=None, version=session.version, can_undo=undoable, frozen=worded(error), at_once=None)
    return View(**seen, round=round_number, version=session.version, can_undo=undoable, frozen=None, at_once=together)


class AtOnceView(TypedDict):
    """How far the seats have come, while all decide at once."""

    since: int
    """How many actions had been played when they began."""
    awaited: list[Seat]
    answered: list[Seat]
    """Those who have given an answer, or a part of one."""
    ticket: str | None
    """To send with the viewer's answer, if it is asked for one."""
    take_back: list[str | None]
    """By seat, the ticket that takes its last answer back."""


def _at_once(session: Session, replay: Replay, early: Mapping[str, str], seat: Seat | None) -> tuple[Scene, AtOnceView]:
    """The scene has no trace of the others' answers: not how many steps they took, nor which."""
    parts, since = at_once.parts(session, replay, early), replay.unshown_from
    own = None if seat is None else parts[seat]
    ticket = own.ticket if own else None
    seen = scene(own.game if own else replay, seat, asking=ticket is not None)
    history = seen["history"][:since] + [seen["history"][index] for index in (own.own if own else ())]
    seen |= {"history": history, "step": len(history), "steps": len(history)}
    if ticket is None:
        rules = replay.rules
        opening = replay.moves[since].before if since < len(replay.moves) else replay.state
        step = rules.question(opening).step
        seen |= {"owner": None, "turn": history[-1]["turn"] if history[since:] else opening.turn}
        seen["decision"] = {
            "seat": rules.to_move(replay.state),
            "verb": step.verb,
            "prompt": step.prompt,
            "look": None,
            "secret_to": rules.secret_to(replay.state),
            "must_pass": False,
            "extras": [],
            "input": None,
        }
    return seen, AtOnceView(
        since=since,
        awaited=[part.seat for part in parts if part.ticket],
        answered=[part.seat for part in parts if part.own],
        ticket=ticket,
        take_back=[part.ticket_to_take_back for part in parts],
    )


class View(Scene):
    round: int | None
    """It is 0 in set-up. A stored board has none."""
    version: int
    can_undo: bool
    frozen: str | None
    """Why only the last board can be shown, if that is so."""
    at_once: AtOnceView | None


def extensions(
    bench: Bench, session_id: int, picked: str, guard: Guard = anyone, by: Answerer | None = None
) -> list[Box]:
    """The cells that can join those picked so far in a legal shape."""
    with _picking(bench, session_id, picked, guard, by) as (grid, choices, cells):
        return boxes(grid, choices.extensions(cells))


def why_not(bench: Bench, session_id: int, picked: str, guard: Guard = anyone, by: Answerer | None = None) -> str:
    """The rule that stops a shape that has been begun with these cells."""
    with _picking(bench, session_id, picked, guard, by) as (_, choices, cells):
        reason = choices.why_not(cells)
    count_refusal(bench, session_id, reason)
    return reason


@contextmanager
def _picking(
    bench: Bench, session_id: int, picked: str, guard: Guard, by: Answerer | None
) -> Iterator[tuple[Grid, GrownShapes, Cells]]:
    with bench.journal.reading():
        session, early = bench.session(session_id), early_answers(bench.journal, session_id)
    replay = replay_of(bench, session)
    if by and is_at_once(replay, by):
        replay = at_once.asked_part(session, replay, early, by).game
    else:
        guard(session, replay)
    with invalid_field("picked"), replay.rules.naming_faults():
        choices, cells = replay.rules.question(replay.state).choices, replay.state.grid.named(picked)
        if not isinstance(choices, GrownShapes) or cells.bit_count() > choices.most:
            raise IllegalAction("no such shape is being placed cell by cell")
        yield replay.state.grid, choices, cells
