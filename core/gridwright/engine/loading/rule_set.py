"""A rule set: a game, the variants that are on, and the value of every option."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, NamedTuple

from ..position.areas import CORE_AREAS, NamedArea
from ..position.options import Area, Options, Value, spelled
from ..position.seating import Seat
from .declarations import BARE, Declaration, Game, Pattern, Variant, worded


class SheetLine(NamedTuple):
    """A sentence of the rule sheet. `key` is one of the game's keys, or a variant's name."""

    key: str
    text: str
    title: str = ""


class Conflict(NamedTuple):
    """Why a rule set cannot be played. With the kind `value`, no other edit could mend it."""

    variants: tuple[str, ...]
    message: str
    kind: Literal["combination", "value", "players"] = "combination"
    needs: str | None = None
    """The variant to turn on, which would mend it."""
    page_message: str | None = None
    """The message in titles and labels alone, for someone who sees switches and types no spec."""


@dataclass(frozen=True)
class RuleSet:
    """Which rules are in force. `Rules` is what plays them."""

    game: Game
    variants: tuple[Variant, ...]
    options: Mapping[str, Options]
    """Each plugin's options, by the plugin's name."""
    areas: Mapping[str, NamedArea] = field(default_factory=lambda: CORE_AREAS, compare=False)
    """Those that an `Area` option may name."""
    area_synonyms: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The names of areas that options give as cells. Only `Rules`, which knows the board, can fill this in."""

    @property
    def declarations(self) -> tuple[Game | Variant, ...]:
        return (self.game, *self.variants)

    @property
    def player_counts(self) -> tuple[int, ...]:
        """Those that every variant allows. One that was written for this game may allow more than the game does."""
        asking = [it for it in self.variants if it.players]
        offered = next((it.players for it in asking if it.games), None) or self.game.players
        return tuple(count for count in offered if all(count in (it.players or ()) for it in asking))

    @property
    def sides(self) -> Sequence[Sequence[Seat]]:
        return next((it.sides for it in self.variants if "sides" in it.replaces), self.game.sides)

    def _meaning(self, plugin: Declaration) -> dict[str, Value]:
        """Those of a plugin's options that differ from their defaults, the same however an area is written."""
        values, defaults = dict(vars(self.options[plugin.name])), vars(plugin.defaults)
        for name in (option.name for option in plugin.options if isinstance(option, Area)):
            values[name] = self.area_synonyms.get(values[name], values[name])
        return {name: value for name, value in sorted(values.items()) if value != defaults[name]}

    @property
    def in_order_of_play(self) -> tuple[Game | Variant, ...]:
        """The declarations, with a pattern's copies in the order of what they say, and not of their numbers."""
        ranked = sorted(self.variants, key=lambda variant: (variant.plugin_name, json.dumps(self._meaning(variant))))
        return (self.game, *ranked)

    @property
    def rules_id(self) -> str:
        """What sessions are grouped by. Defaults are left out, so a new option splits no history."""
        identity = [
            [
                f"{plugin.maker}/{plugin.plugin_name}" if plugin.maker else plugin.plugin_name,
                plugin.revision,
                self._meaning(plugin),
            ]
            for plugin in self.in_order_of_play
        ]
        return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:12]

    @property
    def spec(self) -> str:
        """The canonical name: spelt out from `bare`, so that it outlives any change to a preset."""
        bare = RuleSet(self.game, (), {self.game.name: self.game.defaults})
        return ",".join([f"{self.game.name}:{BARE}", *self.edits_from(bare)])

    def edits_from(self, base: RuleSet) -> Iterator[str]:
        """The edits that turn another rule set of the same game into this one."""
        for plugin in (*self.variants, self.game):
            prefix = "" if plugin is self.game else f"{plugin.name}."
            before = vars(base.options.get(plugin.name, plugin.defaults))
            after = sorted(vars(self.options[plugin.name]).items())
            settings = [f"{prefix}{name}={spelled(value)}" for name, value in after if value != before[name]]
            yield from settings or ([] if plugin.name in base.options else [plugin.name])
        yield from (f"no-{variant.name}" for variant in base.variants if variant.name not in self.options)

    @property
    def sheet(self) -> list[SheetLine]:
        """The rules in plain words. A variant stands where the rule that it replaces stood. Patterns come last."""
        added = {
            variant.name: SheetLine(
                variant.name, variant.sentence(self.options[variant.name], self.areas), variant.title
            )
            for variant in sorted(self.variants, key=lambda variant: isinstance(variant, Pattern))
        }
        for name in {key for it in self.variants for key in it.replaces if key != it.name} - {*self.game.sheet}:
            added.pop(name, None)  # A variant that another replaces is out of force.
        in_force, lines = [variant for variant in self.variants if variant.name in added], []
        for key, sentence in self.game.sheet.items():
            replacers = [variant for variant in self.variants if key in variant.replaces]
            lines += [added.pop(variant.name) for variant in replacers if variant.name in added]
            # Once a rule is replaced, only its replacement may word that line.
            new = [variant.rewords[key] for variant in replacers or in_force if key in variant.rewords]
            if text := worded(new[0] if new else "" if replacers else sentence, self.options[self.game.name]):
                lines.append(SheetLine(key, text))
        return [*lines, *added.values()]

    def conflicts(self) -> Iterator[Conflict]:
        for one, other in combinations(self.variants, 2):
            if reason := clash(one, other):
                message = f"{one.name} conflicts with {other.name}: {reason}; turn one of them off"
                yield Conflict((one.name, other.name), message)
        for variant in self.variants:
            for needed in sorted(set(variant.requires) - set(self.options)):
                yield Conflict((variant.name,), f"{variant.name} requires {needed}; turn that on too", needs=needed)
        yield from self.repeats()

    def repeats(self) -> Iterator[Conflict]:
        """Copies of a pattern that say the same."""
        for one, other in combinations(self.variants, 2):
            if one.plugin_name == other.plugin_name and self._meaning(one) == self._meaning(other):
                problem = "say the same; change one of them, or turn it off"
                typed, shown = f"{one.name} and {other.name} {problem}", f"{one.title} and {other.title} {problem}"
                yield Conflict((other.name,), typed, page_message=shown)


def clash(one: Variant, other: Variant) -> str | None:
    """Why two variants cannot both be on, if they cannot."""
    if shared := sorted(set(one.replaces) & set(other.replaces)):
        return f'both replace the "{shared[0]}" rule'
    for conflicts, name in ((one.conflicts, other.name), (other.conflicts, one.name)):
        if isinstance(conflicts, Mapping) and conflicts.get(name):
            return str(conflicts[name])
    if other.name in one.conflicts or one.name in other.conflicts:
        return "they cannot be played together"
    return None
