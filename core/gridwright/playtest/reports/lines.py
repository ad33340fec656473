"""A line of play as a report shows it: its moves, and the board that they leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ...engine import Picture, Replay, Rules, Seat, scene


@dataclass(frozen=True)
class Turn:
    """One seat's actions in a row, with the chance steps of its turn. In set-up, chance has no seat."""

    seat: Seat | None
    first: int
    """The number of its first action in the line, from 1."""
    actions: list[str]

    @property
    def last(self) -> int:
        return self.first + len(self.actions) - 1


@dataclass(frozen=True)
class LineOfPlay:
    title: str
    board: Picture
    turns: list[Turn]


def line_of_play(title: str, rules: Rules, players: int, actions: Sequence[str]) -> LineOfPlay:
    game, turns = Replay(rules, players, actions), list[Turn]()
    by_turn = groupby(game.moves, lambda it: (it.before.turn, it.before.owner if it.seat is None else it.seat))
    for (_, seat), moves in by_turn:
        turns.append(Turn(seat, turns[-1].last + 1 if turns else 1, [str(it.action) for it in moves]))
    with rules.naming_faults():
        return LineOfPlay(title, scene(game, asking=False)["board"], turns)
