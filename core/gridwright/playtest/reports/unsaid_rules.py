"""Rules that the engine plays by, and that an author's sheet may leave out.

Only a print-out adds them, so no stored rule set changes. A sheet that has a word on the matter is left to say it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...engine import Deck, Place, Polyomino, Replay, listed
from ..rules.rulebook import MarkedLine, Topic, says
from .equipment import deck_titles
from .sample_games import tray_of

_SHUFFLING = re.compile(r"shuffl", re.IGNORECASE)
_TURNING = re.compile(
    r"\b(rotat|mirror|orient|upright|flipped|flip (it|them)|turn (it|them|or|and)\b|turned(?! up| over| face))",
    re.IGNORECASE,
)
_ENDING = re.compile(r"\b(ends?|over)\b", re.IGNORECASE)
_WINNING = re.compile(r"\b(wins?|winners?|won|loses?)\b", re.IGNORECASE)
_WAYS_TO_LIE = {
    (True, True): "may be turned and flipped",
    (True, False): "may be turned, but not flipped",
    (False, True): "may be flipped from left to right, but not turned",
    (False, False): "may not be turned or flipped",
}


def shuffling(sheet: Sequence[MarkedLine], decks: Sequence[Deck[Any]]) -> str | None:
    """Several decks are printed on the same pages, so they always need sorting."""
    if len(decks) > 1:
        titles = listed(f"“{title}”" for title in deck_titles(decks))
        return f"Sort the cards into their decks, {titles}. Shuffle each, and lay it face down."
    return "Shuffle the cards, and lay them face down." if decks and not says(sheet, _SHUFFLING) else None


def rules_of_play(sheet: Sequence[MarkedLine], game: Replay) -> Iterator[tuple[Topic, MarkedLine]]:
    keys = {line.key for line in sheet}
    if not says(sheet, _TURNING) and (text := _turning(game)):
        yield Topic.PLACING, MarkedLine("turning", "", text)
    if "end" not in keys and not says(sheet, _ENDING, Topic.END) and (text := _ending(game)):
        yield Topic.END, MarkedLine("end", "", text)
    if "winners" not in keys and not says(sheet, _WINNING, Topic.END, Topic.WINNER) and (text := _winning(game)):
        yield Topic.WINNER, MarkedLine("winners", "", text)


def _turning(game: Replay) -> str | None:
    trays = (tray_of(game.rules, move) for move in game.moves if isinstance(move.step, Place))
    groups: dict[str, list[Polyomino]] = {}
    for piece in dict.fromkeys(piece for tray in trays if tray for piece in tray.pieces if piece.size > 1):
        groups.setdefault(_WAYS_TO_LIE[piece.turns, piece.flips], []).append(piece)
    if not groups:
        return None
    usual, *others = sorted(groups, key=lambda way: -len(groups[way]))
    exceptions = [f"{_named(groups[way])} {way}." for way in others]
    return " ".join([*exceptions, f"{'Other pieces' if others else 'Pieces'} {usual}."])


def _named(pieces: Sequence[Polyomino]) -> str:
    return f"The {'pieces' if len(pieces) > 1 else 'piece'} {listed(sorted(f'“{piece.name}”' for piece in pieces))}"


def _ending(game: Replay) -> str | None:
    if (rules := game.rules).can_end_early:
        return None
    verb = "place a piece" if rules.has_placing else "move"
    is_skipped = not any(hook == "blocked_steps" for plugin in rules.plugins for hook, _ in plugin.hooks)
    if len(game.state.seats) == 1:
        return f"The game ends when you cannot {verb}."
    if is_skipped:
        return f"If you cannot {verb}, you are skipped. The game ends when nobody can."
    return f"The game ends when nobody can {verb}."


def _winning(game: Replay) -> str | None:
    sides = game.state.sides
    if not (game.rules.is_won_on_points and game.rules.has_scores) or len(sides) == 1:
        return None
    best = "The highest score" if len(sides) == len(game.state.seats) else "The team with the highest total"
    return f"{best} wins. A tie is a shared win."
