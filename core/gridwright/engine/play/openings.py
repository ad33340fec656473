"""What only a game that has been set up can show: whether an area is on the board, and a pattern can take effect."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import TYPE_CHECKING

from ..board.grid import last_cell_name
from ..errors import RulesError
from ..loading.declarations import Pattern
from ..loading.rule_set import RuleSet
from ..position.areas import BOARD_AREAS, read_boxes, write_box
from ..position.options import Area
from ..position.state import State

if TYPE_CHECKING:
    from .rules import Rules

_OPENINGS_TO_TRY = 20
_MOST_SET_UP_ACTIONS = 1000


def fitted_to_board(rules: Rules) -> RuleSet:
    """Their rule set, knowing which of its listed cells are an area with a name. Raises `RulesError` if it is unfit."""
    rule_set, synonyms = rules.rule_set, {}
    for plugin in rule_set.declarations:
        values = vars(rule_set.options[plugin.name])
        for value in (str(values[option.name]) for option in plugin.options if isinstance(option, Area)):
            if read_boxes(value):
                synonyms[value] = _name_for_cells(plugin.name, value, rules)
        if isinstance(plugin, Pattern):
            _refuse_if_unfit(plugin, rules)
    fitted = replace(rule_set, area_synonyms=synonyms)
    if repeat := next(fitted.repeats(), None):
        raise RulesError(repeat.message)
    return fitted


def _name_for_cells(plugin: str, value: str, rules: Rules) -> str:
    state = next(openings(rules))
    grid = state.grid
    for box in read_boxes(value):
        if not grid.box(*box):
            last = last_cell_name(grid)
            raise RulesError(f"{plugin}: {write_box(box)} is off the board, which runs from a1 to {last}")
    cells = rules.area(value).cells(state, 0)
    return next((area.name for area in BOARD_AREAS if area.cells(state, 0) == cells), value)


def _refuse_if_unfit(pattern: Pattern, rules: Rules) -> None:
    """Set-up may be random, so one opening in which the pattern can take effect is enough."""
    if pattern.unfit is None:
        return
    for state in islice(openings(rules), _OPENINGS_TO_TRY):
        if not (reason := pattern.unfit(state, rules.options[pattern.name], rules)):
            return
    raise RulesError(f"{pattern.name} cannot take effect: {reason}")


def openings(rules: Rules) -> Iterator[State]:
    """Games as their first turn begins, with each number of players in turn. They are the same every time."""
    rng = Random(0)
    for players in cycle(rules.player_counts):
        state = rules.start(players)
        for _ in range(_MOST_SET_UP_ACTIONS):
            if state.turn or rules.is_over(state):
                break
            state = rules.apply(state, rules.random_action(state, rng))
        yield state
