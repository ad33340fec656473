"""Bots in games on the screen. They think outside any transaction, and commit by version as a person does."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple

from ...engine import MOST_ACTIONS, Call, GridwrightError, PluginStuck, bot_action, make_bot, run_with_limits
from ...journal.database import JournalError
from ...journal.records import Session
from ..bench.bench import Bench
from ..bench.errors import NotFound, Stale
from . import play
from .chance import seed_for

_SECONDS_BETWEEN_TRIES = 2
_REST_FOR_EACH_SECOND_LOST = 4
"""So that a bot that fails slowly is not always at it."""
_SECONDS_TO_FINISH = 1


class _Trouble(NamedTuple):
    """Why a bot did not move. Any failure may be temporary, so the bot tries again at `next_try`."""

    version: int
    error: GridwrightError
    next_try: float


class BotTurns:
    def __init__(self, bench: Bench) -> None:
        """Takes up any game that was left with a bot to move."""
        self._bench = bench
        self._lock = threading.Lock()
        """For the next two alone. Neither a plugin nor the journal is waited for under it."""
        self._threads: dict[int, threading.Thread] = {}
        self._wanted: set[int] = set()
        """The sessions whose threads should look at their games once more."""
        self._troubles: dict[int, _Trouble] = {}
        self._closed = threading.Event()
        bench.closing.callback(self._close)
        for session_id in bench.journal.playing_with_bots():
            self.wake(bench.session(session_id))

    def wake(self, session: Session) -> Session:
        """Have the bots take any turns that are theirs now."""
        if session.status == "playing" and session.population != "people" and not self._is_resting(session):
            with self._lock:
                self._wanted.add(session.id)
                if session.id not in self._threads:
                    thread = threading.Thread(target=self._attend, args=[session.id], daemon=True)
                    thread.start()
                    self._threads[session.id] = thread
        return session

    def trouble(self, session: Session, worded: Callable[[GridwrightError], str] = str) -> str | None:
        """Why a bot has not moved in the game as it stands. While someone is asking, it tries again now and then."""
        if found := self._trouble(session):
            self.wake(session)
        return worded(found.error) if found else None

    def _trouble(self, session: Session) -> _Trouble | None:
        found = self._troubles.get(session.id)
        return found if found and found.version == session.version else None

    def _is_resting(self, session: Session) -> bool:
        return (found := self._trouble(session)) is not None and time.monotonic() < found.next_try

    def _attend(self, session_id: int) -> None:
        while True:
            with self._lock:
                if self._closed.is_set() or session_id not in self._wanted:
                    del self._threads[session_id]
                    return
                self._wanted.remove(session_id)
            while not self._closed.is_set() and self._try_to_move(session_id):
                pass

    def _try_to_move(self, session_id: int) -> bool:
        """False if there is nothing more to do for now."""
        version, started = -1, time.monotonic()
        try:
            session = self._bench.session(session_id)
            if session.status != "playing" or self._is_resting(session):
                return False
            version = session.version
            return run_with_limits(
                partial(self._move, session), self._bench.plugins, partial(self._still_waiting, session)
            )
        except Stale:
            return True
        except NotFound:
            self._troubles.pop(session_id, None)  # It may be restored.
            return False
        except JournalError as error:
            self._troubles[session_id] = _Trouble(version, error, next_try=0)
            return not self._closed.wait(_SECONDS_BETWEEN_TRIES)
        except Exception as error:
            rest = _SECONDS_BETWEEN_TRIES + _REST_FOR_EACH_SECOND_LOST * (time.monotonic() - started)
            reason = error if isinstance(error, GridwrightError) else GridwrightError(f"the bot failed: {error!r}")
            self._troubles[session_id] = _Trouble(version, reason, time.monotonic() + rest)
            return False

    def _move(self, session: Session) -> bool:
        """Play one action for a bot. False if there is none to play."""
        replay = play.replay_of(self._bench, session)
        if not (name := play.bot_to_move(session, replay)):
            self._troubles.pop(session.id, None)
            return False
        if len(replay.moves) >= MOST_ACTIONS:
            raise GridwrightError(f"this game has passed {MOST_ACTIONS:,} actions, so the bots have stopped")
        rng = Random(f"{seed_for(session, replay)} bot {len(replay.moves)}")
        action = bot_action(make_bot(name, self._bench.plugins), replay.rules, replay.state, rng)
        if not self._closed.is_set():
            play.act(self._bench, session.id, str(action), session.version, play.anyone)
        return True

    def _still_waiting(self, session: Session, call: Call) -> None:
        """Tell the players, and stop the thinking if they have undone the move or left the game."""
        if self._closed.is_set():
            raise Stale
        self._bench.session(session.id, session.version)
        if not self._is_resting(session):
            error = PluginStuck.at(call, "It may only be slow. You can wait, undo, or abandon the game")
            self._troubles[session.id] = _Trouble(session.version, error, next_try=inf)

    def _close(self) -> None:
        """A move that is being stored gets a moment to finish before the journal is closed."""
        self._closed.set()
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        for thread in list(self._threads.values()):
            thread.join(max(deadline - time.monotonic(), 0))
