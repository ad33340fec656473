import pytest

from gridwright.journal.records import Player
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.reports import printing
from gridwright.playtest.rules import diary, rule_sets
from gridwright.playtest.sessions import feedback, remarks, sessions
from gridwright.playtest.table import notes, play, views
from tests.support.evening import fill, play_out

TWO = [Player("Red"), Player("Blue")]


def logged(bench, *names, **details):
    return sessions.log(bench, "shape-wars", [Player(name, score=n) for n, name in enumerate(names)], **details)


def test_refusals_are_counted_by_rule_and_change_nothing_else(bench):
    session = play.act(bench, play.start(bench, "shape-wars", TWO, "manual").id, "roll 2", 0)
    for action in ["place d4 d5", "place e4 e5", "place a1", "place a1 a2 a3", "place ??"]:
        with pytest.raises(Invalid):
            play.act(bench, session.id, action, 1)
    views.why_not(bench, session.id, "h1")
    assert bench.journal.refusals(session.snapshot.rules_id) == [
        ("the shape must cover your home corner", 3, 1),
        ("the shape must have … cells, not …", 2, 1),
    ]
    assert (bench.session(session.id).version, bench.session(session.id).actions) == (1, ("roll 2",))


@pytest.mark.parametrize(
    ("blanks", "rule"),
    [
        ("keep-out.until=2", "the centre in rounds 1 to 2"),
        ("keep-out.until=1,keep-out.within=1", "within 1 of the centre in round 1"),
        ("keep-out.where=c3-d4", "c3 to d4"),
    ],
)
def test_a_refusal_keeps_the_rules_own_numbers(bench, blanks, rule):
    session = play.act(bench, play.start(bench, f"shape-wars:bare,{blanks}", TWO, "manual").id, "roll 1", 0)
    views.why_not(bench, session.id, "d4")
    ((counted, _, _),) = bench.journal.refusals(session.snapshot.rules_id)
    assert counted.endswith(rule)


def test_notes_are_found_by_word_and_tag_and_spoil_no_move(bench):
    session = play.act(bench, play.start(bench, "shape-wars", TWO, "manual").id, "roll 1", 0)
    notes.pin(bench, session.id, 1, "Which CÓRNER is mine? 100%", "confusing")
    notes.pin(bench, session.id, 0, "Setting up drags", "slow")
    assert len(play.act(bench, session.id, "place a1", 1).turn_notes) == 2
    assert [(it.step, it.about) for it in remarks.search(bench, "mine corner")] == [(1, "Shape Wars session-3, turn 1")]
    assert [len(remarks.search(bench, *asked)) for asked in [("%",), ("", "slow"), ("corner", "slow"), ()]] == [
        1,
        1,
        0,
        2,
    ]


def test_ratings_are_averaged_within_a_person_first(bench):
    for name, fun in [("Red", 5), ("red", 5), ("Red", 2), ("Blue", 1)]:
        feedback.give(bench, logged(bench, name, "Gold").id, 0, {"fun": fun, "again": "yes" if fun > 1 else "no"})
    feedback.give(bench, logged(bench, "Green", "Gold", practice=True).id, 0, {"fun": 5})
    comparison = compare_sessions(bench, ["shape-wars", "shape-wars:bare"])
    arm = comparison.arms[0]
    assert (arm.raters, arm.metrics["fun"].value, arm.metrics["fun"].n, arm.metrics["play_again"].value) == (
        2,
        2.5,
        2,
        0.5,
    )
    assert (arm.metrics["fun"].low, arm.metrics["fun"].high) == (1, 5)
    assert "Too few people" in next(it.sentence for it in comparison.differences if it.metric == "fun")


@pytest.mark.parametrize("answers", [{"fun": 6}, {"fun": True}, {"length": "long"}, {"worst": 3}, {"fnu": 3}])
def test_an_impossible_answer_is_refused(answers, bench):
    with pytest.raises(Invalid):
        feedback.give(bench, logged(bench, "Red", "Blue").id, 0, answers)


def test_answers_follow_their_person_through_a_correction(bench):
    session = feedback.give(bench, logged(bench, "Gold", "Red", "Bleu").id, 1, {"fun": 2})
    feedback.give(bench, session.id, 2, {"fun": 4})
    sessions.edit(bench, session.id, players=[{}, {}, {"name": "Blue"}])
    edited = sessions.edit(bench, session.id, players=[{"name": "Red"}, {"name": "Blue"}])
    assert [it.feedback for it in edited.players] == [{"fun": 2}, {"fun": 4}]


def test_a_branch_is_practice_and_leaves_its_game_alone(bench):
    game = play_out(bench, play.start(bench, "shape-wars", TWO, seed=1))
    branch = play.branch(bench, game.id, 2)
    assert (branch.actions, branch.practice, branch.status) == (game.actions[:3], True, "playing")
    play_out(bench, branch)
    assert bench.session(game.id).actions == game.actions
    assert compare_sessions(bench, ["shape-wars"] * 2).arms[0].left_out == {"practice": 1}
    with pytest.raises(Invalid, match="always practice"):
        sessions.edit(bench, branch.id, practice=False)


def test_the_diary_puts_each_rule_set_under_its_parent(bench):
    rule_sets.save(bench, "Big", "shape-wars,size=10")
    fill(bench)
    rule_sets.save(bench, "Bigger", "@big,size=12")
    found = diary.entries(bench)
    assert [(it.depth, it.base, [line.key for line in it.changes], it.sessions) for it in found] == [
        (0, "shape-wars:session-3", ["board"], 0),
        (1, "@big", ["board"], 0),
        (0, "shape-wars:session-3", ["coin-toss"], 2),
        (1, "@with-coin", ["coin-toss"], 0),
    ]
    assert (found[2].saved.note, found[2].saved.conclusion[:8]) == ("More luck.", "Keep it.")


def test_a_board_to_print_has_what_chance_lays_out(bench):
    one, other = (printing.blank_board(bench, "tape-worm:pennies", seed) for seed in (0, 1))
    assert (len(one.picture["tokens"]), one.cell_mm, one.picture != other.picture) == (20, 6.35, True)
    assert not printing.blank_board(bench, "shape-wars", 0).is_random
