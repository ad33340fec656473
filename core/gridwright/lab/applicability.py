"""Which of the core's metrics mean something under a rule set, going by what its rules declare."""

from ..engine import Rules, RulesError, seating_of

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
        (not rules.has_scores, (*_OF_SCORES, *_OF_SHUT_OUTS, "dead_turns"), "it has no scores"),
        (not rules.has_placing, (*_OF_PLACING, *_OF_SHUT_OUTS), "its turns do not place pieces"),
        (not rules.can_draw, ("draws",), "it cannot end in a draw"),
        (rules.at_once, ("first_mover",), "everyone in it plays at once"),
        (sides == 1, _OF_RIVALS, "nobody in it has an opponent"),
    ]
    # Where several reasons hold, the last is the plainest.
    return {name: reason for holds, names, reason in cases if holds for name in names}


def check_applies(metric: str, rules: Rules, players: int, name: str | None = None) -> None:
    """Raises `RulesError` with the reason if a metric means nothing here. `name` is what to call it."""
    if reason := inapplicable(rules, players).get(metric):
        raise RulesError(f"{name or metric} does not apply to {rules.rule_set.game.title}: {reason}")
