import pytest
from playwright.sync_api import expect

from tests.support.browsing import follow, is_too_wide


@pytest.mark.slow
def test_a_flip_in_a_game_at_once_shows_its_margin_and_score_and_no_first_mover(page):
    page.goto("/rules?spec=fill-up,size=5")
    effect = page.get_by_role("region", name="What it does")
    expect(effect.get_by_role("link", name="Watch a typical game")).to_be_visible(timeout=60_000)
    expect(effect).to_contain_text("Winning margin")
    expect(effect).to_contain_text("Mean score")
    for absent in ("First mover", "Shut-outs", "stronger play"):
        expect(effect).not_to_contain_text(absent)
    assert not is_too_wide(page)
    follow(effect.get_by_role("link", name="Watch a typical game"))
    expect(page.locator(".board").first).to_be_visible()
