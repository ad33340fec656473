"""A study's claims and their checks, and reading them from a TOML file."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validate, validates_schema

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, Metric, Rules, counted, suggestion
from ..expectation import BadExpectation, Expectation
from ..simulation.plan import usual_count

GAMES = 1000
EXACT_GAMES = 60
MOST_GAMES = 10_000_000
LONGEST_STUDY = 100_000
HUNT = Metric(
    "hunt", "Quickest shut-out found", "The blocker's turns, in the shortest line that a hunt finds.", unit="turns"
)


class BadStudy(GridwrightError):
    pass


@dataclass(frozen=True)
class Setting:
    """Which rules are played, and by whom."""

    rules: str
    bots: tuple[str, ...]
    players: int | None
    exact: bool = False

    def players_in(self, rules: Rules) -> int:
        return self.players or usual_count(rules.player_counts, len(self.bots))

    def in_words(self, label: Callable[[str], str]) -> str:
        """`Tape Worm (played by greedy)`. `label` gives a rule set's name."""
        players = f"{counted(self.players, 'player')}, " if self.players else ""
        played = "played exactly, set up" if self.exact else "played"
        return f"{label(self.rules)} ({players}{played} by {' against '.join(self.bots)})"


@dataclass(frozen=True)
class Check:
    """An expectation, and the games that test it."""

    expected: Expectation
    setting: Setting
    than: Setting | None
    """The other side of a comparison."""
    games: int
    seed: int = 0

    @property
    def is_hunt(self) -> bool:
        return self.expected.metric.name == HUNT.name

    @property
    def settings(self) -> list[Setting]:
        return [self.setting, self.than] if self.than else [self.setting]

    @property
    def bots(self) -> list[str]:
        """Of both settings, in order."""
        return [name for setting in self.settings for name in setting.bots]


@dataclass(frozen=True)
class Claim:
    name: str
    says: str
    checks: Sequence[Check]


class _Amount(fields.Float):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        is_percent = isinstance(value, str) and value.endswith("%")
        return float(super()._deserialize(value[:-1] if is_percent else value, attr, data, **kwargs)) / (
            100 if is_percent else 1
        )


class _Setting(Schema):
    rules = fields.String(validate=validate.Length(1, 2000))
    bots = fields.List(fields.String(), validate=validate.Length(1, 16))
    players = fields.Integer(strict=True, validate=validate.Range(2, 16))
    exact = fields.Boolean(truthy={True}, falsy={False})

    @pre_load
    def spell_out(self, given: Any, **_: Any) -> Any:
        """One bot needs no list, and `than` may be just the rules."""
        given = {"rules": given} if isinstance(given, str) else given
        return (
            given | {"bots": [given["bots"]]}
            if isinstance(given, dict) and isinstance(given.get("bots"), str)
            else given
        )

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def suggest(self, _: Any, given: Any, **__: Any) -> None:
        if isinstance(given, dict) and (unknown := given.keys() - self.fields.keys()):
            raise ValidationError(f"is not a key here{suggestion(min(unknown), self.fields)}", min(unknown))


class _Check(_Setting):
    metric = fields.String()
    games = fields.Integer(strict=True, validate=validate.Range(1, MOST_GAMES))
    seed = fields.Integer(strict=True)
    above = _Amount()
    below = _Amount()
    between = fields.Tuple((_Amount(), _Amount()))
    expect = fields.String(validate=validate.OneOf(["higher", "lower", "same"]))
    than = fields.Nested(_Setting)

    @validates_schema
    def refuse_unused(self, given: dict[str, Any], **_: Any) -> None:
        for end in ("above", "below"):
            if end in given and "between" in given:
                raise ValidationError("cannot stand beside `between`, which gives both ends; keep one of them", end)
        for key in ("bots", "games"):
            if key in given and given.get("metric") == HUNT.name and "check" not in given and "claim" not in given:
                raise ValidationError("means nothing to a hunt, which searches and plays no games; take it out", key)

    @post_load
    def split_range(self, given: dict[str, Any], **_: Any) -> dict[str, Any]:
        """As two ends, so that a check's own `above` takes the place of its claim's lower end."""
        if "between" in given:
            given["above"], given["below"] = given.pop("between")
        return given


class _Claim(_Check):
    name = fields.String()
    says = fields.String()
    check = fields.List(fields.Nested(_Check), validate=validate.Length(1, 20))


class _Study(_Check):
    claim = fields.List(fields.Nested(_Claim), required=True, validate=validate.Length(1, 200))


def read_study(text: str) -> list[Claim]:
    """The claims in a file, or `BadStudy`. A check inherits keys from its claim, and a claim from the top of the file.

    Each metric is only a name as yet. `Study` looks it up in the rules.
    """
    if len(text) > LONGEST_STUDY:
        raise BadStudy(f"it is longer than {LONGEST_STUDY:,} characters")
    try:
        study = _Study().load(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise BadStudy(
            f'it is not valid TOML: {error}. Words and percentages go in straight quotes: above = "55%"'
        ) from None
    except ValidationError as error:
        raise BadStudy(_first_problem(error.messages)) from None
    claims = []
    for number, claim in enumerate(study["claim"], 1):
        name = claim.get("name", f"claim {number}")
        _refuse_overridden(name, claim)
        checks = [_check(name, study | claim | check) for check in claim.get("check", [{}])]
        claims.append(Claim(name, claim.get("says", ""), checks))
    return claims


def _refuse_overridden(name: str, claim: dict[str, Any]) -> None:
    """Raise `BadStudy` if every check overrides part of the claim's expectation, which would then go untested."""
    for key in ("metric", "above", "below", "expect"):
        if key in claim and all(check.get(key, claim[key]) != claim[key] for check in claim.get("check", [{}])):
            raise BadStudy(f"{name}: every check has its own `{key}`, so the claim's would not be tested; take it out")


def _first_problem(messages: Any) -> str:
    """`claim 2, check 1, above: Not a valid number.` The last message is the most telling."""
    place = ""
    while isinstance(messages, dict):
        key, messages = next(iter(messages.items()))
        place += f" {key + 1}" if isinstance(key, int) else "" if key == "_schema" else f", {key}"
    return f"{place.lstrip(', ')}: {messages[-1]}"


def _check(name: str, given: dict[str, Any]) -> Check:
    def setting(given: dict[str, Any]) -> Setting:
        bots = tuple(given.get("bots", [DEFAULT_BOT]))
        return Setting(given["rules"], bots, given.get("players"), given.get("exact", False))

    if missing := {"rules", "metric"} - given.keys():
        raise BadStudy(f"{name} needs `{min(missing)}`")
    metric = Metric(name=given["metric"], title=given["metric"])
    expected = Expectation(metric, given.get("above"), given.get("below"), given.get("expect"))
    try:
        expected.validate(is_comparison="than" in given)
    except BadExpectation as error:
        raise BadStudy(f"{name}: {error}") from None
    if metric.name == HUNT.name and expected.direction:
        raise BadStudy(f"{name}: a hunt cannot be compared with another; use `above` or `below`")
    if metric.name == HUNT.name and given.get("exact"):
        raise BadStudy(f"{name}: a hunt is never exact; give that check `exact = false`")
    than = setting(given | given["than"]) if "than" in given else None
    games = given.get("games", EXACT_GAMES if given.get("exact") or (than and than.exact) else GAMES)
    return Check(expected, setting(given), than, games, given.get("seed", 0))
