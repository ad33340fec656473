"""Each plugin that was found: what it does, which games it fits, and why it is left out, if it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...engine import Game, Pattern, Plugin, Registry, Variant, listed, worded
from ..rules.catalogue import installed_games


@dataclass(frozen=True)
class PluginEntry:
    name: str
    package: str | None
    version: str | None
    error: str | None
    """Why it is not in use."""
    is_set_aside: bool = False
    """Whether that is only because a team's own plugin has its name."""
    note: str | None = None
    kind: Literal["game", "variant", "pattern", "bots"] | None = None
    title: str = ""
    about: str = ""
    fits: str = ""
    """The games that it is for or, for a game, its numbers of players."""
    spec: str | None = None
    """Rules in which to try it."""

    @property
    def source(self) -> str:
        return " ".join(filter(None, [self.package, self.version]))


def entries(plugins: Registry) -> list[PluginEntry]:
    """By name."""
    games = installed_games(plugins)

    def entry(plugin: Plugin) -> PluginEntry:
        found = (plugin.name, plugin.package, plugin.version, plugin.error, False, plugin.aside)
        match plugin.declaration:
            case Game() as it:
                players = f"{listed(it.players, 'or')} {'player' if list(it.players) == [1] else 'players'}"
                return PluginEntry(*found, "game", it.title, it.about, players, f"{it.name}:{it.default}")
            case Pattern() as pattern:
                titles = [game.title for game in plugins.games.values() if pattern.fits(game)]
                fits = _titles(titles) if pattern.games else "Any game in which it can take effect"
                return PluginEntry(*found, "pattern", pattern.title, pattern.sentence(pattern.defaults), fits)
            case Variant() as it:
                fitting = [g for g in games if any(v.name == it.name and not v.unfit for v in g.variants)]
                fitting = fitting or [game for game in games if game.name in it.games]
                fits = "Any game" if not it.games and fitting == games else _titles([game.title for game in fitting])
                spec = f"{fitting[0].name}:{fitting[0].default},{it.name}" if fitting else None
                return PluginEntry(*found, "variant", it.title, worded(it.rule, it.defaults), fits, spec)
        if plugin.error:
            return PluginEntry(*found)
        about = "\n".join(f"{plugins.name_of(bot)}: {bot.about}".removesuffix(": ") for bot in plugin.bots)
        return PluginEntry(*found, "bots", plugin.name.replace("-", " ").capitalize(), about, "Any game")

    aside = [PluginEntry(it.name, it.package, it.version, it.aside, is_set_aside=True) for it in plugins.set_aside]
    return sorted([*map(entry, plugins.plugins), *aside], key=lambda it: it.name)


def _titles(titles: Sequence[str]) -> str:
    return ", ".join(titles) or "No installed game"
