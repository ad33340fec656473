"""What a game needs besides boards and pieces: its cards, and what cannot be printed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ...engine import Chance, Deck, Draw, OneOf, Replay, State, counted, listed, picture
from ..rules.rulebook import MarkedLine, Topic, says

_DICE = re.compile(r"\b(die|dice|d\d+)\b", re.IGNORECASE)


def decks(*games: Replay) -> list[Deck[Any]]:
    """Those that were drawn from."""
    return list(dict.fromkeys(move.step.deck for game in games for move in game.moves if isinstance(move.step, Draw)))


def deck_titles(decks: Sequence[Deck[Any]]) -> list[str]:
    """The last part of each one's name, or all of it where that would not tell them apart."""
    short = [deck.title.capitalize() for deck in decks]
    return short if len(set(short)) == len(short) else [deck.name.replace(".", " ").capitalize() for deck in decks]


def things_to_bring(game: Replay, sheet: Sequence[MarkedLine]) -> Iterator[str]:
    """Each as a phrase. Dice are left to a rule sheet that lists any among what is needed."""
    if not says(sheet, _DICE, Topic.EQUIPMENT):
        yield from _dice(game)
    if any(isinstance(move.step, Chance) and move.step.look == "coin" for move in game.moves):
        yield "a coin to toss"
    states = [move.before for move in game.moves if move.before.turn]
    counts = [_counts(game, state) for state in states]
    for label in dict.fromkeys(label for found in counts for label in found):
        totals = [found[label] for found in counts]
        if any(totals) and not _is_printed(game, states, totals):
            # One random game cannot tell how far a number may grow.
            yield f"{counted(totals[0], 'counter') if max(totals) == totals[0] else 'plenty of counters'} for “{label}”"
    if states and game.state.barred & ~states[0].barred:
        yield "a pencil or counters to mark the cells that get closed"


def _dice(game: Replay) -> list[str]:
    """One of each kind, since a die can be rolled again."""
    first_rolls = {
        type(move.step): move.step.choices(move.before)
        for move in reversed(game.moves)
        if isinstance(move.step, Chance) and (move.step.look == "die" or move.step.verb == "roll")
    }
    return sorted({_die(list(faces.values)) if isinstance(faces, OneOf) else "dice" for faces in first_rolls.values()})


def _die(faces: Sequence[object]) -> str:
    if list(faces) == list(range(1, len(faces) + 1)):
        return f"one {len(faces)}-sided die"
    return f"a die that rolls {listed(map(str, faces), 'or')}"


def _counts(game: Replay, state: State) -> Counter[str]:
    """What the seats and the table hold between them, by label."""
    found: Counter[str] = Counter()
    for holding in picture(game.rules, state)["holdings"]:
        found[str(holding["label"])] += holding["count"] if isinstance(holding["count"], int) else 0
    return found


def _is_printed(game: Replay, states: list[State], totals: list[int]) -> bool:
    """Whether these totals only count the cards left in a deck, or the pieces that are not on the board."""
    if any(totals == [len(deck.left(state)) for state in states] for deck in decks(game)):
        return True
    with_placed = {total + sum(map(int.bit_count, state.pieces)) for total, state in zip(totals, states, strict=True)}
    return len(with_placed) == 1 < len(set(totals))
