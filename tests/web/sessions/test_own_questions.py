"""A team's own questions: added at the host's screen, and answered there, on a phone and on paper."""

from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.sessions import own_questions
from gridwright.playtest.table import links, play
from tests.support.browsing import faults
from tests.support.evening import play_out

TENSE = "Was it <b>tense</b>?"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_question_is_added_answered_reworded_and_retired(page, phone, bench):
    game = play_out(bench, play.start(bench, "shape-wars,size=4", [Player("Red"), Player("Blue")], seed=1))
    page.goto(f"/play/{game.id}")
    press(page, "Your own questions…")
    page.get_by_label("New question").fill(TENSE)
    page.route("**/questions", lambda route: route.abort(), times=1)
    press(page, "Add question")
    expect(page.get_by_text("was not answering")).to_be_visible()
    press(page, "Add question")
    expect(page.get_by_role("button", name=f"Retire: {TENSE}")).to_be_visible()
    assert not faults(page)
    press(page, "Close")
    press(page, "Feedback from Blue")
    press(page.get_by_role("group", name=TENSE), "2")
    press(page, "Save")
    expect(page.get_by_text("Feedback saved")).to_be_visible()

    phone.goto(f"/join/{links.links_to(bench, game.id)[0].token}")
    press(phone.get_by_role("group", name=TENSE), "5")
    press(phone, "Send feedback")
    expect(phone.get_by_text("That is saved")).to_be_visible()

    page.goto(f"/sessions/{game.id}")
    expect(page.get_by_text(f"Red {TENSE} 5")).to_be_visible()
    press(page, "Your own questions…")
    press(page, f"Retire: {TENSE}")
    expect(page.get_by_role("button", name=f"Ask again: {TENSE}")).to_be_focused()
    press(page, f"Reword: {TENSE}")
    page.get_by_label("Question", exact=True).fill("Close?")
    press(page, "Save")
    press(page, "Close")
    expect(page.get_by_text("Blue Close? 2")).to_be_visible()
    press(page, "Feedback from Blue")
    press(page.get_by_role("group", name="Close?"), "3")
    press(page, "Save")
    expect(page.get_by_text("Blue Close? 3")).to_be_visible()
    page.goto(f"/sessions/{game.id}/beside/{game.id}")
    expect(page.get_by_text("Red Close? 5")).to_have_count(2)


def test_slips_have_room_for_the_questions_that_are_asked(page, bench):
    old = own_questions.add(bench, "shape-wars", "An old one?", "text")
    own_questions.change(bench, "shape-wars", old.name, retired=True)
    for number, kind in enumerate(["scale", "yes_no", "text", "scale", "scale"]):
        own_questions.add(bench, "shape-wars", f"Question {number} {'is a long one ' * 7}?", kind)
        page.goto("/print?rules=shape-wars")
        expect(page.locator(".slip", has_text=f"Question {number}")).to_have_count(4)
        assert page.evaluate(
            "[...document.querySelectorAll('.slips')].every((one) => one.scrollHeight <= one.clientHeight)"
        )
    expect(page.get_by_text("An old one?")).to_have_count(0)
    page.goto("/rota?rules=shape-wars&people=Red&people=Blue&games=1&print=yes")
    expect(page.locator(".slip", has_text="Question 4")).to_have_count(2)
