"""One plugin: what its module declares and implements, checked before anything relies on it."""

from dataclasses import dataclass, replace
from inspect import isfunction

import pluggy

from . import hookspecs
from .declarations import Game, Variant, worded
from .errors import PluginError, suggestion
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
    declaration: Game | Variant | None = None
    hooks: tuple[tuple[str, pluggy.HookImpl], ...] = ()

    def loaded(self, module: object) -> "Plugin":
        """This plugin with what its module holds. Raises if any of that is unusable."""
        declared = [it for it in (getattr(module, name, None) for name in ("VARIANT", "GAME")) if it is not None]
        if not declared or not isinstance(declaration := declared[0], Game | Variant):
            raise PluginError("it declares nothing: give it VARIANT = Variant(...) or GAME = Game(...)")
        for sentence in declaration.sheet.values() if isinstance(declaration, Game) else [declaration.rule]:
            worded(sentence, declaration.defaults)
        if declaration.check and (problem := declaration.check(declaration.defaults)):
            raise PluginError(f"its own check refuses its default options: {problem}")
        name = getattr(module, "__name__", "")
        return replace(self, name=declaration.name, module=name, declaration=declaration, hooks=_hooks(module))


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
        raise PluginError(" ".join(str(error).split())) from None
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
