"""Finding a module's hook implementations. Any that pluggy would pass over in silence is refused."""

import ast
from collections.abc import Callable, Iterator
from inspect import Parameter, isclass, isfunction, ismethod, ismodule, signature
from pathlib import Path
from types import MethodType
from typing import Any

import pluggy

from ..errors import PluginError, suggestion
from . import hookspecs
from .hookspecs import PROJECT

HOOKS = [name for name, value in vars(hookspecs).items() if hasattr(value, f"{PROJECT}_spec")]
_USUAL_NAMES = ("aims", "areas", "end", "winners")
"""Hooks whose names a plugin may well have given to plain functions, which it calls itself."""


def hooks_in(module: object) -> tuple[tuple[str, pluggy.HookImpl], ...]:
    """Each implementation, with its hook's name."""
    _refuse_hidden_hooks(module)
    _refuse_shadowed_hooks(module)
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
            if caller.has_spec():
                found.append((caller.name, impl))
    return tuple(dict.fromkeys(found))


def _marks(value: object) -> dict[str, Any] | None:
    """What `@hookimpl` has left on a function, or on the function inside a method."""
    inside = value.__func__ if isinstance(value, MethodType | staticmethod | classmethod) else None
    marks = (getattr(it, "__dict__", {}).get(f"{PROJECT}_impl") for it in (value, inside) if it is not None)
    return next((it for it in marks if isinstance(it, dict)), None)


def _refuse_hidden_hooks(module: object) -> None:
    members = {name: getattr(module, name, None) for name in dir(module) if not name.startswith("__")}
    functions = {getattr(it, "__func__", it) for it in members.values() if isfunction(it) or ismethod(it)}
    for name, value in members.items():
        if (marks := _marks(value)) is not None:
            if not (isfunction(value) or ismethod(value)):
                raise PluginError(
                    f"{name} would never be called: a hook must be a plain function, with no @cache or the like"
                )
            _check_arguments(marks.get("specname") or name, value)
        elif name in HOOKS and _is_meant_as_hook(module, name, value):
            raise PluginError(f"{name} would never be called: put @hookimpl above it, and above any other decorator")
        elif not ismodule(value) and (hidden := [it for it, f in _marked_methods(value) if f not in functions]):
            raise PluginError(f"{name}.{hidden[0]} would never be called: move it out of its class, to the module")


def _is_meant_as_hook(module: object, name: str, value: object) -> bool:
    if not callable(value) or getattr(value, "__module__", 0) != getattr(module, "__name__", None):
        return False
    if name not in _USUAL_NAMES:
        return True
    names = [it.id for it in ast.walk(_source(module)) if isinstance(it, ast.Name)]
    return isfunction(value) and bool(names) and name not in names


def _source(module: object) -> ast.Module:
    path = Path(getattr(module, "__file__", None) or "")
    return ast.parse(path.read_bytes() if path.suffix == ".py" and path.is_file() else "")


def _refuse_shadowed_hooks(module: object) -> None:
    """Of two functions with one name, Python keeps only the second."""
    hooks: set[str] = set()
    for it in _source(module).body:
        if isinstance(it, ast.FunctionDef):
            if it.name in hooks:
                raise PluginError(f"{it.name} is defined twice, so the first would never be called; make them one")
            if any("hookimpl" in ast.unparse(decorator) for decorator in it.decorator_list):
                hooks.add(it.name)


def _marked_methods(value: object) -> Iterator[tuple[str, object]]:
    for owner in (value if isclass(value) else type(value)).__mro__:
        if owner.__module__ != "builtins":
            for name, member in vars(owner).items():
                if _marks(member) is not None:
                    yield name, getattr(member, "__func__", member)


def _check_arguments(hook: str, function: Callable[..., object]) -> None:
    if hook not in HOOKS:
        return
    allowed = signature(getattr(hookspecs, hook)).parameters
    for name, it in signature(function).parameters.items():
        has_default = it.default is not Parameter.empty
        if name in allowed and has_default and it.kind is not Parameter.KEYWORD_ONLY:
            raise PluginError(f"{hook} gives a hook's argument a default, so it would never be passed")
        if name not in allowed and not has_default and it.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            raise PluginError(f'the hook {hook} has no argument "{name}"{suggestion(name, allowed)}')
