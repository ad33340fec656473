"""What other rules make of the block in a recorded game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...engine import Rules, Seat, State
from ..shut_outs import Block, way_out


@dataclass(frozen=True)
class BlockFate:
    block: Block
    kind: Literal["holds", "escapable", "blocker-forbidden", "other-forbidden", "missed"]
    """The two `forbidden` kinds say whose move, on the way to the block, breaks a rule."""
    text: str = ""


def fate_if_forbidden(block: Block, mover: Seat | None) -> BlockFate:
    """For a block that is not reached, since a move by `mover` is forbidden."""
    if mover == block.blocker:
        return BlockFate(block, "blocker-forbidden", "That is the blocker's move.")
    whose = "the victim's move, not the blocker's" if mover == block.victim else "not the blocker's move"
    return BlockFate(block, "other-forbidden", f"That is {whose}, so it may be no cure.")


def fate_at(rules: Rules, state: State | None, block: Block, names: Sequence[str]) -> BlockFate:
    """`state` follows the blocking move under `rules`. It is None if the game would have ended sooner."""
    if state is None or not rules.is_blocked(state, block.victim):
        return BlockFate(block, "missed")
    victim, way = names[block.victim], way_out(rules, state, block.victim)
    if way is None:
        return BlockFate(block, "holds", f"{victim} is still shut out by move {block.actions}.")
    how = f'with "{"; ".join(way)}"' if way else "by waiting"
    return BlockFate(block, "escapable", f"{victim} can get out of the block at move {block.actions}, {how}.")
