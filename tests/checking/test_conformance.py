import random
import re
import time
from dataclasses import dataclass, replace

import pytest

from gridwright import (
    Avoid,
    Board,
    Chance,
    Decision,
    Game,
    Grown,
    Instead,
    Metric,
    Number,
    OneOf,
    Place,
    Registry,
    Round,
    Variant,
)
from gridwright.checking.conformance import check
from gridwright.testing import assert_conforms, play
from tests.support.everything import every_module, every_plugin, plugin, variant

# Duo's bonus takes all 21 pieces, and 20 points take every penny.
# Five strips, four players in teams and a race to 20 points each end before round 9. Random queens miss the centre.
IDLE_IN = {
    "duo": ["duo"],
    "first-to": ["tape-worm"],
    "last-round": ["bazaar", "duo", "fill-up", "shape-wars", "tape-worm"],
    "goal": ["amazons"],
}
# Reversi's first move always takes a third cell of the centre.
ONE_WINNER_IN = {"goal": ["reversi"]}


@pytest.mark.slow
@pytest.mark.parametrize("name", [it.name for it in every_plugin().plugins if it.declaration])
def test_every_plugin_in_the_repository_passes(name, plugins):
    report = check(name, plugins, games=1)
    assert (report.faults, report.skipped) == ([], [])
    warnings = "\n".join(report.warnings)
    idle_in = re.findall(r"never came into play in \d+ random games of (.*):bare", warnings)
    one_winner_in = re.findall(r"won in every random game of (.*):bare", warnings)
    assert (sorted(idle_in), one_winner_in) == (IDLE_IN.get(name, []), ONE_WINNER_IN.get(name, []))
    assert len(report.warnings) == len(idle_in) + len(one_winner_in), warnings
    # Amazons has no options, and no variant here fits it.
    assert report.rule_sets == 1 if name == "amazons" else report.rule_sets > 2


@dataclass(frozen=True)
class Do(Decision):
    verb = "do"

    effect: object
    answers: object = None
    secret: bool = False

    def choices(self, state):
        return self.answers or OneOf([1, 2, 3])

    def play(self, state, choice):
        return self.effect(state, choice)

    def secret_to(self):
        return self.seat if self.secret else None


@dataclass(frozen=True)
class Wobble(Chance):
    verb = "wobble"

    def choices(self, state):
        return Unseeded(range(50))


class Unseeded(OneOf):
    def sample(self, rng):
        return random.SystemRandom().randrange(50)


class Fussy(OneOf):
    def read(self, words):
        return OneOf([1, 2]).read(words)


class Lenient(OneOf):
    def read(self, words):
        return OneOf([1, 2, 3, 4]).read(words)


class Counter:
    count = 0


def count_in_place(state, choice):
    counter = state.get("faulty") or Counter()
    counter.count += 1
    return state.put("faulty", counter)


def unchanged(state, choice):
    return state


def each_turn(*arguments, **named):
    return {"turn_steps": lambda seat: [Do(seat, *arguments, **named)]}


def soon(state):
    return state.turn > 2


FAULTY = {
    "raises": ("crash", {"score": lambda state, seat: 1 // (state.grid.count(state.pieces[seat]) - 6)}),
    "scores a set of cells": ("score", {"score": lambda state, seat: state.pieces[seat]}),
    "exits": ("crash", {"score": lambda: __import__("sys").exit(3)}),
    "returns nonsense": ("crash", {"placement_rules": lambda: ["a1"]}),
    "forgets to return": ("crash", each_turn(lambda state, choice: None)),
    "crashes at its option's limit": ("crash", {"score": lambda options: 10 // (options.n - 1)}),
    "keeps clearing the board": ("endless", each_turn(lambda state, choice: state.give(state.grid.cells, None))),
    "stores a list": ("mutation", each_turn(lambda state, choice: state.put("faulty", [choice]))),
    "changes an object in place": ("mutation", each_turn(count_in_place)),
    "rolls its own dice": ("randomness", {"score": lambda: random.randint(0, 1)}),
    "reads the clock": ("randomness", {"score": lambda: time.perf_counter_ns()}),
    "samples without the rng": ("randomness", {"setup": lambda: [Wobble()]}),
    "refuses what it lists": ("disagreement", each_turn(unchanged, Fussy([1, 2, 3]))),
    "accepts what it does not list": ("disagreement", each_turn(unchanged, Lenient([1, 2, 3]))),
    "stores a secret openly": ("leak", each_turn(lambda state, choice: state.put("faulty", choice), secret=True)),
    "takes a secret aloud": ("leak", each_turn(lambda state, choice: state.put("faulty", choice, seat=0, secret=True))),
    "closes every cell": ("unplayable", {"placement_rules": lambda state: [Avoid(state.grid.cells, "no")]}),
    "scores NaN": ("crash", {"score": lambda: float("nan")}),
    "gives a second Grown": ("crash", {"placement_rules": lambda: [Grown(range(1, 7), 99)]}),
    "gives two Rounds": ("crash", {"seat_order": lambda order: [Round(order), Round(order[::-1])]}),
    "calls its metric wins": ("crash", {"metrics": lambda: [Metric("wins", "Wins", measure=lambda state: 1)]}),
    "draws nonsense": ("crash", {"describe": lambda: ["a1"]}),
    "ends at once": ("unplayable", {"end": lambda: True}),
    "ends by its own dice": ("randomness", {"end": lambda state: state.turn > 2 and random.random() < 0.5}),
    "yields its ending": ("crash", {"end": lambda: (yield False)}),
    "returns one winner": ("crash", {"end": soon, "winners": lambda seat: seat}),
    "names a seat that is not there": ("crash", {"end": soon, "winners": lambda: [2]}),
    "draws lots for the winner": ("randomness", {"end": soon, "winners": lambda: [random.randrange(2)]}),
}


def with_faulty(hooks, game="shape-wars", name="faulty"):
    declared = Variant(name, games=[game], rule="Wrong on purpose.", options=[Number("n", "N", 2, 1, 3)])
    own = [it for it in every_module() if it.__name__.endswith((".game", ".respin"))]
    return Registry([*own, plugin(declared, **hooks)])


@pytest.mark.parametrize(("kind", "hooks"), FAULTY.values(), ids=FAULTY)
def test_each_kind_of_fault_is_found_with_a_short_way_there(kind, hooks):
    report = check("faulty", with_faulty(hooks), games=1)
    assert [fault.kind for fault in report.faults] == [kind]
    assert len(report.faults[0].actions) <= 12


def test_a_variant_that_gives_away_the_games_secret_is_found():
    def after_action(seat, action):
        return [Do(seat, unchanged, OneOf(action.choice))] if action.verb == "tear" else []

    report = check("faulty", with_faulty({"after_action": after_action}, "tape-worm"), games=1)
    assert [fault.kind for fault in report.faults] == ["leak"]


def test_the_printed_actions_reproduce_the_fault():
    plugins = with_faulty(FAULTY["raises"][1])
    with pytest.raises(AssertionError, match="ZeroDivisionError") as failure:
        assert_conforms("faulty", plugins)
    call = str(failure.value).partition("gridwright.testing.")[2].splitlines()[0]
    with pytest.raises(ZeroDivisionError):
        eval(call[:-1] + ", plugins=plugins)", {"play": play, "plugins": plugins})


def test_a_fault_that_shows_only_beside_another_variant_is_found():
    hooks = {"after_action": lambda action: [1 / 0] if action.verb == "respin" else [], "score": lambda: 1}
    (fault,) = check("faulty", with_faulty(hooks)).faults
    assert (fault.kind, fault.rules, fault.actions[-1]) == ("crash", "shape-wars:bare,faulty,respin", "respin")


def test_a_neighbours_fault_is_not_blamed_on_the_plugin():
    report = check("respin", with_faulty({"score": lambda: 1 / 0}))
    assert (report.faults, len(report.skipped)) == ([], 1)


IDLE = {
    "swaps a step that is never there": {"turn_steps": lambda seat: [Instead("end", Place(seat, 2))]},
    "scores nothing": {"score": lambda: 0},
    "never ends anything": {"end": lambda: None},
    "never names a winner": {"winners": lambda: None},
}


@pytest.mark.parametrize("hooks", IDLE.values(), ids=IDLE)
def test_a_variant_that_changes_nothing_is_found(hooks):
    report = check("idle", Registry([tiny_game(corners_held), variant("idle", **hooks)]), games=1)
    assert [fault.kind for fault in report.faults] == ["no-effect"]


def test_a_faulty_neighbour_does_not_hide_that_a_variant_changes_nothing():
    plugins = Registry(
        [tiny_game(corners_held), variant("faulty", score=lambda: random.randint(0, 3)), variant("idle")]
    )
    assert [fault.kind for fault in check("idle", plugins, games=1).faults] == ["no-effect"]


@pytest.mark.parametrize(
    ("hook", "advice"),
    [(lambda: Avoid(1, "no"), "should `yield` it"), (lambda: [Avoid("d4", "no")], "state.grid.named")],
)
def test_a_beginners_slip_is_explained(hook, advice):
    assert advice in check("faulty", with_faulty({"placement_rules": hook}), games=1).faults[0].message


@pytest.mark.slow
def test_a_plugin_of_bots_is_checked_by_playing_them():
    plugins = Registry([it for it in every_module() if "classics" not in it.__name__])  # Their games are long.
    report = check("gridwright.bots", plugins, games=1)
    assert (report.faults, report.games) == ([], 6 * 5)  # Each bot plays each game.


def test_replacing_the_ending_with_nothing_is_a_fault():
    (fault,) = check("endless", with_faulty({}).add(variant("endless", {"end"}, score=lambda: 1))).faults
    assert (fault.kind, fault.message.startswith('endless replaces "end"')) == ("load", True)


def test_a_rule_that_never_comes_into_play_is_a_warning_for_its_own_plugin_alone():
    fixed = variant("fixed", {"roll"}, turn_steps=lambda seat: [Place(seat, 2)])
    fixed.VARIANT = replace(fixed.VARIANT, games=["shape-wars"])
    idle = "Re-spin never came into play in 100 random games of shape-wars:bare,fixed,respin."
    for name, warnings in [("fixed", []), ("respin", [idle])]:
        report = check(name, with_faulty({"score": lambda: 1}).add(fixed), games=1)
        assert (report.faults, report.warnings) == ([], warnings)
    assert report.warnings[0] in str(report)


def tiny_game(score=None, hooks=None, **declared):
    hooks = {"setup": lambda: [Board(3, 3)], "turn_steps": lambda seat: [Place(seat)], **(hooks or {"score": score})}
    return plugin(Game("tiny", sheet={}, **declared), placement_rules=lambda: [Grown(range(1, 2), 9)], **hooks)


@pytest.mark.parametrize("breaks_at", [lambda state: len(state.placed) == 3, lambda state: state.pieces == (1, 2)])
def test_a_variant_is_not_blamed_for_a_game_that_crashes_without_it(breaks_at):
    plugins = Registry([tiny_game(lambda state: 1 // (not breaks_at(state))), variant("mine", score=lambda: 1)])
    report = check("mine", plugins, games=60)
    assert (report.faults, len(report.skipped)) == ([], 1)
    assert str(report).endswith("mine could not be checked, since every rule set fails without it too.")
    assert [fault.kind for fault in check("tiny", plugins, games=60).faults] == ["crash"]


def test_a_false_promise_that_order_does_not_matter_is_found():
    last_wins = tiny_game(lambda state, seat: any(it.seat == seat for it in state.placed[-1:]), order_matters=False)
    assert [fault.kind for fault in check("tiny", Registry([last_wins])).faults] == ["order"]


def test_a_hook_that_gives_nothing_is_a_warning_though_another_works():
    report = check("faulty", with_faulty({"score": lambda: 1, "placement_rules": lambda: None}), games=1)
    expected = "The placement_rules hook of faulty gave nothing in any game. Does it lack a `yield` or a `return`?"
    assert (report.faults, report.warnings) == ([], [expected])


@pytest.mark.parametrize(("paid_after", "warns"), [(0, False), (3, True)])
def test_a_choice_that_matters_and_that_the_default_bot_cannot_see_into_is_a_warning(paid_after, warns):
    hooks = {
        "setup": lambda: [Do(0, lambda state, choice: state.put("faulty", choice))],
        "score": lambda state, seat: state.get("faulty", 0) if seat == 0 and len(state.placed) >= paid_after else 0,
    }
    report = check("faulty", with_faulty(hooks), games=1)
    assert report.faults == []
    assert ['at "do" changes the result, but looks all the same to steady' in it for it in report.warnings] == [
        True
    ] * warns


def holder_of_the_centre(state):
    return [seat for seat in state.seats if state.pieces[seat] & state.grid.named("b2")]


def early_corners(state, seat):
    """Takes skill even with no opponent, who would otherwise always get all four."""
    return sum(shape.seat == seat and bool(shape.cells & state.grid.corners) for shape in state.placed[:4])


def corners_held(state, seat):
    return state.grid.count(state.pieces[seat] & state.grid.corners)


@pytest.mark.parametrize("declared", [{"players": [1]}, {"players": [1, 2, 3]}, {"sides": [(0, 1)]}])
@pytest.mark.parametrize("hook", [{"winners": holder_of_the_centre}, {"score": lambda state: len(state.placed) % 2}])
def test_a_game_for_one_seat_or_one_side_passes(declared, hook):
    hooks = {"after_action": lambda action: [Do(0, unchanged)] * (action.verb == "place")}
    report = check("tiny", Registry([tiny_game(hooks=hooks | hook, **declared)]), games=1)
    assert report.faults == []


@pytest.mark.parametrize(
    ("hooks", "warning"),
    [
        ({"end": soon}, "Every seat tied"),
        ({"winners": lambda: None}, "Nobody won"),
        ({"winners": lambda state: [state.first]}, "Only seat 0 won"),
        ({"winners": holder_of_the_centre}, None),
    ],
)
def test_a_result_that_never_varies_is_a_warning(hooks, warning):
    report = check("tiny", Registry([tiny_game(hooks=hooks)]), games=1)
    assert report.faults == []
    assert [it.partition(" in every random game")[0] for it in report.warnings] == ([warning] if warning else [])


def test_a_winner_that_depends_on_the_order_breaks_a_promise_that_nothing_does():
    game = tiny_game(hooks={"end": soon, "winners": lambda state: [state.placed[-1].seat]}, order_matters=False)
    assert [fault.kind for fault in check("tiny", Registry([game])).faults] == ["order"]


@pytest.mark.parametrize(
    ("declared", "hooks"),
    [
        ({"players": [1], "games": ["tiny"]}, {}),
        ({"sides": [(0, 1)]}, {}),
        ({}, {"end": soon}),
        ({}, {"winners": holder_of_the_centre}),
    ],
)
def test_seats_sides_an_ending_or_a_winner_is_effect_enough(declared, hooks):
    plugins = Registry([tiny_game(early_corners), plugin(Variant("mine", rule="Mine.", **declared), **hooks)])
    report = check("mine", plugins, games=1)
    assert (report.faults, report.skipped, report.warnings) == ([], [], [])


def test_a_fault_is_found_with_each_number_of_players():
    for count in (1, 2, 3, 4, 5, 6):
        game = tiny_game(lambda state, count=count: 1 // (len(state.seats) - count), players=range(1, 7))
        report = check("tiny", Registry([game]), games=1)
        assert [fault.players for fault in report.faults] == [count]
        assert (f"players={count}" in str(report)) == (count != 2)


def test_a_variant_that_was_written_for_two_is_only_warned_about_more():
    def duel(state, seat):
        (opponent,) = state.opponents(seat)
        return corners_held(state, opponent)

    more = plugin(Variant("more", rule="Up to three.", games=["tiny"], players=[2, 3]))
    plugins = Registry(
        [tiny_game(corners_held), more, variant("duel", score=lambda state, seat: 2 * duel(state, seat))]
    )
    report = check("duel", plugins, games=1)
    assert (report.faults, ["declare players=[2]" in it for it in report.warnings]) == ([], [True])
    assert check("more", plugins, games=1).faults == []


def test_many_neighbours_add_no_trials_and_a_fault_is_still_pinned_on_one():
    def beside(count):
        clashing = variant("mine", score=lambda rules: 1 // ("other-7" not in rules.options))
        others = [variant(f"other-{number}", score=lambda: 1) for number in range(count)]
        return check("mine", Registry([tiny_game(corners_held), clashing, *others]), games=1)

    few, many = beside(5), beside(20)
    assert (few.faults, few.rule_sets) == ([], many.rule_sets)
    assert [fault.rules for fault in many.faults] == ["tiny:bare,mine,other-7"]


def test_a_game_that_refuses_a_variant_for_any_game_is_named_and_left_out():
    games = [it for it in every_module() if it.__name__.endswith((".hex", ".reversi"))]
    report = check("mine", Registry([*games, variant("mine", score=corners_held)]), games=1)
    assert (report.faults, "Not for Hex: mine gives points, but" in str(report)) == ([], True)
    (fault,) = check("mine", Registry([games[0], variant("mine", score=corners_held)]), games=1).faults
    assert fault.kind == "load"


def test_a_game_that_promises_no_draws_is_held_to_it():
    game = Game("even", sheet={"end": "Both win."}, can_draw=False)
    hooks = {"setup": lambda: [Board(2, 2)], "end": lambda state: state.turn > 1, "winners": lambda: [0, 1]}
    even = plugin(game, **hooks, **each_turn(unchanged))
    assert [fault.kind for fault in check("even", Registry([even]), games=1).faults] == ["draw"]
