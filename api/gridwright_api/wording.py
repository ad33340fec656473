"""Phrases that the terminal, the report and the page share."""

from gridwright.engine import counted, listed, sides_with
from gridwright.journal.records import Player, Session
from gridwright.lab.formatting import exact
from gridwright.lab.sample import Arm
from gridwright.playtest.sessions.results import sides_in_play, winning_seats

LETTERS = "ABCDEFGH"

_REASONS = {"other player counts": "with another number of players"}


def games_of(arm: Arm) -> str:
    """`400 games of 2 players, by the bot greedy (left out: 1 unfinished)`."""
    text = f"{counted(arm.n, 'game')} of {counted(arm.players, 'player')}"
    if bots := list(dict.fromkeys(bot.name for bot in arm.bots)):
        text += f", by the {'bot' if len(bots) == 1 else 'bots'} {listed(bots)}"
    if arm.first_timer_games:
        text += f", {arm.first_timer_games:,} with a first-timer"
    if arm.raters:
        text += f", with feedback from {counted(arm.raters, 'person', 'people')}"
    if left_out := [f"{count:,} {_REASONS.get(reason, reason)}" for reason, count in arm.left_out.items()]:
        text += f" (left out: {', '.join(left_out)})"
    return text


def games_shown(arm: Arm, shown: int) -> str:
    return f"the latest {shown} of {arm.n:,} games" if shown < arm.n else counted(arm.n, "game")


def ending_of(session: Session) -> str:
    """`Red won`, `Red and Blue drew`, `Won together`, `Lost`."""
    sides = sides_in_play(session)
    won = sides_with(winning_seats(session), sides)
    if not (won or session.nobody_won):
        return "No winner known" if len(sides) > 1 else "Played"
    if len(sides) == 1:
        return ("Won" if won else "Lost") + (" together" if len(session.players) > 1 else "")
    names = [_told_apart(session, seat) for seat in winning_seats(session)]
    return f"{listed(names)} {'won' if len(won) == 1 else 'drew'}" if won else "Nobody won"


def _told_apart(session: Session, seat: int) -> str:
    """Bots of one kind share a name, so their seats tell them apart."""
    player = session.players[seat]
    is_shared = player.bot and sum(it.name == player.name for it in session.players) > 1
    return f"{player.name} in seat {seat + 1}" if is_shared else player.name


def score_of(player: Player) -> str:
    return player.score_text or ("" if player.score is None else exact(player.score))


def seat_details(session: Session, seat: int) -> list[str]:
    player = session.players[seat]
    details = [player.team, player.role, seat == session.first and "started", player.first_time and "first time"]
    return [it for it in details if it]
