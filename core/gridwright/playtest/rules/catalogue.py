"""The games and their switches, and how a set of switches reads as rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import (
    Choice,
    Declaration,
    Game,
    Number,
    Options,
    Preset,
    Registry,
    RulesError,
    RuleSet,
    Value,
    Variant,
    clash,
    draft_spec,
    naming_the_plugin,
    worded,
)
from ...journal.records import Snapshot, Wins
from ..bench.bench import Bench
from ..bench.rule_labels import Labels
from ..bench.uncoded import ON_PAPER, is_uncoded, no_code, paper_snapshot
from ..sessions.results import is_on_points
from .rulebook import MarkedLine, in_sections, marked
from .variant_switches import GROUPS, group_of, obstacles


@dataclass(frozen=True)
class OptionEntry:
    name: str
    label: str
    type: str
    default: Value
    value: Value
    low: int | None = None
    high: int | None = None
    choices: Sequence[str] | None = None


@dataclass(frozen=True)
class VariantEntry:
    name: str
    title: str
    rule: str
    on: bool
    conflicts: list[str]
    requires: list[str]
    options: list[OptionEntry]
    group: str
    needs: list[str]
    """The variants that are off, and must be on beside it."""
    unfit: str | None
    """Why it cannot be turned on."""


@dataclass(frozen=True)
class GameEntry:
    name: str
    title: str
    about: str
    players: Sequence[int]
    default: str
    presets: Sequence[Preset]
    options: list[OptionEntry]
    variants: list[VariantEntry]
    paper: bool = False
    wins: Wins = "highest"
    groups: Sequence[str] = GROUPS
    """The order in which to show its variants' groups."""


@dataclass(frozen=True)
class RuleSheet:
    spec: str
    short_spec: str
    rules_id: str
    label: str
    full_label: str
    players: Sequence[int]
    lines: list[MarkedLine]
    wins: Wins
    no_code: str | None
    """Why bots and the screen cannot play them, if some of them are only in words."""
    sides: Sequence[Sequence[int]]
    on_points: bool
    at_once: bool

    @property
    def sheet(self) -> list[str]:
        return [line.text for line in self.lines if line.change != "removed"]


def games(bench: Bench) -> list[GameEntry]:
    """The installed games, and then those on paper."""
    return [*installed_games(bench.plugins), *(paper_entry(paper_snapshot(it)) for it in bench.journal.paper_games())]


def installed_games(plugins: Registry) -> list[GameEntry]:
    """Each with its switches as its default preset has them."""
    with naming_the_plugin(plugins.plugins):
        return [game_entry(_default_rule_set(game, plugins), plugins) for game in plugins.games.values()]


def paper_entry(game: Snapshot) -> GameEntry:
    presets = [Preset(ON_PAPER, "", "")]
    about = (game.game, game.title, "A game that exists only on paper.", game.player_counts, ON_PAPER, presets)
    return GameEntry(*about, options=[], variants=[], paper=True, wins=game.paper or "highest")


def sheet(bench: Bench, reference: str) -> RuleSheet:
    it, head, label = bench.snapshot(reference), reference.partition(",")[0], Labels(bench)
    try:
        base = bench.journal.pooling().unified(bench.written(head)) if it.paper else bench.snapshot(head)
    except RulesError:  # Stored rules whose game has gone.
        base = it
    about = (it.spec, it.short_spec, it.rules_id, label.short(it), label(it), it.player_counts)
    if base.rules_id != it.rules_id:  # Stored rules may have an older wording, which is no change of the rules.
        base = bench.worded_by_plugins(base)
    lines = in_sections(bench, None if it.paper else it.game, marked(it.sheet, base.sheet))
    why_no_code = str(no_code(it)) if is_uncoded(it) else None
    return RuleSheet(*about, lines, it.paper or "highest", why_no_code, it.sides, is_on_points(it), it.at_once)


def _default_rule_set(game: Game, plugins: Registry) -> RuleSet:
    try:
        return draft_spec(game.name, plugins).rule_set
    except RulesError:  # One of the preset's variants is not installed.
        return RuleSet(game, (), {game.name: game.defaults})


def game_entry(rule_set: RuleSet, plugins: Registry) -> GameEntry:
    game = rule_set.game
    variants = plugins.variants(game).values()

    def values(plugin: Declaration) -> Options:
        return rule_set.options.get(plugin.name, plugin.defaults)

    def options(plugin: Declaration) -> list[OptionEntry]:
        entries = []
        for it in plugin.options:
            common = (it.name, it.label, type(it).__name__.lower(), it.default, vars(values(plugin))[it.name])
            low, high = (it.low, it.highest(values(game))) if isinstance(it, Number) else (None, None)
            entries.append(OptionEntry(*common, low, high, it.choices if isinstance(it, Choice) else None))
        return entries

    def entry(it: Variant) -> VariantEntry:
        conflicts = [other.name for other in variants if other is not it and clash(it, other)]
        rule, on = worded(it.rule, values(it)), it.name in rule_set.options
        needs, unfit = ([], None) if on else obstacles(it, rule_set, plugins)
        group = group_of(it, game, plugins)
        return VariantEntry(
            it.name, it.title, rule, on, conflicts, sorted(it.requires), options(it), group, needs, unfit
        )

    about = (game.name, game.title, game.about, rule_set.player_counts, game.default, game.presets)
    return GameEntry(*about, options(game), [entry(variant) for variant in variants])
