"""The rule sets in which a plugin is checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..engine import (
    Area,
    Choice,
    Declaration,
    Game,
    Number,
    Options,
    Pattern,
    Registry,
    Rules,
    RulesError,
    Value,
    Variant,
    load_rules,
    spelled,
)

_MOST_GROUPS = 3
"""Other variants are dealt into this many groups, so that a check takes no longer for each one that is installed."""


class Trial(NamedTuple):
    rules: Rules
    without: Rules | None
    """The same rules with the variant turned off, if they can be played so."""
    alone: bool
    is_at_a_limit: bool = False
    parts: Callable[[], list["Trial"]] = list
    """For a trial beside a group of variants, gives one beside each, to find which of them a fault needs."""

    @property
    def is_usual(self) -> bool:
        return self.alone and not self.is_at_a_limit


def trials_of(declared: Game | Variant, plugins: Registry) -> tuple[list[Trial], list[str]]:
    """Each rule set once, the simplest first; and why any game refuses a variant that names no games."""
    games = [declared] if isinstance(declared, Game) else list(filter(declared.fits, plugins.games.values()))
    if isinstance(declared, Variant) and declared.games and not games:
        plugins.game(min(declared.games))  # Raises, since none of its games is installed.
    trials: dict[str, Trial] = {}
    refusals: list[str] = []
    for game in games:
        try:
            for trial in _GameTrials(declared, game, plugins):
                trials.setdefault(trial.rules.spec, trial)
        except RulesError as error:
            if isinstance(declared, Game) or declared.games or (game is games[-1] and not trials):
                raise
            refusals.append(f"{game.title}: {error}")
    return sorted(trials.values(), key=lambda trial: not trial.alone), refusals


class _GameTrials:
    """A plugin's trials in one game. Iterating raises `RulesError` if even the simplest is refused."""

    def __init__(self, declared: Game | Variant, game: Game, plugins: Registry) -> None:
        self.declared, self.game, self.plugins = declared, game, plugins
        self.variants = plugins.variants(game)
        self.own = self.with_its_needs(declared) if isinstance(declared, Variant) else ""
        self.bare = f"{game.name}:bare,{self.own}"

    def __iter__(self) -> Iterator[Trial]:
        is_game = isinstance(self.declared, Game)
        presets = [f"{self.game.name}:{preset.name},{self.own}" for preset in self.game.presets]
        for spec in presets if is_game else [self.bare]:
            yield self.trial(load_rules(spec, self.plugins), alone=True)
        yield from map(self.trial, self.loaded(presets))
        prefix = "" if is_game else f"{self.declared.name}."
        limits = _limits(self.declared, self.game.defaults)
        for rules in self.loaded(f"{self.bare},{prefix}{name}={spelled(value)}" for name, value in limits):
            yield self.trial(rules, alone=is_game)._replace(is_at_a_limit=True)
        if isinstance(self.declared, Pattern):
            limits = _limits(self.declared, self.game.defaults)
            copies = self.loaded(
                f"{self.bare},{self.declared.name}:2.{name}={spelled(value)}" for name, value in limits
            )
            yield from (self.trial(rules)._replace(is_at_a_limit=True) for rules in copies[:1])
        for group in self.groups():
            for rules in self.loaded([",".join([self.bare, *group])]):
                yield self.trial(rules)._replace(parts=partial(self.beside_each, group if len(group) > 1 else []))

    def beside_each(self, others: list[str]) -> list[Trial]:
        return [self.trial(rules) for rules in self.loaded(f"{self.bare},{it}" for it in others)]

    def trial(self, rules: Rules, *, alone: bool = False) -> Trial:
        without = self.loaded([f"{rules.spec},no-{self.declared.name}"] if self.own else [])
        return Trial(rules, without[0] if without else None, alone)

    def loaded(self, specs: Iterable[str]) -> list[Rules]:
        found = []
        for spec in specs:
            with suppress(RulesError):  # Rules that are refused with a reason are no fault.
                found.append(load_rules(spec, self.plugins))
        return found

    def groups(self) -> list[list[str]]:
        """The other variants. One that sets the number of players, or fits no group, is kept apart."""
        groups: list[list[str]] = [[] for _ in range(_MOST_GROUPS)]
        apart = []
        for other in self.variants.values():
            edits = self.with_its_needs(other)
            if other.name in self.own.split(","):
                continue
            fitting = (it for it in sorted(groups, key=len) if self.loaded([",".join([self.bare, *it, edits])]))
            if other.players or (group := next(fitting, None)) is None:
                apart.append([edits])
            else:
                group.append(edits)
        return [*filter(None, groups), *apart]

    def with_its_needs(self, variant: Variant) -> str:
        """The edits that turn on a variant, those that it requires, and one that seats enough players for it."""
        names, known = [variant.name], self.variants
        if variant.players and not variant.games and set(variant.players).isdisjoint(self.game.players):
            names += [it.name for it in known.values() if it.games and set(variant.players) & set(it.players or ())][:1]
        for name in names:
            names += [it for it in sorted(known[name].requires if name in known else ()) if it not in names]
        return ",".join(names)


def _limits(declared: Declaration, game: Options) -> Iterator[tuple[str, Value]]:
    for option in declared.options:
        values: Sequence[Value]
        if isinstance(option, Number):
            values = (option.low, option.highest(game))
        elif isinstance(option, Area):
            values = ("a1+b2-c3", "edge", "anywhere", "mine", "theirs")
        else:
            values = option.choices if isinstance(option, Choice) else (True, False)
        yield from ((option.name, value) for value in values)
