import re
from threading import Event

from playwright.sync_api import expect

from gridwright_api.rest.private import files
from tests.api.test_comparisons import TWEAKED, play_moles
from tests.playtest.answers.test_recorded import COIN, PLAIN, log
from tests.support.browsing import follow, is_too_wide
from tests.support.five_testers import NAMES, log_evening


def test_compare_shows_the_first_games_and_keeps_its_charts_one_press_behind(cramped, bench):
    page = cramped
    log(bench, PLAIN, {"score": 21}, {"score": 18}, first=0, times=3, notes="Walled in.")
    page.goto(f"/compare?rules={PLAIN}&rules={COIN}")
    expect(page.locator(".played-game")).to_have_count(3)
    expect(page.locator(".metric")).to_have_count(0)
    page.locator("#fold").click()
    expect(page.locator(".metric .pip.yes")).to_have_count(3)
    expect(page.get_by_text("Too early to say")).to_have_count(1)
    expect(page.locator(".answer").get_by_text("The steady bot")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("Looks at the score and the room left")).to_be_visible()
    assert not is_too_wide(page)

    page.get_by_role("button", name="None").click()
    expect(page).to_have_url(re.compile("bot=none"))
    follow(page.locator(".played-game").first)
    page.go_back()
    expect(page.locator(".metric").first).to_be_visible()
    expect(page.get_by_role("button", name="None")).to_have_attribute("aria-pressed", "true")

    play_moles(bench, 12)
    page.goto(f"/compare?rules=moles&rules={TWEAKED}&bot=steady")
    expect(page.get_by_text("there is no code for the rules of A and B")).to_be_visible()
    expect(page.locator(".versions thead th")).to_have_text(["Version", "Wins as <b>Digger"])
    page.locator("#fold").click()
    expect(page.get_by_role("heading", name="Rounds")).to_be_visible()
    assert not is_too_wide(page)


def test_compare_opens_on_the_evenings_versions_and_says_which_to_keep(page, bench):
    log_evening(bench)
    page.goto("/compare?bot=none")
    expect(page.get_by_role("heading", name="keep With coin")).to_be_in_viewport()
    expect(page.locator(".versions .best")).to_contain_text("With coin")
    expect(page.locator(".versions .best")).to_be_in_viewport()
    expect(page.locator(".plot .person")).to_have_count(5)
    expect(page.locator("td[data-title^='Quickest wall-in'] b")).to_have_text(
        [re.compile(r"\d turn|None found")] * 3, timeout=120_000
    )

    page.get_by_label("Without names").check()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save a report").click()
    assert [name for name in NAMES if name in saved.value.path().read_text("utf-8")] == []

    page.get_by_text("Only between dates").click()
    page.get_by_label("From").fill("2026-03-02")
    expect(page.get_by_text("No games to compare yet")).to_be_visible()
    page.reload()
    expect(page.get_by_label("From")).to_have_value("2026-03-02")
    page.get_by_label("Up to").fill("2026-03-01")
    expect(page.get_by_text("on or after 2026-03-02")).to_be_visible()
    page.get_by_label("From").fill("")
    expect(page.locator(".versions .best")).to_be_visible()
    expect(page.get_by_text("on or after 2026-03-02")).to_have_count(0)


def test_a_filter_of_dates_is_announced_first_and_can_be_cleared(page, bench):
    log_evening(bench)
    page.goto("/compare?bot=none&since=2026-03-02")
    expect(page.get_by_text("Only people's games from")).to_be_in_viewport()
    page.get_by_role("button", name="Count all dates").click()
    expect(page.locator(".versions .best")).to_be_visible()
    expect(page.get_by_text("Only people's games from")).to_have_count(0)
    expect(page.get_by_label("From")).to_have_value("")
    assert "since" not in page.url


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


def test_a_report_saved_while_the_bots_play_has_their_table(page):
    page.goto("/compare?rules=hex,size=4&rules=hex,size=5&bot=random&games=100000")
    expect(page.get_by_text("The verdict comes when")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save a report").click()
    page.get_by_role("button", name="Cancel").click()
    text = saved.value.path().read_text("utf-8")
    assert ("The random bot" in text, "The bots had not finished" in text) == (True, True)
