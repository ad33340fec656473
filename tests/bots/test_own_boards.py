"""The bots on boards of one's own, and where all decide at once."""

from dataclasses import dataclass
from random import Random

import pytest

from gridwright import AtOnce, Board, Decision, Effect, Game, Grown, OneOf, Place, load_rules, make_bot, play_game
from gridwright.bots import ladder
from gridwright.bots.territory import territories
from gridwright.engine import bot_action
from tests.support.everything import played, plugin, variant, with_variants
from tests.support.own_board_games import GAMES, PLUGINS, Pay
from tests.support.packing_games import covered

BOTS = ["steady", "greedy", "blocker", "mcts:5", "expert:1", "random"]


def wins(spec, bot, other, games):
    rules, total = load_rules(spec, PLUGINS), 0
    for seed in range(games):
        winners = play_game(rules, [other, bot] if seed % 2 else [bot, other], seed=seed).winners
        total += (seed % 2 in winners) / len(winners)
    return total / games


@pytest.mark.parametrize("spec", ["fill-up", "bazaar"])
def test_the_default_bot_beats_random_play_in_the_puzzles(spec):
    assert wins(spec, "steady", "random", 20) >= 0.85


@pytest.mark.parametrize("spec", ["grown", "grown-at-once"])
def test_it_packs_grown_shapes_too(spec):
    assert wins(spec, "steady", "random", 40) >= 0.7


@pytest.mark.parametrize(
    ("spec", "players"),
    [("fill-up,size=5", 1), ("fill-up,size=5", 6), ("bazaar,size=4", 2), ("bazaar,size=4", 4), ("raiding", 3)],
)
def test_every_bot_plays_a_game_to_its_end(spec, players):
    rules = load_rules(spec, PLUGINS)
    for start in range(0, len(BOTS), players):
        assert play_game(rules, (2 * BOTS)[start : start + players], players=players).finished


@pytest.mark.parametrize("bot", ["mcts:5", "expert:1"])
@pytest.mark.parametrize("spec", ["fill-up,size=5", "bazaar,size=5", "grown-at-once"])
def test_the_stronger_bots_are_no_weaker_than_the_default(spec, bot):
    """Each meets every position of one of steady's games. Expert draws on its generator first, so ties may differ."""
    rules = load_rules(spec, PLUGINS)
    moves = played(spec, ";".join(play_game(rules).actions), plugins=PLUGINS).moves
    for move in (move for move in moves if move.seat is not None):
        ours, theirs = (
            {str(bot_action(make_bot(name), rules, move.before, Random(seed))) for seed in seeds}
            for name, seeds in [(bot, range(3)), ("steady", range(12))]
        )
        assert ours & theirs


@pytest.mark.parametrize("spec", ["fill-up", "bazaar"])
def test_the_ladder_has_only_bots_that_play_the_puzzles_differently(spec):
    assert ladder(load_rules(spec, PLUGINS), 2) == ("random", "greedy", "steady")


@pytest.mark.parametrize(
    "bot", ["steady", "greedy", "blocker", "mcts:5", pytest.param("expert:1", marks=pytest.mark.slow)]
)
def test_a_cost_that_after_action_charges_is_seen(bot):
    """The large piece covers five cells and costs six points. The small one covers three, and is free."""
    assert play_game(load_rules("charged", PLUGINS), bot).scores == [15, 15]


@pytest.mark.parametrize("bot", ["steady", "greedy"])
def test_such_a_cost_is_seen_on_a_shared_board_too(bot):
    charged = next(game for game in GAMES if game.__name__ == "charged")
    shared = variant("shared", replaces={"setup"}, setup=lambda: [Board(10, 10)])
    assert play_game(load_rules("charged,shared", with_variants(charged, shared)), bot).scores == [15, 15]


@pytest.mark.parametrize("bot", BOTS)
def test_a_choice_does_not_depend_on_answers_that_are_still_hidden(bot):
    games = [played("grown-at-once", f"roll 3; place {cells}", plugins=PLUGINS) for cells in ("a1 a2 a3", "f6 e6 e5")]
    one, other = (str(bot_action(make_bot(bot), game.rules, game.state, Random(1))) for game in games)
    assert one == other


@dataclass(frozen=True)
class Bid(Decision):
    verb = "bid"

    def choices(self, state):
        return OneOf(range(3))

    def play(self, state, choice):
        return state.put("bid", (state.round, choice), seat=self.seat)


@dataclass(frozen=True)
class Settle(Effect):
    round: int

    def play(self, state):
        bids = [state.get("bid", seat=seat) for seat in state.seats]
        assert all(bid and bid[0] == self.round for bid in bids), "a bid is missing"
        return state.then(*(Pay(seat, -bid) for seat, (_, bid) in enumerate(bids)))


AUCTIONS = {
    "in a game at once": {
        "turn_steps": lambda seat: [Place(seat), Bid(seat)],
        "round_steps": lambda state: [Settle(state.round - 1)] * (state.round > 1),
    },
    "as a round begins": {
        "turn_steps": lambda seat: [Place(seat)],
        "round_steps": lambda state: [AtOnce(map(Bid, state.seats)), Settle(state.round)],
    },
}


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("when", AUCTIONS)
def test_no_bot_plays_on_to_a_step_that_needs_the_answers_that_it_cannot_see(when, bot):
    game = plugin(
        Game("auction", sheet={}, players=[2], at_once=when == "in a game at once"),
        setup=lambda: [Board(3, 3, per_seat=True)],
        placement_rules=lambda: [Grown(range(1, 2), 9)],
        score=lambda state, seat: covered(state, seat) - state.get("paid", 0, seat=seat),
        end=lambda state: state.round > 3,
        **AUCTIONS[when],
    )
    assert play_game(load_rules("auction", with_variants(game)), bot).finished


def test_territories_on_several_boards_are_the_same_for_each_shape_alone():
    game = played("raiding", "roll 3; place a1 b1 c1; roll 3", players=3, plugins=PLUGINS)
    grid, room = game.state.grid, game.rules.room(game.state, 1)
    shapes = [grid.named(cells) for cells in ("a6@0 b6@0 c6@0", "a1@1 a2@1 a3@1", "d4@2 d5@2 d6@2")]
    found = territories(grid, shapes, room, 0, False, 0, 0)
    assert found == [36 - 3 - 3, 36 - 3, 36 - 3]  # With no rival, a shape reaches the rest of its own board.
