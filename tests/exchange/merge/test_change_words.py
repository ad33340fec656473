from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.rules import diary, rule_sets
from gridwright.playtest.sessions import sessions
from tests.support.laptops import exported, opening, send


def test_a_merge_says_what_it_changes_with_deletions_first(bench, tmp_path, plugins):
    for _ in range(2):
        sessions.log(bench, "shape-wars", [Player("Red", score=10), Player("Blue", score=8)])
    rule_sets.save(bench, "v2", "shape-wars,size=9")
    with opening(tmp_path, plugins) as laptop:
        send(bench, other := laptop("other"))
        sessions.edit(other, 1, players=[{"score": 7}, {}], minutes=30)
        sessions.delete(other, 2)
        diary.write(other, "v2", name="Small board")
        data = exported(other)
    changes = imports.import_file(bench, "theirs.json", data, Hints(), dry_run=True).changes
    day = bench.session(1).played_on
    assert changes == [
        f"Session 2 ({day}, Red and Blue) is deleted.",
        'The rule set "Small board" (@small-board): it is renamed from "v2".',
        f"Session 1 ({day}, Red and Blue): the result was Red 10 and Blue 8: Red wins on scores,"
        " and becomes Red 7 and Blue 8: Blue wins on scores; the playing time becomes 30.",
    ]
    assert not bench.journal.session(2).deleted_at


def test_a_plural_subject_takes_a_plural_verb(bench, tmp_path, plugins):
    sessions.log(bench, "shape-wars:bare", [Player("Red", score=10), Player("Blue", score=8)])
    with opening(tmp_path, plugins) as laptop:
        send(bench, other := laptop("other"))
        sessions.edit(other, 1, rules="shape-wars:bare,walls", notes="Tense", minutes=30)
        data = exported(other)
    (change,) = imports.import_file(bench, "theirs.json", data, Hints(), dry_run=True).changes
    assert set(change.partition("): ")[2].removesuffix(".").split("; ")) == {
        "the rules become shape-wars:bare,walls",
        'the notes become "Tense"',
        "the playing time becomes 30",
    }
