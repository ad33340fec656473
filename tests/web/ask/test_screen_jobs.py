"""A job that a screen starts by itself ends with that screen, and one that a person asked for goes on."""

import time

import pytest
from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.answers import simulate
from gridwright.playtest.sessions import sessions
from tests.support.browsing import follow
from tests.support.waiting import until

COMPARE = "/compare?rules=shape-wars&rules=shape-wars,coin-toss"


@pytest.fixture
def playing(monkeypatch):
    """The simulations that are running. None ends until it is stopped."""
    running = []

    def endless(bench, simulator, asked, report):
        running.append(asked)
        try:
            while True:
                report(1, 2, lambda: None)
                time.sleep(0.05)
        finally:
            running.remove(asked)

    monkeypatch.setattr(simulate, "run", endless)
    return running


@pytest.fixture
def _short_wait(monkeypatch):
    monkeypatch.setattr("gridwright.playtest.answers.jobs.SECONDS_UNWATCHED", 1)


def expect_progress(page):
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "1")


def test_eight_visits_to_rules_block_no_question_and_leave_nothing_running(page, playing):
    for size in range(5, 13):
        tab = page.context.new_page()
        tab.goto(f"/rules?spec=shape-wars,size={size}")
        expect_progress(tab)
        tab.close()
    page.goto("/solve?rules=hex,size=2")
    with page.expect_response("**/_/jobs/solve") as started:
        page.get_by_role("button", name="Solve").click()
    assert started.value.ok, started.value.text()
    expect(page.get_by_role("heading", name="With best play, Player 1 wins")).to_be_visible()
    until(lambda: not playing)


@pytest.mark.usefixtures("_short_wait")
def test_a_screens_job_ends_when_the_network_goes_and_starts_again_when_it_is_back(page, playing):
    page.goto("/rules?spec=shape-wars")
    expect_progress(page)
    page.context.set_offline(True)
    expect(page.get_by_text("Still trying")).to_be_visible()
    until(lambda: not playing)
    with page.expect_response("**/_/jobs/effect"):
        page.context.set_offline(False)
    expect(page.get_by_text("Still trying")).to_have_count(0)
    until(lambda: playing)


@pytest.mark.usefixtures("_short_wait")
def test_compare_leaves_running_only_the_bot_that_someone_chose(page, bench, playing):
    sessions.log(bench, "shape-wars", [Player("Red", score=21), Player("Blue", score=18)])
    page.goto(f"{COMPARE}&bot=random")
    expect_progress(page)
    page.reload()
    expect_progress(page)
    page.goto(COMPARE)
    expect_progress(page)
    follow(page.get_by_role("link", name="Ask", exact=True))
    expect(page.get_by_role("button", name="Cancel Compare")).to_have_count(1)
    until(lambda: [asked.plans[0].bots[0] for asked in playing] == ["random"])


@pytest.mark.parametrize("path", ["/rules?spec=shape-wars", f"{COMPARE}&bot=random"])
def test_cancelling_in_one_window_leaves_the_same_games_playing_in_another(page, open_page, playing, path):
    other = open_page({})
    for window in (page, other):
        window.goto(path)
        expect_progress(window)
    with other.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled, so there is no verdict")).to_be_visible()
    expect_progress(other)
    until(lambda: len(playing) == 1)
