from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.answers import pins
from gridwright.playtest.table import play
from tests.playtest.answers.test_pins import BLOCK, SECOND, pin
from tests.support.browsing import follow, is_too_wide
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
    expect(row).to_contain_text("These rules forbid move 6")
    page.go_back()
    expect(row).to_contain_text("Still allowed")

    page.locator("#variant-corner-contact").check()
    expect(row).to_contain_text("A similar line works", timeout=30_000)
    follow(row.get_by_role("link", name="Watch").last)
    expect(page.locator(".exploit-standing")).to_contain_text("A similar line works under", timeout=30_000)
    expect(page.locator(".caption")).to_contain_text("6 of 6")
    page.go_back()

    row.get_by_role("button", name="Rename").click()
    page.get_by_label("Title").fill("The ring")
    page.keyboard.press("Enter")
    row.get_by_role("button", name="Remove The ring").click()
    expect(page.locator(".exploits")).to_have_count(0)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(row).to_contain_text("The ringA similar line works", timeout=30_000)


def test_the_hunt_for_a_similar_line_comes_after_and_its_line_can_be_watched(page, bench, tmp_path):
    pin(bench)
    page.route("**/_/jobs/similar-lines", lambda route: route.abort(), times=1)
    page.goto(f"/rules?spec={SECOND},corner-contact")
    panel = page.locator(".exploits")
    expect(panel).to_contain_text("Stopped so far")
    expect(panel.get_by_role("button", name="Try again")).to_be_visible()
    page.screenshot(path=tmp_path / "waiting.png")
    panel.get_by_role("button", name="Try again").click()
    expect(panel).to_contain_text("1 with a similar line", timeout=30_000)
    page.screenshot(path=tmp_path / "found.png")
    follow(panel.get_by_role("link", name="Watch the similar line"))
    expect(page.get_by_role("button", name="Pin as an exploit")).to_be_visible()

    page.set_viewport_size({"width": 320, "height": 640})
    page.go_back()
    page.reload()
    panel.locator("summary").click()
    expect(panel).to_contain_text("1 with a similar line", timeout=30_000)
    page.screenshot(path=tmp_path / "phone.png")
    assert not is_too_wide(page)


def test_pin_says_which_moves_it_keeps_and_the_session_shows_its_pins(page, bench, tmp_path):
    actions = ["place a1 a2", "place b2 c2", "place a3 a4", "place c3 d3", "place b3 b4", "place b1 c1"]
    session = play.start(bench, "domineering,width=4,height=4", [Player("Red"), Player("Blue")], actions=actions)
    page.goto(f"/sessions/{session.id}?review=1")
    dialog, pin_button = page.get_by_role("dialog"), page.get_by_role("button", name="Pin as an exploit")
    page.get_by_role("button", name="Show it").last.click()
    expect(page.locator(".supposed")).to_be_visible()
    pin_button.click()
    expect(dialog).to_contain_text("The move on show was not played, so it is not kept.")
    expect(dialog).not_to_contain_text("which is on show")
    page.screenshot(path=tmp_path / "supposed.png")
    dialog.get_by_role("button", name="Cancel").click()

    page.get_by_role("button", name="To the start").click()
    expect(page.locator(".supposed")).to_have_count(0)
    pin_button.click()
    expect(dialog).to_contain_text("This keeps the whole game: 6 moves.")
    expect(dialog).not_to_contain_text("not played")
    page.get_by_label("Title").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Try rules against it")).to_be_visible()
    assert page.locator("#toast a").evaluate(
        "link => getComputedStyle(link).color === getComputedStyle(link.parentElement).color"
    )
    sign = f"Pinned as an exploit, up to move 6: {MARKUP}"
    expect(page.locator(".session-pins")).to_have_text(sign)
    page.screenshot(path=tmp_path / "pinned.png")
    page.reload()
    expect(page.locator(".session-pins")).to_have_text(sign)
    assert [list(exploit.actions) for exploit in pins.pinned(bench)] == [actions]
