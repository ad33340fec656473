"""What a log says, before it is matched with rules, and what a person can say about how to read it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from ..engine import GridwrightError, quoted
from ..journal.records import LONGEST_NAME, LONGEST_TEXT, MOST_PLAYERS, Player, Wins

if TYPE_CHECKING:
    from .sheets.tables import Row

DateOrder: TypeAlias = Literal["day-first", "month-first", "year-first"]
Lookalikes: TypeAlias = Literal["same", "new"]
Split: TypeAlias = Literal[
    "repeated-name", "blank-row", "pairs", "threes", "fours", "winner", "date", "rounds", "running-totals"
]
WinsBy: TypeAlias = Literal[Wins, "first-named"]


@dataclass(frozen=True)
class PossibleAnswer:
    """One way to settle a doubt about a file, and the hints that say so."""

    meaning: str
    columns: Mapping[int, str] = field(default_factory=dict)
    """Roles, by their columns' positions."""
    settings: Mapping[str, str | int | bool | Mapping[str, str]] = field(default_factory=dict)
    """Other fields of `Hints`."""


class Unreadable(GridwrightError):
    """A file cannot be imported as it is. `hint` names the field of `Hints` that could settle it.

    `details` are sentences to list beneath the message.
    """

    def __init__(
        self, message: str, hint: str | None = None, answers: Sequence[PossibleAnswer] = (), details: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.hint, self.answers, self.details = hint, answers, details


class Doubt(Unreadable):
    """A sheet can be read in several ways. Its reader goes on with the first answer, as a guess."""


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
    """The number of the row that holds the headings, or 0 if none does."""
    sideways: bool | None = None
    """Whether the headings run down the first column, so that a column is a play."""
    wins: WinsBy | None = None
    seats: Literal["one-person", "people"] | None = None
    """Who filled the seats of a play that has more seats than names."""
    joined: Literal["teams", "names"] | None = None
    """Whether a cell such as `Red, Blue` is a team or one name."""
    split: Split | None = None
    """Which rows make up a play, where no column says."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The player who is meant by a winner's or starter's cell, such as `Bleu`; or `?`, or `abandoned`."""
    lookalikes: Lookalikes | None = None
    """Whether plays that resemble the journal's are those plays, perhaps corrected, or are other games."""
    but: str | None = None
    """The numbers of sessions, with commas between, whose lookalikes are other games all the same."""
    accept: bool | None = None
    """Whether to store a sheet as it is read, guesses and all."""


class Column(NamedTuple):
    position: int
    heading: str
    role: str
    examples: Sequence[str]
    is_given: bool = False
    """Whether a person chose its role, which is then not doubted."""


@dataclass(frozen=True)
class Play:
    where: str
    """Its place in the file, such as `row 3`."""
    origin: str
    """The id that an app or Gridwright gave it. A row of any other sheet has none."""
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
    fault: Unreadable | None = None
    """Why it could not be read. That refuses the file only if the play is wanted."""
    former_origin: str = ""
    """The hash of its cells by which formats 1 and 2 knew a row. See `Log.wants_former_origins`."""
    regrouped_origins: Sequence[str] = ()
    """Those that format 1 gave its rows, if it grouped them otherwise."""


@dataclass
class Log:
    """What has been read from a file so far. A preview can show its columns even if a row then fails."""

    from_an_app: bool = False
    """An app's export holds every game that its owner plays, so unknown games are expected."""
    wants_former_origins: bool = False
    """Set this before reading, if the journal has sessions that only their former origins can identify."""
    lowest_wins: bool = False
    """Whether a sheet, or the person who brought it, says so."""
    sheets: Sequence[str] = ()
    """The names of a workbook's sheets, the visible ones first."""
    sheet: str | None = None
    """The one that was read, unless that is the first."""
    columns: Sequence[Column] = ()
    rows: Sequence[Row] = ()
    """Those under a sheet's headings. A column's `position` is its index in a row's cells, which may end early."""
    plays: list[Play] = field(default_factory=list)
    skipped: int = 0
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """What the person should know, each with the places that it applies to."""
    guesses: dict[str, str] = field(default_factory=dict)
    """What was assumed from the look of a sheet's values, each with the sentence that tells a person so."""
    alternatives: list[PossibleAnswer] = field(default_factory=list)
    """Other ways to read the sheet."""

    def guess(self, assumed: str, *alternatives: PossibleAnswer, reason: str = "") -> None:
        """Note an assumption, which makes the reading a proposal. A longer copy of the sheet must word it alike."""
        if assumed not in self.guesses:
            sentence = f"{reason}, so it is assumed that {assumed}" if reason else assumed
            self.guesses[assumed] = sentence[0].upper() + sentence[1:]
            for answer in alternatives:
                if answer.meaning != assumed and answer not in self.alternatives:
                    self.alternatives.append(answer)

    def remark(self, text: str, where: str | None = None) -> None:
        self.remarks.setdefault(text, []).extend([where] if where else [])

    def skip(self, reason: str, where: str) -> None:
        self.skipped += 1
        self.remark(f"Skipped, because {reason}", where)


def checked(play: Play, log: Log) -> Play:
    """The play. Raises `Unreadable` if it has a fault, or if the journal could not hold it."""
    if play.fault:
        raise play.fault
    if not 1 <= len(play.players) <= MOST_PLAYERS:
        raise Unreadable(f"{play.where}: a game needs 1 to {MOST_PLAYERS} players, and this has {len(play.players)}")
    for player in play.players:
        if len(name := max(player.name, player.team or "", player.role or "", key=len)) > LONGEST_NAME:
            raise Unreadable(f"{play.where}: the name {quoted(name)} is longer than {LONGEST_NAME} characters")
        if player.score is None and player.score_text and not play.abandoned:
            log.remark("A score is not a number, so it is kept as text and counts as unknown", play.where)
    if max(map(len, [play.notes, *play.extra, *play.extra.values()])) > LONGEST_TEXT:
        raise Unreadable(f"{play.where}: a text is longer than {LONGEST_TEXT:,} characters")
    return play
