"""Two copies of one play that share no history, such as a spreadsheet's row and the session that it was made from."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from hashlib import sha256

from ...journal.record_fields import is_seated_alike, kind_of, names_in, seat_of, with_about
from ...journal.records import is_uid
from ...journal.versions import Version, fingerprint
from .combining import GAME, is_about_seats, is_sound

_DECIDED_BY_THE_MOVES = ("score", "winners", "together", "first", "status", "rules", "seats")
_NOT_IN_FORMAT_1 = ("team", "role", "first_time", "together", "number", "archived")


def uid_of(origin: str) -> str:
    """Every journal gives a play of a log the same `uid`. A row of the journal's own spreadsheet has its session's."""
    return origin if is_uid(origin) else sha256(origin.encode()).hexdigest()[:32]


def with_common_details(mine: Version, theirs: Version) -> Version:
    """My version of a session with the details that cannot clash, as both journals will come to have them."""
    own, other = mine.details["about"], theirs.details["about"]
    # Of two origins for one uid, the one that did not give it that uid is from a later reading.
    first = min(own, other, key=lambda it: (it["uid"], uid_of(it["origin"] or "") == it["uid"], it["origin"] or ""))
    rules = {*own["refusals"], *other["refusals"]}
    if mine.value("deleted") and theirs.value("deleted"):
        mine = replace(mine, details={**mine.details, "deleted": min(it.details["deleted"] for it in (mine, theirs))})
    return with_about(
        mine,
        uid=first["uid"],
        origin=first["origin"],
        created_at=min(own["created_at"], other["created_at"]),
        updated_at=max(own["updated_at"], other["updated_at"]),
        refusals={rule: max(it["refusals"].get(rule, 0) for it in (own, other)) for rule in sorted(rules)},
    )


def is_stand_in(version: Version) -> bool:
    """Whether a session came from the journal's own spreadsheet, and so lacks some of what its original has."""
    about = version.details["about"]
    return about["source"] == "paper" and is_uid(about["origin"])


def counterparts(names: Iterable[str], old: Version, new: Version) -> dict[str, str]:
    """What each of one copy's fields is called in another. A field that has no place there is left out."""
    found, is_alike, were, are = {}, is_seated_alike(old, new), names_in(old), names_in(new)
    for name in names:
        kind, seat = kind_of(name), seat_of(name)
        if (kind in _DECIDED_BY_THE_MOVES and new.value(GAME)) or (kind == GAME and not new.value(GAME)):
            continue
        if is_alike or not is_about_seats(name):
            found[name] = name
        elif seat is not None and seat < len(were) and are.count(were[seat]) == were.count(were[seat]) == 1:
            found[name] = name.replace(f":{seat}", f":{are.index(were[seat])}", 1)
    return found


def carried_over(old: Version, new: Version, places: dict[str, str]) -> Version:
    """The new copy with the old one's values for some fields, given as `counterparts` gives them."""
    values = {**new.values, **{there: old.value(here) for here, there in places.items()}}
    details = {**new.details, **{name: old.details[name] for name in places if name in old.details}}
    return Version({name: it for name, it in values.items() if it is not None}, new.history, details)


def as_edits_to(original: Version, stand_in: Version) -> tuple[Version, Collection[str]]:
    """A stand-in as its original with whatever was changed by hand, and any changes that have no place there."""
    places = counterparts(stand_in.history, stand_in, original)
    edited, lost = carried_over(stand_in, original, places), stand_in.history.keys() - places.keys()
    if not original.value(GAME) and (lost or not is_sound(edited, original, stand_in)):
        return with_about(stand_in, **original.details["about"]), ()
    history = dict(original.history)
    for here, there in places.items():
        own, originals = stand_in.changes(here), original.changes(there)
        has_had_its_value = fingerprint(original.value(there)) in own and not own <= originals
        history[there] = own | originals if has_had_its_value else own
    return replace(edited, history=history), lost


def from_format_1(theirs: Version, mine: Version) -> Version:
    """A version without histories, made to clash with mine wherever it differs in what format 1 could say."""
    if is_seated_alike(mine, theirs):
        theirs = theirs.taking(mine, [name for name in mine.fields(theirs) if kind_of(name) in _NOT_IN_FORMAT_1])
    unrelated = {name: frozenset([fingerprint([1, theirs.value(name)])]) for name in mine.differences(theirs)}
    return replace(theirs, history={**mine.history, **unrelated})
