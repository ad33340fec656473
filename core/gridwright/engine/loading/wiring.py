"""Resolving a rule set's hooks, once, into plain functions in a fixed order.

A call through pluggy costs ten times a direct one, and a game makes hundreds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from inspect import Parameter, isgeneratorfunction, signature
from math import isfinite
from operator import itemgetter
from typing import Any

from ..errors import PluginFailed, RulesError, listed, suggestion
from ..position.options import Options
from ..position.seating import Seat
from ..position.state import State
from . import hookspecs
from .declarations import Pattern, Variant
from .registry import Registry
from .rule_set import RuleSet

CORE_HOOKS = {"first": "seat_order", "round": "seat_order", "end": "end", "winners": "winners"}
"""The keys of the core's own rules, each with the hook through which a variant may replace it in any game."""
CORE_KEYS = (*CORE_HOOKS, "players", "sides")
ONE_ANSWER = ("score", "evaluate", "end")
"""The hooks that return a value. The others give any number of answers."""


@dataclass(frozen=True, slots=True, eq=False)
class Implementation:
    """One function's part in a hook. `call` takes all the hook's arguments that come before `options`."""

    hook: str
    plugin: str
    key: str
    is_variants: bool
    stage: int
    """-1 for `tryfirst`, 1 for `trylast`, and otherwise 0."""
    call: Callable[..., Any]


class Hook:
    """The implementations of one hook that are in force, in order."""

    def __init__(self, implementations: Sequence[Implementation]) -> None:
        self.implementations = implementations

    def results(self, *arguments: object) -> list[Any]:
        """Everything that they give."""
        results: list[Any] = []
        for implementation in self.implementations:
            results += implementation.call(*arguments)
        return results

    def total(self, state: State, seat: Seat) -> Any:
        """The sum of the numbers that they give."""
        total = 0
        for implementation in self.implementations:
            part = implementation.call(state, seat) or 0
            if type(part) is not int and not (hasattr(part, "__float__") and isfinite(part)):
                problem = f"{implementation.hook} must return a finite number, not {part!r}"
                raise PluginFailed.of([implementation.plugin], problem)
            total += part
        return total


class Wiring:
    """Every hook of a rule set. `replaced` holds the keys that are replaced, each with its variant's name."""

    def __init__(self, implementations: Sequence[Implementation], replaced: Mapping[str, str]) -> None:
        def hook(name: str) -> Hook:
            return Hook([it for it in implementations if it.hook == name])

        self.implementations = implementations
        self.replaced = replaced
        self.setup = hook("setup")
        self.seat_order = hook("seat_order")
        self.round_steps = hook("round_steps")
        self.turn_steps = hook("turn_steps")
        self.blocked_steps = hook("blocked_steps")
        self.after_action = hook("after_action")
        self.extra_actions = hook("extra_actions")
        self.placement_rules = hook("placement_rules")
        self.score = hook("score")
        self.end = hook("end")
        self.winners = hook("winners")
        self.describe = hook("describe")
        self.evaluate = hook("evaluate")
        self.aims = hook("aims")
        self.metrics = hook("metrics")
        self.ends_when_all_blocked = not any(map(self.stands_for_the_core, self.end.implementations))
        enders = {ending.plugin for ending in self.end.implementations if ending.is_variants}
        self.ends_on_points = bool(self.score.implementations) and all(
            decider.plugin in enders and not self.stands_for_the_core(decider)
            for decider in self.winners.implementations
        )
        aimers = {aim.plugin for aim in self.aims.implementations}
        self.goes_by_points = aimers.issuperset(decider.plugin for decider in self.winners.implementations) and (
            self.ends_on_points or not self.winners.implementations
        )

    def stands_for_the_core(self, it: Implementation) -> bool:
        """Whether an `end` or `winners` takes the place of the core's rule of that name, rather than adds to it."""
        return it.key == it.hook or it.plugin == self.replaced.get(it.hook)


def wire(rule_set: RuleSet, plugins: Registry, rules: object) -> Wiring:
    """Drop what is replaced, and put its replacement in its place. Raises `RulesError` if a key names no rule."""
    found = list(_implementations(rule_set, plugins, rules))
    replacers = {
        target: variant.name
        for variant in rule_set.variants
        for key in sorted(variant.replaces)
        for target in _replaced(variant, key, rule_set, found)
    }
    places: dict[tuple[str, str], int] = {}
    for index, it in enumerate(found):
        if it in replacers:
            places.setdefault((it.hook, replacers[it]), index)
    kept = [it for it in found if it not in replacers]
    kept.sort(key=lambda it: (it.stage, places.get((it.hook, it.plugin), found.index(it))))
    _refuse_points_that_decide_nothing(rule_set, found, kept)
    _refuse_rules_for_absent_shapes(rule_set, kept)
    _refuse_rewording_of_absent_lines(rule_set)
    _refuse_orders_of_absent_turns(rule_set, kept)
    return Wiring(kept, {key: variant.name for variant in rule_set.variants for key in variant.replaces})


def _refuse_points_that_decide_nothing(
    rule_set: RuleSet, found: list[Implementation], kept: list[Implementation]
) -> None:
    if any(it.hook == "score" and not it.is_variants for it in found):
        return
    scorers, deciders = ([it for it in kept if it.hook == hook] for hook in ("score", "winners"))
    patterns = {variant.name for variant in rule_set.variants if isinstance(variant, Pattern)}
    if scorers and [decider.key for decider in deciders if decider.plugin not in patterns] == ["winners"]:
        raise RulesError(f"{scorers[0].plugin} gives points, but {rule_set.game.title} is not won on points")
    readers = [it.name for it in rule_set.variants if it.needs_scores]
    if readers and deciders and not scorers:
        raise RulesError(f"{readers[0]} goes by the scores, but {rule_set.game.title} has none")


def _refuse_rules_for_absent_shapes(rule_set: RuleSet, kept: list[Implementation]) -> None:
    needing = [variant.name for variant in rule_set.variants if variant.needs_placing]
    if needing and not any(rule.hook == "placement_rules" and rule.plugin not in needing for rule in kept):
        raise RulesError(f"{needing[0]} is about shapes, but {rule_set.game.title} places none")


def _refuse_orders_of_absent_turns(rule_set: RuleSet, kept: list[Implementation]) -> None:
    ordering = [rule.plugin for rule in kept if rule.hook == "seat_order"]
    ordering += [variant.name for variant in rule_set.variants if variant.needs_turns]
    if ordering and rule_set.game.at_once:
        raise RulesError(f"{ordering[0]} needs an order of turns, but in {rule_set.game.title} everyone plays at once")


def _refuse_rewording_of_absent_lines(rule_set: RuleSet) -> None:
    """A variant for any game may reword a line that only some games have."""
    game = rule_set.game
    for variant in rule_set.variants:
        if variant.games and (absent := [key for key in variant.rewords if key not in game.sheet]):
            hint = suggestion(absent[0], game.sheet)
            raise RulesError(f'{variant.name} rewords "{absent[0]}", but {game.name} has no such line{hint}')


def _replaced(variant: Variant, key: str, rule_set: RuleSet, found: list[Implementation]) -> list[Implementation]:
    """What a key stands for: the game's rule of that name if it has one, and otherwise another variant's."""
    game, refusal = rule_set.game, f'{variant.name} replaces "{key}", but'
    if targets := [it for it in found if it.key == key and not it.is_variants]:
        return targets
    if hook := CORE_HOOKS.get(key):
        if not any(it.hook == hook and it.plugin == variant.name for it in found):
            raise RulesError(f"{refusal} has no {hook} hook to say what holds instead")
        return []
    if key == "sides" or (key == "players" and variant.players):
        return []
    if key in game.sheet:
        raise RulesError(
            f"{refusal} that is only a sentence on the sheet of {game.name}: no function has that key, so the rule "
            "would stay in force. Take it out of `replaces`, and use `rewords` to change only the sentence"
        )
    others = [it for it in found if it.is_variants and it.plugin != variant.name]
    if key in rule_set.options:
        return [it for it in others if it.plugin == key]
    targets = [it for it in others if it.key == key]
    if len(owners := sorted({it.plugin for it in targets})) > 1:
        raise RulesError(f"{refusal} {listed(owners)} each have a rule of that name; name the variant instead")
    if key not in (known := {*CORE_KEYS, *(it.key for it in found)}):
        raise RulesError(f"{refusal} {game.name} has no such rule{suggestion(key, known)}")
    return targets


def _implementations(rule_set: RuleSet, plugins: Registry, rules: object) -> Iterator[Implementation]:
    """The game's as they stand in its file, then each variant's, by name."""
    games_own = {impl.function for _, impl in plugins.plugin(rule_set.game.name).hooks}
    for plugin in rule_set.in_order_of_play:
        is_variant = isinstance(plugin, Variant)
        for hook, impl in sorted(plugins.plugin(plugin.name).hooks, key=lambda it: _line(it[1].function)):
            if hook == "areas":
                continue  # The rule set has asked it already.
            if is_variant and impl.function in games_own:
                continue  # It was imported to be called, and would otherwise count twice.
            name = impl.function.__name__
            key = plugin.name if is_variant and name == hook else name
            call = _bound(plugin.name, hook, impl.function, rule_set.options[plugin.name], rules)
            yield Implementation(hook, plugin.name, key, is_variant, impl.trylast - impl.tryfirst, call)


def _line(function: Callable[..., Any]) -> int:
    return function.__code__.co_firstlineno if hasattr(function, "__code__") else 0


def _bound(plugin: str, hook: str, function: Callable[..., Any], options: Options, rules: object) -> Callable[..., Any]:
    """A function that takes all of a hook's changing arguments, and passes on those that `function` names."""
    fixed, parameters = {"options": options, "rules": rules}, signature(function).parameters
    offered = list(signature(getattr(hookspecs, hook)).parameters)
    changing = [name for name in offered if name not in fixed]
    wanted = [name for name in parameters if name in offered]
    call = _passing(function, wanted, changing, fixed)
    if hook in ONE_ANSWER:
        return call
    if not isgeneratorfunction(function):
        call = partial(_listed_results, plugin, hook, call)
    if not {"seat", "options"}.issuperset(wanted):
        return call
    # One that sees nothing but the seat gives the same answer each time, so it is asked once for each.
    for_seat = cache(lambda seat: tuple(call(*(seat if name == "seat" else None for name in changing))))
    if "seat" in wanted:
        return lambda _state, seat, _action=None, _before=None: for_seat(seat)
    return lambda *_: for_seat(None)


def _listed_results(plugin: str, hook: str, call: Callable[..., Any], *arguments: object) -> Iterable[Any]:
    """What a hook that does not `yield` returns, which must be a list of answers or nothing."""
    if (results := call(*arguments)) is None or (hook != "winners" and not results):  # Seat 0 is false too.
        return ()
    if hasattr(results, "_fields") or not isinstance(results, Iterable):  # An `Extra` is a tuple, but one answer.
        raise PluginFailed.of([plugin], f"{hook} returns one {type(results).__name__}, where it should `yield` it")
    return results


def _passing(
    function: Callable[..., Any], wanted: list[str], changing: list[str], fixed: dict[str, object]
) -> Callable[..., Any]:
    """The quickest way to call a function with the arguments that it wants."""
    parameters, names, values = signature(function).parameters, [*changing, *fixed], tuple(fixed.values())
    by_name = {name: names.index(name) for name in wanted if parameters[name].kind is Parameter.KEYWORD_ONLY}
    in_order = [names.index(name) for name in wanted if name not in by_name]
    if by_name or not in_order:

        def call(*arguments: object) -> Any:
            given = arguments + values
            return function(*(given[at] for at in in_order), **{name: given[at] for name, at in by_name.items()})

        return call
    if wanted == changing:
        return function
    if len(changing) == 2 and (usual := _usual_call(function, wanted, changing, *values)):
        return usual
    # With one index, itemgetter would give the argument itself and not a tuple.
    pick = itemgetter(*in_order) if len(in_order) > 1 else itemgetter(slice(in_order[0], in_order[0] + 1))
    return lambda *arguments: function(*pick(arguments + values))


def _usual_call(
    function: Callable[..., Any], wanted: list[str], changing: list[str], options: object, rules: object
) -> Callable[[Any, Any], Any] | None:
    """The commonest signatures are spelt out, since picking their arguments would double the cost of a call."""
    calls: dict[tuple[str, ...], Callable[[Any, Any], Any]] = {
        (*changing, "options"): lambda state, other: function(state, other, options),
        (*changing, "rules"): lambda state, other: function(state, other, rules),
        (*changing, "options", "rules"): lambda state, other: function(state, other, options, rules),
        (changing[1],): lambda _, other: function(other),
        (changing[1], "options"): lambda _, other: function(other, options),
    }
    return calls.get(tuple(wanted))
