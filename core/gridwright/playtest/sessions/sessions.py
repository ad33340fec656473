"""Logging games played on paper, and finding, correcting and deleting sessions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from difflib import get_close_matches
from typing import Literal, TypedDict, Unpack

from ...engine import sides_with
from ...journal.records import Filter, Player, Session, name_key, now
from ...journal.request_keys import RequestKey, store_once
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from .results import (
    has_opposing_teams,
    implied_winners,
    is_seated_as_declared,
    settled,
    sides_of,
    winning_seats,
    with_usual_way,
)

MOST_NUMBERS = 20


class SessionDetails(TypedDict, total=False):
    first: int | None
    played_on: date
    undated: bool
    minutes: float | None
    notes: str
    practice: bool
    together: bool


class PlayerChanges(TypedDict, total=False):
    name: str
    score: float | None
    place: int | None
    winner: bool
    team: str | None
    role: str | None
    first_time: bool
    former_seat: int | None


def log(
    bench: Bench,
    rules: str,
    players: Sequence[Player],
    *,
    status: Literal["finished", "abandoned"] = "finished",
    nobody_won: bool = False,
    numbers: Mapping[str, float | None] | None = None,
    key: RequestKey | None = None,
    **details: Unpack[SessionDetails],
) -> Session:
    """Record a game from the table. A winner who is named beats the places, and places beat the scores."""
    with invalid_field("rules"):
        snapshot = bench.written(rules)
    named = any(player.winner for player in players)
    if named and nobody_won:
        raise _winner_and_nobody()
    if status == "abandoned" and (named or nobody_won):
        raise _abandoned_with_result()
    session = Session(snapshot, players, "paper", status, winner_recorded=named or nobody_won, **details)
    if "together" not in details:
        session = with_usual_way(session)
    session = _settled(bench, _with_numbers(session, numbers or {}))
    return store_once(bench.journal, key, lambda: bench.journal.add(session))


def draft(
    bench: Bench, rules: str, players: Sequence[PlayerChanges], together: bool, corrected: Session | None
) -> Session:
    """A paper session as it has been typed so far, either new or over the one being corrected. It is not stored."""
    with invalid_field("rules"):
        snapshot = bench.written(rules)
    blank = Session(snapshot, (), "paper", "finished")
    if corrected:
        blank = replace(blank, players=corrected.players, extra=corrected.extra)
    return _with_players(replace(blank, together=together), players)


def _settled(bench: Bench, session: Session, before: Session | None = None) -> Session:
    """A paper session with its winners and metrics. Raises `Invalid` for a new draw under rules that have none."""
    session = settled(session)
    winners = winning_seats(session)
    is_drawn = len(sides_with(winners, sides_of(session))) > 1
    was_stored_so = before and (before.snapshot, winning_seats(before)) == (session.snapshot, winners)
    if is_drawn and not was_stored_so and not bench.can_draw(session.snapshot):
        raise Invalid("players", f"{session.snapshot.title} cannot end in a draw, so name one winner")
    return session


def _winner_and_nobody() -> Invalid:
    return Invalid("nobody_won", "name a winner or say that nobody won, but not both")


def _abandoned_with_result() -> Invalid:
    return Invalid("status", "an abandoned game is neither won nor lost, so give no result or mark it finished")


def find(bench: Bench, wanted: Filter, rules: str | None, limit: int, offset: int = 0) -> tuple[int, list[Session]]:
    with invalid_field("rules"):
        rules_id = bench.snapshot(rules).rules_id if rules else None
    return bench.journal.sessions(replace(wanted, rules_id=rules_id), limit, offset)


def edit(
    bench: Bench,
    session_id: int,
    *,
    version: int | None = None,
    rules: str | None = None,
    status: Literal["playing", "finished", "abandoned"] | None = None,
    players: Sequence[PlayerChanges] | None = None,
    nobody_won: bool | None = None,
    winner_recorded: bool | None = None,
    numbers: Mapping[str, float | None] | None = None,
    **details: Unpack[SessionDetails],
) -> Session:
    """Change what is given, and keep everything else."""
    with invalid_field("rules"):
        snapshot = None if rules is None else bench.written(rules)
    with bench.journal.writing():
        before = bench.session(session_id, version)
        after = _with_numbers(replace(before, **details), numbers or {})
        after = replace(after, undated=before.undated and after.undated and after.played_on == before.played_on)
        if after.branch_of and not after.practice:
            raise Invalid("practice", "a branch shares its first moves with another game, so it is always practice")
        if snapshot and bench.pooled(snapshot).rules_id != bench.pooled(before.snapshot).rules_id:
            after = replace(after, snapshot=snapshot)
        if players is not None:
            after = _with_players(after, players)
        if "together" not in details and _may_change_way(before, after):
            after = with_usual_way(after)
        if status not in (None, before.status):
            after = _with_status(after, status)
        if before.source == "paper":
            return bench.journal.update(
                _settled(bench, _with_result(before, after, nobody_won, winner_recorded), before)
            )
        for field, unchanged in {
            "rules": after.snapshot == before.snapshot,
            "first": after.first == before.first,
            "players": _results(after) == _results(before)
            and is_seated_as_declared(after) == is_seated_as_declared(before),
            "together": after.together == before.together,
            "nobody_won": nobody_won in (None, before.nobody_won),
            "winner_recorded": winner_recorded in (None, before.winner_recorded),
        }.items():
            if not unchanged:
                raise Invalid(field, "a game played on the screen keeps its rules, starter, sides and result")
        return bench.journal.update(after)


def _may_change_way(before: Session, after: Session) -> bool:
    """Whether a correction moves a session into or out of a co-operative game, or gives such a game its first teams."""
    was_cooperative, is_cooperative = (session.snapshot.paper == "together" for session in (before, after))
    gains_teams = has_opposing_teams(after) and not has_opposing_teams(before)
    return was_cooperative != is_cooperative or (is_cooperative and gains_teams)


def _results(session: Session) -> list[tuple[float | None, int | None, bool]]:
    return [(player.score, player.place, player.winner) for player in session.players]


def _with_numbers(session: Session, changes: Mapping[str, float | None]) -> Session:
    """A title keeps the spelling that it has, and None takes a number away."""
    numbers = {name_key(title): (title, value) for title, value in session.numbers.items()}
    for title, value in changes.items():
        spelling, _ = numbers.pop(key := name_key(title), (title, None))
        if value is not None:
            numbers[key] = spelling, value
    if len(numbers) > max(MOST_NUMBERS, len(session.numbers)):
        raise Invalid("numbers", f"a session can have up to {MOST_NUMBERS} numbers of your own")
    return replace(session, numbers=dict(numbers.values()))


def _with_players(session: Session, changes: Sequence[PlayerChanges]) -> Session:
    before, players = session.players, []
    seats = [it.get("former_seat", seat if seat < len(before) else None) for seat, it in enumerate(changes)]
    for seat, (former, change) in enumerate(zip(seats, changes, strict=True)):
        if former is None and "name" not in change:
            raise Invalid("players", f"seat {seat} is new, so it needs a name")
        if former is not None and (former >= len(before) or seats.count(former) > 1):
            raise Invalid("players", f"former seats are 0 to {len(before) - 1}, and each can be used once")
        if session.source == "screen" and former != seat:
            raise Invalid("players", "a game played on the screen keeps its seats")
        old, fields = Player("") if former is None else before[former], change.copy()
        fields.pop("former_seat", None)
        new = replace(old, **fields)  # type: ignore[misc]
        players.append(new if new.score == old.score else replace(new, score_text=None))
    is_guess = len(changes) < len(before) and not any("former_seat" in it for it in changes)
    people = _same_people(players, before, seats, is_guess)
    answers = [{} if person is None else before[person].feedback for person in people]
    return replace(session, players=tuple(replace(it, feedback=answers[seat]) for seat, it in enumerate(players)))


def _same_people(
    players: Sequence[Player], before: Sequence[Player], seats: Sequence[int | None], is_guess: bool
) -> list[int | None]:
    """The seat that each person had: answers follow someone who moves, and stay with a name that is only corrected.

    With `is_guess`, a seat has gone and nobody said which, so a corrected name is matched by its spelling.
    """
    names = [name_key(player.name) for player in players]
    unclaimed = {seat: name_key(player.name) for seat, player in enumerate(before)}
    found: list[int | None] = [None] * len(players)

    def claim(choose: Callable[[int], int | None]) -> None:
        for index in range(len(players)):
            if found[index] is None and (seat := choose(index)) is not None and seat in unclaimed:
                found[index] = seat
                del unclaimed[seat]

    def called(wanted: Sequence[str]) -> int | None:
        return next((seat for seat, name in unclaimed.items() if name in wanted), None)

    claim(lambda index: seat if (seat := seats[index]) is not None and unclaimed.get(seat) == names[index] else None)
    claim(lambda index: called([names[index]]))
    if is_guess:
        claim(lambda index: called(get_close_matches(names[index], unclaimed.values(), n=1)))
    if not is_guess or all(seat in (None, index) for index, seat in enumerate(found)):
        claim(lambda index: seats[index])
    return found


def _with_result(before: Session, after: Session, nobody_won: bool | None, recorded: bool | None) -> Session:
    """Decide whether a corrected session's winners are named, or follow its places and scores."""
    winners = winning_seats(after)
    is_changed = winners != winning_seats(before)
    if after.status == "abandoned" and (nobody_won or (winners and is_changed)):
        raise _abandoned_with_result()
    if nobody_won:
        if winners and is_changed:
            raise _winner_and_nobody()
        return replace(after, players=[replace(it, winner=False) for it in after.players], winner_recorded=True)
    if not winners:
        is_taken_back = False in (nobody_won, recorded)
        return replace(after, winner_recorded=after.winner_recorded and not is_changed and not is_taken_back)
    if recorded is not None or is_changed:
        return replace(after, winner_recorded=recorded is not False)
    # Sending back the winners as they were does not name them: they still follow a corrected score.
    sides, were = sides_of(after), sides_of(before)
    if after.winner_recorded and len(sides_with(winners, sides)) > len(sides_with(winners, were)):
        raise Invalid(
            "players",
            "the winners are no longer on one side, so say who won, or send winner_recorded to keep them as a tie",
        )
    has_lost_a_score = sides == were and not implied_winners(after)
    return replace(after, winner_recorded=after.winner_recorded or has_lost_a_score)


def _with_status(session: Session, status: Literal["playing", "finished", "abandoned"] | None) -> Session:
    usual = "finished" if session.source == "paper" else "playing"
    if status is None or {session.status, status} != {usual, "abandoned"}:
        raise Invalid("status", f"a {session.source} session that is {session.status} cannot become {status}")
    return replace(session, status=status)


def delete(bench: Bench, session_id: int) -> Session:
    """Hide a session from every list and comparison. `restore` brings it back."""
    with bench.journal.writing():
        return bench.journal.update(replace(bench.session(session_id), deleted_at=now()))


def restore(bench: Bench, session_id: int) -> Session:
    with bench.journal.writing():
        session = bench.session(session_id, deleted=True)
        return bench.journal.update(replace(session, deleted_at=None)) if session.deleted_at else session
