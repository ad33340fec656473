"""Reading a rule set's name: `GAME[:PRESET][,EDIT]...`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from inspect import signature
from itertools import combinations
from typing import cast

from ..errors import PluginFailed, RulesError, listed, quoted, suggestion
from ..position.areas import CORE_AREAS, NamedArea, read_boxes
from ..position.options import AREA_NAME, Area, Number, Option, Options, Value, spelled
from .declarations import Declaration, Game, Variant
from .plugin import Plugin
from .registry import Registry
from .rule_set import Conflict, RuleSet


@dataclass
class Draft:
    """A rule set as it was asked for, with whatever keeps it from being played."""

    rule_set: RuleSet
    preset: str
    problems: list[Conflict] = field(default_factory=list)


def read_spec(spec: str, plugins: Registry) -> RuleSet:
    """The rule set that `spec` names. Raises `RulesError` if it cannot be played."""
    draft = draft_spec(spec, plugins)
    if draft.problems:
        raise RulesError(draft.problems[0].message)
    return draft.rule_set


def draft_spec(spec: str, plugins: Registry) -> Draft:
    """Like `read_spec`, but only an unknown name raises, so that the page can show a conflict in place."""
    head, *edits = (part.strip() for part in spec.lower().split(","))
    name, colon, preset = (part.strip() for part in head.partition(":"))
    if not name:
        raise RulesError(f"name a game{suggestion('', plugins.games)}")
    if name.startswith("@"):
        raise RulesError(f"{quoted(name)} is a saved rule set, and only a journal knows those")
    game = plugins.game(name)
    preset = preset if colon else game.default
    presets = {it.name: it.edits for it in game.presets}
    if preset not in presets:
        raise RulesError(f"{game.name} has no preset {quoted(preset)}{suggestion(preset, presets)}")

    settings: dict[str, dict[str, str]] = {game.name: {}}
    for edit in filter(None, map(str.strip, [*presets[preset].split(","), *edits])):
        _apply(edit, settings, game, plugins)

    problems: list[Conflict] = []
    variants = tuple(plugins.variant(game, name) for name in sorted(settings) if name != game.name)
    options = {game.name: _options(game, settings[game.name], game.defaults, problems)}
    options |= {it.name: _options(it, settings[it.name], options[game.name], problems) for it in variants}
    rule_set = RuleSet(game, variants, options, _areas(options, plugins))
    problems += _unknown_areas(rule_set, plugins)
    for it in rule_set.declarations:
        if problem := it.problem(options[it.name], options):
            problems.append(_failed_check(it, problem))
    if not rule_set.player_counts:
        problems.append(_no_player_count(rule_set, plugins))
    return Draft(rule_set, preset, [*rule_set.conflicts(), *problems])


def _areas(options: Mapping[str, Options], plugins: Registry) -> dict[str, NamedArea]:
    """The core's areas, and those that these plugins name."""
    areas, namers = dict(CORE_AREAS), dict[str, str]()
    for name, own in options.items():
        for area in _named_by(plugins.plugin(name), own):
            if not (isinstance(area, NamedArea) and AREA_NAME.fullmatch(area.name)):
                raise PluginFailed.of([name], f"areas gave {area!r}; give a NamedArea, with a name like my-home")
            if area.name in areas:
                raise RulesError(f'{name} names an area "{area.name}", and so does {namers.get(area.name, "the core")}')
            areas[area.name], namers[area.name] = area, name
    return areas


def _named_by(plugin: Plugin, options: Options) -> Iterator[NamedArea]:
    for hook, implementation in plugin.hooks:
        if hook == "areas":
            function = cast("Callable[..., Iterable[NamedArea] | None]", implementation.function)
            yield from (function(options=options) if "options" in signature(function).parameters else function()) or ()


def _unknown_areas(rule_set: RuleSet, plugins: Registry) -> Iterator[Conflict]:
    for plugin in rule_set.declarations:
        values = vars(rule_set.options[plugin.name])
        for name in (values[option.name] for option in plugin.options if isinstance(option, Area)):
            if name in rule_set.areas or read_boxes(name):
                continue
            for other in plugins.variants(rule_set.game).values():
                if any(area.name == name for area in _named_by(plugins.plugin(other.name), other.defaults)):
                    message = f"{plugin.name} needs {other.name} for the area {name}; turn that on too"
                    shown = f"{plugin.title} needs {other.title} for its area"
                    yield Conflict((plugin.name,), message, needs=other.name, page_message=shown)
                    break
            else:
                problem = f"there is no area {quoted(name)}{suggestion(name, rule_set.areas)}"
                yield Conflict((plugin.name,), f"{plugin.name}: {problem}", "value", page_message=problem)


def _failed_check(plugin: Declaration, problem: str) -> Conflict:
    """What a plugin's `check` said, with labels for the names of its options. A name with no `_` may be a mere word."""
    options = {option.name: option for option in plugin.options if "_" in option.name}
    words = re.split(r"(\w+)", problem)
    typed = "".join(_label_and_key(plugin, options[word]) if word in options else word for word in words)
    shown = "".join(options[word].label if word in options else word for word in words)
    return Conflict((plugin.name,), f"{plugin.name}: {typed}", page_message=f"{plugin.title}: {shown}")


def _label_and_key(plugin: Declaration, option: Option) -> str:
    """An option as the page calls it, and as a spec does: `Smallest gap (random-grid.min_gap)`."""
    prefix = "" if isinstance(plugin, Game) else f"{plugin.name}."
    return f"{option.label} ({prefix}{option.name})"


def _no_player_count(rule_set: RuleSet, plugins: Registry) -> Conflict:
    """Who asks for how many players, and which other variant would allow that."""
    game, asking = rule_set.game, [it for it in rule_set.variants if it.players]
    for one, other in combinations(asking, 2):
        if set(one.players or ()).isdisjoint(other.players or ()):
            return _about_players((one.name, other.name), [one, other])
    stated: list[Game | Variant] = [*asking] if any(it.games for it in asking) else [*asking, game]
    for other in plugins.variants(game).values():
        if replace(rule_set, variants=(*rule_set.variants, other)).player_counts:
            return _about_players((asking[0].name,), stated, other.name)
    return _about_players((asking[0].name,), stated)


def _about_players(blamed: tuple[str, ...], stated: list[Game | Variant], needs: str | None = None) -> Conflict:
    counts = [(plugin, listed(plugin.players or (), "or")) for plugin in stated]
    typed = listed(f"{plugin.name} is for {players} players" for plugin, players in counts)
    shown = listed(f"{plugin.title} is for {players} players" for plugin, players in counts)
    if needs:
        return Conflict(blamed, f"{typed}; turn on {needs} too", "players", needs)
    ending = ", so no number of players fits"
    return Conflict(blamed, typed + ending, "players", page_message=shown + ending)


def shortest_spec(rule_set: RuleSet, plugins: Registry) -> str:
    """A rule set as people would write it: the nearest preset, and the edits from there."""
    game = rule_set.game
    spellings: list[list[str]] = []
    for preset in game.presets:
        head = f"{game.name}:{preset.name}"
        try:
            spellings.append([head, *rule_set.edits_from(read_spec(head, plugins))])
        except RulesError:
            continue  # One of its variants is not installed.
    shortest = min(spellings, key=len)
    return ",".join(shortest)


def _apply(edit: str, settings: dict[str, dict[str, str]], game: Game, plugins: Registry) -> None:
    target, equals, value = (part.strip() for part in edit.partition("="))
    if equals:
        name, dot, key = target.rpartition(".")
        plugin = plugins.variant(game, name) if dot else game
        if key not in (known := [option.name for option in plugin.options]):
            if not dot:
                known += [f"{it.name}.{option.name}" for it in plugins.variants(game).values() for option in it.options]
            owned = [it for it in known if it.endswith(f".{key}")]
            hint = f'; did you mean "{owned[0]}"?' if owned else suggestion(key, known)
            raise RulesError(f"{plugin.name} has no option {quoted(key)}{hint}")
        settings.setdefault(plugin.name, {})[key] = value
    elif any(option.name == target for option in game.options) and target not in plugins.variants(game):
        raise RulesError(f"{target} is an option, so it needs a value: {target}={spelled(vars(game.defaults)[target])}")
    elif target.startswith("no-"):
        settings.pop(plugins.variant(game, target.removeprefix("no-")).name, None)
    else:
        settings.setdefault(plugins.variant(game, target).name, {})


def _options(plugin: Declaration, texts: dict[str, str], game: Options, problems: list[Conflict]) -> Options:
    values: dict[str, Value] = {}
    for option in plugin.options:
        text = texts.get(option.name, spelled(option.default))
        value = option.read(text, game)
        if value is None:
            depends_on_game = isinstance(option, Number) and callable(option.high)
            if isinstance(option, Number) and option.highest(game) < option.low:
                problem = "does not fit with these game options: no value is possible for"
                typed = f"{plugin.name} {problem} {_label_and_key(plugin, option)}"
                shown = f"{plugin.title} {problem} {option.label}"
            else:
                here = " with these game options" if depends_on_game else ""
                problem = f"must be {option.allowed(game)}{here}, not {quoted(text)}"
                typed, shown = f"{_label_and_key(plugin, option)} {problem}", f"{option.label} {problem}"
            problems.append(
                Conflict((plugin.name,), typed, "combination" if depends_on_game else "value", page_message=shown)
            )
            # A game option can put a variant's number out of range. Keep it, to show beside the message.
            value = (
                int(text)
                if isinstance(plugin, Variant) and isinstance(option, Number) and re.fullmatch("[0-9]{1,9}", text)
                else option.default
            )
        values[option.name] = value
    return Options(values)
