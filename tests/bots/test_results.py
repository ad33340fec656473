"""Bots play for the result that the rules give, whoever is on their side."""

from math import comb
from random import Random

import pytest

from gridwright import Board, Game, Grown, Place, Touch, load_rules, make_bot
from gridwright.bots.evaluation import Evaluator
from gridwright.bots.results import results
from gridwright.bots.territory import territories
from gridwright.engine import Replay, bot_action
from gridwright_classics.hex import has_joined
from tests.support.everything import played, plugin, variant, with_variants

THINKING = ["greedy", "steady", "blocker", "mcts:10", "expert:1"]


def joined(state):
    return [seat for seat in state.seats if has_joined(state, seat)]


def fewest_points(state, rules):
    return [seat for seat in state.seats if rules.score(state, seat) == min(rules.scores(state))]


def snake(state, seat):
    yield Grown(range(1, 2), 3 - state.pieces[seat].bit_count())
    yield Touch(state.grid.edge_neighbours(state.pieces[seat]) or state.grid.corners, "must go on")


PLUGINS = with_variants(
    variant("stuck-wins", {"winners"}, winners=lambda seat: [seat]),
    variant("chain-loses", {"winners"}, winners=lambda state: state.opponents(*joined(state))),
    variant("fewest", {"winners"}, winners=fewest_points),
    variant("unaided", {"evaluate"}, evaluate=lambda: 0),
    plugin(
        Game("forage", sheet={}, players=[1, 2], sides=[(0, 1)]),
        setup=lambda: [Board(5, 3)],
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=snake,
        score=lambda state, seat: state.grid.count(state.pieces[seat] & state.grid.box(0, 0, 5, 1)),
    ),
)


def choices(bot, game, seeds=4):
    return {str(bot_action(make_bot(bot), game.rules, game.state, Random(seed))) for seed in range(seeds)}


def finished(spec, bot, seed, players=2):
    """The bot's side, which changes with the seed, and a game between it and random play."""
    game, rng = Replay(load_rules(spec, PLUGINS), players), Random(seed)
    side = game.state.sides[seed % len(game.state.sides)]
    while not game.rules.is_over(state := game.state):
        is_ours = game.rules.to_move(state) in side
        game.play(
            bot_action(make_bot(bot), game.rules, state, rng) if is_ours else game.rules.random_action(state, rng)
        )
    return side, game


def wins(spec, bot, games, players=2):
    ends = [finished(spec, bot, seed, players) for seed in range(games)]
    return sum(results(game.rules, game.state)[side[0]] for side, game in ends)


@pytest.mark.parametrize("bot", ["blocker", "mcts:3", "expert:1"])
@pytest.mark.parametrize(
    ("spec", "players"),
    [
        ("hex,size=3", 2),
        ("hex,size=2,unaided", 2),
        ("reversi,size=4", 2),
        ("domineering,width=4,height=4", 2),
        ("shape-wars:session-1,size=5,pieces=4,more-players,teams,wrap,territory", 4),
        ("shape-wars:session-1,size=5,pieces=4,more-players,first-to.points=3", 3),
        ("shape-wars:session-1,size=4,pie,two-dice,bonus-cells,coin-toss.before_roll=true", 2),
    ],
)
def test_a_bot_finishes_a_game_under_these_rules(bot, spec, players):
    _, game = finished(spec, bot, 1, players)
    assert game.rules.winners(game.state)


def chance_for_a_coin(games, least):
    return sum(comb(games, heads) for heads in range(least, games + 1)) / 2**games


@pytest.mark.parametrize(
    ("spec", "players", "games", "least"),
    [
        ("hex,size=6", 2, 20, 18),
        ("hex,size=5,unaided", 2, 8, 8),
        ("hex,size=5,chain-loses", 2, 20, 16),
        ("reversi", 2, 20, 16),
        ("domineering,width=6,height=6", 2, 20, 18),
        ("domineering,width=6,height=6,stuck-wins", 2, 20, 16),
        pytest.param("amazons", 2, 8, 8, marks=pytest.mark.slow),
        ("shape-wars:bare,size=6,two-dice,fewest", 2, 20, 16),
        ("shape-wars:bare,more-players,teams", 4, 40, 30),
    ],
)
def test_greedy_beats_random_under_these_rules(spec, players, games, least):
    """Its edge is smaller under some: see the next two tests. A draw counts as half a win."""
    assert chance_for_a_coin(games, least) < 0.01
    assert wins(spec, "greedy", games, players) >= least


def test_on_a_wrapped_board_greedy_draws_often_and_wins_most_of_the_other_games():
    """Nobody can be walled in against an edge, so both sides often place every piece."""
    ends = [finished("shape-wars:bare,wrap", "greedy", seed) for seed in range(200)]
    shares = [results(game.rules, game.state)[side[0]] for side, game in ends]
    won, drawn, lost = map(shares.count, (1, 0.5, 0))
    assert drawn > 200 / 3
    assert chance_for_a_coin(won + lost, won) < 0.001


@pytest.mark.slow
def test_when_the_fewest_pieces_win_greedy_beats_random_by_more_than_luck():
    """The dice say how many pieces go down, so the edge is small, and takes many games to show."""
    assert chance_for_a_coin(1000, int(wins("shape-wars:bare,size=6,fewest", "greedy", 1000))) < 0.01


BOTH_ONE_SHORT = "place a1; place b5; place a2; place c5; place a3; place d5; place a4; place e5"


@pytest.mark.parametrize("bot", THINKING)
def test_a_bot_takes_a_win_in_one(bot):
    assert choices(bot, played("hex,size=5", BOTH_ONE_SHORT)) == {"place a5"}


@pytest.mark.parametrize("bot", THINKING)
@pytest.mark.parametrize("spec", ["hex,size=7", "hex,size=7,unaided"])
def test_a_bot_stops_a_win_in_one(bot, spec):
    script = "; ".join(f"place a{row}; place g{row}" for row in range(1, 6)) + "; place a6"
    assert choices(bot, played(spec, script, plugins=PLUGINS), 1) == {"place a7"}


@pytest.mark.parametrize("bot", THINKING)
def test_a_bot_does_not_make_the_chain_that_loses(bot):
    assert "place a5" not in choices(bot, played("hex,size=5,chain-loses", BOTH_ONE_SHORT, plugins=PLUGINS), 2)


@pytest.mark.parametrize("bot", THINKING)
def test_a_bot_finds_a_win_that_takes_the_three_decisions_of_one_turn(bot):
    rules = load_rules("amazons", PLUGINS)
    start, rng = rules.start(), Random(0)
    named = start.grid.named
    state = start.give(start.grid.cells, None).give(named("a1"), 1).give(named("e5 j10"), 0)
    state = state.bar(start.grid.cells & ~named("a1 b1 c1 d1 e1 e2 e3 e4 e5 j8 j9 j10"))
    while rules.to_move(state) == 0:
        state = rules.apply(state, bot_action(make_bot(bot), rules, state, rng))
    assert rules.winners(state) == [0]


@pytest.mark.parametrize("bot", THINKING)
def test_a_bot_ends_a_race_to_a_score_that_it_would_win(bot):
    game = played("shape-wars:bare,two-dice,first-to.points=3", "roll 2; roll 3")
    assert choices(bot, game) == {"pick 3"}


@pytest.mark.parametrize("bot", THINKING)
@pytest.mark.parametrize("players", [1, 2])
def test_with_no_opponent_a_bot_plays_for_the_most_points(bot, players):
    _, game = finished("forage", bot, 0, players)
    assert sum(game.rules.scores(game.state)) == {1: 3, 2: 5}[players]


def test_partners_share_one_lead_and_a_whole_win():
    corners = "roll 3; place a1 a2 a3; roll 2; place h8 h7; roll 1; place h1; roll 1; place a8"
    game = played("shape-wars:bare,more-players,teams,first-to.points=4", f"{corners}; roll 1", 4)
    ours, theirs, partners, _ = Evaluator(game.rules, game.state).leads(game.state)
    assert ours == partners == -theirs
    game.play("place a4")
    assert results(game.rules, game.state) == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("first", "wanted"), [("roll 6; roll 6; place a1 b2 c3 d4 e5 d5", "swap"), ("roll 1; roll 1; place a1", "keep")]
)
def test_greedy_swaps_for_a_large_first_shape_only(first, wanted):
    assert choices("greedy", played("shape-wars:bare,diagonal,pie,two-dice", first)) == {wanted}


def test_room_is_counted_across_the_edges_of_a_wrapped_board():
    game = played("shape-wars:bare,size=4,wrap", "roll 1")
    grid, room = game.state.grid, game.rules.room(game.state, 0)
    either_side, theirs = [grid.named("b2"), grid.named("d4")], grid.named("a1")
    inside, across = territories(grid, either_side, room, 0, False, theirs, grid.cells)
    assert inside == across
