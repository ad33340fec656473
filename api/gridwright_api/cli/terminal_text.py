"""People's text, made harmless to a terminal with its words and emoji left whole."""

import re
import unicodedata
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from gridwright.engine import JOINERS

_PART_OF_A_WORD = re.compile(f"[{JOINERS}\U000e0020-\U000e007f]")
"""The joiners of Persian, Indic scripts and emoji, and the tags that spell a flag such as Scotland's."""
_JOINER, _STAND_IN = "\u200d", "\u2060"
_JOINER_OF_LETTERS = re.compile("\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")
"""rich gives no width to what follows a joiner, which is right only for emoji. So it measures a stand-in."""


def printable(text: str) -> str:
    """People's text without the control characters and the marks of direction that a terminal would obey."""
    return "".join(map(_printable_form, text))


def _printable_form(char: str) -> str:
    kind = unicodedata.category(char)
    if kind == "Cf":
        return char if _PART_OF_A_WORD.fullmatch(char) else ""
    return " " if kind in ("Cc", "Cs", "Zl", "Zp") and char != "\n" else char


def plain(text: object, style: str = "") -> Text:
    """Text that rich will not read as markup."""
    return Text(_JOINER_OF_LETTERS.sub(_STAND_IN, printable(str(text))), style)


@dataclass(frozen=True)
class WithJoiners:
    """Puts the joiners back once the columns have been measured."""

    thing: Text | Table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for text, style, control in console.render(self.thing, options):
            yield Segment(text.replace(_STAND_IN, _JOINER), style, control)
