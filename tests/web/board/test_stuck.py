import pytest
from playwright.sync_api import expect

from gridwright import PluginError
from gridwright.journal.records import Player
from gridwright.playtest.answers import simulate
from gridwright.playtest.table import play
from tests.support.everything import variant, with_variants
from tests.support.stuck import trap


@pytest.fixture
def hang(monkeypatch):
    with trap(monkeypatch, "waits") as made:
        yield made


@pytest.fixture
def plugins(hang):
    return with_variants(variant("faulty", describe=lambda state: hang()))


def test_a_player_is_told_which_plugin_is_stuck_and_can_go_on(bench, page, hang):
    hang.is_set = False
    play.start(bench, "shape-wars:bare,faulty", [Player("Red"), Player("Blue")], "manual")
    page.goto("/play/1")
    roll = page.get_by_role("button", name="Roll 3")
    expect(roll).to_be_visible()
    hang.is_set = True
    roll.click()
    message = page.get_by_text("The plugin faulty is not answering in its describe hook")
    expect(message).to_be_visible()
    page.reload()
    expect(message).to_be_visible()
    expect(page.get_by_role("button", name="Abandon")).to_be_enabled()
    hang.is_set = False
    page.get_by_role("button", name="Try again").click()
    roll.click()
    expect(page.get_by_role("heading", name="Place 3 pieces")).to_be_visible()


def test_the_rules_screen_stops_saying_that_bots_are_starting_once_they_have_failed(page, monkeypatch):
    def fail(*_, **__):
        raise PluginError("the plugin faulty failed")

    monkeypatch.setattr(simulate, "compare_bots", fail)
    page.goto("/rules?spec=shape-wars,size=4")
    expect(page.locator(".effect .problem")).to_have_text("The plugin faulty failed.")
    expect(page.locator(".effect")).not_to_contain_text("starting")
    expect(page.locator(".peek")).to_have_attribute("data-gist", "The bots could not play.")
