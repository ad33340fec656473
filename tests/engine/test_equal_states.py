"""Equal states play alike, whatever a plugin reads and whenever it reads it."""

import pickle
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import Avoid, Extra, Instead, Place, Touch, Veto, hookimpl, load_rules
from tests.support.everything import played, variant, with_variants


def column(state, number):
    return state.grid.box(number % state.grid.width, 0, 1, state.grid.height)


def through_the_other_seat(state, seat, rules):
    return [Avoid(column(state, 2), "no")] if seat == 0 and not rules.room(state, 1).free & column(state, 1) else []


HOOKS = {
    "reads-turn": {"placement_rules": lambda state: [Avoid(column(state, state.turn), "no")]},
    "reads-owner": {"placement_rules": lambda state, seat: [Avoid(column(state, 3), "no")][: state.owner != seat]},
    "reads-a-copy": {"placement_rules": lambda state: [Avoid(column(state, state.put("x", 1).round), "no")]},
    "reads-a-pickle": {
        "placement_rules": lambda state: [Avoid(column(state, pickle.loads(pickle.dumps(state)).turn), "")]
    },
    "reads-another-room": {"placement_rules": through_the_other_seat},
    "reads-the-mover": {"placement_rules": lambda state, rules: [Avoid(column(state, rules.to_move(state) or 0), "")]},
    "vetoes-later": {"placement_rules": lambda state: [Veto(lambda cells: cells & column(state, state.turn), "no")]},
    "touches-twice": {"placement_rules": lambda state: [Touch(~column(state, state.round), "no")]},
    "swaps": {
        "turn_steps": hookimpl(tryfirst=True)(lambda state, seat: [Instead("roll", Place(seat, 1))][: state.turn % 2])
    },
    "waits": {"extra_actions": lambda state: [Extra("wait", "Wait", lambda now: now.put("waited", state.turn), 0.3)]},
    "idles": {"extra_actions": lambda: [Extra("idle", "Idle", lambda now: now, 0.3)]},
}
PLUGINS = with_variants(*(variant(name, **hooks) for name, hooks in HOOKS.items()))


def all_that_is_seen(rules, state, seed):
    listed = [str(action) for action in islice(rules.legal_actions(state), 50)]
    drawn = None if rules.is_over(state) else str(rules.random_action(state, Random(seed)))
    return listed, drawn, rules.scores(state), [rules.is_blocked(state, seat) for seat in state.seats]


@given(
    st.sampled_from(["bare", "session-1", "session-3"]),
    st.sets(st.sampled_from(sorted(HOOKS)), min_size=1, max_size=3),
    st.integers(0, 2**32),
)
def test_a_state_its_pickled_copy_and_the_same_actions_on_fresh_rules_play_alike(preset, names, seed):
    spec = ",".join([f"shape-wars:{preset},size=5,die=4", *sorted(names)])
    rules, fresh, rng = load_rules(spec, PLUGINS), load_rules(spec, PLUGINS), Random(seed)
    state, echo = rules.start(), fresh.start()
    for step in range(60):
        copy = pickle.loads(pickle.dumps(state))
        assert state == copy == echo
        assert all_that_is_seen(rules, state, step) == all_that_is_seen(rules, copy, step)
        assert all_that_is_seen(rules, state, step) == all_that_is_seen(fresh, echo, step)
        if rules.is_over(state):
            break
        action = rules.random_action(state, rng)
        state, echo = rules.apply(state, action), fresh.apply(echo, str(action))
        assert state == rules.apply(copy, str(action))


def test_a_state_remembers_nothing_for_other_rules():
    plain, other = played("shape-wars:bare", "roll 1"), load_rules("shape-wars:bare,opposite-corners,respin")
    assert len(list(plain.rules.legal_actions(plain.state))) == 4
    assert {str(action) for action in other.legal_actions(plain.state)} == {"place a1", "respin"}


@pytest.mark.parametrize(("edits", "merges"), [("", True), (",corner-contact.avoid=last", False)])
def test_two_orders_of_the_same_moves_share_a_key_only_if_every_plugin_says_that_order_does_not_matter(edits, merges):
    orders = [("b2", "a3", "c1"), ("b2", "c1", "a3")] if edits else [("a2", "b1", "b2"), ("b1", "a2", "b2")]
    replies = ["g7", "f6", "e5"] if edits else ["h7", "h6", "h5"]
    keys = set()
    for order in orders:
        cells = ["a1", "h8", *(cell for pair in zip(order, replies, strict=True) for cell in pair)]
        game = played(f"shape-wars:bare{edits}", ";".join(f"roll 1; place {cell}" for cell in cells))
        keys.add(game.rules.key(game.state))
    assert len(keys) == (1 if merges else 2)
