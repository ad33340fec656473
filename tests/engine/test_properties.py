"""What must hold in every game, under any rules that load."""

import pickle
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gridwright import IllegalAction, Number, Registry, RulesError, Switch, load_rules
from gridwright.engine.play.replay import Replay
from gridwright.engine.position.shapes import GrownShapes
from tests.support.everything import every_module, every_plugin

PLUGINS = every_plugin()
SMALL = {"size": 6, "die": 5, "pieces": 20, "width": 24, "height": 24, "segments": 4, "count": 4, "pairs": 4}


@st.composite
def games(draw, names=("shape-wars", "shape-wars", "tape-worm")):
    """A finished random game under random variants and options, kept small enough to list."""
    game = PLUGINS.game(draw(st.sampled_from(names)))
    variants = [it for it in PLUGINS.variants(game).values() if draw(st.integers(0, 2)) == 0]
    edits = [it.name for it in variants]
    for prefix, option in [("", it) for it in game.options] + [
        (f"{v.name}.", it) for v in variants for it in v.options
    ]:
        if isinstance(option, Number):
            value = draw(st.integers(option.low, SMALL.get(option.name) or option.high))
        else:
            value = draw(st.booleans() if isinstance(option, Switch) else st.sampled_from(option.choices))
        edits.append(f"{prefix}{option.name}={value}")
    try:
        rules = load_rules(",".join([f"{game.name}:bare", *edits]), PLUGINS)
    except RulesError:
        assume(False)
    replay, rng = Replay(rules, draw(st.sampled_from(rules.player_counts))), Random(draw(st.integers(0, 2**32)))
    while not rules.is_over(replay.state):
        replay.play(rules.random_action(replay.state, rng))
    return replay


def accepts(rules, state, text):
    try:
        rules.apply(state, text)
    except IllegalAction:
        return False
    return True


@settings(max_examples=120)
@given(games())
def test_listing_sampling_and_checking_agree(game):
    rules, rng = game.rules, Random(0)
    for move in game.moves:
        listed = [str(action) for action in islice(rules.legal_actions(move.before), 3000)]
        sampled = [str(rules.random_action(move.before, rng)) for _ in range(4)]
        assert len(listed) == len(set(listed))
        assert all(accepts(rules, move.before, text) for text in [*sampled, *rng.choices(listed, k=4)])
        if len(listed) < 3000:
            others = [*sampled, "pass", *rng.choices(game.actions, k=8)]
            assert [accepts(rules, move.before, text) for text in others] == [text in listed for text in others]


@settings(max_examples=25)
@given(games(["shape-wars"]))
def test_every_set_of_cells_is_accepted_exactly_when_it_is_listed(game):
    rules, grid = game.rules, game.state.grid
    for move in [it for it in game.moves if it.step.verb == "place"][::4]:
        listed = {str(action) for action in rules.legal_actions(move.before)}
        empty = list(grid.each(move.before.empty))[:14]
        for cells in (cells for size in (1, 2, 3) for cells in combinations(empty, size)):
            text = f"place {grid.names(sum(cells))}"
            assert accepts(rules, move.before, text) == (text in listed)


@given(games(["shape-wars"]))
def test_the_cells_that_light_up_are_those_that_complete_a_listed_shape(game):
    rng, grid = Random(0), game.state.grid
    for move in game.moves[:40]:
        if isinstance(choices := game.rules.question(move.before).choices, GrownShapes):
            shapes, picked = list(choices), 0
            for _ in range(4):
                expected = 0
                for shape in shapes:
                    expected |= shape & ~picked if shape & picked == picked else 0
                assert choices.extensions(picked) == expected
                picked |= rng.choice(list(grid.each(expected or grid.cells)))


@given(games())
def test_pieces_are_conserved(game):
    rules = game.rules
    in_play = [move.after for move in game.moves if move.after.first is not None]
    for state in in_play:
        assert sum(cells.bit_count() for cells in state.pieces) == sum(it.cells.bit_count() for it in state.placed)
        assert not any(one & other for one, other in combinations([*state.pieces, state.barred], 2))
        for seat in state.seats:
            supply = rules.room(state, seat).supply
            assert supply >= 0
            assert supply + state.pieces[seat].bit_count() == rules.room(in_play[0], seat).supply


@given(games())
def test_old_states_never_change(game):
    state, seen = game.rules.start(len(game.state.seats)), []
    for action in game.actions:
        seen.append((state, hash(state), pickle.loads(pickle.dumps(state)), action))
        state = game.rules.apply(state, action)
    for (old, old_hash, copy, action), move in zip(seen, game.moves, strict=True):
        assert (old, hash(old)) == (copy, old_hash)
        # The copy remembers nothing, so this also shows that what a state remembers is right.
        assert game.rules.apply(old, action) == game.rules.apply(copy, action) == move.after


@pytest.mark.slow
@given(games(), st.randoms(use_true_random=False))
def test_the_order_of_plugins_does_not_matter(game, rng):
    modules, (head, *edits) = every_module(), game.rules.spec.split(",")
    rules = load_rules(",".join([head, *rng.sample(edits, len(edits))]), Registry(rng.sample(modules, len(modules))))
    assert rules.rules_id == game.rules.rules_id
    assert Replay(rules, len(game.state.seats), game.actions).state == game.state


@given(
    games(),
    st.lists(st.sampled_from(["place", "tape", "tear", "roll", "a1", "E", "4", "-1", "3,5", "٣", "\0"]))
    | st.lists(st.text()),
)
def test_any_text_is_either_played_or_refused(game, words):
    for move in game.moves[:6]:
        for text in (" ".join(words), " ".join([move.step.verb, *words])):
            assert accepts(game.rules, move.before, text) in (True, False)


def test_a_state_cannot_be_assigned_to():
    with pytest.raises(AttributeError):
        load_rules("shape-wars").start().pieces = (1, 2)


def test_an_action_from_another_state_is_checked_afresh():
    rules = load_rules("shape-wars:bare")
    state = rules.apply(rules.start(), "roll 1")
    action = rules.random_action(state, Random(0))
    with pytest.raises(IllegalAction, match="only empty cells"):
        rules.apply(rules.apply(rules.apply(state, action), "roll 1"), action)
