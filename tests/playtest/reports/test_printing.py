from collections import Counter

import pytest

from gridwright import IllegalAction
from gridwright.engine import Replay, boxes
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports.printing import print_out
from gridwright.playtest.rules import rule_sets
from tests.support.everything import variant, with_variants


@pytest.mark.parametrize(
    "spec",
    [
        *("shape-wars", "shape-wars:bare", "shape-wars:session-1", "shape-wars:session-2,two-dice"),
        *("shape-wars,wrap,walls", "shape-wars,keep-out", "shape-wars:bare,sized,reach-for", "duo,leave-a-move"),
        *("tape-worm", "tape-worm:pennies", "tape-worm:digital", "duo", "hex", "reversi", "domineering"),
    ],
)
def test_the_rules_allow_one_example_and_refuse_the_other_for_the_reason_given(bench, spec):
    example, rules = print_out(bench, spec).example, bench.rules(spec)
    assert example == print_out(bench, spec).example
    before = Replay(rules, rules.player_counts[0], example.actions).state
    with pytest.raises(IllegalAction) as refusal:
        rules.apply(before, example.illegal.action)
    assert str(refusal.value) == example.illegal.refusal
    placed = rules.apply(before, example.legal.action).placed[-1]
    assert example.legal.picture["placed"][-1] == {"seat": placed.seat, "cells": boxes(before.grid, placed.cells)}


def test_there_is_no_example_without_shapes_or_with_a_rule_in_words(bench):
    rule_sets.save(bench, "Wordy", "duo", tweaks=["Keep off the edge"])
    assert print_out(bench, "amazons").example is None
    wordy = print_out(bench, "@wordy")
    assert (wordy.example, len(wordy.cut_outs)) == (None, 2)


def test_a_plugin_that_crashes_in_play_still_has_its_rules_printed(bench):
    crashing = variant("crashing", placement_rules=lambda state: [] if state.round < 2 else 1 / 0)
    printed = print_out(Bench(bench.journal, with_variants(crashing)), "shape-wars,crashing")
    assert (printed.example, printed.cut_outs) == (None, [])
    assert "The rule of crashing." in [line.text for line in printed.lines]


@pytest.mark.parametrize(
    ("spec", "seats", "sizes"),
    [
        ("duo", 2, {1: 1, 2: 1, 3: 2, 4: 5, 5: 12}),
        ("shape-wars,pieces=20,more-players", 4, {1: 20}),
        ("shape-wars,size=6,pieces=35", 2, {1: 35}),
        ("domineering", 2, {2: 16}),
        ("reversi", 2, {1: 64}),
        ("amazons", 2, {1: 4}),
    ],
)
def test_each_seat_gets_its_pieces(bench, spec, seats, sizes):
    assert [Counter(map(len, own.pieces)) for own in print_out(bench, spec).cut_outs] == [sizes] * seats


def test_strips_whose_length_players_choose_are_the_longest_allowed(bench):
    found = print_out(bench, "tape-worm,tape=2,segments=3").cut_outs
    assert [(own.strips, own.cut_to_length) for own in found] == [([(2, 44)] * 3, True)] * 4


def test_the_title_is_the_game_and_the_version(bench):
    rule_sets.save(bench, "v2", "hex,size=7")
    titles = [print_out(bench, spec) for spec in ("duo", "duo,handicap", "tape-worm:bare", "@v2")]
    assert [(printed.title, printed.version) for printed in titles] == [
        ("Duo", ""),
        ("Duo", "+ handicap"),
        ("Tape Worm", "bare"),
        ("Hex", "v2"),
    ]
