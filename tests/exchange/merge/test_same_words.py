"""A rule in words that was mended to match a colleague's is one rule with theirs."""

import shutil
import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from gridwright.exchange import imports
from gridwright.exchange.merge.clashes import open_clashes
from gridwright.importing.plays import Hints
from gridwright.journal.records import Filter, Player
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.rules import catalogue, diary, rule_sets, tweaks
from gridwright.playtest.rules.switchboard import switchboard
from gridwright.playtest.sessions import sessions
from tests.support.laptops import exported, send, shared
from tests.support.paths import RELEASED

WORDS = "Spin again."
# A rule with the least key stands for both. These typos' keys are on either side of that of the right words.
TYPOS = ["Spin aggain", "Spin agian"]


def log(bench, rules, games=1):
    for score in range(games):
        sessions.log(bench, rules, [Player("Red", score=score), Player("Blue", score=len(rules) + 10)])


def play_in_words(bench, name, first_wording, games):
    saved = rule_sets.save(bench, name, "shape-wars:bare", tweaks=[first_wording])
    log(bench, saved.slug, games)
    rule_sets.mend(bench, saved.snapshot.tweaks[0].key, WORDS)
    return saved.snapshot


def counts(bench):
    return sorted(count for _, count in bench.journal.rules_in_use())


def games_of(bench, rules):
    return compare_sessions(bench, [rules]).arms[0].n


def test_the_typos_cover_both_orders_of_keys(bench):
    low, right, high = (tweaks.tweak_for(bench, text).key for text in (TYPOS[0], WORDS, TYPOS[1]))
    assert low < right < high


@pytest.fixture(params=TYPOS)
def mine(request, bench, other):
    """My rules, once mended. The colleague has three games of the same words, and I have two."""
    play_in_words(other, "Theirs", WORDS, 3)
    return play_in_words(bench, "Mine", request.param, 2)


def test_after_a_swap_there_is_one_rule_and_every_name_for_it_works(bench, other, mine):
    theirs = other.snapshot("theirs")
    report = send(other, bench)
    assert (report.conflicts, send(bench, other).conflicts) == ([], [])
    assert "are one now" in report.problems[0]
    assert bench.snapshot("mine") == other.snapshot("theirs")
    for laptop in (bench, other):
        for rules in ("mine", "theirs", mine.spec, mine.rules_id, theirs.spec, theirs.rules_id):
            assert games_of(laptop, rules) == 5
            board = switchboard(laptop, rules)
            assert [(switch.text, switch.on) for switch in board.tweaks] == [(WORDS, True)]
        assert (switchboard(laptop, "mine").saved.name, switchboard(laptop, "mine").edits) == ("Mine", [])
        assert [item.sessions for item in rule_sets.known(laptop) if item.group in ("Saved", "Played")] == [5]
        assert [(entry.sessions, entry.coded_as) for entry in diary.entries(laptop)] == [(5, None)] * 2
        assert laptop.snapshot(f"mine,no-tweak={theirs.tweaks[0].key}").spec == "shape-wars:bare"
        assert catalogue.sheet(laptop, f"mine,tweak={theirs.tweaks[0].key}").sheet.count(WORDS) == 1


def test_new_games_count_together_under_any_edits(bench, other, mine, client):
    send(other, bench)
    log(bench, "mine,size=9")
    assert games_of(bench, bench.snapshot("theirs,size=9").rules_id) == 1
    log(bench, "theirs,size=9")
    assert counts(bench) == [2, 5]
    assert len({(item["rules_id"], item["label"]) for item in client.get("/api/sessions").json["items"]}) == 2


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_three_laptops_agree_in_whatever_order_they_swap(order, laptop):
    benches = [laptop(name) for name in "abc"]
    for games, (bench, words) in enumerate(zip(benches, [WORDS, *TYPOS], strict=True), 1):
        play_in_words(bench, f"v{games}", words, games)
    first, second, third = (benches[index] for index in order)
    for source, target in [(first, second), (second, third), (third, first), (first, second)]:
        assert send(source, target).conflicts == []
    assert {(games_of(bench, name), bench.snapshot(name)) for bench in benches for name in ("v1", "v2", "v3")} == {
        (6, first.snapshot("v1"))
    }
    assert shared(first) == shared(second) == shared(third)


def test_a_later_mend_on_any_laptop_keeps_them_one(bench, other, mine, laptop):
    send(other, third := laptop("third"))
    send(other, bench)
    rule_sets.mend(third, third.journal.tweaks()[0].key, "Spin again, once.")
    send(third, bench)
    assert ({tweak.text for tweak in bench.journal.tweaks()}, counts(bench)) == ({"Spin again, once."}, [5])
    imports.undo(bench)
    assert ({tweak.text for tweak in bench.journal.tweaks()}, counts(bench)) == ({WORDS}, [5])
    rule_sets.mend(bench, tweaks.picked(bench, "mine", "spin").key, "Spin twice.")
    assert send(bench, other).conflicts == []
    assert ({tweak.text for tweak in other.journal.tweaks()}, counts(other)) == ({"Spin twice."}, [5])


@pytest.mark.parametrize("name", ["mine", "theirs"])
def test_a_declaration_about_either_holds_for_both_and_can_be_taken_back(bench, other, mine, name):
    tweaks.declare_same(bench, "mine", "shape-wars:bare,respin")
    send(other, bench)
    assert games_of(bench, "shape-wars:bare,respin") == 5
    assert bench.rules("theirs").spec == "shape-wars:bare,respin"
    tweaks.declare_same(bench, name, None)
    assert (games_of(bench, "shape-wars:bare,respin"), games_of(bench, "mine")) == (0, 5)


def test_two_different_declarations_both_stand_until_one_is_made_again(bench, other, mine):
    tweaks.declare_same(bench, "mine", "shape-wars:bare,respin")
    tweaks.declare_same(other, "theirs", "shape-wars:bare,size=9")
    send(other, bench)
    assert (counts(bench), open_clashes(bench.journal)) == ([2, 3], [])
    tweaks.declare_same(bench, "mine", "shape-wars:bare,respin")
    assert counts(bench) == [5]


def test_undoing_the_merge_that_brought_the_mend_parts_them_with_their_own_games(bench, other):
    [typo] = rule_sets.save(other, "Theirs", "shape-wars:bare", tweaks=[TYPOS[0]]).snapshot.tweaks
    log(other, "theirs", 3)
    play_in_words(bench, "Mine", WORDS, 1)
    send(exported(other), bench)
    rule_sets.mend(other, typo.key, WORDS)
    send(other, bench)
    log(bench, "mine")
    assert counts(bench) == [5]
    imports.undo(bench)
    assert (games_of(bench, "mine"), games_of(bench, "theirs")) == (2, 3)


def test_undoing_the_merge_that_brought_their_rule_leaves_my_games(bench, other, mine):
    send(other, bench)
    imports.undo(bench)
    assert (games_of(bench, "mine"), games_of(bench, mine.rules_id), counts(bench)) == (2, 2, [2])


SHEET = f"Date,Version,Player 1,Score 1,Player 2,Score 2\n2026-03-01,{WORDS},Gold,3,Green,4\n".encode()


def test_a_sheet_that_names_the_words_is_not_imported_twice_once_the_rules_are_one(bench, other, mine):
    assert imports.import_file(bench, "log.csv", SHEET, Hints("shape-wars:bare")).imported == 1
    send(other, bench)
    grown = SHEET + f"2026-03-02,{WORDS},Gold,5,Green,4\n".encode()
    imports.import_file(bench, "log.csv", grown, Hints("shape-wars:bare"))  # It asks if the words' key has changed.
    assert counts(bench) in ([6], [7])
    imports.import_file(bench, "log.csv", grown, Hints("shape-wars:bare", lookalikes="same"))
    assert counts(bench) == [7]


def test_a_sheet_that_both_imported_under_their_own_rule_counts_once(bench, other, mine):
    for laptop in (bench, other):
        assert imports.import_file(laptop, "log.csv", SHEET, Hints("shape-wars:bare")).imported == 1
    imports.import_file(bench, "theirs.json", exported(other), Hints(lookalikes="same"))
    assert counts(bench) == [6]


def test_rules_that_an_older_release_left_apart_are_one_when_the_journal_is_opened(tmp_path, laptop):
    with closing(sqlite3.connect(shutil.copyfile(RELEASED / "format-2.sqlite", tmp_path / "old.db"))) as db:
        db.executescript(
            "DELETE FROM same_rules; INSERT INTO tweaks VALUES ('000000000000', 'roll twice.');"
            "UPDATE sessions SET rules_id = (SELECT rules_id FROM snapshots WHERE id = snapshot)"
        )
    old = laptop("old")
    total, _ = sessions.find(old, Filter(), "shape-wars:bare,tweak=000000000000", 10, 0)
    assert total == 1
