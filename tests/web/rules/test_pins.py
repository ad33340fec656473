from playwright.sync_api import expect

from gridwright.playtest.answers import pins
from tests.playtest.answers.test_pins import BLOCK, SECOND
from tests.support.browsing import follow
from tests.support.evening import MARKUP


def test_a_line_is_pinned_stopped_by_a_switch_watched_renamed_and_removed(page, bench):
    page.goto(f"/watch?rules={SECOND}&players=2&actions={';'.join([*BLOCK, 'roll 3'])}")
    page.get_by_role("button", name="Step back").click()
    page.get_by_role("button", name="Pin as an exploit").click()
    expect(page.get_by_label("Only up to move 6 of 7")).to_be_checked()
    page.get_by_label("Title").fill(MARKUP)
    page.keyboard.press("Enter")
    follow(page.get_by_role("link", name="Try rules against it"))
    assert [it.actions for it in pins.pinned(bench)] == [BLOCK]
    row = page.locator(".exploit")
    expect(row).to_contain_text(f"{MARKUP}Still allowed")

    page.route("**/_/exploits?*", lambda route: route.abort(), times=1)
    page.locator("#variant-corner-contact").check()
    expect(page.locator(".exploits summary")).to_contain_text("Not checked")
    expect(row).to_have_count(0)
    page.locator(".exploits").get_by_role("button", name="Try again").click()
    expect(row).to_contain_text("StoppedMove 6")
    page.go_back()
    expect(row).to_contain_text("Still allowed")

    page.locator("#variant-corner-contact").check()
    expect(row).to_contain_text("Stopped")
    follow(row.get_by_role("link", name="Watch"))
    expect(page.locator(".exploit-standing")).to_contain_text("Stopped under")
    expect(page.locator(".caption")).to_contain_text("6 of 6")
    page.go_back()

    row.get_by_role("button", name="Rename").click()
    page.get_by_label("Title").fill("The ring")
    page.keyboard.press("Enter")
    row.get_by_role("button", name="Remove The ring").click()
    expect(page.locator(".exploits")).to_have_count(0)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(row).to_contain_text("The ringStopped")
