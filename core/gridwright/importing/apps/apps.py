"""What the readers of BG Stats and BoardGameGeek share. Each play there has an id that is unique everywhere."""

from __future__ import annotations

import re
from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count
from typing import Literal, TypeVar

from ...engine import quoted, sides_by_team, winners_by_score
from ...journal.records import LONGEST_NAME, Player, Wins, name_key
from .. import values
from ..plays import Play
from ..sheets.tables import cleaned

ANONYMOUS = "Anonymous player"

_Id = TypeVar("_Id", bound=Hashable)


@dataclass(frozen=True)
class AppPlay(Play):
    written_names: Sequence[str | None] = ()
    """Each seat's name before namesakes were numbered. None for an anonymous player."""
    wins: Literal["lowest", "together"] | None = None
    """How the file says that the game is won, unless that is by the highest score."""
    own_way: Wins | None = None
    """How this one play was won, if the file says so. That counts over the way of its game."""
    has_expansions: bool = False
    remarks: Sequence[str] = ()
    """The file holds other games too, so these wait until the play is wanted."""


def won_by(play: AppPlay, wins: Wins) -> AppPlay:
    """The play, given a person's word on how its game is won. Marked winners stand."""
    marks = {player.winner for player in play.players}
    if wins == "together" and len(marks) == 1 and not play.own_way:
        play = replace(play, together=True, nobody_won=marks == {False} and not play.abandoned)
    return replace(play, wins=None if wins == "highest" else wins)


def with_best_score_marked(play: AppPlay) -> AppPlay:
    """The play with the winners that its own way of scoring gives, unless it has a result already."""
    if play.nobody_won or any(player.winner for player in play.players):
        return play
    sides = sides_by_team([name_key(player.team) if player.team else None for player in play.players], False)
    best = winners_by_score([player.score for player in play.players], sides, lowest=play.own_way == "lowest")
    return replace(play, players=[replace(player, winner=seat in best) for seat, player in enumerate(play.players)])


class BadDate(ValueError):
    """A date is not a whole day."""


def text_of(value: object) -> str:
    if isinstance(value, dict | list):
        raise TypeError(value)
    return "" if value is None else cleaned(str(value))


def line_of(value: object) -> str:
    return " ".join(text_of(value).split())


def without_blanks(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if text}


def scored(name: str, score: object) -> Player:
    number, written = values.score(text_of(score), ".", arithmetic=True)
    return Player(name, score=number, score_text=written)


def only_ticked(ticks: Sequence[bool]) -> int | None:
    return ticks.index(True) if ticks.count(True) == 1 else None


def day_of(text: str) -> date | None:
    """The day as it was written, in whatever time zone that was. Both apps write zeros for an unknown one."""
    if not text.strip("0-: "):
        return None
    if not re.search("^[0-9]+[-/.]|[0-9]{4}", text) or len(days := set(values.readings(text).values())) != 1:
        raise BadDate(f"its date, {quoted(text)}, is not a day such as 2026-03-01; correct it, and export again")
    return days.pop()


def free_name(name: str, taken: Container[str]) -> str:
    """The name or, if its `name_key` is taken, the name with the first number that is free."""
    numbered = (name if number == 1 else f"{name[: LONGEST_NAME - 6]} {number}" for number in count(1))
    return next(it for it in numbered if name_key(it) not in taken)


def distinct_names(names: Mapping[_Id, str]) -> dict[_Id, str]:
    """Everyone's name, with a number after it for each namesake but the first."""
    taken, seen, distinct = set(map(name_key, names.values())), set(), {}
    for person, name in names.items():
        distinct[person] = free_name(name, taken) if name_key(name) in seen else name
        taken.add(name_key(distinct[person]))
        seen.add(name_key(name))
    return distinct


def seat_names(names: Sequence[str | None]) -> list[str]:
    """The names in one play, where each anonymous player is another person."""
    anonymous = distinct_names({seat: ANONYMOUS for seat, name in enumerate(names) if name is None})
    return [name or anonymous[seat] for seat, name in enumerate(names)]


def in_teams(players: Sequence[Player], teams: Sequence[str]) -> list[Player] | None:
    """The players with their teams. None if that would make a winner of someone who is not marked as one."""
    results = {(name_key(team), player.winner) for player, team in zip(players, teams, strict=True) if team}
    if len(results) > len({team for team, _ in results}):
        return None
    return [replace(player, team=team or None) for player, team in zip(players, teams, strict=True)]
