import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import is_too_wide


def switch(page, name):
    return page.get_by_role("switch", name=name, exact=True)


def shows(page, spec):
    expect(page.locator(".spec code")).to_have_text(spec)
    expect(page).to_have_url(re.compile(f"spec={re.escape(spec)}$"))


@pytest.mark.parametrize("lag", [0.3])
def test_typing_in_the_next_field_survives_the_answer_to_the_last(page, no_bots):
    page.goto("/rules?spec=shape-wars:bare")
    page.get_by_label("Board size").fill("9")
    page.keyboard.press("Tab")
    shows(page, "shape-wars:bare,size=9")
    page.keyboard.type("50")
    expect(page.locator("#option-pieces")).to_have_value("50")
    page.keyboard.press("Tab")
    page.keyboard.type("4")  # This time before the answer.
    shows(page, "shape-wars:bare,pieces=50,size=9")
    page.keyboard.press("Enter")
    shows(page, "shape-wars:bare,die=4,pieces=50,size=9")
    page.go_back()
    expect(page.locator("#option-die")).to_have_value("6")


def test_back_undoes_a_flip_a_tab_keeps_its_flips_and_a_refused_flip_is_put_back(page, no_bots):
    page.goto("/rules?spec=shape-wars:bare")
    switch(page, "Walls").check()
    shows(page, "shape-wars:bare,walls")
    switch(page, "Territory").check()
    shows(page, "shape-wars:bare,territory,walls")
    page.go_back()
    shows(page, "shape-wars:bare,walls")
    expect(switch(page, "Territory")).not_to_be_checked()
    expect(switch(page, "Territory")).to_be_in_viewport()

    page.get_by_role("button", name="Hex", exact=True).click()
    expect(switch(page, "Handicap")).to_be_disabled()
    expect(page.locator(".variant", has=switch(page, "Handicap"))).to_contain_text("Hex is not won on points")
    page.get_by_role("button", name="Shape Wars", exact=True).click()
    shows(page, "shape-wars:bare,walls")

    page.route("**/_/switchboard*", lambda route: route.abort(), times=1)
    switch(page, "Territory").click()
    expect(page.locator("#toast")).to_contain_text("not answering")
    expect(switch(page, "Territory")).not_to_be_checked()
    switch(page, "Two dice").check()
    shows(page, "shape-wars:bare,two-dice,walls")


def test_teams_offers_more_players_and_a_phone_shows_the_effect_beside_the_switch(cramped):
    page = cramped
    page.goto("/rules?spec=shape-wars:bare,size=5")
    switch(page, "Teams").check()
    assert not is_too_wide(page)
    remedy = page.get_by_role("button", name="Turn on More players")
    expect(remedy).to_be_in_viewport()
    remedy.dispatch_event("click")  # Playwright's own click would scroll first, as no finger does.
    expect(page.locator(".variant.on b")).to_have_text(["More players", "Teams"])
    peek = page.get_by_role("button", name="How bots play it")
    expect(peek).to_be_in_viewport()
    expect(switch(page, "Teams")).to_be_in_viewport()
    expect(switch(page, "Teams")).to_be_focused()
    peek.click()
    expect(page.locator(".effect").get_by_text("These are games of 4 players.")).to_be_in_viewport()
    expect(page.locator(".effect .problem")).to_have_count(0)


@pytest.mark.parametrize("width", [760, 375])
def test_the_folded_bots_panel_stays_small_while_a_job_runs_and_still_shows_a_problem(page, no_bots, width, tmp_path):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("/rules?spec=shape-wars:bare")
    peek, progress = page.locator(".peek"), page.locator(".effect progress")
    expect(progress).to_be_attached()
    expect(progress).to_be_hidden()
    assert page.locator(".dock").bounding_box()["height"] < 160
    peek.click()
    page.route("**/drop", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Cancel").click()
    peek.click()
    expect(page.get_by_text("It was not cancelled")).to_be_in_viewport()
    expect(page.get_by_text("The bots are starting.")).to_be_hidden()
    page.screenshot(path=tmp_path / "folded.png")


def test_the_end_of_the_rule_sheet_is_in_reach_beside_any_switch(page, no_bots, tmp_path):
    page.goto("/rules?spec=shape-wars:session-3,walls,territory")
    switch(page, "Walls").evaluate("input => input.scrollIntoView({ block: `center` })")
    expect(page.locator("#to-Play")).to_be_in_viewport()
    page.mouse.move(1000, 500)
    page.mouse.wheel(0, 900)
    expect(page.get_by_role("link", name="Print")).to_be_in_viewport()
    expect(switch(page, "Walls")).to_be_in_viewport()
    page.screenshot(path=tmp_path / "sheet.png")
