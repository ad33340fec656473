from threading import Event

import pytest
from playwright.sync_api import expect

from gridwright.playtest.answers import beliefs
from gridwright.playtest.rules import rule_sets
from tests.support.browsing import follow, is_too_wide
from tests.support.few_games import UPHILL, Sharp, play_few_games, with_sharp_bot
from tests.support.table import keep_suggested_hand


@pytest.fixture(scope="module")
def plugins():
    return with_sharp_bot()


@pytest.fixture(autouse=True)
def _sharp_is_the_strong_bot(site, monkeypatch):
    play_few_games(monkeypatch, "sharp")


def test_one_press_on_rules_tells_of_an_edge_that_only_good_play_has_and_shows_a_game(phone, bench):
    rule_sets.save(bench, "Uphill", UPHILL)
    phone.goto("/rules?spec=@uphill")
    effect = phone.get_by_role("region", name="What it does")
    effect.get_by_role("button", name="How bots play it").click()
    effect.get_by_role("button", name="Check against stronger play").click()
    expect(effect).to_contain_text("With good play, going first is an edge: ")
    expect(effect).to_contain_text("Depends on skill")
    assert not is_too_wide(phone)
    follow(effect.get_by_role("link", name="Watch sharp win going first"))
    expect(phone.locator(".board .tile").first).to_be_visible()
    phone.go_back()
    expect(effect).to_contain_text("going first is an edge")


def test_games_that_rules_had_the_strong_bot_play_count_on_compare_and_study(page, bench):
    rule_sets.save(bench, "Uphill", UPHILL)
    beliefs.keep(bench, "@uphill", "first_mover", above=0.5)
    page.goto("/study?rules=@uphill")
    page.get_by_text("The bot, its games").click()
    page.get_by_role("combobox", name="Games").select_option("20")
    page.get_by_role("button", name="Test it now").click()
    expect(page.get_by_role("article")).to_contain_text("Bots Refuted")
    page.goto("/rules?spec=@uphill")
    page.get_by_role("button", name="Check against stronger play").click()
    expect(page.get_by_text("With good play, going first is an edge")).to_be_visible()
    page.goto(f"/compare?rules=@uphill&rules={UPHILL},coin-toss&bot=steady&games=20")
    expect(page.get_by_role("region", name="With stronger play")).to_contain_text("going first is an edge under Uphill")
    page.goto("/study?rules=@uphill")
    expect(page.get_by_role("article")).to_contain_text("Bots Depends on skill")


def test_compare_checks_a_bot_with_one_click_and_keeps_that_over_a_reload(page):
    page.goto(f"/compare?rules={UPHILL}&rules={UPHILL},coin-toss&bot=steady&games=auto&charts=true")
    page.get_by_label("Check against stronger play").check()
    for _ in range(2):
        expect(page.get_by_role("region", name="With stronger play")).to_contain_text("it depends on skill")
        expect(page.locator(".heat")).to_have_count(4)
        page.reload()
    expect(page.locator(".heat")).to_have_count(4)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save a report").click()
    assert "it depends on skill" in saved.value.path().read_text("utf-8")


def test_the_table_shows_a_bot_thinking_and_stays_usable(page, monkeypatch):
    may_move, choose = Event(), Sharp.choose
    monkeypatch.setattr(Sharp, "choose", lambda *given: may_move.wait(60) and choose(*given))
    page.goto("/play?rules=tape-worm:bare,segments=1")
    page.get_by_label("Who takes seat 2").select_option("sharp")
    follow(page.get_by_role("button", name="Start the game"))
    thinking = page.get_by_role("progressbar", name="The bot is thinking")
    try:
        keep_suggested_hand(page)
        expect(thinking).to_be_visible()
        page.get_by_role("button", name="Undo").click()
        keep_suggested_hand(page)
        expect(thinking).to_be_visible()
    finally:
        may_move.set()
    expect(page.locator("#lay")).to_be_visible()
    expect(thinking).to_have_count(0)
