"""Finding plugins, and keeping a bad one from harming the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points

import pluggy

from . import hookspecs
from .declarations import Game, Variant
from .errors import GridwrightError, PluginError, RulesError, quoted, suggestion
from .hookspecs import PROJECT

HOOKS = [name for name, value in vars(hookspecs).items() if hasattr(value, f"{PROJECT}_spec")]


@dataclass(frozen=True)
class Plugin:
    """A plugin that was found, whether or not it loaded."""

    name: str
    package: str | None = None
    version: str | None = None
    error: str | None = None
    declaration: Game | Variant | None = None
    hooks: tuple[tuple[str, pluggy.HookImpl], ...] = ()


class Registry:
    """The games and variants that rule sets can be made from."""

    def __init__(self, modules: Iterable[object] = ()) -> None:
        """A registry of exactly these modules. `Registry.installed()` finds them instead."""
        self._plugins: dict[str, Plugin] = {}
        self._failures: list[Plugin] = []
        self.add(*modules)

    @classmethod
    def installed(cls) -> Registry:
        """Every plugin that pip has installed. One that fails to load is recorded and left out."""
        registry = cls()
        found = [(point.dist.name, point.dist.version, point) for point in entry_points(group=PROJECT) if point.dist]
        # pluggy's own loader goes in file-system order and stops at the first failure. Here the
        # bundled plugins go first, so that no stranger can take one of their names.
        for package, version, point in sorted(found, key=lambda it: (it[0] != PROJECT, it[0], it[2].name)):
            registry._try(point.name, point.load, package, version)
        return registry

    def add(self, *modules: object) -> Registry:
        """Add plugin modules, and return the registry. A faulty one raises `PluginError`."""
        for module in modules:
            self._register(module, getattr(module, "__name__", type(module).__name__))
        return self

    def _try(self, name: str, load: Callable[[], object], package: str | None, version: str | None) -> None:
        try:
            self._register(load(), name, package, version)
        except (Exception, SystemExit) as error:
            message = str(error) if isinstance(error, GridwrightError) else f"{type(error).__name__}: {error}"
            self._failures.append(Plugin(name, package, version, error=message))

    def _register(self, module: object, name: str, package: str | None = None, version: str | None = None) -> None:
        declaration = getattr(module, "VARIANT", None) or getattr(module, "GAME", None)
        if not isinstance(declaration, Game | Variant):
            raise PluginError(f"{name} declares nothing: give it VARIANT = Variant(...) or GAME = Game(...)")
        if holder := self._plugins.get(declaration.name):
            raise PluginError(f'the name "{holder.name}" is already taken by {holder.package or "another plugin"}')
        self._plugins[declaration.name] = Plugin(declaration.name, package, version, None, declaration, _hooks(module))

    @property
    def plugins(self) -> list[Plugin]:
        """Every plugin by name, with those that failed to load."""
        return sorted([*self._plugins.values(), *self._failures], key=lambda plugin: plugin.name)

    def plugin(self, name: str) -> Plugin:
        return self._plugins[name]

    @property
    def games(self) -> dict[str, Game]:
        return {it.name: it.declaration for it in self.plugins if isinstance(it.declaration, Game)}

    def variants(self, game: Game) -> dict[str, Variant]:
        """The variants that fit a game."""
        declared = (plugin.declaration for plugin in self.plugins)
        return {it.name: it for it in declared if isinstance(it, Variant) and it.fits(game)}

    def game(self, name: str) -> Game:
        if name not in self.games:
            raise self._unknown(name, f"there is no game {quoted(name)}", self.games)
        return self.games[name]

    def variant(self, game: Game, name: str) -> Variant:
        variants = self.variants(game)
        if name in variants:
            return variants[name]
        if name in self._plugins and isinstance(other := self._plugins[name].declaration, Variant):
            raise RulesError(f"{name} does not fit {game.name}; it is for {', '.join(sorted(other.games))}")
        if any(preset.name == name for preset in game.presets):
            raise RulesError(f'{name} is a preset, not a variant; write "{game.name}:{name}"')
        raise self._unknown(name, f"{game.name} has no variant {quoted(name)}", variants)

    def _unknown(self, name: str, message: str, known: Iterable[str]) -> RulesError:
        for failure in self._failures:
            if failure.name == name:
                return RulesError(f"the plugin {name} could not be loaded: {failure.error}")
        return RulesError(message + suggestion(name, known))


def _hooks(module: object) -> tuple[tuple[str, pluggy.HookImpl], ...]:
    """A module's hook implementations, as pluggy finds and validates them."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(hookspecs)
    try:
        manager.register(module)
    except pluggy.PluginValidationError as error:
        raise PluginError(" ".join(str(error).split())) from error
    found = []
    for caller in manager.get_hookcallers(module) or ():
        for impl in caller.get_hookimpls():
            if not caller.has_spec() and not impl.optionalhook:
                raise PluginError(f'there is no hook "{caller.name}"{suggestion(caller.name, HOOKS)}')
            if impl.wrapper or impl.hookwrapper:
                raise PluginError(f"{caller.name} is a wrapper, which rules cannot use; declare `replaces` instead")
            found.append((caller.name, impl))
    return tuple(dict.fromkeys(found))


default_registry = cache(Registry.installed)
