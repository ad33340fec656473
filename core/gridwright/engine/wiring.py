"""Resolving a rule set's hooks, once, into plain functions in a fixed order.

A call through pluggy costs ten times a direct one, and a game makes hundreds.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from inspect import signature
from typing import Any, NamedTuple

import pluggy

from . import hookspecs
from .declarations import Game
from .errors import RulesError, suggestion
from .options import Options
from .registry import Registry
from .rule_set import RuleSet

CORE_KEYS = ("first", "round")
"""The core's own defaults, which a variant may replace in any game."""


class Entry(NamedTuple):
    """One implementation of a hook. Its key is its function's name or, if that is the hook's, its variant's."""

    hook: str
    key: str
    plugin: str
    impl: pluggy.HookImpl


class Wiring:
    """Each hook as one function, which takes the arguments before `options` and lists all the results."""

    def __init__(self, rule_set: RuleSet, plugins: Registry, rules: object) -> None:
        entries = list(_entries(rule_set, plugins))
        known = {*CORE_KEYS, *rule_set.game.sheet, *(entry.key for entry in entries)}
        replacer = {key: variant.name for variant in rule_set.variants for key in variant.replaces}
        for key in sorted(replacer.keys() - known):
            raise RulesError(
                f'{replacer[key]} replaces "{key}", but {rule_set.game.name} has no such rule{suggestion(key, known)}'
            )
        used = {entry.hook for entry in _in_order(entries, replacer)}
        self.follows_actions, self.evaluates = "after_action" in used, "evaluate" in used
        self.extras_see_state = any(it.hook == "extra_actions" and "state" in it.impl.argnames for it in entries)

        def resolved(hook: str) -> Callable[..., list[Any]]:
            return _joined(hook, _in_order([it for it in entries if it.hook == hook], replacer), rule_set, rules)

        self.setup = resolved("setup")
        self.seat_order = resolved("seat_order")
        self.turn_steps = resolved("turn_steps")
        self.blocked_steps = resolved("blocked_steps")
        self.after_action = resolved("after_action")
        self.extra_actions = resolved("extra_actions")
        self.placement_rules = resolved("placement_rules")
        self.score = resolved("score")
        self.describe = resolved("describe")
        self.evaluate = resolved("evaluate")
        self.metrics = resolved("metrics")


def _entries(rule_set: RuleSet, plugins: Registry) -> Iterator[Entry]:
    """The game's implementations as they stand in its file, then each variant's, by name."""
    for plugin in rule_set.declarations:
        for hook, impl in sorted(plugins.plugin(plugin.name).hooks, key=lambda it: _line(it[1])):
            name = impl.function.__name__
            own = hook if isinstance(plugin, Game) else plugin.name
            yield Entry(hook, own if name == hook else name, plugin.name, impl)


def _line(impl: pluggy.HookImpl) -> int:
    return impl.function.__code__.co_firstlineno if hasattr(impl.function, "__code__") else 0


def _in_order(entries: list[Entry], replacer: dict[str, str]) -> list[Entry]:
    """Drop what is replaced, and put its replacement in its place. `tryfirst` and `trylast` go outermost."""
    slots: dict[str, int] = {}
    kept = []
    for index, entry in enumerate(entries):
        if replacer.get(entry.key, entry.plugin) == entry.plugin:
            kept.append((index, entry))
        else:
            slots.setdefault(replacer[entry.key], index)
    kept.sort(key=lambda it: (it[1].impl.trylast - it[1].impl.tryfirst, slots.get(it[1].plugin, it[0])))
    return [entry for _, entry in kept]


def _joined(hook: str, entries: list[Entry], rule_set: RuleSet, rules: object) -> Callable[..., list[Any]]:
    """One function that calls each implementation with just the arguments that it names.

    It is written out as source, as dataclasses write `__init__`, because picking arguments
    at each call would take a third of a game's time. For `turn_steps` it might read:

        lambda state, seat: [*(call0(seat) or ()), *(call1(state, seat, options1, rules) or ())]

    Only the hook's own argument names get into it: pluggy has refused any others.
    """
    names: dict[str, object] = {"rules": rules, "__name__": __name__}
    calls, gives_a_number = [], hook in ("score", "evaluate")
    for index, entry in enumerate(entries):
        function, wanted = entry.impl.function, entry.impl.argnames
        options = names[f"options{index}"] = rule_set.options[entry.plugin]
        if not gives_a_number and {"seat", "options"}.issuperset(wanted):
            function, wanted = _remembered(entry.impl, options), tuple(name for name in wanted if name != "options")
        names[f"call{index}"] = function
        arguments = ", ".join(f"options{index}" if name == "options" else name for name in wanted)
        calls.append(f"call{index}({arguments}) or 0" if gives_a_number else f"*(call{index}({arguments}) or ())")
    given = [name for name in signature(getattr(hookspecs, hook)).parameters if name not in ("options", "rules")]
    joined: Callable[..., list[Any]] = eval(f"lambda {', '.join(given)}: [{', '.join(calls)}]", names)
    return joined


def _remembered(impl: pluggy.HookImpl, options: Options) -> Callable[..., Any]:
    """An implementation that cannot see the state gives the same answer each time, so it is asked once."""

    @lru_cache(maxsize=256)
    def call(*arguments: object) -> tuple[Any, ...]:
        given = iter(arguments)
        results: Any = impl.function(*(options if name == "options" else next(given) for name in impl.argnames))
        return tuple(results or ())

    return call
