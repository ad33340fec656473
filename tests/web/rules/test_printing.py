import pytest
from playwright.sync_api import expect


def test_there_is_a_board_for_each_player_on_as_few_pages_as_hold_them(page):
    page.goto("/print?rules=bazaar")
    expect(page.locator(".true-size")).to_have_count(2)
    page.get_by_label("Players").select_option("3")
    expect(page.locator(".to-scale > b")).to_have_text(["Player 1", "Player 2", "Player 3"])
    page.reload()
    expect(page.get_by_text("The boards take 2 pages")).to_be_visible()
    expect(page.locator(".playing-card")).to_have_count(40)
    expect(page.locator(".slip h3").first).to_have_text("Bazaar")
    assert page.locator(".true-size").last.bounding_box()["width"] * 25.4 / 96 == pytest.approx(6 * 17, abs=0.1)


def test_two_boards_of_seven_cells_fit_on_the_shortest_paper(page):
    page.add_init_script("localStorage.paper = 'Letter'")
    page.goto("/print?rules=fill-up&players=6")
    expect(page.get_by_text("The boards take 3 pages")).to_be_visible()
