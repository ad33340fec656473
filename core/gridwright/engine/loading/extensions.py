"""What a plugin can add besides rules: a bot, an aim for bots, or a metric."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from ..board.grid import Cells
from ..position.question import Action
from ..position.state import State

if TYPE_CHECKING:
    from ..play.rules import Rules


class Bot(ABC):
    """A player that works from the rules and its own view alone. It keeps nothing between moves."""

    name: str
    about: ClassVar[str] = ""
    maker: ClassVar[str] = ""
    """With one, it also answers to `MAKER-NAME`, and leaves its plain name to a team's own bot that has it."""
    strengths: ClassVar[range] = range(0)
    """The values of N that `name:N` accepts."""
    strength: int = 0
    """N, or else this default."""

    @abstractmethod
    def choose(self, rules: Rules, seen: State, rng: Random) -> Action | str:
        """An action for the seat to move, which sees `seen`. Any randomness comes from `rng`."""


class Aim(NamedTuple):
    """Cells that matter more, or less, than bots would think."""

    cells: Cells
    points: Sequence[float] = ()
    """What covering one, two or more of them with the next shape is worth, besides what they score."""
    scores: float = 0
    """How much more than another cell each of them scores."""

    def worth(self, shape: Cells) -> float:
        count = min((shape & self.cells).bit_count(), len(self.points))
        return self.points[count - 1] if count else 0


@dataclass(frozen=True)
class Metric:
    """One number about a game."""

    name: str
    title: str
    about: str = ""
    kind: Literal["rate", "share", "mean"] = "mean"
    """A rate is a share of games. A share is a fraction within each game. A mean is any other number."""
    margin: float = 0.05
    """A difference smaller than this is too small for a designer to care about."""
    unit: str = ""
    measure: Callable[[State], float] | None = None
    """For a plugin's own metric: its value, from a game's last state."""
    least: float = -inf
    """The least that a mean can be, such as 0 for a count. Its interval stays above this."""
