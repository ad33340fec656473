"""Every plugin in the repository, whether or not pip has installed it, and short ways to play with them."""

import json
import tomllib
from functools import cache
from importlib import import_module
from importlib.metadata import distribution
from types import ModuleType

from gridwright import Registry, Variant, hookimpl, load_rules
from gridwright.engine.play.replay import Replay
from tests.support.paths import ROOT, VECTORS

PLUGINS = ROOT / "plugins"


def bundled_modules():
    return [point.load() for point in distribution("gridwright").entry_points.select(group="gridwright")]


def every_module():
    bundled = bundled_modules()
    projects = [tomllib.loads(path.read_text())["project"] for path in sorted(PLUGINS.glob("*/pyproject.toml"))]
    return [*bundled, *(import_module(name) for it in projects for name in it["entry-points"]["gridwright"].values())]


def every_plugin():
    return Registry(every_module())


_shared_plugins = cache(every_plugin)


def plugin(declaration, **hooks):
    """A plugin module made on the spot: `plugin(Variant(...), score=lambda: 1)`. It may be a game's."""
    module = ModuleType(declaration.name)
    module.VARIANT = declaration
    for name, function in hooks.items():
        function.__name__ = name
        setattr(module, name, function if hasattr(function, "gridwright_impl") else hookimpl(function))
    return module


def variant(name, replaces=(), **hooks):
    return plugin(Variant(name, rule=f"The rule of {name}.", replaces=replaces), **hooks)


def with_variants(*modules):
    return Registry([*every_module(), *modules])


def played(spec, script="", players=2, plugins=None):
    """A game after these actions, which are written with semicolons between."""
    actions = filter(None, map(str.strip, script.split(";")))
    return Replay(load_rules(spec, plugins or _shared_plugins()), players, actions)


def legal(game):
    return {str(action) for action in game.rules.legal_actions(game.state)}


def vectors():
    return [json.loads(line) for path in sorted(VECTORS.glob("*.jsonl")) for line in path.read_text().splitlines()]
