"""Games one by one: how each ended, and its last board if it was played on the screen."""

from collections.abc import Sequence
from contextlib import suppress

from markupsafe import Markup

from gridwright import PluginError
from gridwright.playtest.reports.report import PlayedGame
from gridwright.playtest.sessions.result_words import date_of, outcome, score_of, seat_details

from .markup import tag
from .own_boards import draw_boards
from .seats import seat_mark


def draw_games(games: Sequence[PlayedGame], *, linked: bool) -> Markup:
    """With `linked`, each leads to its session's screen."""
    return tag("div", "played-games", (_game(game, linked) for game in games))


def _game(game: PlayedGame, linked: bool) -> Markup:
    session, board = game.session, None
    with suppress(PluginError):  # The result is worth showing without its board.
        board = game.board and draw_boards(game.board, [player.name for player in session.players]).markup
    seats = [
        tag(
            "div",
            "played-seat won" if player.winner else "played-seat",
            tag(
                "span",
                "",
                [seat_mark(seat), " "] if board else None,
                [player.name, " ", tag("span", "hint", ", ".join(seat_details(session, seat)))],
            ),
            tag("span", "", score_of(player)),
        )
        for seat, player in enumerate(session.players)
    ]
    return tag(
        "a" if linked else "div",
        f"played-game from-{session.source}",
        board or None,
        tag("b", "", outcome(session)),
        seats,
        tag("span", "hint", f"{date_of(session)} · session {session.id}"),
        href=f"/sessions/{session.id}" if linked else None,
    )
