"""One plugin: what its module declares and implements, checked before anything relies on it."""

import hashlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from inspect import isfunction, signature
from pathlib import Path
from typing import cast
from uuid import uuid4

import pluggy

from . import hookspecs
from .declarations import NAME, Game, Variant, worded
from .errors import PluginError, suggestion
from .extensions import Bot
from .hookspecs import PROJECT

HOOKS = [name for name, value in vars(hookspecs).items() if hasattr(value, f"{PROJECT}_spec")]


@dataclass(frozen=True)
class Plugin:
    """A plugin that was found, whether or not it loaded."""

    name: str
    package: str | None = None
    """The distribution that it came in or, for a single file, that file's name."""
    version: str | None = None
    error: str | None = None
    module: str = ""
    claims: str = ""
    """For one that failed to load: the name that it declares, which may not be its file's."""
    declaration: Game | Variant | None = None
    hooks: tuple[tuple[str, pluggy.HookImpl], ...] = ()
    bots: tuple[type[Bot], ...] = ()
    digest: str = ""
    """Changes whenever its code does."""

    def loaded(self, module: object) -> "Plugin":
        """This plugin with what its module holds. Raises if any of that is unusable."""
        name, hooks = getattr(module, "__name__", ""), _hooks(module)
        bots = tuple(
            bot for hook, impl in hooks if hook == "bots" for bot in cast("Iterable[type[Bot]]", impl.function())
        )
        for bot in bots:
            if not isinstance(bot, type) or not issubclass(bot, Bot) or not NAME.fullmatch(getattr(bot(), "name", "")):
                raise PluginError(f"bots must give subclasses of Bot, each with a lower-case name, not {bot!r}")
        found = replace(self, name=self.name or name, module=name, hooks=hooks, bots=bots, digest=digest_of(module))
        declaration = getattr(module, "VARIANT", None) or getattr(module, "GAME", None)
        if declaration is None and {hook for hook, _ in hooks} == {"bots"}:
            return found
        if not isinstance(declaration, Game | Variant):
            raise PluginError("it declares nothing: give it VARIANT = Variant(...) or GAME = Game(...)")
        for sentence in declaration.sheet.values() if isinstance(declaration, Game) else [declaration.rule]:
            worded(sentence, declaration.defaults)
        if declaration.check and (problem := declaration.check(declaration.defaults)):
            raise PluginError(f"its own check refuses its default options: {problem}")
        return replace(found, name=declaration.name, declaration=declaration)


def digest_of(module: object) -> str:
    """A hash of the Python files in a module's top-level package, or of the module if it is in none."""
    top = sys.modules.get(getattr(module, "__name__", "").partition(".")[0], module)
    if (file := getattr(top, "__file__", None)) is None:
        return uuid4().hex  # With no file, nothing can show that it is unchanged.
    paths = sorted(Path(file).parent.rglob("*.py")) if hasattr(top, "__path__") else [Path(file)]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()


def _hooks(module: object) -> tuple[tuple[str, pluggy.HookImpl], ...]:
    """A module's hook implementations, as pluggy finds them. Any that would be silently ignored is refused."""
    for hook in HOOKS:
        function = getattr(module, hook, None)
        is_own = isfunction(function) and function.__module__ == getattr(module, "__name__", None)
        if is_own and not hasattr(function, f"{PROJECT}_impl"):
            raise PluginError(f"{hook} would never be called: put @hookimpl above it")
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(hookspecs)
    try:
        manager.register(module)
    except pluggy.PluginValidationError as error:
        raise PluginError(_wrong_argument(module) or " ".join(str(error).split())) from None
    found = []
    for caller in manager.get_hookcallers(module) or ():
        for impl in caller.get_hookimpls():
            if not caller.has_spec() and not impl.optionalhook:
                raise PluginError(f'there is no hook "{caller.name}"{suggestion(caller.name, HOOKS)}')
            if impl.wrapper or impl.hookwrapper:
                raise PluginError(f"{caller.name} is a wrapper, which rules cannot use; declare `replaces` instead")
            if caller.spec and set(impl.kwargnames) & set(caller.spec.argnames):
                raise PluginError(f"{caller.name} gives a hook's argument a default, so it would never be passed")
            found.append((caller.name, impl))
    return tuple(dict.fromkeys(found))


def _wrong_argument(module: object) -> str | None:
    for name, function in vars(module).items():
        marks = getattr(function, f"{PROJECT}_impl", None)
        if isinstance(marks, dict) and (hook := marks.get("specname") or name) in HOOKS:
            allowed = signature(getattr(hookspecs, hook)).parameters
            for wrong in (it for it in signature(function).parameters if it not in allowed):
                return f'the hook {hook} has no argument "{wrong}"{suggestion(wrong, allowed)}'
    return None
