"""What Gridwright raises, and the wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class GridwrightError(Exception):
    """A failure whose message is written for the person who caused it."""


class RulesError(GridwrightError, ValueError):
    """A rule set that cannot be played: an unknown name, a bad option or a conflict."""


class IllegalAction(GridwrightError, ValueError):
    """An action that the rules forbid now. The message is the rule that it breaks."""


class MalformedAction(IllegalAction):
    """Text that is no action at all, whatever the position."""


class MistypedAction(IllegalAction):
    """Text that is none of the answers on offer, such as a 7 for a die. It breaks no rule in particular."""


class PluginError(GridwrightError):
    """A plugin broke its contract with the core."""


class PluginFailed(PluginError):
    """A plugin's fault, once it has been given a name."""

    plugins: tuple[str, ...] = ()

    @classmethod
    def of(cls, plugins: Iterable[str], problem: str, *, together: bool = False) -> "PluginFailed":
        """The failure of one of these plugins or, with `together`, of their being on at once."""
        names = tuple(dict.fromkeys(plugins))
        if together and len(names) > 1:
            failure = cls(f"the plugins {listed(names)} clash: {problem}")
        else:
            failure = cls(f"the plugin {listed(names, 'or')} failed: {problem}")
        failure.plugins = names
        return failure


JOINERS = "\u200c\u200d"
"""Invisible, but part of how Persian names and emoji are spelt."""


def quoted(text: str, limit: int = 60) -> str:
    """Someone's text in quotes, cut short so that a message stays one line."""
    shown = text if len(text) <= limit else text[:limit] + "…"
    return '"' + "".join(char if char.isprintable() or char in JOINERS else "?" for char in shown) + '"'


def listed(words: Iterable[object], joiner: str = "and") -> str:
    """`a, b and c`."""
    *most, last = [str(word) for word in words] or ["none"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 game`, `1,200 games`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest one, or else all of them."""
    names = sorted(known)
    if close := get_close_matches(wrong[:60], names, n=1):
        return f'; did you mean "{close[0]}"?'
    return f"; choose from {listed(names, 'or')}" if names else "; there are none"
