"""A team's own questions in a comparison."""

from dataclasses import replace

from gridwright.journal.records import OwnQuestion, Player
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.sessions import feedback, own_questions, remarks, sessions

RULES = ["shape-wars", "shape-wars,size=9"]
PEOPLE = ["Red", "Blue", "Green", "Gold", "Grey", "Pink"]


def answer(bench, rules, person, answers):
    session = sessions.log(bench, rules, [Player(person, score=2), Player("Host", score=1)])
    feedback.give(bench, session.id, 0, answers)


def test_the_same_answers_give_the_figures_of_fairness_and_of_playing_again(bench):
    tense = own_questions.add(bench, "shape-wars", "Was it tense?", "scale").name
    lost = own_questions.add(bench, "shape-wars", "Did you get lost?", "yes_no").name
    own_questions.add(bench, "shape-wars", "Never answered?", "scale")
    for arm, rules in enumerate(RULES):
        for number, person in enumerate([*PEOPLE, "Red"]):
            rating, yes_or_no = 1 + number % 3 + 2 * arm, "yes" if number < 1 + 4 * arm else "no"
            answer(bench, rules, person, {"fairness": rating, tense: rating, "again": yes_or_no, lost: yes_or_no})
    own_questions.change(bench, "shape-wars", tense, retired=True)
    comparison = compare_sessions(bench, RULES)
    titles = [metric.title for metric in comparison.metrics if metric.name.startswith("question:")]
    assert titles == ["Was it tense?", "Did you get lost?"]
    differences = {difference.metric: difference for difference in comparison.differences}
    for own, usual in [(f"question:{tense}", "fairness"), (f"question:{lost}", "play_again")]:
        assert [arm.metrics[own] for arm in comparison.arms] == [arm.metrics[usual] for arm in comparison.arms]
        assert replace(differences[own], metric=usual, sentence="") == replace(differences[usual], sentence="")
    assert [arm.metrics[f"question:{tense}"].value for arm in comparison.arms] == [2, 4]
    assert any(fact.startswith("Yes to “Did you get lost?”: ") for fact in comparison.seen)


def test_answers_to_two_questions_with_the_same_words_count_together(bench):
    for person, name, rating in [("Red", "scale_000000000001", 1), ("Blue", "scale_000000000002", 4)]:
        bench.journal.put_question(OwnQuestion("shape-wars", name, "Was it tense?"))
        answer(bench, RULES[0], person, {name: rating})
    figures = compare_sessions(bench, RULES).arms[0].metrics
    assert [(figure.value, figure.n) for name, figure in figures.items() if name.startswith("question:")] == [(2.5, 2)]


def test_an_answer_in_words_is_among_what_people_said(bench):
    best = own_questions.add(bench, "shape-wars", "What was best?", "text").name
    answer(bench, RULES[0], "Red", {best: "The last roll"})
    [remark] = remarks.remarks_and_refusals(bench, bench.snapshot(RULES[0]).rules_id, 5).remarks
    assert (remark.about, remark.text, remark.author) == ("What was best?", "The last roll", "Red")
