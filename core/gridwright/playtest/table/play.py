"""Games played on the screen. Each action is stored before it is acknowledged."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple, TypeAlias

from ...engine import (
    IllegalAction,
    MalformedAction,
    MistypedAction,
    PluginError,
    Replay,
    RulesError,
    Scene,
    listed,
    make_bot,
    quoted,
    scene,
)
from ...journal.early_answers import early_answers, set_early_answers
from ...journal.records import Player, Session, TurnNote
from ...journal.request_keys import RequestKey, store_once
from ...lab.distributions import trace_of
from ...lab.metrics import REVISION, measure_play, own_metrics
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..sessions.results import with_declared_sides
from . import at_once
from .at_once import Answerer
from .chance import draw as draw_chance
from .chance import is_by_hand, is_drawn

LONGEST_THINK_IN_MINUTES = 10
"""A longer gap between two actions is a break, and counts as this much playing time."""

MOST_CHANCES_IN_A_ROW = 500

_UNDONE = "(About a move that was undone.)"

_SET_BY_PLAY = (
    *("actions", "public_actions", "status", "first", "winner_recorded", "minutes"),
    *("metrics", "metrics_revision", "trace"),
)

_PARTICULARS = re.compile(r'".*"|\b[a-z]{0,2}[0-9]+((,| or| and|) [a-z]{0,2}[0-9]+)*\b', re.IGNORECASE)


class WorkedOut(NamedTuple):
    """All that the plugins have to say about a game as it stands, so that none runs while it is being stored."""

    session: Session
    scene: Scene
    early: Mapping[str, str]
    """The early answers that are still to be played."""


def start(
    bench: Bench,
    rules: str,
    players: Sequence[Player],
    chance: Literal["auto", "manual"] = "auto",
    seed: int | None = None,
    practice: bool = False,
    notes: str = "",
    actions: Sequence[str] = (),
    played_on: date | None = None,
    minutes: float | None = None,
    key: RequestKey | None = None,
) -> Session:
    """`actions` are those played already, by people, bots and chance alike. If one is refused, nothing is stored."""
    session, replay = _set_up(bench, rules, players, chance, seed)
    for index, action in enumerate(actions):
        try:
            replay.play(action)
        except IllegalAction as error:
            raise Invalid(f"actions.{index}", f"actions.{index}, {quoted(action)}, is refused: {error}") from error
    session = replace(session, practice=practice, notes=notes, played_on=played_on or date.today(), minutes=minutes)
    return store_new(bench, _caught_up(session, replay), key)


def _set_up(
    bench: Bench, rules: str, players: Sequence[Player], chance: Literal["auto", "manual"], seed: int | None = None
) -> tuple[Session, Replay]:
    with invalid_field("rules"):
        loaded = bench.rules(rules)
    own_metrics(loaded)  # If they are refused, better now than at the game's last move.
    with invalid_field("players"):
        replay = Replay(loaded, len(players))
        for player in players:
            if player.bot:
                make_bot(player.bot, bench.plugins)
    seed = secrets.randbits(53) if seed is None else seed
    session = Session(bench.snapshot_of(loaded), players, "screen", "playing", chance=chance, seed=seed)
    return with_declared_sides(session), replay


def another_like(bench: Bench, old: Session, players: Sequence[Player]) -> WorkedOut:
    """A new game under the same rules. It is not stored yet."""
    session, replay = _set_up(bench, old.snapshot.rules_id, players, old.chance or "auto")
    return _caught_up(replace(session, practice=old.practice), replay)


def seated_again(player: Player) -> Player:
    """A player for another game, without their result or their feedback."""
    return Player(player.name, player.bot, team=player.team, role=player.role, first_time=player.first_time)


def branch(bench: Bench, session_id: int, step: int, key: RequestKey | None = None) -> Session:
    """A practice game that goes on from an earlier moment of this one, with the same dice to come."""
    old = bench.session(session_id)
    if old.has_secret_moves(step):
        raise Invalid("step", "a move before there is still a player's secret; branch once it has been shown")
    replay = replay_of(bench, old)
    replay.rewind(step)
    if replay.rules.is_over(replay.state):
        raise Invalid("step", "the game is over there; step back to a turn first")
    players = [seated_again(player) for player in old.players]
    session = Session(old.snapshot, players, "screen", "playing", chance=old.chance, seed=old.seed)
    session = with_declared_sides(replace(session, practice=True, branch_of=old.uid))
    return store_new(bench, _caught_up(session, replay), key)


def store_new(bench: Bench, game: WorkedOut, key: RequestKey | None = None) -> Session:
    def store() -> Session:
        session = bench.journal.add(game.session)
        bench.journal.set_scene(session.id, game.scene)
        return session

    return store_once(bench.journal, key, store)


Guard: TypeAlias = Callable[[Session, Replay], None]
"""Raises if the caller may not do this in the game as it stands."""


def anyone(session: Session, replay: Replay) -> None:
    pass


def any_person(session: Session, replay: Replay) -> None:
    if bot := bot_to_move(session, replay):
        raise Invalid("action", f"it is the bot {bot}'s move")


def act(
    bench: Bench, session_id: int, action: str, version: int, guard: Guard = any_person, by: Answerer | None = None
) -> Session:
    """Play one action. `version` is the one that the player was looking at, so nothing is played twice.

    While all decide at once, it is the answer of the seat that it is `by`, if that is given, and may be early.
    """
    with invalid_field("action"):
        try:
            return _answer(bench, session_id, version, guard, by, lambda _, game: game.play(action))
        except IllegalAction as error:
            # A slip of the keyboard says nothing about the rules.
            if not isinstance(error, MalformedAction | MistypedAction):
                count_refusal(bench, session_id, str(error))
            raise


def count_refusal(bench: Bench, session_id: int, reason: str) -> None:
    """Count a refusal against its rule, in a session that is in play.

    A rule is known by its reason, less the particulars: those differ each time, and may be secret.
    """
    with bench.journal.writing():
        session = bench.session(session_id)
        if session.status == "playing":
            rule = _without_particulars(reason, " ".join(line.text for line in session.snapshot.sheet))
            counts = {**session.refusals, rule: session.refusals.get(rule, 0) + 1}
            bench.journal.annotate(replace(session, refusals=counts))


def _without_particulars(reason: str, sheet: str) -> str:
    """The rule's own stay: a cell that the sheet names, or a number that it has after the same word."""

    def shown(match: re.Match[str]) -> str:
        before = reason[: match.start()].split()[-1:] if match[0][0].isdigit() else []
        is_own = re.search(rf"\b{re.escape(' '.join([*before, match[0]]))}\b", sheet)
        return match[0] if is_own and (before or match[0][0].isalpha()) else "…"

    return re.sub(r"… cell\b", "… cells", _PARTICULARS.sub(shown, reason))


def bot_to_move(session: Session, replay: Replay) -> str | None:
    seat = replay.rules.to_move(replay.state)
    return None if seat is None else session.players[seat].bot


def draw(bench: Bench, session_id: int, version: int, guard: Guard = anyone, by: Answerer | None = None) -> Session:
    """In a game with real dice, let the computer take this one chance step."""
    return _answer(bench, session_id, version, guard, by, draw_chance)


def is_at_once(replay: Replay, by: Answerer) -> bool:
    """Whether a request is about decisions that all make at once. With a ticket it is, even if they are over."""
    return by.ticket is not None or at_once.is_under_way(replay)


def _answer(
    bench: Bench,
    session_id: int,
    version: int,
    guard: Guard,
    by: Answerer | None,
    move: Callable[[Session, Replay], None],
) -> Session:
    def change(session: Session, replay: Replay, early: dict[str, str]) -> None:
        if by and is_at_once(replay, by):
            part = at_once.asked_part(session, replay, early, by)
            move(session, part.game)
            if part.game is not replay:
                early |= part.early
        else:
            guard(session, replay)
            move(session, replay)

    return _change(bench, session_id, None if by and by.ticket else version, change)


def undo(
    bench: Bench,
    session_id: int,
    version: int,
    guard: Guard = anyone,
    by: Answerer | None = None,
    last_check: Callable[[Session], None] | None = None,
) -> Session:
    """Take back the last thing that a person did or, while all decide at once, the answer of the seat that it is `by`.

    `last_check` may refuse it under the write lock.
    """

    def change(session: Session, replay: Replay, early: dict[str, str]) -> None:
        if by and is_at_once(replay, by) and (by.ticket or early or replay.unshown_from < len(replay.moves)):
            return at_once.take_back(session, replay, early, by)
        guard(session, replay)
        if (length := undo_point(session, replay)) is None:
            raise Invalid("version", "there is nothing to undo")
        return replay.rewind(length)

    return _change(bench, session_id, None if by and by.ticket else version, change, last_check)


def undo_point(session: Session, replay: Replay) -> int | None:
    latest_first = reversed(list(enumerate(replay.moves)))
    return next((index for index, move in latest_first if is_by_hand(session, replay, move)), None)


def can_undo(session: Session, replay: Replay) -> bool:
    return undo_point(session, replay) is not None


def can_undo_fairly(session: Session, replay: Replay) -> bool:
    """Not if a secret has been shown since, for the move could then be made again in the knowledge of it."""
    point = undo_point(session, replay)
    return point is not None and not replay.has_shown_secrets(point)


def undoing_fairly(session: Session, replay: Replay) -> None:
    if can_undo(session, replay) and not can_undo_fairly(session, replay):
        raise Invalid("version", "that cannot be undone, because a secret has been shown since")


def replay_of(bench: Bench, session: Session) -> Replay:
    try:
        return Replay(bench.rules_of(on_screen(session).snapshot), len(session.players), session.actions)
    except (RulesError, IllegalAction) as error:
        installed = {plugin.name for plugin in bench.plugins.plugins}
        gone = [it for it in session.snapshot.plugins if it.plugin_name not in installed]
        if gone:
            needs = listed(f"{it.name} (from {it.package})" if it.package else it.name for it in gone)
            raise Invalid("rules", f"to replay or play session {session.id}, install {needs} again") from error
        reason = f"session {session.id} cannot be replayed with the installed plugins: {error}"
        raise Invalid("rules", reason) from error


def on_screen(session: Session) -> Session:
    if session.source == "paper":
        raise Invalid("id", f"session {session.id} was played on paper, so it has no moves")
    return session


def _change(
    bench: Bench,
    session_id: int,
    version: int | None,
    change: Callable[[Session, Replay, dict[str, str]], None],
    last_check: Callable[[Session], None] | None = None,
) -> Session:
    """Work out a change to a game and its early answers, and store it. If another is stored first, start again."""
    while True:
        with bench.journal.reading():
            session, stored = bench.session(session_id, version), early_answers(bench.journal, session_id)
        if session.status == "abandoned":
            raise Invalid("action", "this game was abandoned; resume it to play on")
        replay = replay_of(bench, session)
        minutes, early = _minutes_so_far(session, replay), at_once.still_to_play(session, replay, stored)
        change(session, replay, early)
        game = _caught_up(replace(session, minutes=minutes), replay, early)
        with bench.journal.writing():
            latest = bench.session(session_id)
            if (latest.version, early_answers(bench.journal, session_id)) == (session.version, stored):
                if last_check:
                    last_check(latest)
                return _store_change(bench, latest, game)


def _store_change(bench: Bench, latest: Session, game: WorkedOut) -> Session:
    """An early answer makes no new version. Nor do notes and feedback, so it keeps any that were given meanwhile."""
    set_early_answers(bench.journal, latest.id, game.early)
    if game.session.actions == latest.actions:
        return latest
    seats = zip(latest.players, game.session.players, strict=True)
    players = tuple(replace(player, score=played.score, winner=played.winner) for player, played in seats)
    notes = tuple(_off_undone_moves(note, game.scene) for note in latest.turn_notes)
    changes = {name: getattr(game.session, name) for name in _SET_BY_PLAY}
    bench.journal.set_scene(latest.id, game.scene)
    return bench.journal.update(replace(latest, players=players, turn_notes=notes, **changes))


def _minutes_so_far(session: Session, replay: Replay) -> float | None:
    """None if the game began with moves that nobody timed, since timing the rest would make it look short."""
    if session.minutes is None and any(move.seat is not None for move in replay.moves):
        return None
    gap = (datetime.now(UTC) - datetime.fromisoformat(session.updated_at)).total_seconds() / 60
    return round((session.minutes or 0) + min(max(gap, 0), LONGEST_THINK_IN_MINUTES), 4)


def _off_undone_moves(note: TurnNote, seen: Scene) -> TurnNote:
    """A note on an undone move goes back to the moment before it, or it would pass for one on the next move made."""
    if note.step <= len(history := seen["history"]):
        return note
    text = f"{note.text.removesuffix(_UNDONE).strip()} {_UNDONE}".strip()
    return replace(note, step=len(history), turn=history[-1]["turn"] if history else 0, text=text)


def measured(session: Session, replay: Replay) -> Session:
    """A session with the metrics of its game, which has them once it is over."""
    with replay.rules.naming_faults():
        metrics, trace = (measure_play(replay), trace_of(replay)) if replay.rules.is_over(replay.state) else ({}, None)
    return replace(session, metrics=metrics, trace=list(trace) if trace else None, metrics_revision=REVISION)


def _caught_up(session: Session, replay: Replay, early: Mapping[str, str] | None = None) -> WorkedOut:
    """Play the early answers that are due and the computer's chance, and give the record and the scene after those."""
    rules, chances, early = replay.rules, 0, early or {}
    with rules.naming_faults():
        while True:
            if at_once.play_early(session, replay, early):
                continue
            if not is_drawn(session, rules, replay.state):
                break
            if (chances := chances + 1) > MOST_CHANCES_IN_A_ROW:
                raise PluginError("chance goes on and on, and no seat is ever asked")
            draw_chance(session, replay)
        seen = scene(replay, asking=False)
        json.dumps(seen, allow_nan=False)  # What cannot be stored is a plugin's doing too.
        over, winners = rules.is_over(replay.state), rules.winners(replay.state)
        scores = rules.scores(replay.state) if over else seen["scores"]
    if len(replay.state.sides) == 1 and rules.is_won_on_points:
        winners = []  # With nobody to beat, a score is not a win.
    else:
        session = replace(session, winner_recorded=over and not winners)
    players = tuple(
        replace(it, score=scores[seat] if rules.has_scores else None, winner=seat in winners)
        for seat, it in enumerate(session.players)
    )
    session = replace(session, status="finished" if over else "playing", players=players, first=replay.first)
    session = replace(session, actions=tuple(replay.actions), public_actions=tuple(replay.actions_seen_by(None)))
    return WorkedOut(measured(session, replay), seen, at_once.still_to_play(session, replay, early))
