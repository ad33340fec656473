import re

import pytest
from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import links, play
from tests.support.table import Table

PLAYERS = [Player(name) for name in ("Red", "Blue", "Green", "Gold")]


def join(phone, bench, session_id):
    phone.goto(f"/join/{links.links_to(bench, session_id)[0].token}")


def edit_elsewhere(bench, *pages):
    version = sessions.edit(bench, 1, notes="Edited elsewhere").version
    for page in pages:
        expect(page.locator(".game")).to_have_attribute("data-version", str(version))


def test_an_edit_elsewhere_keeps_a_half_entered_tear(page, phone, bench):
    play.start(bench, "tape-worm:bare,segments=2", PLAYERS[:2])
    join(phone, bench, 1)
    page.goto("/play/1")
    page.get_by_role("button", name="Only Red is looking").click()
    boxes = [window.get_by_label("Length 2", exact=True) for window in (phone, page)]
    for box in boxes:
        box.fill("7")
    edit_elsewhere(bench, phone, page)
    for box in boxes:
        expect(box).to_have_value("7")
        expect(box).to_be_focused()


def test_an_edit_elsewhere_keeps_a_half_picked_shape(phone, bench):
    table = Table(phone, "shape-wars:bare", real_dice=True, touch=True)
    table.press("Roll 2")
    table.tap(table.cell("a1"))
    edit_elsewhere(bench, phone)
    expect(phone.locator(".picked")).to_have_count(1)
    table.place("a2")


def test_new_game_keeps_names_while_there_are_fewer_seats(page):
    page.goto("/play?rules=tape-worm")
    page.get_by_role("button", name="4", exact=True).click()
    page.get_by_label("Player 4", exact=True).fill("Gold")
    rules = page.locator("form select").first
    tape_worm = rules.input_value()
    rules.select_option(rules.locator("option[value^=shape-wars]").first.get_attribute("value"))
    expect(page.locator(".seat-row")).to_have_count(2)
    rules.select_option(tape_worm)
    expect(page.get_by_label("Player 4", exact=True)).to_have_value("Gold")


def test_phones_join_the_next_rematch_after_one_is_deleted(page, phone, bench):
    play.start(bench, "shape-wars:bare", PLAYERS[:2], "manual")
    sessions.edit(bench, 1, status="abandoned")
    join(page, bench, 1)
    links.rematch(bench, 1)
    phone.goto(f"/join/{links.links_to(bench, 1)[1].onward}")
    offer = page.get_by_role("link", name="Join the rematch")
    expect(offer).to_be_visible()
    expect(phone.get_by_role("button", name="Roll 1")).to_be_visible()
    sessions.delete(bench, 2)
    expect(offer).to_have_count(0)
    assert links.rematch(bench, 1).id == 3
    blue, red, _ = links.links_to(bench, 3)
    offer.click()
    expect(page).to_have_url(re.compile(red.token))
    expect(phone).to_have_url(re.compile(blue.token))
    expect(phone.locator(".game-title")).to_contain_text("You are Blue")


def test_a_team_keeps_its_name_on_a_phone_in_a_rematch(phone, bench):
    play.start(bench, "shape-wars:bare,more-players,teams", PLAYERS, "manual")
    join(phone, bench, links.rematch(bench, 1).id)
    expect(phone.locator(".team").first).to_have_attribute("aria-label", "Team 2: Blue and Gold")


@pytest.mark.parametrize(("width", "height"), [(375, 740), (360, 560), (740, 340)])
def test_a_refusal_and_the_scores_are_in_sight_and_the_board_stays_still(phone, bench, width, height):
    phone.set_viewport_size({"width": width, "height": height})
    table = Table(phone, "shape-wars:session-1", real_dice=True, touch=True)
    table.press("Roll 1")
    table.place("a1")
    table.press("Roll 3")
    corner = table.cell("h8")
    table.tap(corner)
    table.tap(table.cell("d4"))
    refusal = phone.locator(".prompt > .problem")
    expect(refusal).to_contain_text("Not d4")
    assert table.cell("h8") == corner
    for part in (refusal, *phone.locator(".score").all()):
        expect(part).to_be_in_viewport(ratio=1)
