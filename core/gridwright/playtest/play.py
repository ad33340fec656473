"""Games played on the screen. Each action is stored before it is acknowledged."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from typing import Literal

from ..engine.errors import IllegalAction, PluginError, RulesError, listed
from ..engine.grid import Box, Cells
from ..engine.placement import GrownShapes
from ..engine.replay import Replay
from ..engine.scene import Scene, boxes, scene
from ..engine.steps import Chance, Step
from ..journal.records import Player, Session
from ..lab.bots import make_bot
from ..lab.metrics import REVISION, measure_play
from ..lab.portrait import trace_of
from .bench import Bench
from .errors import Invalid, blaming

LONGEST_THINK_IN_MINUTES = 10
"""A longer gap between two actions is a break, and counts as this much playing time."""

MOST_CHANCES_IN_A_ROW = 500


def start(
    bench: Bench,
    rules: str,
    players: Sequence[Player],
    chance: Literal["auto", "manual"] = "auto",
    seed: int | None = None,
    practice: bool = False,
    notes: str = "",
) -> Session:
    with blaming("rules"):
        loaded = bench.rules(rules)
    with blaming("players"):
        replay = Replay(loaded, len(players))
        for player in players:
            if player.bot:
                make_bot(player.bot, bench.plugins)
    seed = secrets.randbits(53) if seed is None else seed
    session = Session(bench.snapshot_of(loaded), players, "screen", "playing", chance=chance, seed=seed)
    session, seen = _caught_up(replace(session, practice=practice, notes=notes), replay)
    with bench.journal.writing():
        session = bench.journal.add(session)
        bench.journal.set_scene(session.id, seen)
    return session


def act(bench: Bench, session_id: int, action: str, version: int, *, by_bot: bool = False) -> Session:
    """Play one action. `version` is the one that the player was looking at, so nothing is played twice."""

    def play(session: Session, replay: Replay) -> None:
        if (bot := bot_to_move(session, replay)) and not by_bot:
            raise Invalid("action", f"it is the bot {bot}'s move")
        with blaming("action"):
            replay.play(action)

    return _change(bench, session_id, version, play)


def bot_to_move(session: Session, replay: Replay) -> str | None:
    seat = replay.rules.to_move(replay.state)
    return None if seat is None else session.players[seat].bot


def draw(bench: Bench, session_id: int, version: int) -> Session:
    """In a game with real dice, let the computer take this one chance step."""
    return _change(bench, session_id, version, _draw)


def undo(bench: Bench, session_id: int, version: int) -> Session:
    """Take back the last thing that a person did."""

    def rewind(session: Session, replay: Replay) -> None:
        if (length := undo_point(session, replay)) is None:
            raise Invalid("version", "there is nothing to undo")
        replay.rewind(length)

    return _change(bench, session_id, version, rewind)


def undo_point(session: Session, replay: Replay) -> int | None:
    for index, move in reversed(list(enumerate(replay.moves))):
        if move.seat is None:
            by_hand = not _is_drawn(session, move.step)
        else:
            by_hand = not (session.players[move.seat].bot or replay.is_forced(move))
        if by_hand:
            return index
    return None


def view(bench: Bench, session_id: int, seat: int | None = None, step: int | None = None) -> View:
    """The game as one seat, or an onlooker, sees it after `step` actions."""
    session = _on_screen(bench.session(session_id))
    if seat is not None and seat >= len(session.players):
        raise Invalid("seat", f"the seats are 0 to {len(session.players) - 1}")
    if step is not None and step > len(session.actions):
        raise Invalid("step", f"the steps are 0 to {len(session.actions)}")
    can_undo = False
    try:
        replay = replay_of(bench, session)
        can_undo = session.status != "abandoned" and undo_point(session, replay) is not None
        with replay.rules._naming_faults():
            seen = scene(replay, seat, step, asking=session.status != "abandoned")
    except (Invalid, PluginError) as error:
        kept = bench.journal.scene(session.id)
        if kept is None or step not in (None, len(session.actions)):
            raise
        return View(**kept, version=session.version, can_undo=can_undo, frozen=str(error))
    return View(**seen, version=session.version, can_undo=can_undo, frozen=None)


class View(Scene):
    version: int
    can_undo: bool
    frozen: str | None
    """Why only the last board can be shown, if that is so."""


def extensions(bench: Bench, session_id: int, picked: str) -> list[Box]:
    """The cells that can join those picked so far in a legal shape."""
    with _picking(bench, session_id, picked) as (choices, cells):
        return boxes(choices.room.grid, choices.extensions(cells))


def why_not(bench: Bench, session_id: int, picked: str) -> str:
    """The rule that stops a shape that has been begun with these cells."""
    with _picking(bench, session_id, picked) as (choices, cells):
        return choices.why_not(cells)


@contextmanager
def _picking(bench: Bench, session_id: int, picked: str) -> Iterator[tuple[GrownShapes, Cells]]:
    replay = replay_of(bench, bench.session(session_id))
    with blaming("picked"), replay.rules._naming_faults():
        choices, cells = replay.rules._question(replay.state).choices, replay.state.grid.named(picked)
        if not isinstance(choices, GrownShapes) or cells.bit_count() > choices.most:
            raise IllegalAction("no such shape is being placed cell by cell")
        yield choices, cells


def replay_of(bench: Bench, session: Session) -> Replay:
    try:
        return Replay(bench.rules_of(_on_screen(session).snapshot), len(session.players), session.actions)
    except (RulesError, IllegalAction) as error:
        installed = {plugin.name for plugin in bench.plugins.plugins}
        gone = [it for it in session.snapshot.plugins if it.name not in installed]
        if gone:
            needs = listed(f"{it.name} (from {it.package})" if it.package else it.name for it in gone)
            raise Invalid("rules", f"to replay or play session {session.id}, install {needs} again") from error
        reason = f"session {session.id} cannot be replayed with the installed plugins: {error}"
        raise Invalid("rules", reason) from error


def _on_screen(session: Session) -> Session:
    if session.source == "paper":
        raise Invalid("id", f"session {session.id} was played on paper, so it has no moves")
    return session


def _change(bench: Bench, session_id: int, version: int, change: Callable[[Session, Replay], None]) -> Session:
    """Make a change to a session's game and store it, or store nothing if anything goes wrong."""
    with bench.journal.writing():
        session = bench.session(session_id, version)
        if session.status == "abandoned":
            raise Invalid("action", "this game was abandoned; resume it to play on")
        replay = replay_of(bench, session)
        change(session, replay)
        gap = (datetime.now(UTC) - datetime.fromisoformat(session.updated_at)).total_seconds() / 60
        minutes = round((session.minutes or 0) + min(max(gap, 0), LONGEST_THINK_IN_MINUTES), 4)
        session, seen = _caught_up(replace(session, minutes=minutes), replay)
        bench.journal.set_scene(session.id, seen)
        return bench.journal.update(session)


def _draw(session: Session, replay: Replay) -> None:
    """The nth roll of a game depends on its seed alone, so that undoing never rolls a die afresh."""
    if not isinstance(step := replay.state._step, Chance):
        raise Invalid("action", "it is not chance's move")
    earlier = sum(move.action.verb == step.verb for move in replay.moves)
    with replay.rules._naming_faults():
        replay.play(replay.rules.random_action(replay.state, Random(f"{session.seed} {step.verb} {earlier}")))


def _is_drawn(session: Session, step: Step) -> bool:
    """Whether the computer takes a chance step. Nobody can type in what is a bot's secret."""
    keeper = step.secret_to()
    return session.chance == "auto" or (keeper is not None and session.players[keeper].bot is not None)


def measured(session: Session, replay: Replay) -> Session:
    """A session with the metrics of its game, which has them once it is over."""
    with replay.rules._naming_faults():
        metrics, trace = (measure_play(replay), trace_of(replay)) if replay.rules.is_over(replay.state) else ({}, None)
    return replace(session, metrics=metrics, trace=list(trace) if trace else None, metrics_revision=REVISION)


def _caught_up(session: Session, replay: Replay) -> tuple[Session, Scene]:
    """Let chance move, if the computer is rolling, and give the record and the scene as they then stand."""
    rules, chances = replay.rules, 0
    with rules._naming_faults():
        while isinstance(step := replay.state._step, Chance) and _is_drawn(session, step):
            if (chances := chances + 1) > MOST_CHANCES_IN_A_ROW:
                raise PluginError("chance goes on and on, and no seat is ever asked")
            _draw(session, replay)
        seen = scene(replay, asking=False)
        json.dumps(seen, allow_nan=False)  # What cannot be stored is a plugin's doing too.
        over, winners = rules.is_over(replay.state), rules.winners(replay.state)
        scores = rules.scores(replay.state) if over else seen["scores"]
    players = tuple(replace(it, score=scores[seat], winner=seat in winners) for seat, it in enumerate(session.players))
    session = replace(session, status="finished" if over else "playing", players=players, first=replay.first)
    session = replace(session, actions=tuple(replay.actions), public_actions=tuple(replay.actions_seen_by(None)))
    return measured(session, replay), seen
