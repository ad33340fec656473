"""The single rules that might mend a rule set: each pattern with its blanks filled in, and each switch flipped."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product, zip_longest

from ...engine import (
    Area,
    Choice,
    Number,
    Pattern,
    PluginError,
    Rules,
    RulesError,
    RuleSet,
    Switch,
    Value,
    load_rules,
    naming_the_plugin,
    spelled,
)
from ..simulation.plan import Plan, plan_for
from .combinations import changes_seating
from .wording import changes

_MOST_FILLINGS = 160
"""Of one pattern, the simplest first."""


@dataclass(frozen=True, eq=False)
class Candidate:
    idea: str
    """The title of the pattern, or of the switch's change. Of an idea's settings, only one is offered."""
    sentence: str
    blanks: int
    """How many it fills in with other than their defaults."""
    rules: Rules
    plan: Plan

    @property
    def complexity(self) -> tuple[int, int]:
        return self.blanks, len(self.sentence)


class Candidates:
    """Those that can be played by the same players as `start`. The ideas take turns, each with its simplest first."""

    def __init__(self, base: Rules, start: Plan, while_loading: Callable[[], None]) -> None:
        self._base, self._start, self._while_loading = base, start, while_loading
        self.refused = 0
        self.failures: dict[str, str] = {}
        """What went wrong, for each idea whose plugin has failed."""
        patterns = base.registry.patterns(base.rule_set.game).values()
        ideas = [list(self._playable("", [(edit, 0)])) for edit in _flips(base, start.players)]
        ideas += [list(self._playable(pattern.title, _fillings(pattern, base.rule_set))) for pattern in patterns]
        self.all = [candidate for turn in zip_longest(*ideas) for candidate in turn if candidate]

    def _playable(self, title: str, edits: Iterable[tuple[str, int]]) -> Iterator[Candidate]:
        base, start, sentences = self._base, self._start, set()
        for edit, blanks in edits:
            self._while_loading()
            try:
                with naming_the_plugin(base.registry.plugins):
                    rules = load_rules(f"{base.spec},{edit}", base.registry)
                    plan = plan_for(rules, start.bots, start.games, start.players, start.seed)
                    sentence = _sentence(base.rule_set, rules.rule_set)
            except RulesError:
                self.refused += 1
            except PluginError as error:
                self.failures[title or edit] = str(error)
                return
            else:
                if sentence not in sentences:
                    sentences.add(sentence)
                    # A line of the sheet may not make sense alone, so a switch's change is named first.
                    idea = title or changes(base.rule_set, rules.rule_set)
                    yield Candidate(idea, sentence if title else f"{idea}. {sentence}".strip(), blanks, rules, plan)


def _fillings(pattern: Pattern, base: RuleSet) -> Iterator[tuple[str, int]]:
    """Edits that add a copy of a pattern, each with the number of blanks that it sets. The fewest come first."""
    if (name := pattern.free_copy(base.options)) is None:
        return iter(())
    blanks = [
        [f"{name}.{option.name}={spelled(value)}" for value in _values(option, base) if value != option.default]
        for option in pattern.options
    ]
    fillings = (
        (",".join([name, *settings]), count)
        for count in range(len(blanks) + 1)
        for chosen in combinations(blanks, count)
        for settings in product(*chosen)
    )
    return islice(fillings, _MOST_FILLINGS)


def _values(option: Number | Switch | Choice | Area, base: RuleSet) -> Sequence[Value]:
    """Those that are worth trying."""
    match option:
        case Area():
            return list(base.areas)
        case Switch():
            return [False, True]
        case Choice():
            return [choice for choice in option.choices if choice in (option.tries or option.choices)]
        case Number(default=usual):
            values = option.tries or [usual + 1, usual - 1, usual + 2, usual // 2, 2 * usual, 4 * usual]
            highest = option.highest(base.options[base.game.name])
            return [value for value in dict.fromkeys(values) if option.low <= value <= highest]


def _flips(base: Rules, players: int) -> Iterator[str]:
    """Edits that take a pattern away, turn a variant on or off, or change a switch or a choice that is in force."""
    rule_set = base.rule_set
    yield from (f"no-{variant.name}" for variant in rule_set.variants if isinstance(variant, Pattern))
    for name, variant in base.registry.variants(rule_set.game).items():
        if not changes_seating(variant, players):
            yield f"no-{name}" if name in base.options else name
    for plugin in (plugin for plugin in rule_set.declarations if not isinstance(plugin, Pattern)):
        prefix, now = "" if plugin is rule_set.game else f"{plugin.name}.", vars(base.options[plugin.name])
        for option in plugin.options:
            values = _values(option, rule_set) if isinstance(option, Switch | Choice) else ()
            yield from (f"{prefix}{option.name}={spelled(value)}" for value in values if value != now[option.name])


def _sentence(base: RuleSet, changed: RuleSet) -> str:
    """What the rule sheet gains or, failing that, loses. A variant that is turned off gives its own sentence."""
    before, after = ([line.text for line in rule_set.sheet] for rule_set in (base, changed))
    gained = [line for line in changed.sheet if line.text not in before]
    lost = [line for line in base.sheet if line.text not in after]
    removed = [line for line in lost if line.title and line.key not in changed.options]
    # A variant's own sentence says all that the lines it rewords do.
    if not removed and (own := [line.text for line in gained if line.title]):
        return " ".join(own)
    # The game's own lines may lean on their neighbours, so they are quoted.
    lead, lines = ("The sheet now says", gained) if gained and not removed else ("This goes", removed or lost)
    return f"{lead}: “{' '.join(line.text for line in lines)}”" if lines else ""
