from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.rules import paper_games, rule_sets
from gridwright.playtest.sessions import sessions
from tests.support.browsing import is_too_wide


def test_a_game_is_retitled_and_removed_once_it_has_no_sessions(cramped, bench):
    paper_games.add(bench, "Moles")
    session = sessions.log(bench, "moles", [Player("Red", score=1), Player("Blue", score=2)])
    dialog, tabs = cramped.get_by_role("dialog"), cramped.get_by_role("group", name="Game", exact=True)
    cramped.goto("/rules?spec=moles")
    cramped.locator("#retitle").click()
    dialog.get_by_label("Title").fill("<b>Voles</b>")
    cramped.keyboard.press("Enter")
    expect(tabs).to_contain_text("<b>Voles</b>")
    assert not is_too_wide(cramped)

    cramped.locator("#remove-game").click()
    dialog.get_by_role("button", name="Remove").click()
    expect(dialog).to_contain_text("has 1 session")
    sessions.delete(bench, session.id)
    dialog.get_by_role("button", name="Remove").click()
    expect(tabs).not_to_contain_text("Voles")
    cramped.go_back()
    expect(cramped.get_by_text("has been removed")).to_be_visible()


def test_two_games_v2_are_told_apart_in_the_diary_in_lists_and_in_print(page, bench):
    paper_games.add(bench, "Moles")
    rule_sets.save(bench, "v2", "shape-wars,size=9")
    saved = rule_sets.save(bench, "v2", "moles", tweaks=["Dig twice"])
    sessions.log(bench, saved.slug, [Player("Red", score=1), Player("Blue", score=2)])
    page.goto("/diary")
    expect(page.get_by_role("heading", level=2)).to_have_text(["Shape Wars", "Moles"])
    page.get_by_role("button", name="Archive").last.click()
    expect(page.get_by_text("Archived (1)")).to_be_visible()
    assert bench.saved("moles:v2").archived
    page.goto("/sessions")
    expect(page.locator(".what")).to_contain_text("v2 (Moles)")
    page.goto("/print?rules=moles:v2")
    expect(page.locator(".page.words h2")).to_have_text("Moles v2")
    page.goto("/rules?spec=@v2")
    expect(page.get_by_role("alert").first).to_contain_text('"moles:v2"')
