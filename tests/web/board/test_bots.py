from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gridwright.playtest.answers import simulate
from tests.support.browsing import follow
from tests.support.evening import MARKUP
from tests.support.table import keep_suggested_hand


def test_flipping_a_rule_shows_its_effect_and_a_game_to_watch(page):
    page.goto("/rules?spec=shape-wars:session-1,size=4")
    page.get_by_role("switch", name="Diagonal", exact=True).check()
    effect = page.get_by_role("region", name="What it does")
    expect(effect).to_contain_text("The steady bot: 40 games before, 20 after")
    expect(effect).to_contain_text("In steady's games, the clear changes are: ")
    expect(effect).to_contain_text("Shut-outs")
    expect(effect).to_contain_text("First mover wins")
    follow(effect.get_by_role("link", name="Watch a shut-out"))
    expect(page.locator(".board .tile .glyph").first).to_be_visible()
    page.get_by_role("button", name="To the start").click()
    expect(page.locator(".board .tile")).to_have_count(0)


def test_a_person_plays_a_bot(page):
    page.goto("/play?rules=tape-worm:bare,segments=1")
    page.get_by_label("Who takes seat 2").select_option("greedy")
    follow(page.get_by_role("button", name="Start the game"))
    keep_suggested_hand(page)
    page.locator("#lay").click()
    expect(page.locator(".result")).to_be_visible()
    expect(page.locator(".board .strip")).to_have_count(2)


def test_compare_shows_bots_games_with_their_distributions_and_can_cancel(page):
    page.goto("/compare?rules=shape-wars&rules=shape-wars,coin-toss&bot=random&games=1000000")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled, so there is no verdict")).to_be_visible()
    page.goto("/compare?rules=shape-wars&rules=shape-wars,coin-toss&bot=random&games=30&charts=true")
    expect(page.locator(".heat")).to_have_count(2)
    follow(page.get_by_role("link", name="Most lopsided").first)
    expect(page.get_by_text("A game between bots")).to_be_visible()


@pytest.mark.parametrize(
    "path",
    ["/rules?spec=shape-wars,size=4", "/compare?rules=shape-wars&rules=shape-wars,coin-toss&bot=random&games=10"],
)
def test_the_warnings_of_a_bots_comparison_are_shown(page, monkeypatch, path):
    warnings, compare_bots = ["Re-spin never came into play in these games.", MARKUP], simulate.compare_bots
    monkeypatch.setattr(simulate, "compare_bots", lambda *a, **k: replace(compare_bots(*a, **k), warnings=warnings))
    page.goto(path)
    expect(page.locator(".caution")).to_have_text(warnings, timeout=120_000)
