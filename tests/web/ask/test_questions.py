import pytest
from playwright.sync_api import expect

from tests.support.browsing import follow

SMALL = "tape-worm:bare,width=12,height=12,segments=2"


@pytest.mark.slow
def test_a_hunt_shows_its_line_as_a_replay(page):
    page.goto("/rules?spec=shape-wars:session-2")
    follow(page.get_by_role("banner").get_by_role("link", name="Ask"))
    follow(page.get_by_role("link", name="Can it be broken?"))
    page.get_by_label("Seconds to search").fill("1")
    page.get_by_role("button", name="Hunt").click()
    expect(page.get_by_role("heading", name="can shut out")).to_contain_text("in 2 turns", timeout=90_000)
    expect(page.locator(".intervals")).to_have_count(3)
    follow(page.get_by_role("link", name="A link to this line"))
    expect(page.get_by_text("A line of play")).to_be_visible()
    expect(page.locator(".board .tile .glyph").first).to_be_visible()


def test_solve_refuses_a_wrong_move_and_then_shows_best_play(page):
    page.goto(f"/solve?rules={SMALL}")
    page.get_by_text("From a later position").click()
    page.get_by_label("The moves so far").fill("tear 5 12; tear 4 4; tape a1 E 6")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("no unused segment of length 6")
    page.get_by_label("The moves so far").fill("tear 5 12; tear 4 4; tape a4 E 12")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("heading", name="With best play,")).to_contain_text("Player 1 wins", timeout=60_000)
    expect(page.locator(".board")).to_be_visible()
