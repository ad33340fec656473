import pytest
from playwright.sync_api import expect

from tests.support.browsing import press_next_after
from tests.support.table import Table

# Whether a slider lies under a dialog's button depends on the font and the screen.
SLIDER_TO = """([x, y]) => {
  const slider = document.querySelector("input[type=range]");
  const { left, top, width, height } = slider.getBoundingClientRect();
  slider.style.translate = `${x - left - width * 0.9}px ${y - top - height / 2}px`;
}"""


def middle(control):
    expect(control).to_be_in_viewport(ratio=1)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def requests_from_second_tap(page, point):
    """Tap half a second after the last press, and return what that posts."""
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    page.wait_for_timeout(500)  # So that the browser does not count a double tap.
    press_next_after(page, 500)
    page.touchscreen.tap(*point)
    page.wait_for_timeout(300)
    return posted


def test_a_second_tap_does_not_tear_a_hand_and_untouched_lengths_are_asked_about(phone, bench):
    table = Table(phone, "tape-worm:bare,segments=1", touch=True)
    point = middle(table.button("Only Player 1 is looking"))
    phone.touchscreen.tap(*point)
    table.button("Done: hide them").wait_for()
    assert requests_from_second_tap(phone, point) == []
    expect(phone.get_by_role("dialog")).to_have_count(0)
    table.button("Done: hide them").click()
    expect(phone.get_by_role("dialog")).to_contain_text("You have not changed")
    assert bench.session(table.id).actions == ()
    table.press("Keep them")


def test_a_second_tap_does_not_move_a_slider_that_was_under_a_dialog(phone):
    table = Table(phone, "tape-worm:bare", touch=True)
    table.button("Only Player 1 is looking").click()
    table.button("Done: hide them").click()
    point = middle(phone.get_by_role("dialog").get_by_role("button", name="Cancel"))

    def lengths():
        return phone.locator(".number-row input").evaluate_all("inputs => inputs.map((input) => input.value)")

    before = lengths()
    phone.touchscreen.tap(*point)
    expect(phone.get_by_role("dialog")).to_have_count(0)
    phone.evaluate(SLIDER_TO, point)
    requests_from_second_tap(phone, point)
    assert lengths() == before
    phone.touchscreen.tap(*point)
    assert lengths() != before


def test_a_second_tap_does_not_lay_the_opponents_strip(phone):
    table = Table(phone, "tape-worm:bare,segments=1", touch=True)
    table.tear(14)
    table.tear(9)
    point = middle(phone.locator("#lay"))
    with table.moving():
        phone.touchscreen.tap(*point)
    assert requests_from_second_tap(phone, point) == []
    with table.moving():
        phone.locator("#lay").click()


def test_a_second_tap_on_clear_does_not_press_its_neighbour(phone):
    phone.set_viewport_size({"width": 320, "height": 640})
    table = Table(phone, "shape-wars:session-1", real_dice=True, touch=True)
    table.press("Roll 1")
    table.place("a1")
    table.press("Roll 3")
    with phone.expect_response("**/extensions*"):
        table.tap(table.cell("h8"))
    phone.wait_for_timeout(200)  # The answer draws the button again.
    point = middle(table.button("Clear"))
    phone.touchscreen.tap(*point)
    expect(phone.locator(".picked")).to_have_count(0)
    assert requests_from_second_tap(phone, point) == []
    assert middle(table.button("Clear")) == point


@pytest.mark.parametrize("key", ["Enter", " "])
def test_a_held_key_makes_one_move(page, bench, key):
    table = Table(page, "tape-worm:bare,segments=1")
    table.tear(14)
    table.tear(9)
    page.locator(".board").focus()
    with table.moving():
        page.keyboard.down(key)
    for _ in range(3):
        page.keyboard.down(key)
        page.wait_for_timeout(100)
    assert bench.session(table.id).status == "playing"


def test_quick_presses_on_one_control_or_in_different_places_all_act(page, bench):
    table = Table(page, "shape-wars:bare", real_dice=True)
    table.press("Roll 2")
    with table.moving():
        for cell in ("a1", "a2"):
            press_next_after(page, 100)
            table.tap(table.cell(cell))
    for name in ("Roll 1", "Undo", "Undo"):
        press_next_after(page, 100)
        table.press(name)
    assert bench.session(table.id).actions == ("roll 2",)
