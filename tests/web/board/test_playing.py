import re

import pytest
from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.table import at_once, play
from tests.support.browsing import follow
from tests.support.table import Table


def assert_finished(table, bench):
    result = table.play_to_the_end()
    session = bench.session(table.id)
    assert session.status == "finished"
    assert all((player.name in result) == player.winner for player in session.players)
    assert table.page.locator(".seat .score").all_inner_texts() == [str(player.score) for player in session.players]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *((f"shape-wars:{preset}", 2) for preset in ("session-1", "session-2", "session-3", "bare")),
        ("tape-worm:pennies", 2),
        ("tape-worm:bare", 3),
        ("tape-worm:published", 4),
        ("tape-worm:digital", 2),
    ],
)
def test_every_preset_plays_to_the_end_by_mouse(page, bench, rules, players):
    assert_finished(Table(page, rules, players), bench)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["shape-wars:session-1,size=5", "tape-worm"])
def test_both_games_play_to_the_end_by_touch(phone, bench, rules):
    assert_finished(Table(phone, rules, touch=True), bench)


def test_the_cells_that_can_complete_a_shape_light_up(page):
    table = Table(page, "shape-wars", real_dice=True)
    table.press("Roll 3")
    expect(page.get_by_role("img", name="Die: 3")).to_be_visible()
    assert table.lit() == {"a1", "a2", "a3", "b1", "b2", "c1"}
    table.tap(table.cell("c1"))
    expect(page.locator(".lit")).to_have_count(2)
    assert table.lit() == {"a1", "b1"}
    table.tap(table.cell("e5"))
    expect(page.locator(".prompt > .problem")).to_contain_text("Not e5: the cells of a shape must be linked")


def test_a_refused_shape_says_which_rule_it_breaks(page):
    table = Table(page, "shape-wars", real_dice=True)
    table.press("Roll 1")
    table.tap(table.cell("h1"))
    expect(page.locator(".prompt > .problem")).to_have_text("The shape must cover your home corner.")


def test_a_shape_can_be_dragged_or_keyed_in(page, bench):
    table = Table(page, "shape-wars:bare", real_dice=True)
    table.press("Roll 3")
    with table.moving():
        page.mouse.move(*table.cell("a1"))
        page.mouse.down()
        page.mouse.move(*table.cell("c1"), steps=6)
        page.mouse.up()
    page.get_by_role("button", name="Roll 2").focus()
    with table.moving():
        page.keyboard.press("Enter")
    with table.moving():
        for key in ["ArrowLeft"] * 7 + ["ArrowDown"] * 7 + ["Enter", "ArrowUp", " "]:
            page.keyboard.press(key)
    assert bench.session(table.id).actions == ("roll 3", "place a1 b1 c1", "roll 2", "place a7 a8")


def test_the_coin_is_shown_and_a_piece_is_converted(page, bench):
    table = Table(page, "shape-wars:session-1", real_dice=True)
    table.press("Roll 2", "Re-spin", "Roll 1")
    table.place("a1")
    table.press("Roll 2")
    table.place("h8 h7")
    table.press("Toss the coin", "Coin tails")
    expect(page.get_by_role("img", name="Coin: tails")).to_be_visible()
    assert table.lit() == {"h7", "h8"}
    table.place("h7")
    table.press("End")
    assert [player.score for player in bench.session(table.id).players] == [2, 1]


def test_a_double_click_acts_once(page, bench):
    table = Table(page, "shape-wars:bare", real_dice=True)
    with table.moving():
        table.button("Roll 2").dblclick()
    page.mouse.dblclick(*table.cell("a1"))
    expect(page.locator(".picked")).to_have_count(1)
    table.place("a2")
    with table.moving():
        table.button("Undo").dblclick(delay=150)
    page.reload()
    expect(page.locator(".lit")).to_have_count(12)
    assert bench.session(table.id).actions == ("roll 2",)


def test_a_forced_pass_needs_no_click(page, bench):
    table = Table(page, "shape-wars:bare,pass-if-short,pieces=2", real_dice=True)
    table.button("Roll 5").click()
    expect(page.locator(".game")).to_have_attribute("data-version", "2")
    assert bench.session(table.id).actions == ("roll 5", "pass")


def test_hands_stay_hidden_and_a_strip_shows_its_points_before_it_is_laid(page, bench):
    table = Table(page, "tape-worm:bare,segments=1")
    table.tear(14)
    assert not re.search(r"\b14\b", page.locator(".side").text_content())
    table.tear(9)
    for row, points in [(5.5, "+4"), (4.5, "+8")]:
        page.mouse.move(*table.point(6, row))
        expect(page.locator(".points")).to_have_text(points)
    with table.moving():
        page.mouse.click(*table.point(6, 4.5))
    expect(page.locator(".token.dot")).to_have_count(8)
    with table.moving():
        for key in ("ArrowRight", "Enter"):
            page.keyboard.press(key)
    assert bench.session(table.id).status == "finished"


def test_a_game_is_abandoned_resumed_and_rematched(page, bench):
    table = Table(page, "shape-wars:bare,pieces=1")
    table.press("Abandon")
    expect(page.locator(".result")).to_have_text("Abandoned")
    table.press("Resume")
    table.place("a1")
    table.place("h8")
    page.get_by_label("Notes").fill("Too short.")
    follow(table.button("Rematch"))
    page.wait_for_url("**/play/2")
    assert [player.name for player in bench.session(2).players] == ["Player 2", "Player 1"]
    assert bench.session(1).notes == "Too short."


def test_a_move_from_a_stale_window_is_not_played(page, phone, bench):
    unchanged = {"version": 0, "early": at_once.fingerprint({}), "stuck": None}
    for window in (page, phone):  # Or each would learn of the other's move at once.
        window.route("**/pulse", lambda route: route.fulfill(json=unchanged))
    table = Table(page, "shape-wars", real_dice=True)
    phone.goto(page.url)
    phone.wait_for_selector(".game")
    table.press("Roll 6")
    phone.get_by_role("button", name="Roll 1").tap()
    expect(phone.locator(".prompt")).to_contain_text("moved on in another window")
    assert bench.session(table.id).actions == ("roll 6",)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("shape-wars:session-3,size=6,walls,bent-shapes,handicap,trailer-first", 2),
        ("tape-worm,rough-tear,handicap,trailer-first", 3),
        ("duo", 2),
    ],
)
def test_the_house_rules_and_duo_play_to_the_end(page, bench, rules, players):
    assert_finished(Table(page, rules, players), bench)


def test_a_piece_from_the_tray_is_turned_and_flipped(page, bench):
    table = Table(page, "duo")
    expect(page.locator(".tray button")).to_have_count(21)
    table.button("piece L4").click()
    forms = set()
    for name in ["Turn"] * 4 + ["Flip"] + ["Turn"] * 3:
        table.button(name).click()
        forms.add(page.locator(".tray [aria-pressed=true]").inner_html())
    assert len(forms) == 8
    with table.moving():
        page.locator("#lay").click()
    assert bench.session(table.id).players[0].score == 4


def test_the_round_is_shown_and_follows_undo(page, bench):
    session = play.start(bench, "shape-wars:bare,keep-out.until=1", [Player("Red"), Player("Blue")], "manual")
    for action in ("roll 1", "place a1", "roll 1", "place h8"):
        session = play.act(bench, session.id, action, session.version)
    page.goto(f"/play/{session.id}")
    expect(page.locator(".round-number")).to_have_text("Round 2")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".round-number")).to_have_text("Round 1")
    expect(page.locator(".legend")).to_have_text(re.compile("Keep out in round 1$"))
