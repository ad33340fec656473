import re

import pytest
from playwright.sync_api import expect

from gridwright import Registry
from gridwright.journal.records import Player
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.rules.switchboard import switchboard
from gridwright.playtest.sessions import sessions
from tests.support.browsing import faults, follow
from tests.support.everything import bundled_modules


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, spec):
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".spec code")).to_have_text(spec)


def find(page, words, sentence):
    press(page, "+ Add a rule")
    page.get_by_label("Your rule, in a few words").fill(words)
    expect(page.locator(".offers li").first).to_contain_text(sentence)
    page.keyboard.press("Enter")
    expect(page.locator(".finished")).to_contain_text(sentence)


def middle_of(page, x, y, side):
    box = page.locator(".painter .ground").bounding_box()
    return box["x"] + box["width"] * (x + 0.5) / side, box["y"] + box["height"] * (y + 0.5) / side


def test_rules_are_added_edited_and_removed_and_outlast_back_and_reload(page, no_bots):
    page.goto("/rules?spec=shape-wars:bare")
    find(page, "close the centre", "You may not cover any cell of the centre.")
    page.get_by_label("First round").fill("3")
    page.get_by_label("Last round").fill("2")
    press(page, "Add")
    expect(page.locator(".as-filled")).to_contain_text("its last round, 2, comes before its first, 3")
    page.get_by_label("First round").fill("1")
    expect(page.locator(".finished")).to_contain_text("In rounds 1 to 2, you may not cover")
    assert faults(page) == []
    page.route("**/_/switchboard*", lambda route: route.abort(), times=1)
    press(page, "Add")
    expect(page.get_by_role("dialog")).to_contain_text("not answering")
    press(page, "Add")
    shows(page, "shape-wars:bare,keep-out.until=2")

    find(page, "forbid the corners", "any cell of the corners.")
    press(page, "Add")
    both = "shape-wars:bare,keep-out.until=2,keep-out:2.where=corners"
    shows(page, both)
    page.reload()
    expect(page.locator(".added-rule")).to_contain_text(["In rounds 1 to 2", "the corners"])
    press(page, "Edit Keep out")
    page.get_by_label("Last round").fill("")
    press(page, "Save")
    shows(page, "shape-wars:bare,keep-out,keep-out:2.where=corners")
    press(page, "Remove Keep out")
    shows(page, "shape-wars:bare,keep-out:2.where=corners")
    page.go_back()
    page.go_back()
    shows(page, both)
    follow(page.get_by_role("link", name="Print"))
    label = "Shape Wars bare + Keep out (the centre, last round 2) + Keep out 2 (the corners)"
    expect(page.locator(".page.words h2")).to_have_text(label)


def test_a_refused_sentence_can_be_picked_and_each_problem_is_told_once(page, no_bots):
    page.goto("/rules?spec=tape-worm")
    press(page, "+ Add a rule")
    page.get_by_label("Your rule, in a few words").fill("strips must be short, say 40")
    expect(page.locator(".offers li").first.locator(".offer-note")).to_contain_text(["12 to 132 cells", "You typed 40"])
    page.keyboard.press("Enter")
    expect(page.locator(".as-filled")).to_contain_text("12 to 132 cells")
    expect(page.locator(".step .caution")).to_contain_text("You typed 40")
    page.get_by_label("Most cells").fill("40")
    expect(page.locator(".as-filled")).to_contain_text("must have 2 to 40 cells")
    page.route("**/_/blanks", lambda route: route.abort(), times=1)
    press(page, "Add")
    expect(page.get_by_role("dialog").get_by_text("not answering")).to_have_count(1)
    press(page, "Add")
    expect(page.locator(".spec code")).to_contain_text("sized.most=40")


def test_an_area_is_painted_by_mouse_and_keyboard_and_shown_with_its_reach(page, no_bots):
    page.goto("/rules?spec=shape-wars:bare")
    find(page, "extra turn", "Take another turn")
    expect(page.locator(".painted")).to_have_count(4)
    page.get_by_label("Within").select_option(label="within 1 of")
    expect(page.locator(".grown")).to_have_count(12)
    press(page, "Clear the board")
    expect(page.locator(".as-filled")).to_contain_text("Paint at least one cell")
    page.mouse.move(*middle_of(page, 1, 2, 8))
    page.mouse.down()
    page.mouse.move(*middle_of(page, 5, 2, 8))
    page.mouse.up()
    expect(page.locator(".finished")).to_contain_text("within 1 of b3 to f3.")
    for key in ("Space", "ArrowDown", "ArrowDown", "Space", "Escape"):
        page.keyboard.press(key)
    expect(page.locator(".finished")).to_contain_text("within 1 of b3 to e3 and f5.")
    press(page, "Add")
    shows(page, "shape-wars:bare,go-again.where=b3-e3+f5,go-again.within=1")
    page.reload()
    press(page, "Edit Go again")
    expect(page.locator(".painted")).to_have_count(5)


def test_a_phone_paints_by_touch(cramped, no_bots):
    cramped.goto("/rules?spec=shape-wars:bare")
    find(cramped, "edge scores less", "Each cell of the edge that you hold scores 1 point less.")
    expect(cramped.get_by_label("Points").locator(":checked")).to_have_text("1 point less")
    clear, add = (cramped.get_by_role("button", name=name, exact=True) for name in ("Clear the board", "Add"))
    assert clear.bounding_box()["y"] + clear.bounding_box()["height"] < add.bounding_box()["y"] - 10
    cramped.get_by_label("Where", exact=True).select_option(label="the cells I paint")
    cramped.locator(".painter .board").scroll_into_view_if_needed()
    cramped.touchscreen.tap(*middle_of(cramped, 2, 3, 8))
    expect(cramped.locator(".finished")).to_contain_text("c4 that you hold")
    assert cramped.get_by_role("dialog").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    expect(cramped.get_by_role("button", name="Add", exact=True)).to_be_in_viewport(ratio=1)
    press(cramped, "Add")
    shows(cramped, "shape-wars:bare,worth.points=-1,worth.where=c4")
    expect(cramped.get_by_role("button", name="Edit Worth")).to_be_focused()


def test_what_was_typed_is_kept_in_words_and_later_made_playable(page, bench, no_bots):
    page.goto("/rules?spec=shape-wars:bare")
    press(page, "+ Add a rule")
    page.get_by_label("Your rule, in a few words").fill("Sing")
    press(page, "Keep it in words")
    expect(page.get_by_label("The rule", exact=True)).to_have_value("Sing")
    press(page, "← Other sentences")
    page.get_by_label("Your rule, in a few words").fill("Nobody may wall anyone in")
    press(page, "Keep it in words")
    page.get_by_label("Why").fill("It ends too soon.")
    press(page, "Add")
    expect(page.get_by_role("switch", name="Nobody may wall anyone in")).to_be_checked()
    (saved,) = bench.journal.rule_sets()
    assert saved.note == "It ends too soon."
    sessions.log(bench, f"@{saved.slug}", [Player("Red", score=1), Player("Blue", score=2)])

    press(page, "Make it playable")
    page.get_by_role("button", name=re.compile("^Leave a move")).click()
    press(page, "They are the same")
    expect(page.locator(".added-rule")).to_contain_text("may not block an opponent")
    expect(page.locator("#to-Play")).to_be_visible()
    assert [rules.spec for rules, _ in bench.journal.rules_in_use()] == ["shape-wars:bare,leave-a-move"]


def test_switches_that_are_on_come_first_and_stay_put_when_flipped(page, no_bots):
    page.goto("/rules?spec=shape-wars:session-3")
    switches = page.get_by_role("switch")
    expect(switches.first).to_be_checked()
    before = switches.evaluate_all("all => all.map(input => [input.id, input.checked])")
    assert before == sorted(before, key=lambda switch: not switch[1])
    for name, edit in [("Coin toss", "coin-toss"), ("Re-spin", "no-respin")]:
        switch = page.get_by_role("switch", name=name)
        switch.evaluate("input => input.scrollIntoView({ block: `center` })")
        top = switch.bounding_box()["y"]
        switch.click()
        expect(page.locator(".spec code")).to_contain_text(edit)
        assert switch.bounding_box()["y"] == pytest.approx(top, abs=1)
    assert switches.evaluate_all("all => all.map(input => input.id)") == [name for name, _ in before]


def test_a_switch_that_is_off_takes_one_line_until_its_words_are_tapped(phone, no_bots):
    phone.goto("/rules?spec=shape-wars:session-3")
    row = phone.locator(".variant", has=phone.get_by_role("switch", name="Coin toss"))
    row.evaluate("row => row.scrollIntoView({ block: `center` })")
    heights = phone.locator(".switches .variant:not(.on)").evaluate_all("all => all.map(row => row.offsetHeight)")
    assert max(heights) < 45
    row.tap(position={"x": 250, "y": 20})
    assert row.bounding_box()["height"] > 60
    expect(row.get_by_role("switch")).not_to_be_checked()


@pytest.mark.parametrize("plugins", [Registry(bundled_modules())], ids=["no extras"])
def test_rules_fits_in_two_screens_of_a_laptop_with_the_bots_answer(page):
    page.goto("/rules")
    find(page, "edge scores less", "1 point less.")
    press(page, "Add")
    expect(page.get_by_role("heading", name="What it does")).to_be_visible()
    expect(page.locator("#every-figure")).to_be_visible(timeout=60_000)
    expect(page.locator(".effect")).not_to_contain_text("changes together")
    assert page.evaluate("document.documentElement.scrollHeight") <= 1600


def test_saved_rules_are_compared_with_those_that_they_were_made_from(page, bench, no_bots):
    rule_sets.save(bench, "Closed", "shape-wars:bare,keep-out")
    rule_sets.save(bench, "Briefly", "@closed,keep-out.until=2")
    rule_sets.save(bench, "Plain", "shape-wars:session-2")
    assert [switchboard(bench, slug).compare_with for slug in ("@briefly", "@plain")] == ["@closed", None]
    page.goto("/rules?spec=@closed")
    press(page, "Compare")
    expect(page).to_have_url(re.compile(r"compare\?rules=shape-wars(:|%3A)bare&rules=(@|%40)closed"))
