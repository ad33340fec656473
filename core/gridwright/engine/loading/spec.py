"""Reading a rule set's name: `GAME[:PRESET][,EDIT]...`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from ..errors import RulesError, listed, quoted, suggestion
from ..position.options import Number, Options, Value, spelled
from .declarations import Declaration, Game, Variant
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
    rule_set = RuleSet(game, variants, options)
    for it in rule_set.declarations:
        if problem := it.problem(options[it.name], options):
            problems.append(Conflict((it.name,), f"{it.name}: {problem}"))
    if not rule_set.player_counts:
        problems.append(_no_player_count(rule_set, plugins))
    return Draft(rule_set, preset, [*rule_set.conflicts(), *problems])


def _no_player_count(rule_set: RuleSet, plugins: Registry) -> Conflict:
    """Who asks for how many players, and which other variant would allow that."""
    game, asking = rule_set.game, [it for it in rule_set.variants if it.players]
    stated: list[Game | Variant] = [*asking] if any(it.games for it in asking) else [*asking, game]
    message = listed(f"{it.name} is for {listed(it.players or (), 'or')} players" for it in stated)
    for other in plugins.variants(game).values():
        if replace(rule_set, variants=(*rule_set.variants, other)).player_counts:
            return Conflict((asking[0].name,), f"{message}; turn on {other.name} too", "players", other.name)
    return Conflict((asking[0].name,), f"{message}, so no number of players fits", "players")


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
    prefix = "" if isinstance(plugin, Game) else f"{plugin.name}."
    values: dict[str, Value] = {}
    for option in plugin.options:
        text = texts.get(option.name, spelled(option.default))
        value = option.read(text, game)
        if value is None:
            depends_on_game = isinstance(option, Number) and callable(option.high)
            if isinstance(option, Number) and option.highest(game) < option.low:
                message = f"{plugin.name} does not fit with these game options: no value of {option.name} is possible"
            else:
                here = " with these game options" if depends_on_game else ""
                message = f"{prefix}{option.name} must be {option.allowed(game)}{here}, not {quoted(text)}"
            problems.append(Conflict((plugin.name,), message, "combination" if depends_on_game else "value"))
            # A game option can put a variant's number out of range. Keep it, to show beside the message.
            value = (
                int(text)
                if prefix and isinstance(option, Number) and re.fullmatch("[0-9]{1,9}", text)
                else option.default
            )
        values[option.name] = value
    return Options(values)
