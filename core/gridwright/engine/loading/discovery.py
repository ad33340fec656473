"""Where plugins come from: the entry points of installed packages, and single files in a folder."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import EntryPoint, entry_points, version
from pathlib import Path
from threading import Timer
from types import ModuleType

from packaging.requirements import Requirement

from ..errors import PluginError
from .faults import SECONDS_OF_PATIENCE, log
from .hookspecs import PROJECT
from .plugin import Plugin

Found = tuple[Plugin, Callable[[], object]]
"""A plugin that has not been loaded yet, and the function that imports its module."""


def in_packages() -> Iterator[Found]:
    """In a fixed order, with the bundled plugins first so that no stranger can take one of their names.

    pluggy's own loader goes in file-system order, stops at the first failure and drops duplicates silently.
    """
    found = [(point.dist.name, point.dist.version, point) for point in entry_points(group=PROJECT) if point.dist]
    for package, release, point in sorted(found, key=lambda it: (it[0] != PROJECT, it[0], it[2].name)):
        yield _found(Plugin(point.name, package, release), partial(_import_entry_point, point))


def in_folder(folder: Path) -> Iterator[Found]:
    if not folder.is_dir():
        raise PluginError(f"the plugins folder {folder} {'is not a folder' if folder.exists() else 'does not exist'}")
    for path in sorted(folder.glob("*.py")):
        if not path.name.startswith(("_", ".", "test_", "conftest.")):
            yield _found(Plugin(path.stem.replace("_", "-"), path.name), partial(_import_file, path.resolve()))


def _found(plugin: Plugin, load: Callable[[], object]) -> Found:
    """The plugin with a loader that names it if its import hangs, since that holds up every command."""
    name = f"the plugin {plugin.name} ({plugin.package})"

    def load_or_be_named() -> object:
        delay = f"Still waiting for {name} to load. If it is stuck, press Ctrl-C, and mend or remove it."
        timer = Timer(SECONDS_OF_PATIENCE, log.warning, [delay])
        try:
            timer.start()
            return load()
        except KeyboardInterrupt:
            log.warning(f"Stopped while {name} was loading.")
            raise
        finally:
            timer.cancel()

    return plugin, load_or_be_named


def _import_entry_point(point: EntryPoint) -> object:
    for needed in map(Requirement, (point.dist and point.dist.requires) or ()):
        applies = needed.name.lower() == PROJECT and (needed.marker is None or needed.marker.evaluate({"extra": ""}))
        if applies and not needed.specifier.contains(version(PROJECT), prereleases=True):
            raise PluginError(f"it needs Gridwright {needed.specifier}, and this is {version(PROJECT)}")
    return point.load()


def _import_file(path: Path) -> ModuleType:
    """Always from the source: cached bytecode can miss an edit made within the same second."""
    module = ModuleType(f"gridwright_file_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look their module up here.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module
