"""Notes and feedback, from the host's screen and a phone at once."""

from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.sessions import feedback, sessions
from gridwright.playtest.table import links, notes, play
from tests.support.evening import play_out


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def finished(bench):
    return play_out(bench, play.start(bench, "shape-wars,size=4", [Player("Red"), Player("Blue")], seed=1))


def test_feedback_from_two_screens_adds_up_and_is_called_saved_only_when_it_is(page, phone, bench):
    game = finished(bench)
    phone.goto(f"/join/{links.links_to(bench, game.id)[0].token}")
    fun, saved = phone.get_by_role("group", name="How much fun"), phone.get_by_text("That is saved")
    expect(fun).to_be_visible()
    page.goto(f"/play/{game.id}")
    press(page, "Feedback from Red")
    press(page, "too long")
    feedback.give(bench, game.id, 0, {"again": "yes"})
    press(page, "Save")
    expect(page.get_by_text("Feedback saved")).to_be_visible()

    for answer in (3, 4, 3):
        fun.get_by_role("button", name=str(answer)).tap()
        expect(saved).to_have_count(0)
        press(phone, "Send feedback")
        expect(saved).to_be_visible()
        assert bench.session(game.id).players[0].feedback == {"length": "too long", "again": "yes", "fun": answer}
    phone.route("**/feedback", lambda route: route.abort())
    press(phone, "Send feedback")
    expect(phone.get_by_text("was not answering")).to_be_visible()
    expect(saved).to_have_count(0)


def test_undo_straight_after_typing_a_note_does_both_and_a_removed_note_comes_back_whole(page, bench):
    game = finished(bench)
    notes.pin(bench, game.id, 1, "Which corner?", "confusing", "Blue")
    page.goto(f"/play/{game.id}")
    page.get_by_label("Notes", exact=True).fill("A close one.")
    page.locator("#undo").click()
    expect(page.locator(".result")).to_have_count(0)
    expect(page.get_by_text("moved on")).to_have_count(0)
    assert (bench.session(game.id).status, bench.session(game.id).notes) == ("playing", "A close one.")

    page.goto(f"/sessions/{game.id}")
    press(page, "Remove this note")
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(page.locator(".pinned")).to_contain_text("Blue · turn 1")
    press(page, "Note")
    press(page, "fun")
    press(page, "Pin it")
    expect(page.locator(".pinned")).to_have_count(2)


def test_namesakes_are_told_apart_and_side_by_side_shows_their_feedback(page, bench):
    for _ in range(2):
        sessions.log(bench, "shape-wars", [Player("Red", score=2), Player("Red", score=1)])
    page.goto("/sessions/1")
    press(page, "Feedback from Red (player 2)")
    press(page, "too long")
    expect(page.get_by_role("dialog", name="Feedback from Red (player 2)")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_text("Feedback saved")).to_be_visible()
    page.goto("/sessions/1/beside/2")
    expect(page.get_by_text("Red (player 2) length: too long")).to_be_visible()


def test_a_feedback_form_opens_with_no_answer_in_focus(page, phone, bench):
    game = play.start(bench, "shape-wars,size=4", [Player("Red"), Player("Blue")], seed=1)
    phone.goto(f"/join/{links.links_to(bench, game.id)[1].token}")
    expect(phone.get_by_text("Waiting for their move")).to_be_visible()
    play_out(bench, game)
    page.goto(f"/sessions/{game.id}")
    press(page, "Feedback from Red")
    for screen in (phone, page):
        expect(screen.get_by_role("group", name="How much fun")).to_be_visible()
        expect(screen.locator(".chip:focus")).to_have_count(0)
