"""Games of filling a sheet with polyominoes, none of which has an `evaluate` hook, and a short bot that packs."""

from dataclasses import dataclass

from gridwright import (
    Avoid,
    Board,
    Bot,
    Chance,
    Decision,
    Game,
    Grown,
    OneOf,
    Place,
    Polyomino,
    Touch,
    Tray,
    Veto,
)
from tests.support.everything import plugin, with_variants

SMALL_AND_LARGE = Polyomino.of_sizes(2, 3, 4, 5)
TETROMINOES = Polyomino.of_sizes(4)
ODD_ONES = [
    Polyomino(name, drawing)
    for name, drawing in {
        "a": "###/###",
        "b": "####/#..#",
        "c": "##/#",
        "d": "###/.#/.#",
        "e": "##",
        "f": ".##/##",
    }.items()
]


class Tight(Bot):
    name = "tight"
    about = "Places the largest piece, with the fewest edges exposed."

    def choose(self, rules, seen, rng):
        question, grid = rules.question(seen), seen.grid
        if not isinstance(question.step, Place) or question.must_pass():
            return rules.random_action(seen, rng)
        free = rules.room(seen, question.step.seat).free

        def fit(shape):
            exposed = sum(
                grid.count(grid.edge_neighbours(cell) & free & ~shape.cells) for cell in grid.each(shape.cells)
            )
            return grid.count(shape.cells), -exposed

        return question.answer(max(question.choices, key=fit))


@dataclass(frozen=True)
class Deal(Chance):
    verb = "deal"

    seat: int
    names: tuple

    def choices(self, state):
        return OneOf(self.names)

    def play(self, state, choice):
        return state.put("hand", (*state.get("hand", (), seat=self.seat), choice), seat=self.seat)


@dataclass(frozen=True)
class Keep(Decision):
    verb = "keep"

    def choices(self, state):
        return OneOf(state.get("hand", (), seat=self.seat))

    def play(self, state, choice):
        return state.put("hand", (choice,), seat=self.seat)


@dataclass(frozen=True)
class FirstCard(Deal):
    def play(self, state, choice):
        return state.put("hand", (choice,), seat=self.seat)


@dataclass(frozen=True)
class Roll(Chance):
    verb = "roll"

    seat: int

    def choices(self, state):
        return OneOf(range(3, 8))

    def play(self, state, choice):
        return state.then(Place(self.seat, size=choice))


def covered(state, seat):
    return state.grid.count(state.pieces[seat])


def dealt(name, pieces, size, rounds, cards=1, players=1, keep=False, shape="square", more_rules=None, score=covered):
    """Each turn deals some cards, of which one is placed. With `keep`, it is chosen in a step of its own."""
    names = tuple(piece.name for piece in pieces)

    def steps(seat):
        return [FirstCard(seat, names), *[Deal(seat, names)] * (cards - 1), *[Keep(seat)] * keep, Place(seat)]

    def placement_rules(state, seat):
        yield Tray(state.grid, [piece for piece in pieces if piece.name in state.get("hand", names, seat=seat)])
        yield from more_rules(state, seat) if more_rules else ()

    return plugin(
        Game(name, sheet={}, players=[players]),
        setup=lambda: [Board(size * players, size, shape=shape)],
        turn_steps=lambda seat: steps(seat),
        blocked_steps=lambda seat: steps(seat),
        placement_rules=placement_rules,
        score=lambda state, seat: score(state, seat),
        end=lambda state: state.round > rounds,
    )


def others_half(state, seat):
    size = state.grid.height
    return state.grid.box(size * (1 - seat), 0, size, size)


def avoid_the_other_half(state, seat):
    yield Avoid(others_half(state, seat), "must be on your own half")


def veto_the_other_half(state, seat):
    half = others_half(state, seat)
    yield Veto(lambda cells: bool(cells & half), "must be on your own half")


def touch_your_own(state, seat):
    yield Touch(state.grid.edge_neighbours(state.pieces[seat]) or state.grid.cells, "must touch one of yours")


def corners_only(state, seat):
    mine = state.pieces[seat]
    yield Avoid(state.grid.edge_neighbours(mine), "may not share an edge with yours")
    yield Touch(state.grid.corner_neighbours(mine) or state.grid.corners, "must touch one of yours at a corner")


def covered_and_lines(state, seat):
    grid = state.grid
    lines = [
        line for at in range(grid.width) for line in (grid.box(at, 0, 1, grid.height), grid.box(0, at, grid.width, 1))
    ]
    return covered(state, seat) + 2 * sum(not line & state.empty for line in lines)


def unused_pieces(state, seat):
    used = {placement.shape.piece for placement in state.placed_by(seat)}
    yield Tray(state.grid, [piece for piece in Polyomino.of_sizes(4, 5) if piece.name not in used])


GAMES = [
    dealt("one-card", SMALL_AND_LARGE, 9, 24),
    dealt("two-cards", SMALL_AND_LARGE, 9, 20, cards=2),
    dealt("keep-one", SMALL_AND_LARGE, 8, 16, cards=3, keep=True),
    dealt("lines", SMALL_AND_LARGE, 7, 10, cards=2, score=covered_and_lines),
    dealt("odd-ones", ODD_ONES, 8, 16, cards=2),
    dealt("hexagons", TETROMINOES, 7, 14, shape="hex"),
    dealt("touching", TETROMINOES, 8, 18, more_rules=touch_your_own),
    dealt("cornered", SMALL_AND_LARGE, 10, 18, cards=2, more_rules=corners_only),
    dealt("halves", TETROMINOES, 7, 13, players=2, more_rules=avoid_the_other_half),
    dealt("vetoed-halves", SMALL_AND_LARGE, 6, 10, cards=2, players=2, more_rules=veto_the_other_half),
    dealt("shared", TETROMINOES, 5, 8, players=2),
    plugin(
        Game("whole-tray", sheet={}, players=[1]),
        setup=lambda: [Board(8, 8)],
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=unused_pieces,
        score=lambda state, seat: covered(state, seat),
    ),
    plugin(
        Game("rolled", sheet={}, players=[1]),
        setup=lambda: [Board(8, 8)],
        turn_steps=lambda seat: [Roll(seat)],
        placement_rules=lambda: [Grown(range(3, 8), 64)],
        score=lambda state, seat: covered(state, seat),
        end=lambda state: state.round > 14,
    ),
]
PLUGINS = with_variants(*GAMES)
