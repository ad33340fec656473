"""Lost replies, hung requests, reloads, midnight, and edits from another window."""

from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import links, play
from tests.support.browsing import follow
from tests.web.sessions.test_log import fill, press, save, winners

TWO = [Player("Red"), Player("Blue")]


def lose_reply(page, pattern, button):
    """Press a button whose request is carried out, and whose reply never arrives."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=1)
    press(page, button)
    expect(page.get_by_text("was not answering")).to_be_visible()


def type_a_game(page):
    fill(page, "name", "Red", "Blue")
    fill(page, "score", 21, 18)


def test_a_lost_reply_logs_one_game_even_after_a_reload_and_the_same_game_again_is_another(page, bench):
    page.goto("/log")
    type_a_game(page)
    lose_reply(page, "**/api/sessions", "Save and log another")
    page.reload()
    press(page, "Save and log another")
    expect(page.get_by_role("link", name="Add feedback")).to_have_attribute("href", "/sessions/1")
    type_a_game(page)
    assert (save(page, bench).id, bench.journal.last_id()) == (2, 2)


def test_a_form_that_was_changed_after_a_lost_reply_says_so_and_is_kept(phone, bench):
    phone.goto("/log")
    type_a_game(phone)
    lose_reply(phone, "**/api/sessions", "Save and log another")
    fill(phone, "score", 5)
    press(phone, "Save and log another")
    expect(phone.get_by_text("Your earlier try was logged after all")).to_be_visible()
    expect(phone.get_by_role("link", name="Correct it")).to_have_attribute("href", "/sessions/1?edit")
    assert bench.journal.last_id() == 1
    assert [save(phone, bench).players[0].score, bench.session(1).players[0].score] == [5, 21]


def test_a_lost_reply_makes_one_game_one_note_one_pin_and_one_branch(page, phone, bench):
    page.goto("/play?rules=shape-wars")
    lose_reply(page, "**/api/sessions", "Start the game")
    follow(page.get_by_role("button", name="Start the game"))
    assert bench.journal.last_id() == 1

    phone.goto(f"/join/{links.links_to(bench, 1)[0].token}")
    press(phone, "Note")
    press(phone, "fun")
    lose_reply(phone, "**/notes", "Pin it")
    press(phone, "Pin it")
    expect(phone.get_by_text("Pinned to")).to_be_visible()
    assert len(bench.session(1).turn_notes) == 1

    page.goto("/sessions/1")
    press(page, "Pin as an exploit")
    page.get_by_label("Title").fill("Early")
    lose_reply(page, "**/exploits", "Pin")
    press(page, "Pin")
    expect(page.get_by_role("dialog")).to_have_count(0)
    lose_reply(page, "**/branch", "Branch from here, as practice")
    follow(page.get_by_role("button", name="Branch from here"))
    assert (len(bench.journal.exploits()), bench.journal.last_id()) == (1, 2)


def test_a_phone_says_that_a_request_hangs_and_then_catches_up(phone, bench):
    game = play.start(bench, "shape-wars", TWO, chance="manual")
    phone.clock.install()
    phone.goto(f"/join/{links.links_to(bench, game.id)[0].token}")
    expect(phone.locator(".game")).to_have_attribute("data-version", "0")
    hung = []
    phone.route("**/view*", lambda route: route.continue_() if hung else hung.append(route))
    play.act(bench, game.id, "roll 2", 0)
    expect(phone.get_by_text("Waiting for Gridwright…")).to_be_visible()
    phone.clock.fast_forward(10_000)
    expect(phone.locator(".game")).to_have_attribute("data-version", "1")
    expect(phone.get_by_text("Waiting for Gridwright…")).to_have_count(0)


def test_a_save_that_hangs_is_given_up_and_can_be_tried_again(page, bench):
    page.clock.install()
    page.goto("/log")
    type_a_game(page)
    hung = []
    page.route("**/api/sessions", lambda route: route.continue_() if hung else hung.append(route))
    with page.expect_request("**/api/sessions"):
        press(page, "Save and log another")
    expect(page.get_by_text("Waiting for Gridwright…")).to_be_visible()
    page.clock.fast_forward(60_000)
    expect(page.get_by_text("was not answering")).to_be_visible()
    assert save(page, bench).id == 1


def test_the_date_moves_on_overnight_and_is_on_the_receipt(page, bench):
    page.clock.set_fixed_time(datetime(2026, 3, 1, 12))
    page.goto("/log")
    type_a_game(page)
    assert save(page, bench).played_on == date(2026, 3, 1)
    type_a_game(page)
    page.clock.set_fixed_time(datetime(2026, 3, 2, 12))
    assert save(page, bench).played_on == date(2026, 3, 2)
    expect(page.locator(".receipt")).to_contain_text("Played on Mar 2, 2026")
    type_a_game(page)
    page.get_by_label("Date").fill("2026-02-14")
    save(page, bench)
    page.reload()
    expect(page.get_by_label("Date")).to_have_value("2026-02-14")
    page.clock.set_fixed_time(datetime(2026, 3, 3, 12))
    expect(page.get_by_label("Date")).to_have_value("2026-03-03")
    type_a_game(page)
    page.get_by_label("Date").fill("2027-03-03")
    save(page, bench)
    expect(page.get_by_label("Date")).to_have_value("2026-03-03")


@pytest.mark.parametrize("way_back", ["back", "reload"])
def test_a_half_typed_slip_comes_back_whole(way_back, page, bench):
    page.goto("/log")
    page.get_by_label("Rules").select_option(index=1)
    rules = page.get_by_label("Rules").input_value()
    press(page, "+ Add a player")
    fill(page, "name", "Red", "Blue", "Green")
    fill(page, "score", 21, 0, 3)
    page.get_by_text("Teams, roles and more").click()
    page.get_by_label("How it was played").select_option("In teams")
    fill(page, "team", "Cats", "Dogs", "Dogs")
    page.get_by_label("Player 2 won").check()
    page.get_by_label("Player 3 started").check()
    press(page, "+ Add a number of your own")
    page.get_by_label("What you count").fill("Rounds")
    page.get_by_label("Its number").fill("7")
    page.get_by_label("Date").fill("2026-03-01")
    page.get_by_label("Notes").fill("Close.")
    if way_back == "back":
        follow(page.get_by_role("link", name="Sessions"))
        page.go_back()
    else:
        page.reload()
    expect(page.get_by_label("Player 1 score")).to_have_value("21")
    expect(page.get_by_label("Rules")).to_have_value(rules)
    game = save(page, bench)
    assert [player.score for player in game.players] == [21, 0, 3]
    assert (winners(game), game.first, game.numbers) == (["Blue", "Green"], 2, {"Rounds": 7})
    assert (game.played_on, game.notes) == (date(2026, 3, 1), "Close.")
    page.reload()
    expect(page.get_by_label("Player 1 score")).to_have_value("")


def test_a_slip_that_has_come_back_can_be_cleared(page):
    page.goto("/log")
    type_a_game(page)
    page.reload()
    press(page, "Clear the form")
    expect(page.get_by_label("Player 1 score")).to_have_value("")


def test_an_edit_that_was_stale_works_after_cancel_and_edit(page, bench):
    sessions.log(bench, "shape-wars", [Player("Red", score=2), Player("Blue", score=1)])
    page.goto("/sessions/1")
    press(page, "Edit")
    page.get_by_label("Minutes").fill("20")
    sessions.edit(bench, 1, notes="Theirs.")
    press(page, "Save")
    expect(page.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    press(page, "Cancel")
    press(page, "Edit")
    page.get_by_label("Minutes").fill("20")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (bench.session(1).minutes, bench.session(1).notes) == (20, "Theirs.")


def test_half_typed_feedback_outlasts_back_and_a_failed_save_and_cancel_drops_it(page, bench):
    session = sessions.log(bench, "shape-wars", [Player("Red", score=2), Player("Blue", score=1)])
    page.set_viewport_size({"width": 1366, "height": 500})
    page.goto("/sessions")
    follow(page.locator(".session-row"))
    worst, submit = page.get_by_label("worst moment"), page.get_by_role("dialog").get_by_role("button", name="Save")
    press(page, "Feedback from Red")
    expect(submit).to_be_in_viewport(ratio=1)
    worst.fill("The wait")
    page.route("**/feedback", lambda route: route.abort(), times=1)
    submit.click()
    expect(page.locator("dialog .problem")).to_be_in_viewport(ratio=1)
    page.go_back()
    follow(page.locator(".session-row"))
    press(page, "Feedback from Red")
    submit.click()
    expect(page.get_by_text("Feedback saved.")).to_be_visible()
    assert list(bench.session(session.id).players[0].feedback.values()) == ["The wait"]
    press(page, "Feedback from Red")
    worst.fill("A slip")
    press(page, "Cancel")
    press(page, "Feedback from Red")
    expect(worst).to_have_value("The wait")
