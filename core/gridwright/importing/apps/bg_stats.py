"""The JSON export of BG Stats. Nothing about the account is read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from ...engine import quoted
from ...journal.records import MOST_PLAYERS, Player, Wins, name_key
from .. import values
from ..plays import Log, Unreadable
from . import apps
from .apps import AppPlay, line_of, text_of

Record: TypeAlias = Mapping[str, Any]

_MALFORMED = (KeyError, TypeError, AttributeError, ValueError)
_SCORING_SETTINGS: dict[float, Wins] = {1: "highest", 2: "lowest", 4: "together", 6: "together"}
"""As seen in real exports. 0 is the game's usual way, and any other value is taken to be."""


def read_bg_stats(export: Record, log: Log) -> None:
    log.from_an_app, where = True, "its list of games, players or locations"
    try:
        reader = _Reader(export)
        for number, record in enumerate(export["plays"], 1):
            where = f"play {number}"
            if not record.get("playerScores"):
                log.skip("it has no players", where)
            elif record["gameRefId"] not in reader.games:
                log.skip("its game is not in the file's list of games", where)
            else:
                log.plays.append(reader.play(record, where))
    except _MALFORMED as error:
        raise Unreadable(f"{where} is not as BG Stats writes it{_missing(error)}") from error


def _missing(error: Exception) -> str:
    return f": {quoted(str(error.args[0]))} is missing" if isinstance(error, KeyError) else ""


def _marked(record: Record, mark: str) -> bool:
    return bool(values.tick(text_of(record.get(mark))))


def _number(record: Record, field: str) -> float:
    return values.score(text_of(record.get(field)), ".")[0] or 0


class _Reader:
    def __init__(self, export: Record) -> None:
        self.games = {it["id"]: it for it in export.get("games") or ()}
        self.locations = {it["id"]: text_of(it.get("name")) for it in export.get("locations") or ()}
        # The app counts its ids upwards, so a namesake who joins later gets the higher number.
        people = sorted(export.get("players") or (), key=lambda it: str(it["id"]).zfill(20))
        self.written = {it["id"]: self._written_name(it) for it in people}
        self.names = apps.distinct_names({person: name for person, name in self.written.items() if name})

    @staticmethod
    def _written_name(person: Record) -> str | None:
        name = line_of(person.get("name"))
        return None if _marked(person, "isAnonymous") or name_key(name) in ("", name_key(apps.ANONYMOUS)) else name

    def play(self, record: Record, where: str) -> AppPlay:
        game = self.games[record["gameRefId"]]
        is_lowest = game.get("highestWins") is not None and not _marked(game, "highestWins")
        expansions = self._expansions(record)
        labels = [text_of(game.get("name")), text_of(record.get("board")), *(f"With {name}" for name in expansions)]
        play = AppPlay(
            where,
            f"bgstats:{text_of(record.get('uuid')).lower()}",
            (),
            labels=list(filter(None, labels)),
            wins="together" if _marked(game, "cooperative") else "lowest" if is_lowest else None,
            own_way=_SCORING_SETTINGS.get(_number(record, "scoringSetting")),
            has_expansions=bool(expansions),
        )
        try:
            return self._filled_in(play, record, game)
        except apps.BadDate as error:
            return replace(play, fault=Unreadable(f"{where}: {error}"))
        except _MALFORMED as error:
            return replace(play, fault=Unreadable(f"{where} is not as BG Stats writes it{_missing(error)}"))

    def _expansions(self, record: Record) -> list[str]:
        ids = [entry.get("gameRefId") for entry in record.get("expansionPlays") or ()]
        return sorted({line_of(self.games.get(game_id, {}).get("name")) or "an expansion" for game_id in ids})

    def _filled_in(self, play: AppPlay, record: Record, game: Record) -> AppPlay:
        if not record.get("uuid"):
            raise KeyError("uuid")
        seats = sorted(record["playerScores"], key=lambda it: it.get("seatOrder") or 0)
        uses_teams = _marked(record if "usesTeams" in record else game, "usesTeams")
        teams = _teams(seats) if uses_teams else [""] * len(seats)
        winners = sum(_marked(seat, "winner") for seat in seats)
        together = (play.own_way or play.wins) == "together" and winners in (0, len(seats))
        players = self._players(seats, teams)
        # Equal ranks say nothing where nobody has a rival, or where no result was entered.
        if len({player.place for player in players}) == 1 and (together or not winners or len(seats) == 1):
            players = [replace(player, place=None) for player in players]
        with_teams = apps.in_teams(players, teams)
        starter = apps.only_ticked([_marked(seat, "startPlayer") for seat in seats])
        # With no rival, or with the winners picked by hand, the lack of a mark is the result.
        nobody_won = not winners and (together or len(players) == 1 or _marked(record, "manualWinner"))
        rounds = _number(record, "rounds")
        return replace(
            play,
            players=with_teams or players,
            written_names=[self.written[it["playerRefId"]] for it in seats],
            played_on=apps.day_of(text_of(record.get("playDate"))),
            first=starter if starter is not None else apps.only_ticked([_starts(seat) for seat in seats]),
            minutes=values.minutes(text_of(record.get("durationMin")), "."),
            notes=text_of(record.get("comments")),
            practice=_marked(record, "ignored"),
            together=together,
            nobody_won=nobody_won,
            numbers={"Rounds": rounds} if rounds else {},
            extra=apps.without_blanks(
                {
                    "Location": self.locations.get(record.get("locationRefId"), ""),
                    "Teams": "" if with_teams else ", ".join(teams),
                    "Start positions": _start_positions(players, seats),
                }
            ),
            remarks=[] if with_teams else ["Only part of a team is marked as winning, so the teams are kept as text"],
        )

    def _players(self, seats: Sequence[Record], teams: Sequence[str]) -> list[Player]:
        names = apps.seat_names([self.names.get(it["playerRefId"]) for it in seats])
        return [
            replace(
                apps.scored(name, seat.get("score")),
                winner=_marked(seat, "winner"),
                role=_role(seat, team),
                place=_rank(seat),
                first_time=_marked(seat, "newPlayer"),
            )
            for name, seat, team in zip(names, seats, teams, strict=True)
        ]


def _teams(seats: Sequence[Record]) -> list[str]:
    """Each seat's team. The app numbers teams from 0, and puts a team's name in the `role` of all its members."""
    keys, roles = ([line_of(seat.get(field)) for seat in seats] for field in ("team", "role"))
    if not any(keys):
        return roles

    def name_of(key: str) -> str:
        name = roles[keys.index(key)]
        names_just_this_team = all(
            (name_key(role) == name_key(name)) == (other == key) for other, role in zip(keys, roles, strict=True)
        )
        return name if name and names_just_this_team else f"Team {int(key) + ('0' in keys)}"

    return [name_of(key) if key.isdecimal() else key for key in keys]


def _role(seat: Record, team: str) -> str | None:
    roles = (line_of(seat.get(field)) for field in (("teamRole", "role") if team else ("role", "teamRole")))
    return next((role for role in roles if role and name_key(role) != name_key(team)), None)


def _rank(seat: Record) -> int | None:
    """The app writes 0 for no rank."""
    rank = _number(seat, "rank")
    return int(rank) if 1 <= rank <= MOST_PLAYERS else None


def _starts(seat: Record) -> bool:
    return name_key(text_of(seat.get("startPosition"))) in ("1", "1st", "first")


def _start_positions(players: Sequence[Player], seats: Sequence[Record]) -> str:
    """The positions as text, if they say more than who started."""
    given = [(player, seat) for player, seat in zip(players, seats, strict=True) if seat.get("startPosition")]
    if len(given) == 1 and _starts(given[0][1]):
        return ""
    return "; ".join(f"{player.name}: {line_of(seat['startPosition'])}" for player, seat in given)
