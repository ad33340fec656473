"""Each kind of record as the fields that merge one by one. Histories are stored under these names, so they stay.

A field of one seat is `KIND:SEAT`, and an answer is `answer:SEAT:QUESTION`. What is derived, such as a winner who
follows the scores, is no field. `person:SEAT` has only a history, which grows when another person takes that seat.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from .boards import StoredBoard
from .export_formats import BeliefTest2
from .records import (
    Belief,
    Exploit,
    Insight,
    OwnQuestion,
    PaperGame,
    Player,
    SameRules,
    SavedRuleSet,
    Session,
    TurnNote,
    Tweak,
    name_key,
)
from .rows import read_snapshot, snapshot_content
from .versions import Version

Kind: TypeAlias = Literal[
    "sessions", "rule_sets", "tweaks", "paper_games", "same_rules", "exploits", "beliefs", "questions"
]
RulesRecord: TypeAlias = SavedRuleSet | Tweak | PaperGame | SameRules | Insight | OwnQuestion
_Rules = TypeVar("_Rules", bound=RulesRecord)

_FIELDS_OF_RULES = {
    SavedRuleSet: ("name", "note", "conclusion", "archived"),
    Tweak: ("text",),
    PaperGame: ("title", "wins"),
    Exploit: ("title", "removed"),
    Belief: ("note", "removed"),
    OwnQuestion: ("text", "retired"),
}
_PLAIN_SEAT_FIELDS = ("name", "bot", "team", "role")
_SEAT_FIELDS = (*_PLAIN_SEAT_FIELDS, "first_time", "score", "place", "answer", "person")
_ABOUT_A_SESSION = (
    *("uid", "origin", "source", "chance", "seed", "branch_of"),
    *("created_at", "updated_at", "refusals"),
)
_PLAYED = ("status", "first", "together", "winner_recorded")
_MEASURED = ("metrics", "metrics_revision", "trace")


class Ref(NamedTuple):
    """Names a record within one journal."""

    kind: Kind
    key: str


def ref_to(record: Session | RulesRecord) -> Ref:
    match record:
        case Session():
            return Ref("sessions", str(record.id))
        case SavedRuleSet():
            return Ref("rule_sets", record.uid)
        case Tweak():
            return Ref("tweaks", record.key)
        case PaperGame():
            return Ref("paper_games", record.name)
        case SameRules():
            return Ref("same_rules", record.words.rules_id)
        case Exploit():
            return Ref("exploits", record.uid)
        case Belief():
            return Ref("beliefs", record.uid)
        case OwnQuestion():
            return Ref("questions", f"{record.game}:{record.name}")


def rules_version(record: RulesRecord) -> Version:
    if not isinstance(record, SameRules):
        values = {name: getattr(record, name) for name in _FIELDS_OF_RULES[type(record)]}
        if isinstance(record, Belief):
            values["test"] = record.test and BeliefTest2().dump(record.test)
        if isinstance(record, PaperGame) and record.removed:  # Otherwise left out, as in versions kept by format 2.
            values["removed"] = True
        if isinstance(record, SavedRuleSet) and record.undone:
            values["archived"] = False
        return Version(values)
    if record.coded is None:
        return Version({})
    return Version({"coded": record.coded.rules_id}, details={"coded": snapshot_content(record.coded)})


def rules_record(version: Version, record: _Rules) -> _Rules:
    """The record with this version's values."""
    values = dict(version.values)
    if isinstance(record, SameRules):
        values["coded"] = version.value("coded") and read_snapshot(version.details["coded"])
    if isinstance(record, Belief):
        values["test"] = version.value("test") and BeliefTest2().load(version.value("test"))
    if isinstance(record, PaperGame):
        values["removed"] = bool(version.value("removed"))
    return replace(record, **values)


def session_version(session: Session, board: StoredBoard | None = None) -> Version:
    """An undone session is given as it was before the undo, which is no change that other journals should take."""
    details = {
        "about": {name: getattr(session, name) for name in _ABOUT_A_SESSION},
        "rules": snapshot_content(session.snapshot),
        "deleted": None if session.undone else session.deleted_at,
        **({"played_on": session.played_on.isoformat()} if session.undated else {}),
    }
    values = common_values(session) | {"deleted": bool(details["deleted"]), **dict(_note_fields(session))}
    if session.source == "paper":
        return Version(values | result_values(session), details=details)
    # The result and the board follow from the moves, so they are all one field.
    values["game"] = {name: getattr(session, name) for name in _PLAYED} | {
        "actions": list(session.actions),
        "public_actions": list(session.public_actions),
        "scores": [[player.score, player.score_text] for player in session.players],
        "winners": [seat for seat, player in enumerate(session.players) if player.winner],
    }
    details["game"] = {name: getattr(session, name) for name in _MEASURED} | {"board": board}
    return Version(values, details=details)


def common_values(session: Session) -> dict[str, Any]:
    """The fields that games on paper and on the screen both have, and that a log can give."""
    values: dict[str, Any] = {
        # Two laptops may each have added a paper game of one name, and only one of them as co-operative.
        "rules": [session.snapshot.rules_id, session.snapshot.paper == "together"],
        "played_on": None if session.undated else session.played_on.isoformat(),
        "practice": session.practice,
        "minutes": session.minutes,
        "notes": session.notes,
        "seats": len(session.players),
        **{f"number:{title}": number for title, number in session.numbers.items()},
        **{f"extra:{heading}": text for heading, text in session.extra.items()},
    }
    for seat, player in enumerate(session.players):
        for name in _PLAIN_SEAT_FIELDS:
            if (value := getattr(player, name)) is not None:
                values[f"{name}:{seat}"] = value
        values[f"first_time:{seat}"] = player.first_time or None
        values |= {f"answer:{seat}:{question}": answer for question, answer in player.feedback.items()}
    return {name: value for name, value in values.items() if value is not None}


def result_values(session: Session) -> dict[str, Any]:
    """The fields that make up the result of a game on paper."""
    values: dict[str, Any] = {"status": session.status, "together": session.together}
    if session.first is not None:
        values["first"] = session.first
    for seat, player in enumerate(session.players):
        if (player.score, player.score_text) != (None, None):
            values[f"score:{seat}"] = [player.score, player.score_text]
        if player.place is not None:
            values[f"place:{seat}"] = player.place
    if session.winner_recorded:
        values["winners"] = [seat for seat, player in enumerate(session.players) if player.winner]
    return values


def _note_fields(session: Session) -> Iterator[tuple[str, dict[str, Any]]]:
    """A note is known by when it was pinned."""
    twins: Counter[str] = Counter()
    for note in session.turn_notes:
        twins[note.created_at] += 1
        yield f"turn_note:{note.created_at}:{twins[note.created_at]}", dict(vars(note))


def session_of(version: Version) -> Session:
    """A version as a session without a number. On paper, its winners and metrics are still to be worked out."""
    value, seats = version.value, range(version.value("seats"))
    played = value("game") or {
        "status": value("status"),
        "first": value("first"),
        "together": value("together"),
        "winner_recorded": value("winners") is not None,
        "scores": [value(f"score:{seat}") or [None, None] for seat in seats],
        "winners": value("winners") or [],
    }
    players = [
        Player(
            score=played["scores"][seat][0],
            score_text=played["scores"][seat][1],
            winner=seat in played["winners"],
            feedback=_family(version, f"answer:{seat}:"),
            first_time=bool(value(f"first_time:{seat}")),
            place=value(f"place:{seat}"),
            **{name: value(f"{name}:{seat}") for name in _PLAIN_SEAT_FIELDS},
        )
        for seat in seats
    ]
    notes = [TurnNote(**note) for note in _family(version, "turn_note:").values()]
    return Session(
        read_snapshot(version.details["rules"]),
        tuple(players),
        played_on=date.fromisoformat(value("played_on") or version.details["played_on"]),
        undated=not value("played_on"),
        practice=value("practice"),
        minutes=value("minutes"),
        notes=value("notes"),
        numbers=_family(version, "number:"),
        extra=_family(version, "extra:"),
        turn_notes=tuple(sorted(notes, key=lambda note: note.created_at)),
        actions=tuple(played.get("actions", ())),
        public_actions=tuple(played.get("public_actions", ())),
        deleted_at=version.details["deleted"],
        **{name: played[name] for name in _PLAYED},
        **{name: it for name, it in version.details.get("game", {}).items() if name in _MEASURED},
        **version.details["about"],
    )


def board_of(version: Version) -> StoredBoard | None:
    board: StoredBoard | None = version.details.get("game", {}).get("board")
    return board


def with_about(version: Version, **about: Any) -> Version:
    """A session's version with another `uid`, `origin` or the like."""
    return replace(version, details={**version.details, "about": {**version.details["about"], **about}})


def _family(version: Version, prefix: str) -> Mapping[str, Any]:
    return {name.removeprefix(prefix): it for name, it in version.values.items() if name.startswith(prefix)}


def kind_of(name: str) -> str:
    return name.partition(":")[0]


@lru_cache(maxsize=1024)
def seat_of(name: str) -> int | None:
    """The seat that a session's field belongs to, if any."""
    kind, seat, *_ = (*name.split(":"), "")
    return int(seat) if kind in _SEAT_FIELDS and seat.isdecimal() else None


def names_in(version: Version) -> list[str]:
    """The `name_key` of each seat's player."""
    return [name_key(version.value(f"name:{seat}")) for seat in range(version.value("seats") or 0)]


def is_seated_alike(one: Version, other: Version) -> bool:
    """Whether a seat means the same player in both, allowing for a name that was corrected."""
    ones, others = names_in(one), names_in(other)
    return len(ones) == len(others) and not any(
        a != b and (a in others or b in ones) for a, b in zip(ones, others, strict=True)
    )


def changed_fields(before: Version, after: Version) -> list[str]:
    """A change to the players' order counts as one to `seats`, though their number stays."""
    return before.differences(after) + ([] if is_seated_alike(before, after) else ["seats"])


def replaced_people(before: Version, after: Version) -> list[str]:
    """`person:SEAT` for each seat whose name has changed."""
    seats = zip(names_in(before), names_in(after), strict=False)
    return [f"person:{seat}" for seat, (old, new) in enumerate(seats) if old != new]
