"""Timeouts for plugin code. The work runs in its own thread, whose stack the caller samples for slow calls.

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
from .calls import Call, PluginCode, repeated
from .faults import SECONDS_OF_PATIENCE, EndlessRecursion, Stopped, given_up, say_interrupted
from .garbage import without_garbage_collection
from .registry import Registry

T = TypeVar("T")

LONGEST_CALL_IN_SECONDS = 20
LONGEST_THOUGHT_IN_SECONDS = 120
MOST_LEFT_WAITING = 100

_SECONDS_BETWEEN_SAMPLES = 0.1
_SECONDS_TO_NOTICE = 0.5
_SECONDS_OF_RECURSION = 1
_MOST_NEW_OBJECTS = 5_000_000
"""A loop that yields for ever would fill the memory before its time was up."""
_TRIES_TO_STOP = 20
_SAMPLES_KEPT = 30
"""An endless generator is off the stack between its yields, so one sample can miss it."""


class PluginStuck(PluginFailed):
    """A plugin has not answered. The message holds none of its data, so anyone may see it."""

    @classmethod
    def at(cls, call: Call, outcome: str) -> PluginStuck:
        error = cls(f"the plugin {call.plugin} is not answering in {call.where}. {outcome}")
        error.plugins = (call.plugin,)
        return error


class _Watched(Generic[T]):
    """A function that runs in its own thread."""

    def __init__(self, work: Callable[[], T], plugins: Registry) -> None:
        self._plugins = plugins
        self._outcome: Future[T] = Future()
        self._samples = deque[dict[FrameType, int]](maxlen=_SAMPLES_KEPT)
        self._objects_before = 0
        self.given_up = threading.Event()
        """Once set, the work ends as soon as the plugin returns, and so stores nothing."""
        self.thread = threading.Thread(target=copy_context().run, args=[self._do, work], daemon=True)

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

    # On some releases of Python 3.11, a collection while another thread's frames are being read can crash.
    @without_garbage_collection()
    def _stack(self) -> Iterable[tuple[FrameType, int]]:
        # Once it has ended, another thread may be given its number.
        frame = None if self._outcome.done() else sys._current_frames().get(self.thread.ident or 0)
        return list(walk_stack(frame)) if frame else []

    def calls(self) -> list[Call]:
        return self._code.calls(reversed(list(self._stack())))

    def slow_calls(self) -> Iterator[Call]:
        """Yield the innermost slow call into a plugin, if any, several times a second until the work ends.

        Time is counted in samples, so that the time for which a laptop sleeps is not included.
        """
        while not self._ends_within(_SECONDS_BETWEEN_SAMPLES):
            calls = self.calls()
            self._samples.append({call.frame: self._times_seen(call.frame) + 1 for call in calls})
            timed = [replace(call, seconds=self._times_seen(call.frame) * _SECONDS_BETWEEN_SAMPLES) for call in calls]
            yield from [call for call in timed if call.seconds >= _SECONDS_TO_NOTICE][-1:]

    def _times_seen(self, frame: FrameType) -> int:
        return max((sample.get(frame, 0) for sample in self._samples), default=0)

    def endless_recursion(self) -> PluginFailed | None:
        """The failure of a slow call that is deep within itself, if there is one.

        A `Veto` that asks who is blocked tries every game that could follow. Each of those ends, so Python's own
        limit on depth is never reached.
        """
        loop = repeated(self.calls())
        is_slow = loop and self._times_seen(loop[0].frame) * _SECONDS_BETWEEN_SAMPLES >= _SECONDS_OF_RECURSION
        return EndlessRecursion.around(loop) if is_slow else None

    def is_over_limit(self, call: Call) -> bool:
        """Whether a call has run for too long or, unless it is a bot's, has made too many objects."""
        objects = sys.getallocatedblocks()
        self._objects_before = self._objects_before or objects
        longest = LONGEST_THOUGHT_IN_SECONDS if call.kind == "bot" else LONGEST_CALL_IN_SECONDS
        return call.seconds > longest or (call.kind != "bot" and objects - self._objects_before > _MOST_NEW_OBJECTS)

    @without_garbage_collection()  # An exception that is raised in a collection's callback is printed and lost.
    def stop(self) -> None:
        """Raise `Stopped` in the thread. A busy loop ends at once, but a blocking call only when it returns."""
        self.given_up.set()
        thread = ctypes.c_ulong(self.thread.ident or 0)
        interrupt = partial(ctypes.pythonapi.PyThreadState_SetAsyncExc, thread, ctypes.py_object(Stopped))
        for _ in range(_TRIES_TO_STOP):  # A bare `except` may swallow some.
            if self._ends_within(_SECONDS_BETWEEN_SAMPLES / 10):
                return
            # Reading the calls takes a while, so check again that the plugin is still on the stack.
            if (calls := self.calls()) and any(frame is calls[-1].frame for frame, _ in self._stack()):
                interrupt()


def run_with_limits(work: Callable[[], T], plugins: Registry, on_delay: Callable[[Call], None]) -> T:
    """Return the result of `work`. Raises `PluginStuck` if a call into a plugin passes its time or memory limit.

    Raises `EndlessRecursion` if it keeps calling itself.
    While a call is overdue, `on_delay` is called with it repeatedly, and may raise to stop the work.
    """
    watched = _Watched(work, plugins)
    try:
        watched.thread.start()  # Ctrl-C can come before this returns.
        for call in watched.slow_calls():
            is_over_limit, endless = watched.is_over_limit(call), watched.endless_recursion()
            if endless or is_over_limit or call.seconds > SECONDS_OF_PATIENCE:
                on_delay(call)
            if endless:
                raise endless
            if is_over_limit:
                raise PluginStuck.at(call, f"It was stopped after {call.seconds:.0f} seconds")
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt):
            say_interrupted(error, watched.calls())
        watched.stop()
        raise
    return watched.result()


def under_watch(work: Callable[[], T], plugins: Registry) -> T:
    """Return the result of `work`, within the limits of whoever is watching this thread, or else the usual ones."""
    return work() if given_up.get() else run_with_limits(work, plugins, on_delay=lambda _: None)


class Watchdog:
    """Runs work that a user is waiting for, with a short timeout on each call into a plugin.

    The call may only be slow, so one call of each function is left running. If it returns, that function's timeout
    is raised. Until then its timeout is lowered, so that a retry fails fast.
    """

    def __init__(self, plugins: Registry) -> None:
        self._plugins = plugins
        self._timeouts: dict[CodeType, float] = {}
        self._still_running: dict[CodeType, object] = {}
        self._stuck_threads: dict[threading.Thread, str] = {}
        """The threads that would not stop, each with the plugin that it waits for."""

    def run(self, work: Callable[[], T]) -> T:
        """Return the result of `work`. Raises `PluginStuck` on a timeout, after which the work stores nothing."""
        watched, overdue = _Watched(work, self._plugins), None
        watched.thread.start()
        for call in watched.slow_calls():
            if overdue:  # Only a second sample shows that it did not return just before it was given up.
                break
            if endless := watched.endless_recursion():
                watched.stop()
                raise endless
            if call.seconds > self._timeouts.get(call.frame.f_code, SECONDS_OF_PATIENCE) or watched.is_over_limit(call):
                overdue = call
                watched.given_up.set()
        else:
            with suppress(Stopped):
                return watched.result()
        assert overdue
        threading.Thread(target=self._wait_then_stop, args=[watched, overdue], daemon=True).start()
        raise PluginStuck.at(overdue, "Nothing is lost. If it is only slow, try again in a moment")

    def _wait_then_stop(self, watched: _Watched[T], call: Call) -> None:
        function = call.frame.f_code
        if self._still_running.setdefault(function, watched) is watched:
            self._timeouts[function], took = _SECONDS_TO_NOTICE, call.seconds
            for later in watched.slow_calls():
                took = max(took, later.seconds)
                if watched.is_over_limit(later):
                    break
            else:
                self._timeouts[function] = max(2 * took, SECONDS_OF_PATIENCE)
            del self._still_running[function]
        watched.stop()
        self._stuck_threads[watched.thread] = call.plugin
        for ended in [thread for thread in list(self._stuck_threads) if not thread.is_alive()]:
            self._stuck_threads.pop(ended, None)

    def check_stuck_threads(self, plugin: str) -> None:
        """Raises `PluginStuck` if the plugin has left too many threads stuck, before the system runs out of them."""
        if (
            sum(name == plugin and thread.is_alive() for thread, name in list(self._stuck_threads.items()))
            >= MOST_LEFT_WAITING
        ):
            raise PluginStuck(
                f"the plugin {plugin} has left {MOST_LEFT_WAITING} calls unanswered. Mend it, and restart Gridwright"
            )
