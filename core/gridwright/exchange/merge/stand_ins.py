"""A session that came from a spreadsheet's row, and so stands in for the original until an export brings that."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from ...journal.record_fields import is_seated_alike, kind_of, names_in, seat_of, with_about
from ...journal.records import is_uid
from ...journal.versions import Version, fingerprint
from .combining import DECIDED_BY_THE_MOVES, GAME, is_about_seats, is_sound


def stands_in_for(one: Version, other: Version) -> bool:
    """Whether it lacks the other's moves, or is from Gridwright's own sheet while the other is not."""
    if bool(one.value(GAME)) != bool(other.value(GAME)):
        return bool(other.value(GAME))
    return _is_from_own_sheet(one) and not _is_from_own_sheet(other)


def _is_from_own_sheet(version: Version) -> bool:
    about = version.details["about"]
    return about["source"] == "paper" and is_uid(about["origin"])


def _counterparts(names: Iterable[str], old: Version, new: Version) -> dict[str, str]:
    """What each of one copy's fields is called in another. A field that has no place there is left out."""
    found, is_alike, were, are = {}, is_seated_alike(old, new), names_in(old), names_in(new)
    for name in names:
        kind, seat = kind_of(name), seat_of(name)
        if (kind in DECIDED_BY_THE_MOVES and new.value(GAME)) or (kind == GAME and not new.value(GAME)):
            continue
        if is_alike or not is_about_seats(name):
            found[name] = name
        elif seat is not None and seat < len(were) and are.count(were[seat]) == were.count(were[seat]) == 1:
            found[name] = name.replace(f":{seat}", f":{are.index(were[seat])}", 1)
    return found


def _carried_over(old: Version, new: Version, places: dict[str, str]) -> Version:
    """The new copy with the old one's values for some fields, given as `_counterparts` gives them."""
    values = {**new.values, **{there: old.value(here) for here, there in places.items()}}
    details = {**new.details, **{name: old.details[name] for name in places if name in old.details}}
    return Version({name: it for name, it in values.items() if it is not None}, new.history, details)


def as_edits_to(original: Version, stand_in: Version) -> tuple[Version, Collection[str]]:
    """A stand-in as its original with whatever was changed by hand, and any changes that have no place there."""
    places = _counterparts(stand_in.history, stand_in, original)
    edited, lost = _carried_over(stand_in, original, places), stand_in.history.keys() - places.keys()
    if not original.value(GAME) and (lost or not is_sound(edited, original, stand_in)):
        return with_about(stand_in, **original.details["about"]), ()
    history = dict(original.history)
    for here, there in places.items():
        own, originals = stand_in.changes(here), original.changes(there)
        has_had_its_value = fingerprint(original.value(there)) in own and not own <= originals
        history[there] = own | originals if has_had_its_value else own
    return replace(edited, history=history), lost
