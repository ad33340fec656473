import re

import pytest
from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play
from tests.support.browsing import follow
from tests.support.everything import vectors

MARKUP = "<img src=x onerror=alert(1)>"


def control(page, name, role="button"):
    return page.locator("main, dialog, #toast").get_by_role(role, name=name, exact=True)


def click(page, name):
    control(page, name).click()


def log(bench, rules="shape-wars", names=("Red", "Blue"), scores=(21, 18), **details):
    return sessions.log(
        bench, rules, [Player(name, score=score) for name, score in zip(names, scores, strict=True)], **details
    )


def recorded(bench, names=("Red", "Blue")):
    game = next(it for it in vectors() if it["rules"].startswith("shape-wars"))
    session = play.start(bench, game["rules"], [Player(name) for name in names], "manual")
    for *_, action in game["steps"]:
        session = play.act(bench, session.id, action, session.version)
    return session


@pytest.fixture(autouse=True)
def _no_bots(monkeypatch):
    """Flipping a switch sets them playing, which these tests would only wait for."""
    monkeypatch.setattr("gridwright.playtest.answers.jobs.Jobs._run", lambda _, job: job.cancelled.wait())


def test_flipping_a_switch_marks_the_sheet_and_the_address(page):
    page.goto("/rules?spec=shape-wars")
    page.get_by_role("switch", name="Coin toss").check()
    page.get_by_label("Tosses each").fill("2")
    page.keyboard.press("Tab")
    page.get_by_role("switch", name="Re-spin").uncheck()
    expect(page).to_have_url(re.compile(r"spec=shape-wars:session-3,coin-toss.uses=2,no-respin$"))
    page.reload()
    expect(page.locator(".sheet .added")).to_contain_text("Up to 2 times")
    expect(page.locator(".sheet .removed")).to_contain_text("Re-spin")


def test_a_conflict_or_a_bad_value_is_explained_in_place(page):
    page.goto("/rules?spec=shape-wars")
    page.get_by_role("switch", name="Diagonal contact").check()
    row = page.locator(".variant", has=page.get_by_role("switch", name="Diagonal contact"))
    expect(row).to_contain_text('Corner contact conflicts with Diagonal contact: both replace the "contact" rule.')
    expect(page.locator(".actions button")).to_have_count(0)
    row.get_by_role("button", name="Keep this one").click()
    expect(page.get_by_role("switch", name="Corner contact")).not_to_be_checked()
    page.get_by_label("Board size").fill("99")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Use a whole number from 4 to 16.")).to_be_visible()
    click(page, "Play")
    expect(page.get_by_label("Board size")).to_be_focused()


@pytest.mark.parametrize("delay", [0, 300])
@pytest.mark.parametrize("target", [".actions .primary", ".masthead a[href^='/log']", "#variant-respin"])
def test_a_click_straight_after_typing_an_option_is_kept_and_so_is_the_option(page, target, delay):
    page.goto("/rules?spec=shape-wars")
    page.get_by_label("Board size").fill("12")
    page.locator(target).click(delay=delay)
    expect(page).to_have_url(re.compile("size=12,no-respin" if "respin" in target else r"\?rules=.*size=12"))


def test_a_bad_address_says_what_is_wrong(page):
    page.goto("/rules?spec=shape-wars,cointoss")
    expect(page.get_by_text('did you mean "coin-toss"')).to_be_visible()
    page.goto("/play/99")
    expect(page.get_by_text("There is no session 99.")).to_be_visible()


@pytest.mark.parametrize(
    ("spec", "text"),
    [
        ("duo,size", "duo has no variant"),
        ("shape-wars,size", "size is an option"),
        ("chess", "there is no game"),
    ],
)
def test_a_name_at_the_start_of_a_refusal_keeps_its_case(page, spec, text):
    page.goto(f"/print?rules={spec}")
    expect(page.locator(".empty p")).to_contain_text(f"These rules cannot be used: {text}")


def test_rules_are_saved_logged_under_and_compared(page, bench):
    for _ in range(10):
        log(bench, first=0)
    page.goto("/rules?spec=shape-wars,diagonal")
    click(page, "Save as…")
    page.get_by_label("Name").fill("Slanted")
    page.get_by_label("Why").fill("Harder to wall in.")
    click(page, "Save")
    expect(page).to_have_url(re.compile("spec=@slanted$"))
    follow(control(page, "Log a game"))
    for game in range(10):
        expect(page.get_by_label("Player 1 score")).to_be_focused()
        page.keyboard.type(str(game))
        page.get_by_label("Player 1 started").check()
        page.get_by_label("Player 2 score").fill("20")
        page.keyboard.press("Enter")
        expect(page.locator(".receipt")).to_contain_text(f"Red{game}")
    follow(control(page, "Compare", "link"))
    expect(page.locator(".differences")).to_contain_text("Diagonal")
    page.locator("summary", has_text="Charts").click()
    card = page.locator(".metric", has_text="First mover wins")
    expect(card.locator(".verdict")).to_contain_text("Differs Lower under Slanted")
    expect(card.locator(".intervals .dot")).to_have_count(3)
    expect(card.locator(".intervals")).to_contain_text("n = 10")


def test_a_game_is_logged_with_just_its_winner(page, bench):
    page.goto("/log")
    page.get_by_label("Player 1 name").fill("Red")
    page.get_by_label("Player 2 name").fill("Blue")
    click(page, "Save and finish")
    expect(page.get_by_text("Give everyone a score, or tick who won.")).to_be_visible()
    page.get_by_label("Player 2 won").check()
    page.get_by_role("button", name="Save and finish").dblclick()
    expect(page.locator(".session-row")).to_have_count(1)
    assert bench.session(1).players == (Player("Red"), Player("Blue", winner=True))


def test_a_typo_is_fixed_and_a_session_deleted_and_restored(page, bench):
    before = log(bench, first=1, minutes=9, notes="Close.")
    page.goto("/sessions/1")
    click(page, "Edit")
    page.get_by_label("Player 1 score").fill("12")
    click(page, "Save")
    expect(page.get_by_role("heading", name="Blue wins")).to_be_visible()
    after = bench.session(1)
    assert (after.first, after.minutes, after.notes, after.snapshot) == (1, 9, "Close.", before.snapshot)
    follow(control(page, "Delete"))
    expect(page.get_by_text("No sessions yet")).to_be_visible()
    click(page, "Deleted sessions")
    click(page, "Restore")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    assert bench.session(1).players == after.players


def test_sessions_are_filtered_replayed_and_set_side_by_side(page, bench):
    session = recorded(bench)
    log(bench, "tape-worm", names=("Gold", "Blue"))
    page.goto("/sessions")
    page.get_by_label("Player").select_option("Gold")
    expect(page.locator(".session-row")).to_have_count(1)
    page.get_by_label("Select session 2").check()
    page.get_by_label("Player").select_option("")
    page.get_by_label("Select session 1").check()
    follow(control(page, "Open side by side"))
    expect(page.locator(".halves > *")).to_have_count(2)
    expect(page.get_by_role("row", name="Winning margin").get_by_role("cell").last).to_have_text(
        re.compile(r"^\d+ points?$")
    )
    click(page, "To the start")
    expect(page.locator(".tile")).to_have_count(0)
    click(page, "Step on")
    expect(page.locator(".caption")).to_have_text(f"1 of {len(session.actions)}: {session.actions[0]}")
