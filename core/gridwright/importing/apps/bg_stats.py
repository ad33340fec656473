"""The JSON export of BG Stats. Nothing about the account is read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from ...engine import quoted
from ...journal.records import Player, name_key
from .. import values
from ..plays import Log, Unreadable
from . import apps
from .apps import AppPlay, line_of, text_of

Record: TypeAlias = Mapping[str, Any]

_MALFORMED = (KeyError, TypeError, AttributeError, ValueError)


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
        play = AppPlay(
            where,
            f"bgstats:{text_of(record.get('uuid')).lower()}",
            (),
            labels=[it for it in (text_of(game.get("name")), text_of(record.get("board"))) if it],
            wins="together" if _marked(game, "cooperative") else "lowest" if is_lowest else None,
        )
        try:
            return self._filled_in(play, record, game)
        except apps.BadDate as error:
            return replace(play, fault=Unreadable(f"{where}: {error}"))
        except _MALFORMED as error:
            return replace(play, fault=Unreadable(f"{where} is not as BG Stats writes it{_missing(error)}"))

    def _filled_in(self, play: AppPlay, record: Record, game: Record) -> AppPlay:
        if not record.get("uuid"):
            raise KeyError("uuid")
        seats = sorted(record["playerScores"], key=lambda it: it.get("seatOrder") or 0)
        players = self._players(seats)
        teams = _teams(seats) if _marked(record if "usesTeams" in record else game, "usesTeams") else []
        with_teams = apps.in_teams(players, teams) if teams else players
        winners = sum(player.winner for player in players)
        together = play.wins == "together" and winners in (0, len(players))
        # With no rival, or with the winners picked by hand, the lack of a mark is the result.
        nobody_won = not winners and (together or len(players) == 1 or _marked(record, "manualWinner"))
        rounds, _ = values.score(text_of(record.get("rounds")), ".")
        return replace(
            play,
            players=with_teams or players,
            written_names=[self.written[it["playerRefId"]] for it in seats],
            played_on=apps.day_of(text_of(record.get("playDate"))),
            first=apps.only_ticked([_marked(it, "startPlayer") for it in seats]),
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
                }
            ),
            remarks=[] if with_teams else ["Only part of a team is marked as winning, so the teams are kept as text"],
        )

    def _players(self, seats: Sequence[Record]) -> list[Player]:
        names = apps.seat_names([self.names.get(it["playerRefId"]) for it in seats])
        return [
            replace(
                apps.scored(name, seat.get("score")),
                winner=_marked(seat, "winner"),
                role=line_of(seat.get("role")) or line_of(seat.get("teamRole")) or None,
                first_time=_marked(seat, "newPlayer"),
            )
            for name, seat in zip(names, seats, strict=True)
        ]


def _teams(seats: Sequence[Record]) -> list[str]:
    """Each seat's team. Teams that are only numbered are called Team 1, Team 2 and so on, though they start at 0."""
    teams = [line_of(it.get("team")) for it in seats]
    return [f"Team {int(team) + ('0' in teams)}" if team.isdecimal() else team for team in teams]
