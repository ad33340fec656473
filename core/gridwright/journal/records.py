"""What the journal holds."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any, Literal, NamedTuple, TypeAlias
from uuid import uuid4

from ..engine import SheetLine, Value, spelled

MOST_PLAYERS = 16
LONGEST_NAME = 80
LONGEST_QUESTION = 120
LONGEST_TEXT = 20_000

Wins: TypeAlias = Literal["highest", "lowest", "together"]
"""Which score wins, or that everyone wins or loses together."""

Population: TypeAlias = Literal["people", "bots", "mixed"]

ExploitSource: TypeAlias = Literal["session", "hunt", "sweep", "solve", "simulation", "link"]
"""Bots play in a hunt, a solve and a simulation. A link gives moves, and does not say whose."""

QuestionKind: TypeAlias = Literal["scale", "yes_no", "text"]
"""A feedback question is answered from 1 to 5, with yes or no, or in words."""

QUESTION_NAME = "(?:scale|yes_no|text)_[0-9a-f]{12}"
"""The pattern of an `OwnQuestion`'s name."""

Reading: TypeAlias = Mapping[str, Any]
"""What a log said of one play, under the names of a session's fields in `record_fields.py`."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name with its case, spacing and Unicode form normalised, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def digest(*parts: str) -> str:
    """Twelve hexadecimal digits that every journal derives alike from these parts."""
    return sha256("\n".join(parts).encode()).hexdigest()[:12]


def is_uid(origin: str | None) -> bool:
    """Whether an `origin` is a session's `uid`, as it is for a row of the journal's own spreadsheet."""
    return bool(origin and re.fullmatch("[0-9a-f]{32}", origin))


@dataclass(frozen=True)
class Tweak:
    """A rule that exists only in words."""

    key: str
    """Derived from its first wording, and kept when the wording is mended."""
    text: str


@dataclass(frozen=True)
class PaperGame:
    """A game that has no code."""

    name: str
    title: str
    wins: Wins = "highest"
    created_at: str = field(default_factory=now)
    import_id: int | None = None
    removed: bool = False
    """Whether someone removed it. That takes effect only while it has no sessions."""


@dataclass(frozen=True)
class OwnQuestion:
    """A feedback question that a team has added to one game."""

    game: str
    name: str
    """Its kind and a hash of its first wording, so that every journal names it alike. Answers are stored under it."""
    text: str
    retired: bool = False
    undone: bool = False
    """Whether its import was undone. That stays in this journal, and holds only while no session has an answer."""
    created_at: str = field(default_factory=now)
    import_id: int | None = None

    @property
    def kind(self) -> str:
        return self.name.rpartition("_")[0]


@dataclass(frozen=True)
class PluginUsed:
    name: str
    revision: int
    package: str | None
    version: str | None
    options: Mapping[str, Value] = field(hash=False)
    maker: str = ""

    @property
    def plugin_name(self) -> str:
        """Its name without the number of a pattern's copy."""
        return self.name.partition(":")[0]


@dataclass(frozen=True)
class Snapshot:
    """Rules as they stood, complete enough to show and compare after their plugins have gone."""

    rules_id: str
    spec: str
    short_spec: str
    title: str
    player_counts: Sequence[int]
    plugins: Sequence[PluginUsed]
    """The game, and then its variants."""
    sheet: Sequence[SheetLine]
    tweaks: Sequence[Tweak] = ()
    paper: Wins | None = None
    """How the game is won, if it has no code."""
    sides: Sequence[Sequence[int]] = ()
    """The seats that the rules say win or lose together. Any other seat plays alone."""
    has_scores: bool = True
    is_won_on_points: bool = True
    at_once: bool = False
    """Whether everyone plays at once, so that nobody starts."""

    def __hash__(self) -> int:
        return hash(self.rules_id)

    @property
    def game(self) -> str:
        return self.plugins[0].name

    @property
    def full_spec(self) -> str:
        """A spec that gives every option's value, so that no change to a default alters it."""
        game, *variants = self.plugins
        edits = [f"{name}={spelled(value)}" for name, value in game.options.items()]
        for variant in variants:
            edits += [
                variant.name,
                *(f"{variant.name}.{key}={spelled(value)}" for key, value in variant.options.items()),
            ]
        return ",".join([f"{game.name}:bare", *edits])


@dataclass(frozen=True)
class Player:
    name: str
    bot: str | None = None
    score: float | None = None
    score_text: str | None = None
    """The score as it was written, where that was not a plain number."""
    winner: bool = False
    feedback: Mapping[str, Value] = field(default_factory=dict)
    """Their answers after the game, by question."""
    team: str | None = None
    role: str | None = None
    first_time: bool = False
    place: int | None = None
    """Where they finished, from 1. Players who tie share a place."""


@dataclass(frozen=True)
class TurnNote:
    """A remark that is pinned to the moment when `step` actions had been played."""

    step: int
    turn: int
    text: str = ""
    tag: str | None = None
    author: str | None = None
    created_at: str = field(default_factory=now)


@dataclass(frozen=True)
class Session:
    """One game, played on the screen or logged from the table."""

    snapshot: Snapshot
    players: Sequence[Player]
    source: Literal["screen", "paper"]
    status: Literal["playing", "finished", "abandoned"]
    played_on: date = field(default_factory=date.today)
    undated: bool = False
    """Whether its log gave no date, so that `played_on` is only the day of the import."""
    practice: bool = False
    minutes: float | None = None
    first: int | None = None
    notes: str = ""
    winner_recorded: bool = False
    """Whether someone named the winner, or said that nobody won. If not, the winner follows the scores."""
    together: bool = False
    """Whether everyone won or lost together."""
    numbers: Mapping[str, float] = field(default_factory=dict)
    """The team's own number fields, by title."""

    chance: Literal["auto", "manual"] | None = None
    seed: int | None = None
    actions: Sequence[str] = ()
    public_actions: Sequence[str] = ()
    """The actions as an onlooker sees them, without what is still secret."""
    metrics: Mapping[str, float] = field(default_factory=dict)
    metrics_revision: int = 0
    trace: Sequence[Any] | None = None
    """How the lead went and where the winner played. Like the metrics, it is derived."""

    turn_notes: Sequence[TurnNote] = ()
    refusals: Mapping[str, int] = field(default_factory=dict)
    """How often each rule refused an action."""
    branch_of: str | None = None
    """The `uid` of the session whose first moves this one took over."""

    extra: Mapping[str, str] = field(default_factory=dict)
    """What an imported file said that has no other place, by its column's heading."""
    origin: str | None = None
    """The id that its file gave the play, as apps and Gridwright's own sheets do."""
    import_id: int | None = None
    undone: bool = False
    """Whether it is deleted only because its import was undone. Unlike a deletion, that stays in this journal."""

    id: int = 0
    uid: str = field(default_factory=lambda: uuid4().hex)
    """Tells sessions apart across journals."""
    version: int = 0
    created_at: str = field(default_factory=now)
    updated_at: str = field(default_factory=now)
    deleted_at: str | None = None

    @property
    def population(self) -> Population:
        bots = [player.bot is not None for player in self.players]
        return "bots" if all(bots) else "mixed" if any(bots) else "people"

    @property
    def has_person_in_several_seats(self) -> bool:
        people = [name_key(player.name) for player in self.players if not player.bot]
        return len(set(people)) < len(people)

    def has_secret_moves(self, step: int) -> bool:
        """Whether any of the first `step` actions is still a secret. An abandoned game may yet be resumed."""
        return self.status != "finished" and self.actions[:step] != self.public_actions[:step]

    @property
    def nobody_won(self) -> bool:
        """A loss for everyone, as opposed to a result that is not known."""
        return self.status == "finished" and self.winner_recorded and not any(it.winner for it in self.players)


@dataclass(frozen=True)
class SavedRuleSet:
    slug: str
    """Unique in a journal. It is `GAME:SLUG` if a rule set of another game has, or had, the same slug."""
    name: str
    snapshot: Snapshot
    note: str = ""
    parent: str | None = None
    conclusion: str = ""
    created_at: str = field(default_factory=now)
    import_id: int | None = None
    preset: str | None = None
    """With no parent, the `GAME:PRESET` that it was edited from, if that is known."""
    archived: bool = False
    former_slugs: Sequence[str] = ()
    """Those that it had before it was renamed, which still name it. They do not include its game."""
    uid: str = field(default_factory=lambda: uuid4().hex)
    """Tells saved rule sets apart across journals."""
    undone: bool = False
    """Whether it is archived only because its import was undone. Unlike archiving, that stays in this journal."""

    @property
    def game(self) -> str:
        return self.snapshot.game

    @property
    def short_slug(self) -> str:
        """Its slug without its game."""
        return self.slug.rpartition(":")[2]


@dataclass(frozen=True)
class SameRules:
    """A team's word that rules in words are the same as rules with code, so that their sessions pool."""

    words: Snapshot
    coded: Snapshot | None
    """None once that has been taken back."""


@dataclass(frozen=True)
class Exploit:
    """A line of play that a team has pinned, to see which rules still allow it."""

    title: str
    snapshot: Snapshot
    """The rules that it was found under."""
    player_count: int
    actions: Sequence[str]
    source: ExploitSource
    population: Population | None = None
    """Who played in the session that it is from."""
    session: str | None = None
    """That session's `uid`."""
    removed: bool = False
    created_at: str = field(default_factory=now)
    import_id: int | None = None

    @property
    def uid(self) -> str:
        """The same in every journal that pins this line from this source. Histories are stored under it."""
        return digest(json.dumps([self.snapshot.rules_id, self.player_count, self.actions, self.source, self.session]))


@dataclass(frozen=True)
class BeliefFigure:
    """What one bot's games gave. In a comparison, it is the difference."""

    bot: str
    games: int
    """How many were asked for. `n` is how many counted."""
    n: int
    value: float | None
    low: float | None
    high: float | None
    unfinished: int
    verdict: Literal["supported", "refuted", "unclear"]


@dataclass(frozen=True)
class BeliefTest:
    """The last test of a belief, complete enough to show after its plugins have gone."""

    verdict: Literal["supported", "refuted", "unclear", "depends-on-skill"]
    code: str
    """A digest of the code that played. If that has changed since, the verdict is stale."""
    metric_title: str
    metric_kind: str
    metric_unit: str
    figures: Sequence[BeliefFigure]
    notes: Sequence[str] = ()
    tested_at: str = field(default_factory=now)


@dataclass(frozen=True)
class Belief:
    """A metric is expected within a range or, set against `than`, to be higher, lower or the same.

    That claim never changes, so `test` is always about it.
    """

    uid: str
    """Derived from the claim, so that two journals which hold it have one belief."""
    snapshot: Snapshot
    metric: str
    players: int
    above: float | None = None
    below: float | None = None
    expect: Literal["higher", "lower", "same"] | None = None
    than: Snapshot | None = None
    note: str = ""
    test: BeliefTest | None = None
    removed: bool = False
    created_at: str = field(default_factory=now)
    import_id: int | None = None


Insight: TypeAlias = Exploit | Belief
"""What a team has found out about its rules, or thinks that it has."""


@dataclass(frozen=True)
class Import:
    """A file that was brought in. The records that it added point here."""

    file: str
    sessions: int
    id: int = 0
    created_at: str = field(default_factory=now)
    undone_at: str | None = None
    digest: str | None = None
    """Of the file's bytes. Older formats did not keep it."""
    is_merge: bool = False

    def is_of_same_file(self, other: Import) -> bool:
        return self.digest == other.digest if self.digest and other.digest else self.file == other.file


class LogRow(NamedTuple):
    session: int | None
    """The id of the session that the play is. None if that session has not reached this journal."""
    key: str
    """The key of its `Reading`."""


@dataclass(frozen=True)
class ImportedLog:
    """One copy of a sheet or of an app's file, as it was read. Later copies are matched against it."""

    id: str
    """The same in every journal that reads this copy."""
    file: str
    digest: str | None
    """Of the file's bytes. A log without one has no readings: its keys are its sessions' origins."""
    is_dated: bool
    rows: Sequence[LogRow]
    import_id: int | None = None


@dataclass(frozen=True)
class PhoneLink:
    """What lets a phone into one session: to play a seat or, with none, to watch."""

    token: str
    session: int
    seat: int | None
    onward: str | None = None
    """The token for the same person in the rematch."""


@dataclass(frozen=True)
class Filter:
    """Which sessions to list."""

    rules_id: str | None = None
    player: str | None = None
    since: date | None = None
    until: date | None = None
    status: str | None = None
    source: str | None = None
    deleted: bool = False
