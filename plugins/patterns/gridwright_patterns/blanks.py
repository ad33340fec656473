"""The blanks that several patterns share, and what they mean in play."""

from collections.abc import Iterator

from gridwright import Area, Choice, Number, Options, Rules, Seat, Shade, State

from .wording import rounds

_WHO = {
    "everyone": "everyone",
    "first": "the first mover",
    "others": "everyone but the first mover",
    "leader": "the leader",
    "trailer": "the trailer",
}
_WITHIN = {0: "of"} | {steps: f"within {steps} of" for steps in range(1, 10)}

WHERE = Area("where", "Where", default="centre")
WITHIN = Number("within", "Within", default=0, low=0, high=9, words=_WITHIN, tries=[1, 2, 3])
WHO = Choice("who", "Who", default="everyone", choices=list(_WHO), words=_WHO, tries=["first"])
STARTING = Number("starting", "First round", default=1, low=1, high=99, tries=[1])
UNTIL = Number("until", "Last round", default=0, low=0, high=99, words={0: "the end"}, tries=[1, 3])

_RANKING = "patterns.ranking"
"""Set while the scores are added up, since a score may in turn ask whether a seat with no piece is blocked."""


def is_for_whole_game(options: Options) -> bool:
    return bool(options.starting == 1 and not options.until)


def is_in_force(state: State, options: Options) -> bool:
    """Set-up counts as round 1. The round is read only if it matters, so that a seat's room can be kept."""
    if options.starting == 1 and not options.until:
        return True
    return bool(options.starting <= (now := state.round or 1) <= (options.until or now))


def is_one_of(who: str, state: State, seat: Seat, rules: Rules) -> bool:
    if who == "everyone":
        return True
    if who in ("first", "others"):
        return state.first is not None and (seat == state.first) == (who == "first")
    if state.get(_RANKING):
        return False
    scores = rules.scores(state if all(state.pieces) else state.put(_RANKING, True))
    if len(sides := state.sides) < len(scores):
        seat = next(index for index, side in enumerate(sides) if seat in side)
        scores = [sum([scores[member] for member in side]) for side in sides]
    own = scores.pop(seat)
    return own > max(scores, default=own) if who == "leader" else own < min(scores, default=own)


def binds(state: State, seat: Seat, options: Options, rules: Rules) -> bool:
    """Whether a rule with `who`, `starting` and `until` holds for a seat now."""
    return is_in_force(state, options) and (options.who == "everyone" or is_one_of(options.who, state, seat, rules))


def copies(name: str, rules: Rules) -> list[Options]:
    """The options of each copy of a pattern that is on."""
    return [options for copy, options in rules.options.items() if copy.partition(":")[0] == name]


def shading(state: State, options: Options, rules: Rules, label: str) -> Iterator[Shade]:
    """A fixed area, wherever it lies for a seat that the rule can hold for."""
    area, who, cells = rules.area(options.where, options.within), getattr(options, "who", "everyone"), 0
    for seat in state.seats if area.is_fixed else ():
        if who not in ("first", "others") or state.first is None or is_one_of(who, state, seat, rules):
            cells |= area.cells(state, seat)
    if cells:
        label = f"{label} {rounds(getattr(options, 'starting', 1), getattr(options, 'until', 0))}".rstrip()
        yield Shade(cells, label=label if who == "everyone" else f"{label} ({_WHO[who]})")
