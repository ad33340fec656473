from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.table import play


def test_a_secret_hand_cannot_be_branched_and_the_export_says_that_it_holds_it(page, bench):
    play.start(bench, "tape-worm:bare,segments=2", [Player("Red"), Player("Blue")], actions=["tear 5 6"])
    page.goto("/sessions/1")
    page.get_by_role("button", name="Branch from here").click()
    expect(page.get_by_text("still a player's secret")).to_be_visible()
    assert bench.journal.session(2) is None
    page.goto("/data")
    expect(page.get_by_text("The JSON export holds moves that are still secret, in session 1.")).to_be_visible()
