"""What a log said of a play, after its dates were inherited and its rules resolved. A play is known by that."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from ...journal.record_fields import common_values, kind_of, result_values, seat_of
from ...journal.records import Reading, Session, digest, name_key


def reading_of(session: Session) -> Reading:
    """A session's fields, without the blank ones and without what varies with how a file is saved."""
    if session.source == "screen" and session.status == "finished":
        session = replace(session, winner_recorded=True)
    # A spec, unlike a `rules_id`, stays the same when a plugin is revised.
    values = common_values(session) | result_values(session) | {"rules": session.snapshot.spec}
    return {name: _normalised(name, value) for name, value in values.items() if value != "" and value is not False}


def _normalised(name: str, value: Any) -> Any:
    kind = kind_of(name)
    if kind == "name":
        return name_key(value)
    if kind == "score":
        number, text = value
        value = text if number is None else number
    if isinstance(value, str):
        return " ".join(value.split())
    return round(float(value), 6) if kind in ("score", "minutes", "number") else value


def key_of(reading: Reading, origin: str | None = None) -> str:
    """A hash of a reading. The order of its players and the headings of its kept columns are no part of it.

    If an app gave the play an id, the key starts with a hash of that.
    """
    seats: list[list[str]] = [[] for _ in range(reading["seats"])]
    others = []
    for name, value in reading.items():
        if name == "first":
            seats[value].append("started")
        elif name == "winners":
            others.append("winners")
            for winner in value:
                seats[winner].append("won")
        elif (seat := seat_of(name)) is not None:
            seats[seat].append(f"{name.replace(f':{seat}', '', 1)}={value}")
        else:
            others.append(f"{kind_of(name)}={value}")
    key = sha256(repr([sorted(map(sorted, seats)), sorted(others)]).encode()).hexdigest()[:20]
    return f"{digest(origin)}:{key}" if origin else key


def app_id_in(key: str) -> str | None:
    """The hash of the app's id in a row's key, if it has one. An older format's key is the id itself."""
    if ":" not in key or key.startswith("row:"):
        return None
    return key[:12] if re.fullmatch("[0-9a-f]{12}:[0-9a-f]{20}", key) else digest(key)


def differences(one: Reading, other: Reading) -> list[str]:
    return [name for name in {**one, **other} if one.get(name) != other.get(name)]


class Outline(NamedTuple):
    """What makes two plays look like one game."""

    day: str | None
    rules: str
    names: tuple[str, ...]
    results: tuple[str, ...]
    """In the order of the names: each one's score or, if there are no scores, whether they won."""
    has_scores: bool


def outline_of(reading: Reading) -> Outline:
    seats = range(reading["seats"])
    scores = [reading.get(f"score:{seat}") for seat in seats]
    has_scores = any(score is not None for score in scores)
    results = scores if has_scores else [seat in reading.get("winners", ()) for seat in seats]
    names, ordered = zip(*sorted((reading[f"name:{seat}"], str(results[seat])) for seat in seats), strict=True)
    return Outline(reading.get("played_on"), reading["rules"], names, ordered, has_scores)


def seat_order(reading: Reading, like: Reading) -> Mapping[int, int]:
    """Where each seat of a reading is in another that has as many. Names decide, and the rest keep their order."""
    if reading["seats"] != like["seats"]:
        return {}
    free, order = {seat: like[f"name:{seat}"] for seat in range(like["seats"])}, {}
    for seat in range(reading["seats"]):
        found = next((other for other, name in free.items() if name == reading[f"name:{seat}"]), None)
        if found is not None:
            order[seat] = found
            del free[found]
    return order | dict(zip([seat for seat in range(reading["seats"]) if seat not in order], free, strict=True))


def reseated(values: Mapping[str, Any], order: Mapping[int, int]) -> dict[str, Any]:
    """A reading, or a session's fields, with the seats moved as `seat_order` says."""
    moved = {}
    for name, value in values.items():
        if name == "first":
            moved[name] = order.get(value, value)
        elif name == "winners":
            moved[name] = sorted(order.get(seat, seat) for seat in value)
        elif (seat := seat_of(name)) is not None:
            moved[name.replace(f":{seat}", f":{order.get(seat, seat)}", 1)] = value
        else:
            moved[name] = value
    return moved
