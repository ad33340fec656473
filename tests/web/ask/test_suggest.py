from functools import partial

import pytest
from playwright.sync_api import expect

from gridwright.playtest.answers import questions
from tests.support.browsing import follow, is_too_wide
from tests.support.few_patterns import WALLED, few_patterns


@pytest.fixture
def plugins():
    return few_patterns()


def test_a_hunts_line_leads_to_rules_that_stop_it_which_can_be_saved_and_played(page, bench, tmp_path, monkeypatch):
    monkeypatch.setattr(questions, "suggest", partial(questions.suggest, games=30))
    monkeypatch.setattr(questions, "hunt", partial(questions.hunt, games=4))
    page.goto(f"/hunt?rules={WALLED}")
    page.get_by_label("Seconds to search").fill("2")
    page.get_by_role("button", name="Hunt").click()
    page.get_by_role("button", name="Pin as an exploit").click(timeout=60_000)
    page.get_by_label("Title").fill("Wall")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.screenshot(path=tmp_path / "hunt.png")
    follow(page.get_by_role("button", name="Find a rule that stops this"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Carry on")).to_be_visible()

    page.goto(f"/rules?spec={WALLED}")
    follow(page.get_by_role("button", name="Find a rule that stops this"))
    expect(page.get_by_label("It must stop the line")).to_be_checked()
    expect(page.get_by_role("heading", name="Try B.")).to_be_visible(timeout=120_000)
    page.reload()
    best = page.locator(".fix").first
    expect(best).to_contain_text("It stops that line")
    expect(page.locator(".versions tbody tr")).to_have_count(page.locator(".fix").count() + 1)
    best.get_by_role("button", name="Save").click()
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(best.get_by_role("link", name="Saved in the Diary")).to_be_visible()
    page.screenshot(path=tmp_path / "laptop.png", full_page=True)
    page.set_viewport_size({"width": 320, "height": 640})
    page.screenshot(path=tmp_path / "phone.png", full_page=True)
    assert not is_too_wide(page)
    follow(best.get_by_role("link", name="Play"))
    assert "/play?rules=" in page.url
    page.go_back()
    follow(page.get_by_role("link", name="Watch it"))
    expect(page.get_by_text("A line of play")).to_be_visible()
