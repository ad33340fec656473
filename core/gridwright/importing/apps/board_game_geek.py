"""BoardGameGeek's XML list of plays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from ...journal.records import Player, name_key
from .. import values
from ..plays import Log, Unreadable
from . import apps
from .apps import AppPlay, line_of, text_of


class _Person(NamedTuple):
    account: int
    """0 for someone who is only named."""
    name_key: str


def read_board_game_geek(text: str, log: Log) -> None:
    log.from_an_app = True
    try:
        root = ElementTree.fromstring(text, forbid_dtd=True)
    except (ParseError, DefusedXmlException) as error:
        raise Unreadable(f"it is not XML as BoardGameGeek writes it: {error}") from error
    if root.tag != "plays":
        raise Unreadable("it is XML, but not a list of plays from BoardGameGeek")
    entries, total = root.findall("play"), root.get("total", "")
    if total.isdecimal() and len(total) < 10 and int(total) > len(entries):
        log.remark(f"The file holds {len(entries)} of {total} entries; BoardGameGeek gives the rest on further pages")
    names, by_game = _names(entries), defaultdict[str, list[AppPlay]](list)
    plays = []
    for entry in entries:
        where = f"play {entry.get('id') or 'with no id'}"
        if _seats(entry):
            plays.append(play := _play(entry, where, names))
            by_game["".join(play.labels)].append(play)
        else:
            log.skip("it has no players", where)
    habits = {game: _habits(its_plays) for game, its_plays in by_game.items()}
    log.plays += [_with_result(play, habits["".join(play.labels)]) for play in plays]


def _seats(entry: Element) -> list[Element]:
    return entry.findall("players/player")


def _written_name(seat: Element) -> str | None:
    name = line_of(seat.get("name")) or line_of(seat.get("username"))
    return None if name_key(name) in ("", name_key(apps.ANONYMOUS)) else name


def _person(seat: Element) -> _Person:
    account = seat.get("userid", "")
    return _Person(int(account[:18]) if account.isdecimal() else 0, name_key(_written_name(seat) or ""))


def _names(entries: Sequence[Element]) -> dict[_Person, str]:
    """What to call each person. A bare name is that of the only account that has it, unless the two have met."""
    written = {_person(seat): name for entry in entries for seat in _seats(entry) if (name := _written_name(seat))}
    accounts = defaultdict[str, list[_Person]](list)
    for person in written:
        if person.account:
            accounts[person.name_key].append(person)
    same = {_Person(0, key): holders[0] for key, holders in accounts.items() if len(holders) == 1}
    for entry in entries:
        table = set(map(_person, _seats(entry)))
        for person in table:
            if same.get(person) in table:
                del same[person]
    names = apps.distinct_names({person: written[person] for person in sorted(written) if person not in same})
    return names | {person: names[holder] for person, holder in same.items()}


def _play(entry: Element, where: str, names: dict[_Person, str]) -> AppPlay:
    labels = [text_of(item.get("name")) for item in entry.findall("item")[:1]]
    play, seats = AppPlay(where, f"bgg:{entry.get('id')}", (), labels), _seats(entry)
    try:
        if not entry.get("id"):
            raise ValueError(where)
        day, minutes = apps.day_of(entry.get("date", "")), values.minutes(entry.get("length", ""), ".")
    except apps.BadDate as error:
        return replace(play, fault=Unreadable(f"{where}: {error}"))
    except ValueError:
        return replace(play, fault=Unreadable(f"{where} is not as BoardGameGeek writes it"))
    players = _players(seats, names)
    ratings = zip(players, (it.get("rating") for it in seats), strict=True)
    quantity = "" if entry.get("quantity", "1") in ("", "0", "1") else text_of(entry.get("quantity"))
    return replace(
        play,
        players=players,
        written_names=[_written_name(it) for it in seats],
        played_on=day,
        first=apps.only_ticked([bool(values.tick(it.get("startposition", ""))) for it in seats]),
        minutes=minutes,
        notes=text_of(entry.findtext("comments")),
        practice=entry.get("nowinstats") == "1",
        abandoned=entry.get("incomplete") == "1",
        extra=apps.without_blanks(
            {
                "Location": text_of(entry.get("location")),
                "Ratings": "; ".join(f"{it.name}: {rating}" for it, rating in ratings if rating not in (None, "0", "")),
                "Quantity": quantity,
            }
        ),
        remarks=["An entry stands for several plays but has one result, so it counts once"] if quantity else [],
    )


def _players(seats: Sequence[Element], names: dict[_Person, str]) -> list[Player]:
    """One field, `color`, holds a colour, a role or a team. It is taken for a team where players share it."""
    colors = [line_of(it.get("color")) for it in seats]
    players = [
        replace(apps.scored(name, it.get("score")), winner=it.get("win") == "1", first_time=it.get("new") == "1")
        for name, it in zip(apps.seat_names([names.get(_person(it)) for it in seats]), seats, strict=True)
    ]
    given = [name_key(color) for color in colors if color]
    if len(given) > len(set(given)) and (in_teams := apps.in_teams(players, colors)):
        return in_teams
    return [replace(player, role=color or None) for player, color in zip(players, colors, strict=True)]


class _Habits(NamedTuple):
    """What the plays of one game show of it, since the file does not say how it is won."""

    marks_winners: bool
    lowest_wins: bool


def _habits(plays: Sequence[AppPlay]) -> _Habits:
    lowest = highest = 0
    for play in plays:
        won = [it.score for it in play.players if it.winner and it.score is not None]
        lost = [it.score for it in play.players if not it.winner and it.score is not None]
        if won and lost:
            lowest += max(won) < min(lost)
            highest += min(won) > max(lost)
    return _Habits(any(it.winner for play in plays for it in play.players), lowest > highest)


def _with_result(play: AppPlay, habits: _Habits) -> AppPlay:
    """With no mark, level scores are a loss for all, and so is a solo play of a game whose other wins are marked."""
    play = replace(play, wins="lowest" if habits.lowest_wins else None)
    if play.fault or play.abandoned:
        return play
    marks, scores = {it.winner for it in play.players}, {it.score for it in play.players}
    is_solo, is_level = len(play.players) == 1, len(scores) == 1 and None not in scores
    if marks == {False} and (habits.marks_winners if is_solo else is_level):
        return replace(play, nobody_won=True)
    if marks == {True} and not is_solo and not play.players[0].team:
        remark = "Everyone is marked as a winner, which counts as a draw unless the game is one that all win together"
        return replace(play, remarks=[*play.remarks, remark])
    return play
