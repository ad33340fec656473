"""A session's result in words, for the page, phones, the terminal and the report."""

from collections.abc import Sequence

from ...engine import Seat, listed, sides_with
from ...journal.records import Player, Session
from ...lab.formatting import exact
from .people import team_name
from .results import sides_in_play, winning_seats

_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def outcome(session: Session) -> str:
    """How a game ended: `Red wins`, `Red and Blue share the win`, `Everyone lost`, `In progress`."""
    if session.status != "finished":
        return "In progress" if session.status == "playing" else "Abandoned"
    names, sides = seat_names(session), sides_in_play(session)
    won = sides_with(winning_seats(session), sides)
    if session.nobody_won:
        if len(sides) > 1:
            return "Nobody won"
        return "Everyone lost" if len(names) > 1 else f"{names[0]} lost"
    if not won:
        has_score = any(player.score is not None for player in session.players)
        return "Played for a score" if len(sides) == 1 and has_score else "No winner recorded"
    if len(won) > 1:
        sharing = [(len(side) > 1 and session.players[side[0]].team) or side_name(side, names) for side in won]
        return f"{listed(sharing)} share the win"
    if len(won[0]) == 1:
        return f"{side_name(won[0], names)} wins"
    return "Everyone won" if len(sides) == 1 else f"{side_name(won[0], names)} win as a team"


def tags(session: Session) -> list[str]:
    """What kind of game it was, for a list of sessions: `Paper`, `Teams`, `Practice`."""
    players, sides = len(session.players), len(sides_in_play(session))
    applies = {
        session.source.capitalize(): True,
        "Solo": players == 1,
        "Together": sides == 1 < players,
        "Teams": 1 < sides < players,
        "In progress": session.status == "playing",
        "Abandoned": session.status == "abandoned",
        "Lost": session.nobody_won,
        "Practice": session.practice,
        "One person, several seats": session.has_person_in_several_seats,
    }
    return [tag for tag in applies if applies[tag]]


def date_of(session: Session) -> str:
    """`2026-03-01`, or `undated, imported 2026-03-01` if its log gave no date."""
    return f"undated, imported {session.played_on}" if session.undated else str(session.played_on)


def seat_names(session: Session) -> list[str]:
    """The players' names. Those who share a name are told apart by their seats."""
    names = [player.name for player in session.players]
    return [f"{name} in seat {seat + 1}" if names.count(name) > 1 else name for seat, name in enumerate(names)]


def side_name(side: Sequence[Seat], names: Sequence[str]) -> str:
    return listed(names[seat] for seat in side)


def score_of(player: Player) -> str:
    """The score as a number, or else as it was written. Empty if there is none."""
    return (player.score_text or "") if player.score is None else exact(player.score)


def place_of(player: Player) -> str:
    """`1st`, `2nd` and so on. Empty if no place was recorded."""
    if player.place is None:
        return ""
    return f"{player.place}{_ORDINAL_ENDINGS.get(player.place, 'th')}"


def seat_details(session: Session, seat: Seat) -> list[str]:
    player = session.players[seat]
    details = [
        place_of(player),
        player.team,
        player.role,
        seat == session.first and "started",
        player.first_time and "first time",
    ]
    return [detail for detail in details if detail]


def score_line(session: Session) -> str:
    """`Red 21 (won), Blue 18`; with teams `Red 21 + Blue (won together), Green + Gold`; with places `1st Red (won)`."""
    sides = sides_in_play(session)
    text = ", ".join(_side_scores([session.players[seat] for seat in side]) for side in sides)
    if not session.nobody_won:
        return text
    return f"{text} (lost)" if len(sides) == 1 else f"{text}; nobody won"


def _side_scores(members: Sequence[Player]) -> str:
    text, team = " + ".join(map(_player_score, members)), members[0].team
    if team and team != team_name([member.name for member in members]) and all(member.team for member in members):
        text = f"{team}: {text}"
    return f"{text} ({'won' if len(members) == 1 else 'won together'})" if members[0].winner else text


def _player_score(player: Player) -> str:
    name = f"{player.name} as {player.role}" if player.role else player.name
    return " ".join(filter(None, [place_of(player), name, score_of(player)]))
