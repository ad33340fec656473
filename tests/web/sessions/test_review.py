from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.table import play
from tests.playtest.answers.test_pins import played
from tests.support.browsing import is_too_wide


def test_a_blunder_is_found_and_its_better_move_is_shown(page, bench):
    actions = ["place a1 a2", "place b2 c2", "place a3 a4", "place c3 d3", "place b3 b4", "place b1 c1"]
    session = play.start(bench, "domineering,width=4,height=4", [Player("<b>Red"), Player("Blue")], actions=actions)
    page.goto(f"/sessions/{session.id}")
    page.get_by_text("Learn from this game").click()
    page.get_by_role("button", name="Find the turning points").click()
    page.get_by_role("button", name="Choice Move 1, place a1 a2: <b>Red's chances fell from 100% to 0%").click()
    expect(page.locator(".caption")).to_contain_text("1 of 6")
    expect(page.locator(".review")).to_contain_text("This is exact")
    page.get_by_role("button", name="Show it").first.click()
    expect(page.locator(".pointed-out")).to_contain_text("Not played. Best was place")
    expect(page.locator(".table .tile.latest")).to_have_count(2)
    page.locator(".chances .plot svg").click()
    expect(page.locator(".caption")).to_contain_text("3 of 6")
    expect(page.locator(".on-show")).to_have_attribute("transform", "translate(50)")
    expect(page.locator(".supposed")).to_have_count(0)


def test_other_rules_take_the_board_to_the_move_that_they_forbid(phone, bench):
    actions = ["roll 2", "respin", "roll 6", "place a1 b2 c3 d4 e5 f6", "roll 1", "place h8"]
    session = play.start(bench, "shape-wars:session-2", [Player("Red"), Player("Blue")], "manual", actions=actions)
    phone.goto(f"/sessions/{session.id}")
    phone.get_by_text("Learn from this game").click()
    phone.get_by_label("Would other rules have stopped this?").select_option("shape-wars:session-3")
    for _ in ("asked", "reloaded"):
        expect(phone.locator(".finding")).to_contain_text("They forbid move 4")
        expect(phone.locator(".caption")).to_contain_text("4 of 6")
        assert not is_too_wide(phone)
        phone.reload()
    expect(phone.locator(".pointed-out")).to_be_visible()
    phone.get_by_role("button", name="Pin as an exploit").click()
    phone.get_by_label("Title").fill("The long diagonal")
    phone.get_by_role("button", name="Pin", exact=True).click()
    expect(phone.get_by_role("link", name="Try rules against it")).to_be_visible()


def test_rules_that_forbid_a_shut_out_are_hunted_for_a_similar_one(phone, bench, tmp_path):
    phone.goto(f"/sessions/{played(bench).id}?other=shape-wars:session-3")
    expect(phone.locator(".finding")).to_contain_text("by Red: the cells of a shape must be linked edge to edge.")
    link = phone.get_by_role("link", name="Watch the similar line")
    expect(link).to_be_visible(timeout=30_000)
    phone.screenshot(path=tmp_path / "review.png", full_page=True)
    link.click()
    expect(phone.get_by_text("A line of play")).to_be_visible()
