"""A board to print and play on."""

from dataclasses import dataclass
from random import Random

from ...engine import Chance, Picture, Replay, picture
from ...journal.tweaked_rules import with_tweaks
from ..bench.bench import Bench
from ..table.play import MOST_CHANCES_IN_A_ROW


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
