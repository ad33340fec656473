"""A team's own questions between laptops, and through spreadsheets."""

import io
import json

import pytest
from openpyxl import load_workbook

from gridwright.exchange import imports
from gridwright.exchange.merge.clashes import open_clashes
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.sessions import feedback, own_questions, sessions
from tests.support.laptops import exported, send, shared

GAME = "shape-wars"


def add(bench, text, kind="scale"):
    return own_questions.add(bench, GAME, text, kind).name


def answered(bench, answers, name="Red"):
    session = sessions.log(bench, GAME, [Player(name, score=len(bench.journal.people())), Player("Blue", score=9)])
    return feedback.give(bench, session.id, 0, answers)


def asked(bench, given=()):
    return [question.text for question in feedback.form_for(bench.journal, GAME, given) if question.counts_as]


def swap(bench, other):
    assert (send(bench, other).conflicts, send(other, bench).conflicts) == ([], [])
    assert shared(bench) == shared(other)
    assert not send(bench, other).changes_anything


def test_the_same_question_added_on_both_laptops_is_one(bench, other):
    assert add(bench, "Was it tense?") == add(other, "was it  tense")
    swap(bench, other)
    assert asked(bench) == asked(other) == ["Was it tense?"]


def test_questions_that_come_to_have_the_same_words_are_one(bench, other):
    first, second = add(bench, "Was it tens?"), add(other, "Was it tense?")
    own_questions.change(bench, GAME, first, text="Was it tense?")
    swap(bench, other)
    assert asked(bench) == asked(bench, {first: 1}) == asked(bench, {second: 1}) == ["Was it tense?"]
    own_questions.change(other, GAME, first, text="How tense?")
    swap(other, bench)
    assert asked(bench) == ["How tense?"]
    own_questions.change(bench, GAME, second, retired=True)
    assert asked(bench) == []


def test_a_swap_that_passes_five_loses_nothing(bench, other):
    for number in range(4):
        add(bench, f"Mine {number}?")
        add(other, f"Theirs {number}?")
    swap(bench, other)
    assert len(asked(bench)) == 8
    with pytest.raises(Invalid, match="this one asks 8; retire 4 first"):
        add(bench, "Another?")


def test_a_rewording_and_a_retirement_merge_and_two_rewordings_clash(bench, other):
    name = add(bench, "Tense?")
    send(bench, other)
    own_questions.change(bench, GAME, name, text="Very tense?")
    own_questions.change(other, GAME, name, retired=True)
    assert send(other, bench).changes == ['The question "Very tense?": it is retired.']
    own_questions.change(other, GAME, name, text="Close?")
    assert send(other, bench).conflicts == [
        'The question "Very tense?", the wording: yours has "Very tense?", and theirs has "Close?".'
    ]
    imports.settle(bench, [open_clashes(bench.journal)[0].id], "theirs")
    swap(bench, other)
    assert [(question.text, question.retired) for question in bench.journal.questions()] == [("Close?", True)]


def test_clashing_answers_are_named_by_their_question(bench, other):
    answered(bench, {(name := add(bench, "Tense?")): 1})
    send(bench, other)
    feedback.give(bench, 1, 0, {name: 2})
    feedback.give(other, 1, 0, {name: 3})
    assert send(other, bench).conflicts[0].endswith("""Red's answer to "Tense?": yours has 2, and theirs has 3.""")


def test_an_undo_takes_questions_back_until_that_file_is_imported_again(bench, other):
    answered(other, {add(other, "Tense?"): 4})
    file = exported(other)
    assert send(file, bench).tally.questions == 1
    assert "removed 1 feedback question" in imports.undo(bench).summary
    add(other, "Later?")
    assert 'the question "Tense?"' in " ".join(send(other, bench).problems)
    assert asked(bench) == ["Later?"]
    send(file, bench)
    assert asked(bench) == ["Tense?", "Later?"]


def test_an_undone_question_comes_back_with_a_session_that_answers_it(bench, other):
    answered(other, {add(other, "Tense?"): 4})
    send(other, bench)
    imports.undo(bench)
    assert asked(bench) == []
    sessions.restore(bench, 1)
    assert asked(bench) == ["Tense?"]


def test_an_undo_spares_questions_that_were_answered_or_changed_since_and_reverses_a_rewording(bench, other):
    mine = add(bench, "Mine?")
    send(bench, other)
    own_questions.change(other, GAME, mine, text="Theirs?")
    used, changed, _ = (add(other, text) for text in ("Used?", "Changed?", "Idle?"))
    send(other, bench)
    answered(bench, {used: 2})
    own_questions.change(bench, GAME, changed, text="Reworded?")
    report = imports.undo(bench)
    assert (report.dropped_questions, report.kept_questions) == (1, 2)
    assert asked(bench) == ["Mine?", "Used?", "Reworded?"]


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_questions_and_answers_survive_each_export(bench, other, kind):
    answers = {
        add(bench, "fun: or not, really [1]?"): 4,
        add(bench, "迷った", "yes_no"): "no",
        add(bench, "=1+1", "text"): "=SUM(A1)\nBlue, fun: 1",
        add(bench, "How many?", "text"): "4",
        "fun": 2,
    }
    own_questions.change(bench, GAME, next(iter(answers)), retired=True)
    answered(bench, answers, "Red, Junior")
    data = exported(bench, kind)
    assert imports.import_file(other, f"export.{kind}", data, Hints()).error is None
    assert [player.feedback for player in other.session(1).players] == [answers, {}]
    assert shared(other)["questions"] == shared(bench)["questions"]
    assert not imports.import_file(bench, f"export.{kind}", data, Hints()).changes_anything
    imports.undo(other)
    assert asked(other) == []


def test_the_workbook_has_a_column_for_each_question_and_no_formula(bench):
    answered(bench, {add(bench, "Tense?"): 4, add(bench, "=1+1", "text"): "=2+2"})
    headings, row = load_workbook(io.BytesIO(exported(bench, "xlsx")))["Feedback"].rows
    cells = [*headings[-2:], *row[-2:]]
    assert [(cell.value, cell.data_type) for cell in cells] == [("Tense?", "s"), ("=1+1", "s"), (4, "n"), ("=2+2", "s")]


@pytest.mark.parametrize("damage", [{"name": "fun"}, {"name": "colour_0123456789ab"}, {"text": " "}, {"retired": 2}])
def test_an_export_with_a_damaged_question_is_refused(bench, other, damage):
    add(bench, "Tense?")
    content = json.loads(exported(bench))
    content["questions"][0] |= damage
    report = imports.import_file(other, "theirs.json", json.dumps(content).encode(), Hints())
    assert (f"questions.0.{next(iter(damage))}" in str(report.error), other.journal.questions()) == (True, [])
