from playwright.sync_api import expect

from gridwright.playtest.answers.jobs import Jobs
from gridwright.playtest.rules import rule_sets
from tests.support.browsing import follow, is_too_wide

SMALL = "tape-worm:bare,width=12,height=12,segments=2"
OPENING = "tear 5 12; tear 4 4; tape a4 E 12"


def until_cancelled(self, workers, progress):
    while True:
        progress(1, 2)
        progress.__self__.cancelled.wait(0.05)


def test_questions_outlast_reload_and_each_other_and_are_cancelled_from_the_list(open_page, bench, monkeypatch):
    page = open_page({"viewport": {"width": 360, "height": 740}})
    monkeypatch.setattr("gridwright.lab.solving.run.Solve.run", until_cancelled)
    rule_sets.save(bench, "Small", SMALL)
    page.goto("/log?rules=@small")
    tops = {link.bounding_box()["y"] for link in page.get_by_role("navigation", name="Main").get_by_role("link").all()}
    assert (len(tops), is_too_wide(page)) == (1, False)
    follow(page.get_by_role("link", name="Ask", exact=True))
    follow(page.get_by_role("link", name="Who wins with best play?"))
    seconds, bar = page.get_by_label("Seconds to solve"), page.get_by_role("progressbar")
    for limit in ("77", "88"):
        seconds.fill(limit)
        follow(page.get_by_role("button", name="Solve"))
    expect(page.get_by_text("earlier question was left to run")).to_be_visible()
    page.go_back()
    expect(seconds).to_have_value("77")
    page.reload()
    expect(bar).to_have_attribute("value", "1")

    page.route("**/_/jobs/*", lambda route: route.abort())
    expect(page.get_by_text("Still trying")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("It was not cancelled")).to_be_visible()
    page.unroute("**/_/jobs/*")
    expect(page.get_by_text("Still trying")).to_have_count(0)

    other = open_page({})
    other.goto("/ask")
    cancel = other.get_by_role("button", name="Cancel Solve: Small")
    expect(cancel).to_have_count(2)
    cancel.last.click()
    expect(page.get_by_text("Cancelled, so there is no verdict")).to_be_visible()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    expect(cancel).to_have_count(1)
    follow(other.get_by_role("link", name="Solve: Small").first)
    expect(other.get_by_label("Seconds to solve")).to_have_value("88")
    expect(other.get_by_role("progressbar")).to_be_visible()


def test_an_answer_comes_back_and_after_a_restart_is_asked_again(page, bench, monkeypatch):
    page.goto(f"/solve?rules={SMALL}")
    page.get_by_text("From a later position").click()
    page.get_by_label("The moves so far").fill(OPENING)
    follow(page.get_by_role("button", name="Solve"))
    answer = page.get_by_role("heading", name="With best play, Player 1 wins")
    expect(answer).to_be_visible()
    follow(page.get_by_role("link", name="All", exact=True))
    expect(page.get_by_role("region", name="Asked so far")).to_contain_text("Player 1 wins")
    page.go_back()
    expect(answer).to_be_visible()

    restarted = Jobs(bench)
    for module in ("asked", "private.jobs"):
        monkeypatch.setattr(f"gridwright_api.rest.{module}.jobs", lambda: restarted)
    page.reload()
    expect(page.get_by_text("has been restarted")).to_be_visible()
    expect(page.get_by_label("The moves so far")).to_have_value(OPENING)
    page.get_by_role("button", name="Ask again").click()
    expect(answer).to_be_visible()
