from dataclasses import replace
from itertools import groupby

import pytest

from gridwright import Registry, RulesError, Variant, load_rules
from gridwright.engine import SheetLine
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.rules import catalogue, rule_sets
from gridwright.playtest.rules.switchboard import switchboard
from tests.support.everything import plugin, variant, with_variants

HEADINGS = ["What you need", "Set-up", "Each round", "Your turn", "The end", "Scoring"]


def sections(bench, spec):
    lines = [line for line in catalogue.sheet(bench, spec).lines if line.change != "removed"]
    return [(heading, [line.key for line in group]) for heading, group in groupby(lines, lambda line: line.section)]


def test_each_sentence_stands_in_its_place(bench):
    spec = "shape-wars:bare,two-dice,respin,diagonal,walls,handicap,last-round,keep-out,fresh-start"
    assert sections(bench, spec) == [
        ("What you need", ["board", "players", "die"]),
        ("Set-up", ["first", "walls"]),
        ("Your turn", ["two-dice", "roll", "respin", "diagonal", "start", "contact", "fallback", "keep-out"]),
        ("The end", ["end", "fresh-start", "last-round"]),
        ("Scoring", ["coverage", "handicap", "winners"]),
    ]
    assert switchboard(bench, spec).lines == catalogue.sheet(bench, spec).lines


def test_where_all_play_at_once_there_are_rounds_and_no_turns(bench):
    assert sections(bench, "fill-up") == [
        ("What you need", ["board", "deck", "players"]),
        ("Set-up", ["blots", "shuffle"]),
        ("Each round", ["cards", "place", "shapes", "miss"]),
        ("The end", ["end"]),
        ("Scoring", ["coverage", "lines", "winners"]),
    ]


def test_what_happens_as_a_round_begins_comes_before_the_turn(bench):
    bench = Bench(bench.journal, with_variants(variant("dawn", round_steps=lambda state: [])))
    assert sections(bench, "shape-wars:bare,dawn")[1:3] == [("Set-up", ["first"]), ("Each round", ["dawn"])]


@pytest.mark.parametrize(("spec", "word"), [("fill-up,blots=0", "blot"), ("fill-up,line=0", "rows")])
def test_a_puzzle_is_silent_about_what_is_set_to_nothing(bench, spec, word):
    assert word in " ".join(catalogue.sheet(bench, "fill-up").sheet)
    assert word not in " ".join(catalogue.sheet(bench, spec).sheet)


def test_every_bundled_game_and_variant_keeps_to_the_usual_headings(bench):
    for game in catalogue.games(bench):
        for edit in ["", *(offered.name for offered in game.variants)]:
            headings = [line.section for line in switchboard(bench, f"{game.name}:bare,{edit}").lines]
            assert headings == sorted(headings, key=HEADINGS.index)


@pytest.mark.parametrize(
    ("spec", "gone", "there"),
    [
        ("shape-wars,two-dice,die=8", "sided die", "You need two 8-sided dice."),
        ("tape-worm,teams", "Two to four", "Four people play, in two teams."),
        ("tape-worm,trailer-first", "round the table", "lowest score up"),
        ("tape-worm:pennies", "crossing", "Each penny that you have eaten"),
        ("reversi,handicap", "more pieces wins", "The highest score wins."),
    ],
)
def test_a_variant_takes_away_the_line_that_it_makes_untrue(bench, spec, gone, there):
    text = " ".join(catalogue.sheet(bench, spec).sheet)
    assert gone not in text
    assert there in text


def test_a_rewording_can_remove_a_line_but_not_bring_back_one_that_is_replaced():
    plugins = with_variants(plugin(Variant("terse", rule="Hush.", rewords={"die": "", "link": "Linked.", "no": "No."})))
    lines = {line.key for line in load_rules("shape-wars:bare,terse,diagonal", plugins).rule_set.sheet}
    assert lines.isdisjoint({"die", "link", "no"})


def test_rewording_a_line_that_its_game_lacks_is_refused():
    typo = plugin(Variant("typo", rule="Oops.", games=["shape-wars"], rewords={"rol": "Roll."}))
    with pytest.raises(RulesError, match=r'rewords "rol", but shape-wars has no such line.*roll'):
        load_rules("shape-wars,typo", with_variants(typo))


def test_rules_in_words_come_last_as_they_were_written(bench):
    words = ["Whisper", "No fog", "Two boats", "Swap seats", "Stand up"]
    rule_sets.save(bench, "Wordy", "shape-wars", tweaks=words)
    lines = catalogue.sheet(bench, "@wordy").lines[-5:]
    assert [(line.section, line.text) for line in lines] == [("Other rules", text) for text in words]


def test_a_sheet_outlives_its_plugins_with_no_headings(bench):
    saved = rule_sets.save(bench, "Mine", "shape-wars,two-dice")
    lines = catalogue.sheet(Bench(bench.journal, Registry([])), "@mine").lines
    assert [(line.section, line.text) for line in lines] == [("", line.text) for line in saved.snapshot.sheet]


def test_an_older_wording_is_shown_as_stored_but_is_no_change_of_the_rules(bench):
    saved = rule_sets.save(bench, "New", "shape-wars,size=10")
    snapshot = bench.snapshot("shape-wars,size=9")
    sheet = tuple(SheetLine("link", "Old words.") if line.key == "link" else line for line in snapshot.sheet)
    bench.journal.add_rule_set(
        replace(saved, uid="0" * 32, slug="old", name="Old", snapshot=replace(snapshot, sheet=sheet))
    )
    assert "Old words." in catalogue.sheet(bench, snapshot.rules_id).sheet
    assert [line.key for line in catalogue.sheet(bench, f"{snapshot.rules_id},walls").lines if line.change] == ["walls"]
    assert len(compare_sessions(bench, [snapshot.rules_id, "@new"]).rule_differences) == 1
