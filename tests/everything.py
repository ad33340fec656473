"""Every plugin in the repository, whether or not pip has installed it."""

from importlib import import_module
from importlib.metadata import distribution

from gridwright import Registry

HOUSE_RULES = ["bent_shapes", "handicap", "rough_tear", "trailer_first", "walls"]


def every_module():
    bundled = [point.load() for point in distribution("gridwright").entry_points.select(group="gridwright")]
    house_rules = [import_module(f"gridwright_house_rules.{name}") for name in HOUSE_RULES]
    return [*bundled, *house_rules, import_module("gridwright_duo.game")]


def every_plugin():
    return Registry(every_module())
