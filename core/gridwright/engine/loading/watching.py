"""Work that a plugin may never return from. It is done in a thread of its own, and watched from outside.

That costs a hook nothing, and needs neither the signals nor the fork that Windows lacks.
"""

from __future__ import annotations

import ctypes
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from functools import cached_property, partial
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Generic, TypeVar

from ..errors import PluginFailed
from .calls import Call, PluginCode
from .faults import SECONDS_OF_PATIENCE, Stopped, given_up, say_interrupted
from .registry import Registry

T = TypeVar("T")

LONGEST_CALL_IN_SECONDS = 20
LONGEST_THOUGHT_IN_SECONDS = 120
MOST_LEFT_WAITING = 100

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_NOTICE = 0.5
_MOST_NEW_OBJECTS = 5_000_000
"""A loop that yields for ever would fill the memory before its time was up."""
_TRIES_TO_STOP = 20
_LOOKS_REMEMBERED = 30
"""An endless generator is off the stack between its answers."""


class PluginStuck(PluginFailed):
    """A plugin has not answered. The message holds none of its data, so anyone may see it."""

    @classmethod
    def at(cls, call: Call, outcome: str) -> PluginStuck:
        error = cls(f"the plugin {call.plugin} is not answering in {call.where}. {outcome}")
        error.plugins = (call.plugin,)
        return error


class _Watched(Generic[T]):
    """One piece of work, which starts at once."""

    def __init__(self, work: Callable[[], T], plugins: Registry) -> None:
        self._plugins = plugins
        self._outcome: Future[T] = Future()
        self._sightings = deque[dict[FrameType, int]](maxlen=_LOOKS_REMEMBERED)
        self._objects_before = 0
        self.given_up = threading.Event()
        """Once set, the work ends as soon as the plugin returns, and so stores nothing."""
        self.thread = threading.Thread(target=copy_context().run, args=[self._do, work], daemon=True)
        self.thread.start()

    def _do(self, work: Callable[[], T]) -> None:
        given_up.set(self.given_up)
        try:
            self._outcome.set_result(work())
        except BaseException as error:
            self._outcome.set_exception(error)

    def result(self) -> T:
        return self._outcome.result()

    def _ends_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            self._outcome.exception(seconds)
        return self._outcome.done()

    @cached_property
    def _code(self) -> PluginCode:
        return PluginCode(self._plugins.plugins)

    def _stack(self) -> Iterable[tuple[FrameType, int]]:
        # Once it has ended, another thread may be given its number.
        frame = None if self._outcome.done() else sys._current_frames().get(self.thread.ident or 0)
        return walk_stack(frame) if frame else ()

    def calls(self) -> list[Call]:
        return self._code.calls(reversed(list(self._stack())))

    def slow_calls(self) -> Iterator[Call]:
        """Until the work ends, several times a second: the innermost call that has lasted, if there is one.

        Time is counted in looks, so a laptop's sleep is held against no plugin.
        """
        while not self._ends_within(_SECONDS_BETWEEN_LOOKS):
            calls = self.calls()
            self._sightings.append({it.frame: self._times_seen(it.frame) + 1 for it in calls})
            timed = [replace(it, seconds=self._times_seen(it.frame) * _SECONDS_BETWEEN_LOOKS) for it in calls]
            yield from [it for it in timed if it.seconds >= _SECONDS_TO_NOTICE][-1:]

    def _times_seen(self, frame: FrameType) -> int:
        return max((look.get(frame, 0) for look in self._sightings), default=0)

    def is_hopeless(self, call: Call) -> bool:
        objects = sys.getallocatedblocks()
        self._objects_before = self._objects_before or objects
        longest = LONGEST_THOUGHT_IN_SECONDS if call.kind == "bot" else LONGEST_CALL_IN_SECONDS
        return call.seconds > longest or (call.kind != "bot" and objects - self._objects_before > _MOST_NEW_OBJECTS)

    def stop(self) -> None:
        """A loop ends at once, as it would for Ctrl-C. A plugin that is waiting for something ends if that comes."""
        self.given_up.set()
        thread = ctypes.c_ulong(self.thread.ident or 0)
        interrupt = partial(ctypes.pythonapi.PyThreadState_SetAsyncExc, thread, ctypes.py_object(Stopped))
        for _ in range(_TRIES_TO_STOP):  # A bare `except` may swallow some.
            # Reading the calls takes a while, so it looks again at the last moment that the plugin is still there.
            if (calls := self.calls()) and any(frame is calls[-1].frame for frame, _ in self._stack()):
                interrupt()
            if self._ends_within(_SECONDS_BETWEEN_LOOKS / 10):
                return


def patiently(work: Callable[[], T], plugins: Registry, on_delay: Callable[[Call], None]) -> T:
    """Wait for work until a plugin is past hope, and then raise `PluginStuck`.

    While a call is overdue, `on_delay` is given it again and again, and may raise to stop the work.
    """
    watched = _Watched(work, plugins)
    try:
        for call in watched.slow_calls():
            is_hopeless = watched.is_hopeless(call)
            if is_hopeless or call.seconds > SECONDS_OF_PATIENCE:
                on_delay(call)
            if is_hopeless:
                raise PluginStuck.at(call, f"It was stopped after {call.seconds:.0f} seconds")
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt):
            say_interrupted(error, watched.calls())
        watched.stop()
        raise
    return watched.result()


class Watchdog:
    """For work that someone is waiting for. They are soon told of a plugin that does not answer.

    The call may only be slow, so one call of each function is left to run on. If it returns, that function is given
    longer from then on. Until then it is given less, so that trying again holds up nobody.
    """

    def __init__(self, plugins: Registry) -> None:
        self._plugins = plugins
        self._patience: dict[CodeType, float] = {}
        self._running_on: dict[CodeType, object] = {}
        self._left: dict[threading.Thread, str] = {}
        """The threads that would not stop, each with the plugin that it waits for."""

    def run(self, work: Callable[[], T]) -> T:
        """Raises `PluginStuck`, after which the work stores nothing."""
        watched, overdue = _Watched(work, self._plugins), None
        for call in watched.slow_calls():
            if overdue:  # Only a second look shows that it did not return just before it was given up.
                break
            if call.seconds > self._patience.get(call.frame.f_code, SECONDS_OF_PATIENCE) or watched.is_hopeless(call):
                overdue = call
                watched.given_up.set()
        else:
            with suppress(Stopped):
                return watched.result()
        assert overdue
        threading.Thread(target=self._see_out, args=[watched, overdue], daemon=True).start()
        raise PluginStuck.at(overdue, "Nothing is lost. If it is only slow, try again in a moment")

    def _see_out(self, watched: _Watched[T], call: Call) -> None:
        function = call.frame.f_code
        if self._running_on.setdefault(function, watched) is watched:
            self._patience[function], took = _SECONDS_TO_NOTICE, call.seconds
            for later in watched.slow_calls():
                took = max(took, later.seconds)
                if watched.is_hopeless(later):
                    break
            else:
                self._patience[function] = max(2 * took, SECONDS_OF_PATIENCE)
            del self._running_on[function]
        watched.stop()
        self._left[watched.thread] = call.plugin
        for ended in [it for it in list(self._left) if not it.is_alive()]:
            self._left.pop(ended, None)

    def refuse_if_clogged(self, plugin: str) -> None:
        """Each call that waits for ever keeps a thread, and the system has only so many."""
        if sum(name == plugin and it.is_alive() for it, name in list(self._left.items())) >= MOST_LEFT_WAITING:
            raise PluginStuck(
                f"the plugin {plugin} has left {MOST_LEFT_WAITING} calls unanswered. Mend it, and restart Gridwright"
            )
