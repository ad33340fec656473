"""What to print so that a game can be played on a table."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from ...engine import Chance, Picture, PluginError, Replay, picture
from ...journal.tweaked_rules import with_tweaks
from ..bench.bench import Bench
from ..bench.rule_labels import Labels
from ..rules.rulebook import MarkedLine, rulebook
from ..table.play import MOST_CHANCES_IN_A_ROW
from .cut_outs import CutOuts, cut_outs
from .example_moves import Example, find_example


@dataclass(frozen=True)
class PrintOut:
    """All but the board."""

    title: str
    version: str
    lines: list[MarkedLine]
    example: Example | None
    cut_outs: list[CutOuts]


@dataclass(frozen=True)
class BlankBoard:
    picture: Picture
    cell_mm: float
    is_random: bool
    """Whether another seed may give another board."""


def blank_board(bench: Bench, rules: str, seed: int) -> BlankBoard | None:
    """The board as the first player to be asked finds it, with whatever chance lays out before that.

    Rules in words get the board of the rules beneath them, and a paper game has none.
    """
    if (snapshot := bench.snapshot(rules)).paper:
        return None
    loaded, rng = bench.rules_of(with_tweaks(snapshot, ())), Random(seed)
    replay = Replay(loaded, loaded.player_counts[0])
    with loaded.naming_faults():
        while (
            isinstance(loaded.step(replay.state), Chance)
            and not replay.state.turn
            and len(replay.moves) < MOST_CHANCES_IN_A_ROW
        ):
            replay.play(loaded.random_action(replay.state, rng))
        drawn = picture(loaded, loaded.view(replay.state, None))
    return BlankBoard(drawn, loaded.rule_set.game.cell_mm, bool(replay.moves))


def print_out(bench: Bench, rules: str) -> PrintOut:
    """Rules in words get no example, since they may forbid its legal move. A plugin's crash costs only the pictures."""
    snapshot, labels = bench.snapshot(rules), Labels(bench)
    example, pieces = None, []
    if not snapshot.paper:
        loaded = bench.rules_of(with_tweaks(snapshot, ()))
        with suppress(PluginError), loaded.naming_faults():
            pieces = cut_outs(loaded)
            example = None if snapshot.tweaks else find_example(loaded)
    lines = rulebook(bench, bench.worded_by_plugins(snapshot))
    return PrintOut(labels.game(snapshot), labels.version(snapshot), lines, example, pieces)
