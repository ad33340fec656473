"""Phones answer in any order, and one screen is passed round."""

from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.table import links, play
from gridwright.playtest.table.at_once import Answerer

PEOPLE = [Player(name) for name in ("Red", "Blue", "Green")]


def answer_elsewhere(bench, seat, action):
    play.act(bench, 1, action, bench.session(1).version, by=Answerer(seat))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_phone_is_not_disturbed_by_other_answers_and_can_take_its_own_back(phone, bench):
    play.start(bench, "tape-worm:bare,segments=1", PEOPLE)
    phone.goto(f"/join/{links.links_to(bench, 1)[2].token}")
    box = phone.get_by_label("Length 1", exact=True)
    box.fill("17")
    answer_elsewhere(bench, 0, "tear 10")
    expect(phone.locator(".game")).to_have_attribute("data-version", "1")
    expect(box).to_have_value("17")
    expect(box).to_be_focused()
    button(phone, "Done: hide them").click()
    expect(phone.locator(".prompt h2")).to_have_text("Waiting for Blue…")
    expect(phone.locator(".seat .length")).to_have_text(["17"])
    button(phone, "Take it back").click()
    box.fill("18")
    button(phone, "Done: hide them").click()
    expect(phone.locator(".seat .length")).to_have_text(["18"])
    answer_elsewhere(bench, 1, "tear 11")
    expect(phone.locator(".seat .length")).to_have_text(["10", "11", "18"])


def test_one_screen_hides_each_answer_and_passes_over_a_phone(page, bench):
    play.start(bench, "fill-up,size=5,blots=0", PEOPLE, "manual", actions=["draw I2", "draw I3"])
    page.goto("/play/1")
    answer_elsewhere(bench, 1, "place a1 a2")
    expect(page.locator(".prompt")).to_contain_text("Waiting for Red and Green.")
    page.get_by_role("group", name="Someone else first").get_by_role("button", name="Green").click()
    button(page, "Only Green is looking").click()
    page.locator("#lay").click()
    expect(button(page, "Only Red is looking")).to_be_visible()
    expect(page.locator(".seat .score")).to_have_text(["0", "0", "0"])
    button(page, "Only Red is looking").click()
    page.locator("#lay").click()
    expect(page.locator(".round-number")).to_have_text("Round 2")
    assert page.locator(".seat .score").all_inner_texts() == [str(player.score) for player in bench.session(1).players]
    assert all(player.score for player in bench.session(1).players)


def test_a_lone_person_among_bots_is_never_asked_to_hide(page, bench):
    play.start(bench, "fill-up,size=5", [Player("Bot", "random"), PEOPLE[0], Player("Other bot", "random")])
    page.goto("/play/1")
    page.locator("#lay").click()
    expect(page.locator(".round-number")).to_have_text("Round 2")
    expect(page.locator("#lay")).to_be_visible()
