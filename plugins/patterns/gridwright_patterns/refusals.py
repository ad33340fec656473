"""Why a pattern's blanks would leave it with no effect. Each function gives the reason, or None."""

from gridwright import Options, Rules, State

from .blanks import copies


def no_rounds(options: Options) -> str | None:
    if 0 < options.until < options.starting:
        return f"its last round, {options.until}, comes before its first, {options.starting}"
    return None


def binds_nobody(state: State, options: Options, rules: Rules) -> str | None:
    if options.who in ("leader", "trailer") and not rules.has_scores:
        return f"the game has no scores, so it has no {options.who}"
    if options.who in ("leader", "trailer") and len(state.sides) == 1:
        return f"nobody has an opponent, so there is no {options.who}"
    if options.who in ("first", "others") and rules.at_once:
        return "everyone plays at once, so there is no first mover"
    if options.who == "others" and len(state.seats) == 1:
        return "the first mover is the only player"
    for ending in copies("last-round", rules):
        if ending.round < getattr(options, "starting", 1):
            return f"it starts in round {options.starting}, but the game ends after round {ending.round}"
    return None


def nothing_to_cover(state: State, options: Options, rules: Rules) -> str | None:
    area = rules.area(options.where, options.within)
    if options.where in ("mine", "theirs") and not options.within:
        return f"nothing can be put on {area.words}; make it within 1 of them, or more"
    if area.is_fixed and not any(area.cells(state, seat) & state.empty for seat in state.seats):
        return f"no cell of {area.words} is empty when play begins"
    return out_of_reach(state, options, rules)


def keeps_to_own_board(state: State, rules: Rules) -> bool:
    """Whether each seat has a board, and can place on no other."""
    if state.grid.boards == 1 or not rules.has_placing:
        return False
    return not any(rules.room(state, seat).free & ~state.grid.board(seat).cells for seat in state.seats)


def out_of_reach(state: State, options: Options, rules: Rules) -> str | None:
    if options.where == "theirs" and (len(state.sides) == 1 or keeps_to_own_board(state, rules)):
        return "no opponent's piece is ever on your board"
    return None


def nothing_to_hold(options: Options) -> str | None:
    if options.where == "theirs" and not options.within:
        return "an opponent's pieces are never yours; make it within 1 of them, or more"
    return None


def misses_every_shape(state: State, options: Options, rules: Rules) -> str | None:
    """For a rule about shapes that cover an area."""
    return binds_nobody(state, options, rules) or nothing_to_cover(state, options, rules)
