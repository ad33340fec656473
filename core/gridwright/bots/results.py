"""What a finished game is worth to each seat."""

from gridwright import Rules, State


def results(rules: Rules, end: State) -> list[float]:
    """1 for a side that wins alone and 0 for one that loses. Sides that share the win split it.

    Where nobody wins, the sides draw; but a side with no opponent has then lost to the game.
    """
    winners, sides = rules.winners(end), end.sides
    if not winners:
        return [1 / len(sides) if len(sides) > 1 else 0.0] * len(end.seats)
    share = 1 / sum(side[0] in winners for side in sides)
    return [share if seat in winners else 0.0 for seat in end.seats]


def is_sudden(rules: Rules, state: State) -> bool:
    """Whether one move may settle the game in a way that the points and the room left do not show."""
    return not rules.is_won_on_points or (rules.can_end_early and len(state.sides) > 1)
