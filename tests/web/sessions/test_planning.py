import re

import pytest
from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.answers.rota import plan_evening
from gridwright.playtest.sessions import sessions

A, B = "shape-wars", "shape-wars,diagonal"
PLAN = f"/rota?rules={A}&rules={B}&people=Red&people=Blue&people=Green"


def line_ups(page):
    page.wait_for_selector(".planned")
    return page.locator(".planned > :first-child").all_inner_texts()


def names_in(row):
    return row.locator(".seat-name").all_inner_texts()


@pytest.mark.slow
def test_a_plan_holds_still_while_it_is_logged_and_is_made_again_when_someone_leaves(page, bench):
    sessions.log(bench, B, [Player("Red", score=2), Player("Blue", score=1)], practice=True)
    page.goto(f"/log?rules={A}")
    page.get_by_role("link", name="Plan an evening").click()
    page.get_by_label("Red", exact=True).check()
    page.get_by_label("diagonal").first.check()
    page.get_by_role("button", name="Make the plan").click()
    expect(page.locator(".problem")).to_contain_text("at least 2 people")
    page.get_by_label("New names").fill("blue, Green")
    page.get_by_role("button", name="Make the plan").click()
    before, names = line_ups(page), names_in(page.locator(".planned").nth(1))

    page.get_by_role("link", name="Log game 2").click()
    expect(page.get_by_label("Player 1 started")).to_be_checked()
    assert [page.get_by_label(f"Player {seat} name").input_value() for seat in (1, 2)] == names
    page.get_by_label("Player 1 score").fill("5")
    page.get_by_label("Player 2 score").fill("3")
    page.get_by_role("button", name="Save and go back to the plan").click()
    expect(page.locator(".planned").nth(1)).to_contain_text("Played")
    page.reload()
    assert line_ups(page) == before
    expect(page.locator(".lead")).to_have_text("6 games in 6 rounds: 1 played, 5 to go.")

    page.get_by_role("link", name="Change").click()
    page.get_by_label("Green", exact=True).uncheck()
    page.get_by_role("button", name="Make the plan").click()
    expect(page.locator(".lead")).to_have_text(re.compile(r"[34] games in [34] rounds"))
    assert len(line_ups(page)) == len(plan_evening(bench, [A, B], ["Red", "Blue"]).games)
    assert line_ups(page)[0].startswith("7. ")
    expect(page.locator(".round-title h3").first).to_have_text("Round 3")
    assert "Green" not in "".join(line_ups(page))
    page.go_back()
    expect(page.get_by_label("Blue", exact=True)).to_be_checked()


@pytest.mark.slow
def test_a_row_opens_play_filled_in_and_the_ending_leads_back(page, bench):
    page.goto(PLAN)
    before, names = line_ups(page), names_in(page.locator(".planned").first)
    page.get_by_role("link", name="Play game 1").click()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector(".board")
    assert [player.name for player in bench.session(1).players] == names
    sessions.edit(bench, 1, status="abandoned")
    page.reload()
    page.get_by_role("link", name="Back to the plan").click()
    assert line_ups(page) == before


def test_partners_in_the_plan_are_logged_as_teams(page, bench):
    page.goto("/rota?rules=tape-worm,teams&games=1&people=Red&people=Blue&people=Green&people=Gold")
    page.wait_for_selector(".planned")
    names = names_in(page.locator(".planned"))
    expect(page.locator(".planned")).to_contain_text(f"{names[0]} and {names[2]} against {names[1]} and {names[3]}")
    page.get_by_role("link", name="Log game 1").click()
    page.get_by_label("Player 1 won").check()
    page.get_by_role("button", name="Save and go back to the plan").click()
    page.wait_for_selector(".planned.done")
    assert [player.name for player in bench.session(1).players if player.winner] == names[::2]


def test_the_print_out_has_a_score_box_and_a_slip_for_each_player_of_each_game(page):
    page.goto(PLAN)
    page.wait_for_selector(".planned")
    names = names_in(page.locator(".planned").last)
    page.get_by_role("link", name="Print").click()
    expect(page.locator(".score-boxes b")).to_have_count(12)
    expect(page.locator(".slip")).to_have_count(12)
    for text in ("Shape Wars", f"Game 6, round 6: {names[0]} and {names[1]}", f"Name: {names[1]}"):
        expect(page.locator(".slip").last).to_contain_text(text)
    page.get_by_label("Feedback slips").uncheck()
    expect(page.locator(".page")).to_have_count(1)


def test_compare_offers_a_plan_for_its_rule_sets(page):
    page.goto(f"/compare?rules={A}&rules={B}&bot=none")
    page.get_by_role("button", name="Plan an evening").click()
    expect(page.get_by_role("group", name="Versions").get_by_role("checkbox", checked=True)).to_have_count(2)


def test_a_game_logged_in_another_window_is_noticed_by_the_plan_and_by_log(page, bench):
    def log_elsewhere(game):
        sessions.log(bench, game.rules, [Player(name, score=score) for score, name in enumerate(game.players)])

    first, second, *_ = plan_evening(bench, [B, A], ["Red", "Blue", "Green"]).games
    page.goto(f"/rota?rules={B}&rules={A}&people=Red&people=Blue&people=Green")
    stale = page.get_by_role("link", name="Log game 1").get_attribute("href")
    log_elsewhere(first)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".planned").first).to_contain_text("Played")
    expect(page.locator("main").get_by_role("link", name="Compare")).to_have_attribute(
        "href", re.compile(r"rules=[^&]*&rules=[^&]*diagonal$")
    )

    page.get_by_role("link", name="Log game 2").click()
    page.get_by_label("Player 1 won").check()
    log_elsewhere(second)
    page.get_by_role("button", name="Save and go back to the plan").click()
    expect(page.get_by_text("Not saved: this game was logged")).to_be_visible()
    assert len(bench.journal.line_ups([bench.snapshot(rules).rules_id for rules in (A, B)])) == 2
    page.get_by_role("button", name="Save and go back to the plan").click()
    page.wait_for_selector(".planned")
    assert bench.session(3).status == "finished"

    page.goto(stale)
    expect(page.get_by_text("has been logged already")).to_be_visible()
    expect(page.get_by_role("button", name="Save as another game")).to_be_visible()
