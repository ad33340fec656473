import re
from threading import Event

from playwright.sync_api import expect

from gridwright_api.rest.private import files
from tests.api.test_comparisons import TWEAKED, play_moles
from tests.playtest.answers.test_recorded import COIN, PLAIN, log
from tests.support.browsing import follow, is_too_wide


def test_compare_leads_with_the_first_games_and_later_with_what_differs(cramped, bench):
    page = cramped
    log(bench, PLAIN, {"score": 21}, {"score": 18}, first=0, times=3, notes="Walled in.")
    page.goto(f"/compare?rules={PLAIN}&rules={COIN}")
    expect(page.locator(".played-game")).to_have_count(3)
    expect(page.locator(".small-charts .pip.yes")).to_have_count(3)
    expect(page.get_by_text("Too early to say")).to_have_count(1)
    expect(page.get_by_role("heading", name="The steady bot")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("Looks at the score and the room left")).to_be_visible()
    assert not is_too_wide(page)

    page.get_by_role("button", name="None").click()
    expect(page).to_have_url(re.compile("bot=none"))
    follow(page.locator(".played-game").first)
    page.go_back()
    expect(page.get_by_role("button", name="None")).to_have_attribute("aria-pressed", "true")

    play_moles(bench, 12)
    page.goto(f"/compare?rules=moles&rules={TWEAKED}&bot=steady")
    expect(page.get_by_text("there is no code for the rules of A and B")).to_be_visible()
    expect(page.locator(".metric:visible h3")).to_have_text(["Wins as <b>Digger"])
    page.get_by_text("Everything else").click()
    expect(page.get_by_role("heading", name="Rounds")).to_be_visible()
    assert not is_too_wide(page)


def test_a_report_with_a_solve_can_be_cancelled_and_outlasts_a_reload(phone, monkeypatch):
    may_end, searches = Event(), files.searches

    def held(bench, simulator, progress, *asked):
        while not may_end.wait(0.02):
            progress(0, 1)
        return searches(bench, simulator, progress, *asked)

    monkeypatch.setattr(files, "searches", held)
    phone.goto("/compare?rules=hex,size=2&rules=hex,size=3")
    phone.get_by_role("button", name="Add to it").tap()
    phone.get_by_label("A solve").check()
    expect(phone.get_by_role("link", name="Save a report")).to_be_hidden()  # That one would have no solve.
    phone.get_by_role("button", name="Make the report").tap()
    phone.get_by_role("button", name="Cancel").tap()
    phone.get_by_role("button", name="Carry on").click()  # A second tap there so soon would be a double tap.
    expect(phone.get_by_role("progressbar")).to_be_visible()
    phone.reload()
    expect(phone.get_by_label("A solve")).to_be_checked()
    may_end.set()
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Save it").tap()
    assert not is_too_wide(phone)
    phone.goto("about:blank")
    phone.set_content(saved.value.path().read_text("utf-8"))
    expect(phone.get_by_text("With best play, Player 1 wins.")).to_have_count(2)
    expect(phone.locator(".line-of-play .board")).to_have_count(2)
    assert not is_too_wide(phone)
