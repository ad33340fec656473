"""Games on boards of one's own that are unlike the two puzzles. None has an `evaluate` hook."""

from dataclasses import dataclass

from gridwright import Board, Chance, Effect, Game, Grown, Offer, OnBoard, OneOf, Place, Polyomino, Touch, Tray
from tests.support.everything import plugin, with_variants
from tests.support.packing_games import Roll, covered

SMALL_AND_LARGE = [piece for piece in Polyomino.of_sizes(3, 5) if piece.name in ("V3", "P5")]


@dataclass(frozen=True)
class Pay(Effect):
    seat: int
    points: int

    def play(self, state):
        return state.put("paid", state.get("paid", 0, seat=self.seat) + self.points, seat=self.seat)


@dataclass(frozen=True)
class RollForAll(Chance):
    verb = "roll"

    def choices(self, state):
        return OneOf(range(3, 8))

    def play(self, state, choice):
        return state.put("size", choice)


def own_boards(name, *, at_once=False, rounds=8, **hooks):
    usual = {
        "setup": lambda: [Board(6, 6, per_seat=True)],
        "turn_steps": lambda seat: [Place(seat)],
        "score": lambda state, seat: covered(state, seat) - state.get("paid", 0, seat=seat),
        "end": lambda state: state.round > rounds,
    }
    return plugin(Game(name, sheet={}, players=range(1, 5), at_once=at_once), **usual | hooks)


def growing_on(state, seat):
    yield Grown(range(3, 8), 36)
    yield Touch(state.grid.edge_neighbours(state.pieces[seat]) or state.grid.corners, "must touch one of yours")


def dear_large_piece(seat, action):
    return [Pay(seat, 6)] if action.verb == "place" and action.choice.offer == 1 else []


GAMES = [
    own_boards("grown", turn_steps=lambda seat: [Roll(seat)], placement_rules=lambda: [Grown(range(3, 8), 36)]),
    own_boards(
        "grown-at-once",
        at_once=True,
        round_steps=lambda: [RollForAll()],
        turn_steps=lambda state, seat: [Place(seat, size=state.get("size"))],
        placement_rules=growing_on,
    ),
    own_boards(
        "charged",
        rounds=5,
        placement_rules=lambda state: [Tray(state.grid, map(Offer, SMALL_AND_LARGE))],
        after_action=dear_large_piece,
    ),
    own_boards(
        "raiding",
        turn_steps=lambda seat: [Roll(seat)],
        placement_rules=lambda state: [Grown(range(3, 8), 36), OnBoard(state.seats, "must lie on a board")],
    ),
]
PLUGINS = with_variants(*GAMES)
