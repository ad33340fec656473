from dataclasses import replace

import pytest

from gridwright import GridwrightError, Number, Pattern, load_rules
from gridwright.lab.comparison import compare
from gridwright.lab.hunt.quick import first_line
from gridwright.lab.sample import Sample
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.statistics import Tally
from gridwright.lab.sweep.candidates import Candidates
from gridwright.lab.sweep.known_lines import KnownLine
from gridwright.lab.sweep.suggestions import table_of
from gridwright.lab.sweep.targets import read_targets
from gridwright.lab.sweep.trade_offs import Measured, costs, side_effects, wrecks
from gridwright.playtest.answers import pins, simulate
from gridwright.playtest.answers.questions import suggest
from gridwright.playtest.rules import rule_sets
from tests.support.everything import plugin, variant
from tests.support.few_patterns import WALLED, few_patterns, only

TILTED = "shape-wars:bare,size=4,pieces=6,die=2,tilt"
FAIR = {"targets": ["first_mover=fair"], "bots": ["random"], "games": 60}


def pattern(name, **hooks):
    points = Number("points", "Points", default=5, low=1, high=99)
    return plugin(Pattern(name, form=f"The {name} is {{points}}.", options=[points]), **hooks)


def broken(state, seat):
    raise ValueError("out of order")


STRANGERS = [
    variant("tilt", score=lambda state, seat: 20 * (seat == state.first)),
    pattern("gift", score=lambda state, seat, options: options.points * (seat != state.first)),
    pattern("crash", score=broken),
    pattern(
        "halt",
        end=lambda state: state.round > 1,
        score=lambda state, seat: 20 * (seat != state.first),
    ),
]


@pytest.fixture
def plugins():
    return few_patterns(*STRANGERS)


def found_by(bench, rules, progress=lambda *_: None, **asked):
    return suggest(bench, rules, **asked).run(simulate.simulator(bench, Workers(bench.plugins)), progress)


def wall_in(rules):
    return first_line(Workers(rules.registry), plan_for(rules, ["steady"], 1, seed=7), 16, lambda: None)


@pytest.mark.parametrize("plugins", [only(*STRANGERS)])
def test_a_strangers_pattern_mends_an_edge_and_one_that_wrecks_or_crashes_is_left_out(bench):
    shares = []
    rule_sets.save(bench, "Version B", TILTED)
    found = found_by(bench, TILTED, lambda done, of: shares.append(done / of), **FAIR)
    assert {fix.rule for fix in found.winners} == {"Without Tilt. This goes: “The rule of tilt.”", "The gift is 20."}
    for fix in found.winners:
        assert fix.cures.startswith("It takes first mover wins from 100% to ")
        assert fix.n == 60
        assert bench.rules(fix.rules).rules_id == bench.rules(fix.reference).rules_id
    assert any(note.startswith("Crash was left out") and "out of order" in note for note in found.summary)
    assert [row.label for row in found.table.rows[1:]] == [fix.changes for fix in found.winners]
    assert {"Turns", "Board covered", "Skill wins"} <= {column.title for column in found.table.columns}
    assert shares == sorted(shares)
    assert (found.table.letters, found.summary[0][:6]) == (["B", "A", "C"], "Try A.")


@pytest.mark.parametrize("plugins", [only(STRANGERS[1])])
def test_it_says_so_when_nothing_helps(bench):
    found = found_by(bench, "shape-wars:bare,size=4,pieces=6,die=2", **FAIR | {"targets": ["turns=40..50"]})
    assert found.winners == []
    assert found.summary[0].startswith("No single rule was found that clearly helps")


@pytest.mark.parametrize("plugins", [only(STRANGERS[1])])
def test_it_says_so_when_there_is_nothing_to_mend(bench):
    found = found_by(bench, "shape-wars:bare,size=4,pieces=6,die=2", **FAIR | {"targets": ["turns=1..50"]})
    assert (found.winners, found.ranking) == ([], [])
    assert found.summary[0].startswith("These rules meet every target already")


@pytest.mark.parametrize("plugins", [few_patterns()])
def test_every_suggestion_stops_the_given_line_and_the_pinned_ones(bench):
    rules = bench.rules(WALLED)
    actions = wall_in(rules).actions
    pins.pin_line(bench, WALLED, 2, actions, "hunt", "Wall")
    line = {"rules": WALLED, "actions": actions}
    assert [pin.actions for pin in suggest(bench, WALLED).pinned] == [actions]
    found = found_by(bench, WALLED, line=line, bots=["random"], games=30)
    assert "Leave a move" in [fix.changes for fix in found.winners]
    assert len({fix.changes for fix in found.winners}) == len(found.winners)
    for fix in found.winners:
        assert fix.cures.startswith("It stops that line")
        assert not KnownLine(rules, 2, actions).gets_past(bench.rules(fix.rules))
        assert wall_in(bench.rules(fix.rules)) is None
    with pytest.raises(GridwrightError, match="stopped by these rules already"):
        suggest(bench, f"{WALLED},leave-a-move", line)


def test_a_pattern_that_is_on_already_is_tried_as_another_copy(plugins):
    rules = load_rules(f"{WALLED},head-start", plugins)
    made = Candidates(rules, plan_for(rules, ["random"], 1), lambda: None).all
    added = [list(one.rules.rule_set.edits_from(rules.rule_set)) for one in made if one.idea == "Head start"]
    assert ["head-start:2.points=3"] in added
    assert all(edit.startswith("head-start:2.") for edits in added for edit in edits)


def measured(skill=0.9, **means):
    def sample(**filled):
        return replace(Sample("", "", "", 2, n=400), **filled)

    def tally(mean):
        return Tally(400, 400 * mean, 400 * mean * max(mean, 1))

    means = {"turns": 20, "coverage": 0.8, "first_mover": 0.5, "shut_out": 0.2} | means
    return Measured(sample(tallies={name: tally(mean) for name, mean in means.items()}), sample(wins={0: tally(skill)}))


@pytest.mark.parametrize(
    ("change", "is_wrecked"),
    [
        ({"turns": 17}, False),
        ({"turns": 14}, True),
        ({"turns": 26}, True),
        ({"coverage": 0.5}, True),
        ({"skill": 0.85}, False),
        ({"skill": 0.65}, True),
    ],
)
def test_length_coverage_and_skill_must_stay_near_the_originals(change, is_wrecked):
    assert wrecks(measured(), measured(**change), []) == is_wrecked


def test_a_target_that_gets_worse_is_named_as_a_cost(plugins):
    targets = read_targets(["first_mover=fair", "shut_out=0"], [load_rules(WALLED, plugins)], 2)
    paid = costs(measured(), measured(first_mover=0.6, shut_out=0.02, turns=23), targets)
    assert list(paid) == ["first mover wins from 50% to 60%", "length from 20.0 to 23.0 turns"]


@pytest.mark.parametrize(
    ("change", "marked", "text"),
    [
        ({}, {}, "No cost showed in these games."),
        ({"skill": 0.98}, {"Skill wins": "higher"}, "It also takes skill wins from 67% to 98%."),
        ({"skill": 0.59}, {}, "It may take skill wins from 67% to 59%, but that is only a lean."),
        ({"shut_out": 0.265}, {}, "It may take shut-outs from 20% to 26%, but that is only a lean."),
        ({"first_mover": 0.8}, {"First mover wins": "worse"}, "It also takes first mover wins from 50% to 80%."),
    ],
)
def test_a_suggestions_text_agrees_with_the_marks_in_its_table(plugins, change, marked, text):
    targets = read_targets(["shut_out=0"], [load_rules(WALLED, plugins)], 2)
    rows = [measured(skill=0.67), measured(**{"skill": 0.67} | change)]
    comparison = compare([row.games for row in rows])
    columns = table_of(comparison, targets, rows, [None, None], 2).columns
    assert {column.title: column.cells[1].mark for column in columns if column.cells[1].mark} == marked
    assert side_effects(comparison, 1, *rows, targets) == text


@pytest.mark.parametrize("plugins", [few_patterns()])
def test_a_switch_that_is_turned_off_quotes_the_rule_that_goes(plugins):
    rules = load_rules("shape-wars:bare,corner-contact", plugins)
    made = Candidates(rules, plan_for(rules, ["random"], 1), lambda: None).all
    (own,) = [line.text for line in rules.rule_set.sheet if line.key == "corner-contact"]
    without = [one.sentence for one in made if one.idea.startswith("Without")]
    assert without == [f"Without Corner contact. This goes: “{own}”"]
