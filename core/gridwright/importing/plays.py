"""What a log says, before it is matched with rules, and what a person can say about how to read it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from ..engine import GridwrightError, quoted
from ..journal.records import LONGEST_NAME, LONGEST_TEXT, MOST_PLAYERS, Player, name_key

DateOrder: TypeAlias = Literal["day-first", "month-first", "year-first"]


class Unreadable(GridwrightError):
    """A file cannot be imported as it is. `hint` names the field of `Hints` that could settle it."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.hint = hint


@dataclass(frozen=True)
class Hints:
    """Corrections to what would be guessed."""

    rules: str | None = None
    """For plays that do not name their own."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The rules that a game or version label stands for, or `skip`."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """A column's role, by its heading or by `#` and its number."""
    dates: DateOrder | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: int | None = None
    """The number of the row that holds the headings."""


class Column(NamedTuple):
    position: int
    heading: str
    role: str
    examples: Sequence[str]


@dataclass(frozen=True)
class Play:
    where: str
    """Its place in the file, such as `row 3`."""
    origin: str
    players: Sequence[Player]
    labels: Sequence[str] = ()
    """What it says of its rules: a game, a version, or both."""
    played_on: date | None = None
    first: int | None = None
    minutes: float | None = None
    notes: str = ""
    practice: bool = False
    abandoned: bool = False
    together: bool = False
    nobody_won: bool = False
    numbers: Mapping[str, float] = field(default_factory=dict)
    extra: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Log:
    """What has been read from a file so far. A preview can show its columns even if a row then fails."""

    from_an_app: bool = False
    """An app's export holds every game that its owner plays, so unknown games are expected."""
    sheets: Sequence[str] = ()
    columns: Sequence[Column] = ()
    plays: list[Play] = field(default_factory=list)
    skipped: int = 0
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """What the person should know, each with the places that it applies to."""

    def remark(self, text: str, where: str | None = None) -> None:
        self.remarks.setdefault(text, []).extend([where] if where else [])

    def skip(self, reason: str, where: str) -> None:
        self.skipped += 1
        self.remark(f"Skipped, because {reason}", where)


def checked(play: Play, log: Log) -> Play:
    """The play, with distinct names. Raises `Unreadable` if the journal could not hold it."""
    if not 2 <= len(play.players) <= MOST_PLAYERS:
        raise Unreadable(f"{play.where}: a game needs 2 to {MOST_PLAYERS} players, and this has {len(play.players)}")
    for player in play.players:
        if len(player.name) > LONGEST_NAME:
            raise Unreadable(f"{play.where}: the name {quoted(player.name)} is longer than {LONGEST_NAME} characters")
        if player.score is None and player.score_text:
            log.remark("A score is not a number, so it is kept as text and counts as unknown", play.where)
    if max(map(len, [play.notes, *play.extra, *play.extra.values()])) > LONGEST_TEXT:
        raise Unreadable(f"{play.where}: a text is longer than {LONGEST_TEXT:,} characters")
    return replace(play, players=_with_distinct_names(play.players))


def _with_distinct_names(players: Sequence[Player]) -> list[Player]:
    """The players, with a number added to each repeat of a name, such as a second anonymous player's."""
    keys = [name_key(player.name) for player in players]
    return [
        replace(player, name=f"{player.name[: LONGEST_NAME - 3]} {before + 1}")
        if (before := keys[:seat].count(keys[seat]))
        else player
        for seat, player in enumerate(players)
    ]
