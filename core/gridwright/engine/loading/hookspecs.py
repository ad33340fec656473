"""The hooks. An implementation takes any of its hook's arguments, and leaves out the rest.

Nearly every hook may also take `options`, which are its own plugin's, and `rules`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pluggy

from ..position.areas import NamedArea
from ..position.constraints import Constraint
from ..position.marks import Mark
from ..position.options import Options
from ..position.question import Action
from ..position.seating import Seat
from ..position.state import State
from ..position.steps import Decision, Effect, Extra, First, Instead, Round, Step
from .extensions import Aim, Bot, Metric

if TYPE_CHECKING:
    from ..play.rules import Rules

PROJECT = "gridwright"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def setup(seats: range, options: Options, rules: Rules) -> Iterable[Step | Effect]:
    """The steps that come before the first turn."""


@hookspec
def seat_order(state: State, order: tuple[Seat, ...], options: Options, rules: Rules) -> Iterable[First | Round]:
    """Who starts, and the order of turns in each round."""


@hookspec
def round_steps(state: State, options: Options, rules: Rules) -> Iterable[Step | Effect | Instead]:
    """The steps that begin each round, before anyone's turn."""


@hookspec
def turn_steps(state: State, seat: Seat, options: Options, rules: Rules) -> Iterable[Step | Effect | Instead]:
    """The steps that make up a seat's turn."""


@hookspec
def blocked_steps(state: State, seat: Seat, options: Options, rules: Rules) -> Iterable[Step | Effect | Instead]:
    """The steps of a turn that begins with its seat unable to place. With none, the seat is skipped."""


@hookspec
def after_action(
    state: State, seat: Seat | None, action: Action, before: State, options: Options, rules: Rules
) -> Iterable[Step | Effect]:
    """Steps that follow an action at once. `seat` took it, or is None if chance did, in the state `before`."""


@hookspec
def extra_actions(state: State, step: Decision, options: Options, rules: Rules) -> Iterable[Extra]:
    """What else a seat may do at a decision."""


@hookspec
def placement_rules(state: State, seat: Seat, options: Options, rules: Rules) -> Iterable[Constraint]:
    """What a seat may place, and where."""


@hookspec
def score(state: State, seat: Seat, options: Options, rules: Rules) -> int:
    """One part of a seat's score. The parts are added up."""


@hookspec
def end(state: State, seat: Seat, options: Options, rules: Rules) -> bool:
    """Whether the game ends here, as a seat's turn would begin."""


@hookspec
def winners(state: State, seat: Seat, options: Options, rules: Rules) -> Iterable[Seat]:
    """Who has won a game that ended as a seat's turn would have begun."""


@hookspec
def describe(state: State, options: Options, rules: Rules) -> Iterable[Mark]:
    """What to draw besides the pieces. `state` holds only what the viewer may see."""


@hookspec
def evaluate(state: State, seat: Seat, options: Options, rules: Rules) -> float:
    """For bots: the points that a seat can still hope for. Without it, they count the room that it has."""


@hookspec
def aims(state: State, seat: Seat, options: Options, rules: Rules) -> Iterable[Aim]:
    """For bots: the cells that matter more, or less, to a seat than others do."""


@hookspec
def metrics(options: Options, rules: Rules) -> Iterable[Metric]:
    """The plugin's own measures of a finished game."""


@hookspec
def areas(options: Options) -> Iterable[NamedArea]:
    """Parts of the board that an `Area` option may name."""


@hookspec
def bots() -> Iterable[type[Bot]]:
    """Bots, which can play any game."""
