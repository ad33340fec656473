"""A log's edits to a play, as another version of its session. That is then merged like a colleague's."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from ...journal.record_fields import kind_of, seat_of, session_version
from ...journal.records import Reading, Session, digest
from ...journal.versions import Version, fingerprint
from ...playtest.sessions.results import implied_winners, winning_seats
from ..merge.combining import DECIDED_BY_THE_MOVES, is_about_seats
from .readings import differences, reading_of, reseated, seat_order

_UNKNOWN = object()


def corrected(
    session: Session, mine: Version, play: Session, new: Reading, earlier: Sequence[Reading], ignored: Collection[str]
) -> Version | None:
    """The session with what its log now says, or None if the log has changed nothing.

    `new` is the play's reading, and `earlier` those that the session has had. Kinds of field can be `ignored`. Where a
    field was also changed by hand, the version that is returned has not seen that change, so the two clash.
    """
    held = reading_of(session)
    order = seat_order(new, held)
    new, read = reseated(new, order), session_version(play)
    read = replace(read, values=reseated(read.values, order))
    if earlier:
        olds = [reseated(reading, seat_order(reading, held)) for reading in earlier]
        old = min(olds, key=lambda reading: (len(differences(reading, held)), len(differences(reading, new))))
    else:
        old = _assumed_reading(session, held, mine, new, read)
        old |= {"winners": new.get("winners")} if _names_no_other_winner(session, mine, play, new) else {}
    names = [name for name in differences(old, new) if kind_of(name) not in ignored]
    if new["seats"] != held["seats"] and any(map(is_about_seats, names)):
        names += filter(is_about_seats, {**held, **new})
    if session.source == "screen":
        names = [name for name in names if kind_of(name) not in DECIDED_BY_THE_MOVES]
        names = [name for name in names if new["seats"] == held["seats"] or not is_about_seats(name)]
    names = [name for name in names if held.get(name) != new.get(name) and mine.value(name) != read.value(name)]
    if not names:
        return None
    people = [seat_of(name) for name in names if kind_of(name) == "name" and _is_another_person(name, held, new)]
    names += [f"person:{seat}" for seat in people]
    names += [name for name in held if kind_of(name) == "answer" and seat_of(name) in people and name not in new]
    history = {name: _history(mine, name, read, is_untouched=old.get(name) == held.get(name)) for name in names}
    return mine.with_fields_of(replace(read, history=history), names)


def _is_another_person(name: str, held: Reading, new: Reading) -> bool:
    return name in held and name in new and not get_close_matches(new[name], [held[name]])


def _history(mine: Version, name: str, read: Version, *, is_untouched: bool) -> frozenset[str]:
    """Its ids follow from the values, so two laptops that take the same correction agree on them."""
    before, value = mine.changes(name) if is_untouched else frozenset(), fingerprint(read.value(name))
    return before | {value, digest(*sorted(before), value)}


def _assumed_reading(session: Session, held: Reading, mine: Version, new: Reading, read: Version) -> dict[str, Any]:
    """What to take for the earlier reading of a session that has none, such as one that was logged by hand.

    A blank in the log then takes nothing away, and a value that the session once had is no correction.
    """
    old = dict(new)
    for name in differences(held, new):
        is_blank = name not in new and not (session.undone and kind_of(name) != "answer" and name not in mine.history)
        has_had_it = fingerprint(read.value(name)) in mine.history.get(name, ())
        if not (is_blank or has_had_it):
            old[name] = _UNKNOWN if name in mine.history else held.get(name)
    return old


def _names_no_other_winner(session: Session, mine: Version, play: Session, new: Reading) -> bool:
    """Whether a play's winner is the session's, or only follows its scores, as the session's does or once did."""
    has_followed_scores = fingerprint(None) in mine.changes("winners")
    return new.get("winners") == winning_seats(session) or (
        has_followed_scores and winning_seats(play) == implied_winners(play)
    )
