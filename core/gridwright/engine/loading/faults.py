"""Saying which plugin failed, and where. It is read from the traceback, so it costs nothing until then."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from pathlib import Path
from threading import Event
from traceback import walk_tb

from ..errors import GridwrightError, PluginError, PluginFailed, listed
from .calls import MANY_TIMES, Call, PluginCode, is_machinery, repeated
from .hookspecs import PROJECT
from .plugin import Plugin

_ENGINE = f"{PROJECT}.engine."

SECONDS_OF_PATIENCE: float = 4
"""After this long, whoever is waiting for a plugin is told its name."""

log = logging.getLogger(PROJECT)

given_up: ContextVar[Event | None] = ContextVar("given_up", default=None)
"""In work that is being watched, whether its caller has stopped waiting."""


class Stopped(BaseException):
    """Ends work that has been given up. A plugin's `except Exception` does not catch it."""


class EndlessRecursion(PluginFailed):
    """A plugin calls itself without end, directly or by asking the rules."""

    @classmethod
    def around(cls, loop: Sequence[Call]) -> PluginFailed:
        """The failure of calls that each lead to the next, and the last to the first."""
        first, *others = loop
        way = [first.asking]
        for call in others:
            way += [f"{call.plugin}'s {call.part} ({call.place})", call.asking]
        is_shared = any(call.plugin != first.plugin for call in others)
        subject = f"{first.plugin}'s {first.part} ({first.place})" if is_shared else first.where
        through = f", through {listed(filter(None, way))}" if any(way) else ""
        return cls.of((call.plugin for call in loop), f"{subject} calls itself without end{through}", together=True)


class naming_the_plugin(AbstractContextManager[None]):
    """Turn a crash in or because of one of these plugins into a `PluginError` that names it.

    Refusals pass through, since they already say what they mean. Work that has been given up goes no further than this.
    """

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self.plugins = plugins

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if (event := given_up.get()) and event.is_set():
            raise Stopped
        if isinstance(error, KeyboardInterrupt):
            say_interrupted(error, PluginCode(self.plugins).calls(walk_tb(error.__traceback__)))
        if error is None or not isinstance(error, Exception | SystemExit) or isinstance(error, PluginFailed):
            return
        if isinstance(error, PluginError) or not isinstance(error, GridwrightError):
            raise failure(error, list(self.plugins)) from error


def say_interrupted(error: KeyboardInterrupt, calls: Sequence[Call]) -> None:
    """Say once which plugin Ctrl-C came upon."""
    if calls and not hasattr(error, "__notes__"):
        error.add_note(note := f"Stopped while the plugin {calls[-1].plugin} was in {calls[-1].where}.")
        log.warning(note)


def failure(error: BaseException, plugins: list[Plugin]) -> PluginFailed:
    if isinstance(error, RecursionError) and (endless := _endless_recursion(error, plugins)):
        return endless
    by_module = {plugin.module: plugin for plugin in plugins}
    culprit, called_by_the_core = None, True
    for frame, _ in walk_tb(error.__traceback__):
        module = frame.f_globals.get("__name__", "")
        if module.startswith(_ENGINE):
            called_by_the_core = True
        elif module in by_module and called_by_the_core:
            # Whatever this plugin calls in turn, its game's functions included, is its own doing.
            culprit, called_by_the_core = by_module[module], False
    # With no frame of its own, a plugin has returned something that the core could not use.
    suspects = [culprit] if culprit else [it for it in plugins if it.package != PROJECT] or plugins
    return PluginFailed.of((it.name for it in suspects), explained(error))


def _endless_recursion(error: RecursionError, plugins: list[Plugin]) -> PluginFailed | None:
    """Name the loop that filled the stack. Its innermost frame is no guide, since that may be any function."""
    stack = list(walk_tb(error.__traceback__))
    calls = PluginCode(plugins).calls(stack)
    if loop := repeated(calls):
        return EndlessRecursion.around(loop)
    counts = Counter(frame.f_code for frame, _ in stack if not is_machinery(frame.f_globals.get("__name__", "")))
    functions = [function for function, count in counts.items() if count >= MANY_TIMES]
    if not functions:
        return None
    # It stays within one call: the last to begin before the loop did.
    start = next(depth for depth, (frame, _) in enumerate(stack) if frame.f_code is functions[0])
    if not (calls := PluginCode(plugins).calls(stack[: start + 1])):
        return None
    call, names = calls[-1], listed(f"{function.co_name}()" for function in functions)
    problem = f"in {call.where}, a function calls itself without end, or more deeply than Python allows: {names}"
    return EndlessRecursion.of([call.plugin], problem)


def explained(error: BaseException) -> str:
    """An exception in one line, with the last place in someone else's code that it passed through."""
    message = (
        str(error) if isinstance(error, GridwrightError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    )
    if isinstance(error, EOFError) and str(error) == "EOF when reading a line":
        message = "it cannot use input(), since players choose only through a Decision"
    if isinstance(error, ImportError) and error.name == PROJECT:
        message = f"{message.partition(' (')[0]}; check the spelling, or it may need a newer Gridwright"
    places = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if not is_machinery(frame.f_globals.get("__name__", ""))
    ]
    return message + "".join(places[-1:])
