"""The plugins that rule sets are made from. A bad one is recorded and left out, and harms no other."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..errors import PluginError, RulesError, quoted, suggestion
from ..position.options import Number
from . import discovery
from .declarations import MOST_COPIES, Game, Pattern, Variant
from .extensions import Bot
from .faults import explained
from .plugin import Plugin, declared_in

FOLDER_VARIABLE = "GRIDWRIGHT_PLUGINS_DIR"


class Registry:
    """The games and variants that rule sets can be made from."""

    def __init__(self, modules: Iterable[object] = ()) -> None:
        """A registry of exactly these modules. A faulty one raises."""
        self._plugins: dict[str, Plugin] = {}
        self._failures: list[Plugin] = []
        self._set_aside: list[Plugin] = []
        self._bots: dict[str, tuple[type[Bot], Plugin]] = {}
        """By every name that each answers to."""
        self.folder: Path | None = None
        self.is_installed = False
        """Whether another process would get the same plugins from `Registry.installed(folder)`."""
        self.add(*modules)

    @classmethod
    def installed(cls, folder: str | Path | None = None) -> Registry:
        """Every plugin that pip has installed, and then each `.py` file in `folder`."""
        registry = cls()
        registry.folder = None if folder is None else Path(folder).expanduser().absolute()
        in_folder = discovery.in_folder(registry.folder) if registry.folder else ()
        for found, load in [*discovery.in_packages(), *in_folder]:
            module = None
            try:
                registry._register(found.loaded(module := load()))
            except (Exception, SystemExit) as error:
                declared = declared_in(module)
                claims = declared.name if isinstance(declared, Game | Variant) else ""
                registry._failures.append(replace(found, error=explained(error), claims=claims))
        registry._keep_names_of_failures()
        registry._leave_out_variants_with_no_game()
        registry.is_installed = True
        return registry

    def _keep_names_of_failures(self) -> None:
        """While a team's own plugin is broken, its name must not come to mean another's."""
        for failure in self._failures:
            holder = self._plugins.get(failure.claims or failure.name)
            if holder and holder.maker and holder.package != failure.package:
                self._step_aside(self._plugins.pop(holder.name), failure)

    def _leave_out_variants_with_no_game(self) -> None:
        for plugin in list(self._plugins.values()):
            if isinstance(it := plugin.declaration, Variant) and it.games and not self.games.keys() & set(it.games):
                error = (
                    f"it is for {quoted(min(it.games))}, which is not installed{suggestion(min(it.games), self.games)}"
                )
                self._failures.append(replace(self._plugins.pop(plugin.name), declaration=None, error=error))

    def add(self, *modules: object) -> Registry:
        """Add plugin modules, and return the registry. A faulty one raises."""
        for module in modules:
            self._register(Plugin("").loaded(module))
            self.is_installed = False
        return self

    def _register(self, plugin: Plugin) -> None:
        holder = self._plugins.get(plugin.name)
        if holder and plugin.maker and not holder.maker:
            self._step_aside(plugin, holder)
            return
        if holder and (plugin.maker or not holder.maker):
            raise PluginError(f'the name "{holder.name}" is already taken by {holder.package or "another plugin"}')
        bots = self._names_for_bots(plugin)
        if isinstance(variant := plugin.declaration, Variant):
            for game in filter(variant.fits, self.games.values()):
                for option in variant.options:
                    if isinstance(option, Number):
                        option.highest(game.defaults)  # If this raises, better now than on the Rules screen.
        if holder:
            self._step_aside(self._plugins.pop(holder.name), plugin)
        self._plugins[plugin.name] = plugin
        self._bots |= {name: (bot, plugin) for name, bot in bots.items()}

    def _names_for_bots(self, plugin: Plugin) -> dict[str, type[Bot]]:
        names = {}
        for bot in plugin.bots:
            name = _full_name(bot)
            if name in self._bots and _full_name(self._bots[name][0]) == name:
                raise PluginError(f'the name of its bot, "{name}", is already taken')
            if bot.name not in self._bots:
                names[bot.name] = bot
            names[name] = bot
        return names

    def _step_aside(self, plugin: Plugin, own: Plugin) -> None:
        why = (
            f'{own.package or "another plugin"} has the name "{plugin.name}" and keeps it, so this one is not in use.'
            " To use this one, remove the other; their sessions are never pooled"
        )
        self._set_aside.append(replace(plugin, aside=why))

    @property
    def plugins(self) -> list[Plugin]:
        """Every plugin by name, with those that failed to load."""
        return sorted([*map(self._noting_bots, self._plugins.values()), *self._failures], key=lambda it: it.name)

    @property
    def set_aside(self) -> list[Plugin]:
        """Those that are not in use, since a team's own has their name."""
        return list(self._set_aside)

    def _noting_bots(self, plugin: Plugin) -> Plugin:
        notes = [
            f'{self.provider(bot.name).package or "another plugin"} has a bot named "{bot.name}" and keeps that name,'
            f' so the one here is "{self.name_of(bot)}"'
            for bot in plugin.bots
            if self.name_of(bot) != bot.name
        ]
        return replace(plugin, aside="; ".join(notes)) if notes else plugin

    def plugin(self, name: str) -> Plugin:
        """By its name, or that of a pattern's copy."""
        if (name := name.partition(":")[0]) not in self._plugins:
            raise self._unknown(name, f"there is no plugin {quoted(name)}", self._plugins)
        return self._plugins[name]

    @property
    def games(self) -> dict[str, Game]:
        """In the order in which they were loaded, so the bundled ones come first."""
        return {name: it.declaration for name, it in self._plugins.items() if isinstance(it.declaration, Game)}

    @property
    def bots(self) -> dict[str, type[Bot]]:
        return {self.name_of(bot): bot for plugin in self._plugins.values() for bot in plugin.bots}

    def bot(self, name: str) -> type[Bot] | None:
        """A bot by either of its names."""
        return self._bots[name][0] if name in self._bots else None

    def name_of(self, bot: type[Bot]) -> str:
        """What to ask for to get this bot, and no other that has its name."""
        return bot.name if self.bot(bot.name) is bot else _full_name(bot)

    def provider(self, bot: str) -> Plugin:
        """The plugin that a bot comes from."""
        return self._bots[bot][1]

    def variants(self, game: Game) -> dict[str, Variant]:
        """The variants that fit a game and are plain switches, so not its patterns."""
        return {name: variant for name, variant in self._fitting(game).items() if not isinstance(variant, Pattern)}

    def patterns(self, game: Game) -> dict[str, Pattern]:
        """The patterns that fit a game. Whether one can take effect depends on its blanks, and on the other rules."""
        return {name: variant for name, variant in self._fitting(game).items() if isinstance(variant, Pattern)}

    def _fitting(self, game: Game) -> dict[str, Variant]:
        declared = (plugin.declaration for plugin in self.plugins)
        return {it.name: it for it in declared if isinstance(it, Variant) and it.fits(game)}

    def game(self, name: str) -> Game:
        if name not in self.games:
            raise self._unknown(name, f"there is no game {quoted(name)}", self.games)
        return self.games[name]

    def variant(self, game: Game, name: str) -> Variant:
        """A variant, a pattern, or a copy of one such as `NAME:2`."""
        variants = self._fitting(game)
        if name in variants:
            return variants[name]
        first, colon, number = name.partition(":")
        if colon:
            if not isinstance(pattern := self.variant(game, first), Pattern):
                raise RulesError(f"{first} is not a pattern, so it can be on only once")
            if number not in map(str, range(2, MOST_COPIES + 1)):
                raise RulesError(f"the copies of {first} are {first}:2 to {first}:{MOST_COPIES}, not {quoted(name)}")
            return pattern.copy(int(number))
        if name in self._plugins and isinstance(other := self._plugins[name].declaration, Variant):
            raise RulesError(f"{name} does not fit {game.name}; it is for {', '.join(sorted(other.games))}")
        if any(preset.name == name for preset in game.presets):
            raise RulesError(f'{name} is a preset, not a variant; write "{game.name}:{name}"')
        raise self._unknown(name, f"{game.name} has no variant {quoted(name)}", variants)

    def _unknown(self, name: str, message: str, known: Iterable[str]) -> RulesError:
        for failure in self._failures:
            if name in (failure.name, failure.claims):
                return RulesError(f"the plugin {name} could not be loaded: {failure.error}")
        return RulesError(message + suggestion(name, known))


def _full_name(bot: type[Bot]) -> str:
    return "-".join([*bot.maker.lower().split(), bot.name])


def default_registry() -> Registry:
    """The installed plugins and those in the folder that the environment names, found once."""
    return _installed(os.environ.get(FOLDER_VARIABLE) or None)


_installed = cache(Registry.installed)
