"""Reading from a stack which plugins the core has called, and is still waiting for."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType, FrameType
from typing import Literal, TypeAlias

from .declarations import Game
from .hookspecs import PROJECT
from .plugin import Plugin

_Kind: TypeAlias = Literal["hook", "bot", "function"]

MANY_TIMES = 8
"""A rule may rightly ask about a position, and so be called again from within itself, but not this many times over."""

_RULES_PACKAGE = f"{PROJECT}.engine.play."
_ROOM_MODULE = f"{PROJECT}.engine.position.room"


@dataclass(frozen=True)
class Call:
    """A call from the core into a plugin. Whatever that plugin calls in turn is part of it."""

    plugin: str
    kind: _Kind
    name: str
    frame: FrameType
    place: str = ""
    """The file and line that it has reached."""
    asking: str = ""
    """The method that it is waiting for there, such as `rules.scores`."""
    seconds: float = 0

    @property
    def part(self) -> str:
        return f"{self.name} hook" if self.kind == "hook" else f"{self.kind} {self.name}"

    @property
    def where(self) -> str:
        return f"its {self.part} ({self.place})"


def repeated(calls: Sequence[Call]) -> list[Call]:
    """The outermost call of each function that is under way many times at once."""
    by_function: dict[CodeType, Call] = {}
    for call in calls:
        by_function.setdefault(call.frame.f_code, call)
    counts = Counter(call.frame.f_code for call in calls)
    return [call for function, call in by_function.items() if counts[function] >= MANY_TIMES]


class PluginCode:
    """Knows whose each function is."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self._functions: dict[CodeType, tuple[str, _Kind, str]] = {}
        self._modules: dict[str, str] = {}
        for plugin in (it for it in plugins if it.module and not is_machinery(it.module)):
            for function, kind, name in _parts(plugin):
                if code := getattr(function, "__code__", None):
                    self._functions.setdefault(code, (plugin.name, kind, name))
            # A module that several plugins may share goes by its package's name.
            package = plugin.module.partition(".")[0]
            self._modules[package] = package if package in self._modules else plugin.name
            self._modules[plugin.module] = plugin.name

    def calls(self, stack: Iterable[tuple[FrameType, int]]) -> list[Call]:
        """Those under way in a stack of frames and their lines. Both have the outermost first."""
        calls: list[Call] = []
        is_in_a_call, caller = False, ""
        for frame, line in stack:
            module = frame.f_globals.get("__name__", "")
            if is_machinery(module):
                if is_in_a_call and module.startswith(_RULES_PACKAGE):
                    calls[-1] = replace(calls[-1], asking=_as_written(frame.f_code))
                is_in_a_call &= not module.startswith(f"{PROJECT}.")
                caller = module
                continue
            if not is_in_a_call and (owner := self._owner(frame.f_code, module, caller)):
                calls.append(Call(*owner, frame))
                is_in_a_call = True
            if is_in_a_call:
                calls[-1] = replace(calls[-1], place=f"{Path(frame.f_code.co_filename).name}, line {line}")
        return calls

    def _owner(self, code: CodeType, module: str, caller: str) -> tuple[str, _Kind, str] | None:
        if code in self._functions:
            return self._functions[code]
        plugin = self._modules.get(module) or self._modules.get(module.partition(".")[0])
        if plugin and caller == _ROOM_MODULE:  # A room calls only that hook, and the `Veto`s that it gave.
            return plugin, "hook", "placement_rules"
        return (plugin, "function", code.co_qualname) if plugin else None


def _as_written(method: CodeType) -> str:
    """A method of `Rules` as a plugin names it. A function that a method returned goes by that method."""
    return "rules." + method.co_qualname.partition(".<locals>")[0].rpartition(".")[2]


def _parts(plugin: Plugin) -> Iterator[tuple[object, _Kind, str]]:
    yield from ((impl.function, "hook", hook) for hook, impl in plugin.hooks)
    yield from ((bot.choose, "bot", getattr(bot, "name", bot.__name__)) for bot in plugin.bots)
    if declared := plugin.declaration:
        sentences = (
            declared.sheet.values() if isinstance(declared, Game) else [declared.rule, *declared.rewords.values()]
        )
        yield from ((sentence, "function", "for the rule sheet") for sentence in sentences)
        yield declared.check, "function", "to check options"


_MACHINERY = frozenset({PROJECT, "gridwright_api", "pluggy", *sys.stdlib_module_names})


def is_machinery(module: str) -> bool:
    return module.partition(".")[0] in _MACHINERY
