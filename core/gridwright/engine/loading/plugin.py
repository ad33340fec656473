"""One plugin: what its module declares and implements, checked before anything relies on it."""

import hashlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast
from uuid import uuid4

import pluggy

from ..errors import PluginError
from .declarations import NAME, Game, Variant, worded
from .extensions import Bot
from .finding_hooks import hooks_in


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
    aside: str | None = None
    """Which name it has left to a team's own plugin or bot. That is no fault, so it is not an `error`."""

    @property
    def maker(self) -> str:
        return self.declaration.maker if self.declaration else ""

    def loaded(self, module: object) -> "Plugin":
        """This plugin with what its module holds. Raises if any of that is unusable."""
        name, hooks = getattr(module, "__name__", ""), hooks_in(module)
        bots = tuple(
            bot for hook, impl in hooks if hook == "bots" for bot in cast("Iterable[type[Bot]]", impl.function())
        )
        for bot in bots:
            if not isinstance(bot, type) or not issubclass(bot, Bot) or not NAME.fullmatch(getattr(bot(), "name", "")):
                raise PluginError(f"bots must give subclasses of Bot, each with a lower-case name, not {bot!r}")
        found = replace(self, name=self.name or name, module=name, hooks=hooks, bots=bots, digest=digest_of(module))
        declaration = declared_in(module)
        if declaration is None and {hook for hook, _ in hooks} == {"bots"}:
            return found
        if not isinstance(declaration, Game | Variant):
            raise PluginError("it declares nothing: give it VARIANT = Variant(...) or GAME = Game(...)")
        if isinstance(declaration, Game):
            for sentence in declaration.sheet.values():
                worded(sentence, declaration.defaults)
        else:
            declaration.sentence(declaration.defaults)
        if problem := declaration.problem(declaration.defaults):
            raise PluginError(f"its own check refuses its default options: {problem}")
        return replace(found, name=declaration.name, declaration=declaration)


def declared_in(module: object) -> object:
    """A module's `VARIANT` or `GAME`, unchecked; None if it has neither."""
    return getattr(module, "VARIANT", None) or getattr(module, "GAME", None)


def digest_of(module: object) -> str:
    """A hash of the Python files in a module's top-level package, or of the module if it is in none.

    It is the same on every system, whatever its line endings and its order of names, and with a Mac's `._` files.
    """
    top = sys.modules.get(getattr(module, "__name__", "").partition(".")[0], module)
    if (file := getattr(top, "__file__", None)) is None:
        return uuid4().hex  # With no file, nothing can show that it is unchanged.
    paths = Path(file).parent.rglob("[!.]*.py") if hasattr(top, "__path__") else [Path(file)]
    sources = (path.read_bytes().replace(b"\r\n", b"\n") for path in sorted(paths, key=lambda it: it.parts))
    return hashlib.sha256(b"\0".join(sources)).hexdigest()
