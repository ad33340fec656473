"""The formats of the JSON export. Never change a schema of a released format: add another format."""

from __future__ import annotations

from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields, post_dump, post_load, validate, validates_schema

from ..engine import LONGEST_SIDE, MOST_ACTIONS, SheetLine
from .boards import is_valid_board
from .fields import Amount, Day, Flag, Moment, Plain, Text, Whole, one_of
from .records import (
    LONGEST_NAME,
    LONGEST_QUESTION,
    MOST_PLAYERS,
    QUESTION_NAME,
    Belief,
    BeliefFigure,
    BeliefTest,
    Exploit,
    ImportedLog,
    LogRow,
    OwnQuestion,
    PaperGame,
    Player,
    PluginUsed,
    SameRules,
    SavedRuleSet,
    Session,
    Snapshot,
    TurnNote,
    Tweak,
)

_ANY_LENGTH = 10**6
_LARGEST_ID = 10**15
_LARGEST_FIGURE = 1e300
_ANSWERS = ("supported", "refuted", "unclear")
_WAYS_TO_WIN = ("highest", "lowest", "together")


def _text(**kwargs: Any) -> Text:
    return Text(_ANY_LENGTH, **{"required": "allow_none" not in kwargs, **kwargs})


def _list(inner: fields.Field[Any] | type[Schema], **kwargs: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(inner) if isinstance(inner, type) else inner, required=True, **kwargs)


def _values() -> fields.Dict:
    return fields.Dict(_text(), Plain(), required=True)


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class _Record(Schema):
    kind: ClassVar[type]

    @post_load
    def make(self, data: dict[str, Any], **_: Any) -> object:
        return self.kind(**{name: _frozen(it) for name, it in data.items()})


class _Plugin(_Record):
    kind = PluginUsed
    name = _text()
    revision = Whole(-_LARGEST_ID, required=True)
    package = _text(allow_none=True, required=True)
    version = _text(allow_none=True, required=True)
    options = _values()


class _Line(_Record):
    kind = SheetLine
    key = _text()
    text = _text()
    title = _text()


class _Snapshot(_Record):
    kind = Snapshot
    rules_id = fields.String(required=True, validate=validate.Regexp(r"[0-9a-f]{12}\Z"))
    spec = _text()
    short_spec = fields.String(required=True, validate=validate.Regexp(r"[a-z0-9-]+:[^,\ud800-\udfff]+"))
    title = _text()
    player_counts = _list(Whole(1, MOST_PLAYERS), validate=validate.Length(min=1))
    plugins = _list(_Plugin, validate=validate.Length(min=1))
    sheet = _list(_Line)


class _Player(_Record):
    kind = Player
    name = Text(LONGEST_NAME, required=True)
    bot = _text(allow_none=True)
    score = Amount(allow_none=True)
    score_text = _text(allow_none=True)
    winner = Flag()
    feedback = _values()


class _TurnNote(_Record):
    kind = TurnNote
    step = Whole(required=True)
    turn = Whole(required=True)
    text = _text()
    tag = _text(allow_none=True)
    author = _text(allow_none=True)
    created_at = Moment(required=True)


class _RuleSet(_Record):
    kind = SavedRuleSet
    slug = _text()
    name = _text()
    snapshot = Whole(required=True)
    note = _text()
    parent = _text(allow_none=True)
    conclusion = _text()
    created_at = Moment(required=True)


def _winners_cells() -> tuple[fields.Field[Any], ...]:
    """The board's width and height, and a set of its cells."""
    return Whole(1, LONGEST_SIDE), Whole(1, LONGEST_SIDE), fields.String(validate=validate.Regexp(r"[0-9a-f]+\Z"))


class _Session(_Record):
    kind = Session
    id = Whole(0, _LARGEST_ID, required=True)
    uid = _text()
    version = Whole(0, _LARGEST_ID)
    snapshot = Whole(required=True)
    source = one_of("screen", "paper", required=True)
    status = one_of("playing", "finished", "abandoned", required=True)
    played_on = Day(required=True)
    practice = Flag()
    minutes = Amount(0, allow_none=True)
    first = Whole(allow_none=True)
    notes = _text()
    players = _list(_Player, validate=validate.Length(2, MOST_PLAYERS))
    winner_recorded = Flag()
    chance = one_of("auto", "manual", allow_none=True)
    seed = Whole(allow_none=True)
    actions = _list(_text())
    public_actions = _list(_text())
    metrics = fields.Dict(_text(), Amount(-1e15, 1e15), required=True)
    metrics_revision = Whole()
    trace: fields.Field[Any] = fields.Tuple(
        (_list(Amount(), validate=validate.Length(equal=10)), *_winners_cells()), allow_none=True
    )
    turn_notes = _list(_TurnNote)
    refusals = fields.Dict(_text(), Whole(0, 10**9), required=True)
    branch_of = _text(allow_none=True)
    extra = fields.Dict(_text(), _text(), required=True)
    origin = _text(allow_none=True)
    created_at = Moment(required=True)
    updated_at = Moment(required=True)
    deleted_at = Moment(allow_none=True)

    @validates_schema
    def check_first_seat(self, data: dict[str, Any], **_: Any) -> None:
        if (data.get("first") or 0) >= len(data["players"]):
            raise ValidationError("No such seat.", "first")


def _check_board(data: dict[str, Any]) -> None:
    if not is_valid_board(data):
        raise ValidationError("Not a board.")


class Format1(Schema):
    """Records refer to `snapshots` by index."""

    gridwright = Whole(required=True)
    rule_sets = _list(_RuleSet)
    sessions = _list(_Session)
    boards = fields.Dict(_text(), fields.Dict(validate=_check_board), required=True)
    snapshots = _list(_Snapshot)


class _Tweak(_Record):
    kind = Tweak
    key = _text()
    text = _text()


class _Plugin2(_Plugin):
    maker = _text(required=False)


def _check_sides(sides: list[list[int]]) -> None:
    seats = [seat for side in sides for seat in side]
    if len(set(seats)) < len(seats):
        raise ValidationError("A seat is on two sides.")


class Snapshot2(_Snapshot):
    short_spec = fields.String(required=True, validate=validate.Regexp(r"[^,:\0\ud800-\udfff]+[^\0\ud800-\udfff]*\Z"))
    tweaks = _list(_Tweak)
    paper = one_of(*_WAYS_TO_WIN, allow_none=True, required=True)
    plugins = _list(_Plugin2, validate=validate.Length(min=1))
    sides = fields.List(fields.List(Whole(0, MOST_PLAYERS - 1), validate=validate.Length(min=1)), validate=_check_sides)
    has_scores = Flag()
    is_won_on_points = Flag()

    @validates_schema
    def check_preset(self, data: dict[str, Any], **_: Any) -> None:
        if not data["paper"] and ":" not in data["short_spec"].partition(",")[0]:
            raise ValidationError("It names no preset.", "short_spec")


class _Player2(_Player):
    team = _text(allow_none=True)
    role = _text(allow_none=True)
    first_time = Flag()


class _Trace2(fields.Field[Any]):
    """It may have no leads, and may end with the board's shape."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        parts = [_list(Amount(), validate=_check_leads), *_winners_cells(), one_of("square", "hex", "wrapped")]
        has_shape = isinstance(value, list) and len(value) == len(parts)
        return fields.Tuple(parts if has_shape else parts[:-1]).deserialize(value)


def _check_leads(leads: list[float]) -> None:
    if len(leads) not in (0, 10):
        raise ValidationError("Length must be 0 or 10.")


class _Session2(_Session):
    trace = _Trace2(allow_none=True)
    players = _list(_Player2, validate=validate.Length(1, MOST_PLAYERS))
    together = Flag()
    numbers = fields.Dict(_text(), Amount(), required=True)


class _RuleSet2(_RuleSet):
    uid = _text()
    preset = _text(allow_none=True)
    archived = Flag()
    former_slugs = _list(_text())


class _PaperGame(_Record):
    kind = PaperGame
    name = _text()
    title = _text()
    wins = one_of(*_WAYS_TO_WIN, required=True)
    created_at = Moment(required=True)


class _SameRules(_Record):
    kind = SameRules
    words = Whole(required=True)
    coded = Whole(required=True, allow_none=True)


class _Exploit(_Record):
    kind = Exploit
    title = Text(LONGEST_NAME, blank=False, required=True)
    snapshot = Whole(required=True)
    player_count = Whole(1, MOST_PLAYERS, required=True)
    actions = _list(_text(), validate=validate.Length(1, MOST_ACTIONS))
    source = one_of("session", "hunt", "solve", "simulation", "link", required=True)
    population = one_of("people", "bots", "mixed", allow_none=True, required=True)
    session = _text(allow_none=True, required=True)
    removed = Flag(required=True)
    created_at = Moment(required=True)

    @validates_schema
    def check_source(self, data: dict[str, Any], **_: Any) -> None:
        if {bool(data["session"]), bool(data["population"])} != {data["source"] == "session"}:
            raise ValidationError("It needs a session and its population if it is from one, and not otherwise.")


def _figure() -> Amount:
    return Amount(-_LARGEST_FIGURE, _LARGEST_FIGURE, allow_none=True, required=True)


class _BeliefFigure(_Record):
    kind = BeliefFigure
    bot = _text()
    games = Whole(required=True)
    n = Whole(required=True)
    value = _figure()
    low = _figure()
    high = _figure()
    unfinished = Whole(required=True)
    verdict = one_of(*_ANSWERS, required=True)


class BeliefTest2(_Record):
    """The journal stores a test in this form too."""

    kind = BeliefTest
    verdict = one_of(*_ANSWERS, "depends-on-skill", required=True)
    code = _text()
    metric_title = _text()
    metric_kind = _text()
    metric_unit = _text()
    figures = _list(_BeliefFigure, validate=validate.Length(min=1))
    notes = _list(_text())
    tested_at = Moment(required=True)


class _Belief(_Record):
    kind = Belief
    uid = fields.String(required=True, validate=validate.Regexp(r"[0-9a-f]{1,64}\Z"))
    snapshot = Whole(required=True)
    metric = _text()
    players = Whole(1, MOST_PLAYERS, required=True)
    above = _figure()
    below = _figure()
    expect = one_of("higher", "lower", "same", allow_none=True, required=True)
    than = Whole(allow_none=True, required=True)
    note = _text()
    test = fields.Nested(BeliefTest2, allow_none=True, required=True)
    removed = Flag(required=True)
    created_at = Moment(required=True)

    @validates_schema
    def check_expectation(self, data: dict[str, Any], **_: Any) -> None:
        ends, is_comparison = [it for it in (data["above"], data["below"]) if it is not None], bool(data["expect"])
        if bool(ends) == is_comparison or is_comparison != (data["than"] is not None):
            raise ValidationError("It needs either a range or a comparison.")
        if len(ends) == 2 and ends[0] >= ends[1]:
            raise ValidationError("Its range is empty.")


class Format2(Format1):
    """Adds teams, roles and solo games; rules in words and paper games; exploits and beliefs; what merging needs."""

    rule_sets = _list(_RuleSet2)
    sessions = _list(_Session2)
    snapshots = _list(Snapshot2)
    tweaks = _list(_Tweak)
    paper_games = _list(_PaperGame)
    same_rules = _list(_SameRules)
    exploits = _list(_Exploit)
    beliefs = _list(_Belief)
    histories = fields.Dict(_text(), fields.Dict(_text(), _text()), required=True)
    """By `KIND/KEY`, where a session's key is its `uid`: the ids of the changes to each field that has had any."""


class _Player3(_Player2):
    place = Whole(1, MOST_PLAYERS, allow_none=True)


class _Session3(_Session2):
    players = _list(_Player3, validate=validate.Length(1, MOST_PLAYERS))
    undated = Flag()
    undone = Flag()

    @validates_schema
    def check_undone(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("undone") and not data.get("deleted_at"):
            raise ValidationError("Only a deleted session can be undone.", "undone")


class _RuleSet3(_RuleSet2):
    undone = Flag()


class _PaperGame3(_PaperGame):
    removed = Flag()


class _Exploit3(_Exploit):
    source = one_of("session", "hunt", "sweep", "solve", "simulation", "link", required=True)


class _OwnQuestion(_Record):
    kind = OwnQuestion
    game = _text()
    name = fields.String(required=True, validate=validate.Regexp(rf"{QUESTION_NAME}\Z"))
    text = Text(LONGEST_QUESTION, blank=False, required=True)
    retired = Flag(required=True)
    undone = Flag(required=True)
    created_at = Moment(required=True)


class _LogRows(fields.Field[Any]):
    """Pairs of a session's `id` and a key. A field for each part would take most of a large merge's time."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[LogRow]:
        def is_row(row: object) -> bool:
            return isinstance(row, list) and tuple(map(type, row)) in ((int, str), (type(None), str))

        if not (isinstance(value, list) and all(map(is_row, value))):
            raise ValidationError("Not the rows of a log.")
        return list(map(LogRow._make, value))


class _Log(Schema):
    id = _text()
    file = _text()
    digest = _text(allow_none=True, required=True)
    is_dated = Flag(required=True)
    rows = _LogRows(required=True)

    @post_load
    def make(self, data: dict[str, Any], **_: Any) -> ImportedLog:
        return ImportedLog(**data)


def _check_readings(readings: dict[str, Any]) -> None:
    def is_reading(key: str, reading: Any) -> bool:
        if not (key.isascii() and isinstance(reading, dict) and reading.get("seats") in range(1, MOST_PLAYERS + 1)):
            return False
        seats, winners = range(int(reading["seats"])), reading.get("winners", [])
        texts = [reading.get("rules"), reading.get("played_on", ""), *(reading.get(f"name:{seat}") for seat in seats)]
        return (
            all(isinstance(text, str) for text in texts)
            and isinstance(winners, list)
            and all(type(number) is int for number in [reading["seats"], reading.get("first", 0), *winners])
        )

    if not all(is_reading(*item) for item in readings.items()):
        raise ValidationError("Not the readings of a log.")


class Snapshot3(Snapshot2):
    at_once = Flag()

    @post_dump
    def leave_out_default(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """So that the rules of a game of turns are the same text as in earlier spreadsheets."""
        return {name: value for name, value in data.items() if name != "at_once" or value}


class Format3(Format2):
    """Adds places, a team's own questions, and the imported logs by which plays are known. An undo is a flag."""

    snapshots = _list(Snapshot3)
    rule_sets = _list(_RuleSet3)
    sessions = _list(_Session3)
    paper_games = _list(_PaperGame3)
    exploits = _list(_Exploit3)
    questions = _list(_OwnQuestion)
    logs = _list(_Log)
    readings = fields.Dict(required=True, validate=_check_readings)
    """By key: what a log said of one play."""
