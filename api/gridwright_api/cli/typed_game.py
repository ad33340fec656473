"""A game as it is typed for `gridwright log`, turned into the fields of a request."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

from gridwright.engine import listed, quoted
from gridwright.journal.records import Player, Session, Snapshot, name_key
from gridwright.playtest.sessions.people import team_name
from gridwright.playtest.sessions.results import first_placed, sides_of, with_sides, with_usual_way


@dataclass(frozen=True)
class TypedGame:
    """Each method raises `click.UsageError` if what it reads cannot be understood."""

    players: Sequence[str]
    teams: Sequence[str] = ()
    roles: Sequence[str] = ()
    first_timers: Sequence[str] = ()
    winners: Sequence[str] = ()
    first: str | None = None
    numbers: Sequence[str] = ()
    places: Sequence[str] = ()
    abandoned: bool = False

    def fields(self) -> dict[str, Any]:
        seats, fields = self.seats(), dict[str, Any]()
        for text in self.winners:
            word = name_key(text)
            if word in ("none", "all") and not (_called(text, seats) or _called(text, seats, "team")):
                if len(self.winners) > 1:
                    raise click.UsageError(f"--winner {word} cannot go with another winner")
                fields = {"nobody_won": True} if word == "none" else {"together": len(seats) > 1}
                winners = [] if word == "none" else list(range(len(seats)))
            else:
                winners = _winners(text, seats)
            for seat in winners:
                seats[seat]["winner"] = True
        if self.abandoned:
            if self.winners:
                raise click.UsageError("an abandoned game is neither won nor lost, so leave out --winner")
            fields["status"] = "abandoned"
        first = _seat(self.first, seats, "--first") if self.first else None
        numbers = [_pair(text, "--number", "Rounds=7") for text in self.numbers]
        own = {title: _number(value, f"{quoted(value)}, given for {quoted(title)},") for title, value in numbers}
        return {"players": seats, "first": first, "numbers": own, **fields}

    def seats(self) -> list[dict[str, Any]]:
        """The players, with all but who won."""
        seats = [_player(text) for text in self.players]
        for text in self.teams:
            name, _, members = text.rpartition("=")
            team = [seats[_seat(member, seats, "--team")] for member in separated(members) or [""]]
            name = name.strip() or team_name([seat["name"] for seat in team])
            if _called(name, seats, "team"):
                raise click.UsageError(f'two teams are called {quoted(name)}; name each, like --team "Cats={members}"')
            for seat in team:
                if "team" in seat:
                    raise click.UsageError(f"{quoted(seat['name'])} can be on only one team")
                seat["team"] = name
        for text in self.roles:
            name, role = _pair(text, "--role", "Red=Digger")
            seats[_seat(name, seats, "--role")]["role"] = role
        for text in self.places:
            name, place = _pair(text, "--place", "Red=1")
            if not re.fullmatch(r"[1-9][0-9]?", place.strip()):
                raise click.UsageError(f"write --place like Red=1, counting from 1, not {quoted(text)}")
            seats[_seat(name, seats, "--place")]["place"] = int(place)
        for name in self.first_timers:
            for index in _called(name, seats) or [_seat(name, seats, "--first-time")]:
                seats[index]["first_time"] = True
        return seats

    def scored_sides(self, rules: Snapshot) -> list[bool]:
        """Whether each side has been given a score."""
        session = self._session(rules)
        return [any(session.players[seat].score is not None for seat in side) for side in sides_of(session)]

    def has_result(self, rules: Snapshot) -> bool:
        """Whether it is known how the game ended, without its scores."""
        return bool(self.winners or self.abandoned or first_placed(self._session(rules)))

    def _session(self, rules: Snapshot) -> Session:
        """Unless teams are given, its sides are those of the rules."""
        players = [Player(**seat) for seat in self.seats()]
        return with_sides(with_usual_way(Session(rules, players, "paper", "finished")))


def separated(text: str, mark: str = ",") -> list[str]:
    return [part.strip() for part in text.split(mark) if part.strip()]


def _number(text: str, what: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise click.UsageError(f"{what} is not a number") from None


def _pair(text: str, flag: str, example: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not (name.strip() and value.strip()):
        raise click.UsageError(f"write {flag} like {example}, not {quoted(text)}")
    return name, value


def _player(text: str) -> dict[str, Any]:
    name, equals, score = text.rpartition("=")
    if re.fullmatch(r"[0-9.]+", text):
        raise click.UsageError(f"join each score to its player's name, like Red={text}")
    if not equals or not score.strip():
        return {"name": name or score}
    return {"name": name, "score": _number(score, f"the score in {quoted(text)}")}


def _called(name: str, seats: Sequence[dict[str, Any]], field: str = "name") -> list[int]:
    return [index for index, seat in enumerate(seats) if field in seat and name_key(seat[field]) == name_key(name)]


def _seat(name: str, seats: Sequence[dict[str, Any]], flag: str) -> int:
    """The seat with this name or, counting from 1, this number."""
    matches = _called(name, seats) or [index for index in range(len(seats)) if str(index + 1) == name.strip()]
    if len(matches) > 1:
        numbers = listed((index + 1 for index in matches), "or")
        raise click.UsageError(f"{quoted(name)} is in several seats, so give {flag} the seat's number: {numbers}")
    if not matches:
        names = listed(dict.fromkeys(quoted(seat["name"]) for seat in seats), "or")
        raise click.UsageError(f"{flag} must name exactly one of {names}, not {quoted(name)}")
    return matches[0]


def _winners(text: str, seats: Sequence[dict[str, Any]]) -> list[int]:
    """The seats of a player, of a team, or of players with commas between."""
    people, team = _called(text, seats), _called(text, seats, "team")
    if people and team and not set(people) <= set(team):
        raise click.UsageError(f"{quoted(text)} is both a player and another team, so give --winner a seat's number")
    names = [text] if people else separated(text) or [text]
    return team or [_seat(name, seats, "--winner") for name in names]
