"""Which of the core's metrics mean something under a rule set, going by what its rules declare and do."""

from contextlib import suppress
from functools import lru_cache
from itertools import combinations

from ..bots.random_games import TrialMove, trial_games
from ..bots.territory import share_a_board
from ..engine import GridwrightError, Rules, RulesError, seating_of

_OF_PLACING = ("dead_turns", "coverage", "choices", "later_choices", "choices_change")
_OF_SHUT_OUTS = ("shut_out", "shuts_out", "shuts_out_quickly", "turns_to_shut_out", "hunt")
_OF_LEADS = ("margin", "lead_changes", "comebacks", "early_leader")
_OF_SCORES = ("mean_score", "players_score", *_OF_LEADS)
_OF_RIVALS = ("first_mover", "draws", "wins", "mean_score", *_OF_LEADS, *_OF_SHUT_OUTS)


def count_sides(rules: Rules, players: int) -> int:
    return len(seating_of(players, rules.rule_set.sides).sides)


def inapplicable(rules: Rules, players: int) -> dict[str, str]:
    """The metrics that would mean nothing in a game of this many players, each with the reason."""
    sides = count_sides(rules, players)
    cases = [
        (sides > 1, ("players_win", "players_score"), "its players play against each other"),
        (rules.is_won_on_points, ("players_win",), "no rule says when its players win"),
        (not rules.is_won_on_points, _OF_LEADS, "it is not won on points"),
        (not (rules.is_won_on_points or rules.ends_on_points), _OF_SHUT_OUTS, "it is not won on points"),
        (_keeps_to_own_boards(rules, players), _OF_SHUT_OUTS, "nobody in it can touch another player's board"),
        (not rules.has_scores, (*_OF_SCORES, *_OF_SHUT_OUTS, "dead_turns"), "it has no scores"),
        (not rules.has_placing, (*_OF_PLACING, *_OF_SHUT_OUTS), "its turns do not place pieces"),
        (not rules.can_draw, ("draws",), "it cannot end in a draw"),
        (rules.at_once, ("first_mover",), "everyone in it plays at once"),
        (sides == 1, _OF_RIVALS, "nobody in it has an opponent"),
    ]
    # Where several reasons hold, the last is the plainest.
    return {name: reason for holds, names, reason in cases if holds for name in names}


@lru_cache(maxsize=64)
def _keeps_to_own_boards(rules: Rules, players: int) -> bool:
    """Whether each seat has a board that no other could place on, or changed, in a few trial games."""
    with suppress(GridwrightError), rules.naming_faults():  # A fault is reported by whatever plays these rules.
        if rules.start(players).grid.boards > 1:
            return not any(_crosses_boards(rules, move) for game in trial_games(rules, players) for move in game)
    return False


def _crosses_boards(rules: Rules, move: TrialMove) -> bool:
    before, action, _ = move
    if (seat := rules.to_move(before)) is None or not before.turn:
        return False
    closed = before.empty & ~rules.settled(before, action).empty
    is_shared = any(share_a_board(rules, before, *pair) for pair in combinations(before.seats, 2))
    return is_shared or bool(closed & ~before.grid.board(seat).cells)


def check_applies(metric: str, rules: Rules, players: int, name: str | None = None) -> None:
    """Raises `RulesError` with the reason if a metric means nothing here. `name` is what to call it."""
    if reason := inapplicable(rules, players).get(metric):
        raise RulesError(f"{name or metric} does not apply to {rules.rule_set.game.title}: {reason}")
