"""Boards of every shape, and games with any sides and ending, as people play and print them."""

import re

import pytest
from playwright.sync_api import expect

from gridwright import Board, Registry, Variant
from tests.support.browsing import PHONE, is_too_wide
from tests.support.everything import every_module, plugin
from tests.support.table import Table


def reshaped(name, shape, side):
    def setup():
        yield Board(side, side, shape=shape)

    return plugin(Variant(name, rule="The board differs.", games=["shape-wars", "duo"]), setup=setup)


@pytest.fixture(scope="module")
def plugins():
    together = plugin(Variant("together", rule="All win or lose as one.", sides=[(0, 1)]))
    hopeless = Variant("doom", rule="Nobody wins.", games=["shape-wars"], players=(1, 2), replaces={"winners"})
    doom = plugin(hopeless, winners=lambda state: [])
    boards = reshaped("honeycomb", "hex", 14), reshaped("torus", "wrapped", 14)
    return Registry([*every_module(), *boards, together, doom])


def press(page, *keys):
    page.locator("#board").focus()
    for key in keys:
        page.keyboard.press(key)


def picked(page):
    return set(page.locator(".picked").evaluate_all("cells => cells.map(it => it.dataset.cell)"))


@pytest.mark.slow
def test_four_people_play_in_teams_on_a_board_that_wraps(page, bench):
    rules = "shape-wars,more-players,teams,wrap,pieces=4"
    page.goto(f"/play?rules={rules}")
    page.get_by_label("Player 3", exact=True).fill("Green")
    expect(page.locator(".partners")).to_have_text(re.compile("Player 1.*and.*Green.*against.*Player 2.*and.*Player 4"))
    table = Table(page, rules, 4, real_dice=True)
    table.press("Roll 4")
    with table.moving():
        press(page, "Enter", "ArrowLeft", "Enter", "ArrowUp", "Enter")
        table.tap(table.point(-0.2, 1.5))
    assert bench.session(table.id).actions[-1] == "place a1 h1 h2 h8"
    expect(page.locator(".crossing > .tile")).to_have_count(1)
    expect(page.locator(".legend")).to_contain_text("Opposite edges join")
    for shape in ("e5 e6 f5 f6", "e1 e8 e2 d2"):
        table.press("Roll 4")
        table.place(shape)
    expect(page.locator(".team .sum")).to_have_text(["8", "4"])
    table.place("a5 h5 b5 c5")
    expect(page.locator(".result")).to_contain_text("share the win")


@pytest.mark.slow
def test_a_teams_win_is_no_draw_and_all_may_win_together(phone):
    table = Table(
        phone,
        "shape-wars:bare,more-players,teams,pieces=2,pass-if-short,first-to.points=2",
        4,
        real_dice=True,
        touch=True,
    )
    table.press("Roll 2")
    table.place("a1 a2")
    expect(phone.locator(".result")).to_have_text("Player 1 and Player 3 win as a team")
    assert not is_too_wide(phone)
    table = Table(phone, "hex,size=2,together", touch=True)
    for cell in ("a1", "b1", "a2"):
        table.place(cell)
    expect(phone.locator(".result")).to_have_text("Everyone won")
    expect(phone.locator(".team-title")).to_have_text("All together")


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "result"), [(["a1"], "Player 1 lost"), (["a1", "h8"], "Nobody won")])
def test_a_game_for_one_or_more_can_be_lost_by_all(page, cells, result):
    table = Table(page, "shape-wars:bare,pieces=1,doom", len(cells))
    for cell in cells:
        table.place(cell)
    expect(page.locator(".result")).to_have_text(result)
    expect(page.locator(".seat")).to_have_count(len(cells))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["hex,size=4", "reversi,size=4", "domineering,width=4,height=4"])
def test_a_classic_plays_to_the_end_against_a_bot(page, bench, rules):
    table = Table(page, rules, bots={1: "greedy"})
    while True:
        page.wait_for_selector(".result, #board")
        if page.locator(".result").count():
            break
        with table.moving():
            table.tap(table.cell(min(table.lit(), default="b2")))
    winners = [player.name for player in bench.session(table.id).players if player.winner]
    assert winners
    assert all(name in page.locator(".result").inner_text() for name in winners)
    expect(page.locator(".seat .score")).to_have_count(2 if "reversi" in rules else 0)


def test_an_amazon_is_changed_with_one_click_and_a_bot_answers(page, bench):
    table = Table(page, "amazons", bots={1: "random"})
    table.place("a7")
    table.place("j7")
    expect(page.get_by_role("application")).to_have_accessible_name(re.compile("moving, player 1: j7"))
    table.place("h7")
    table.place("j7")
    expect(page.locator(".previous")).to_contain_text(re.compile("lift [adgj][14]"))
    assert bench.session(table.id).actions[:3] == ("lift j7", "land h7", "shoot j7")


def test_the_largest_hex_is_aimed_at_on_a_phone_and_keyed_in(phone, bench):
    table = Table(phone, "hex,size=19", touch=True)
    assert not is_too_wide(phone)
    table.tap(table.cell("a19"))
    table.press("Play a19")
    with table.moving():
        press(phone, *["ArrowRight"] * 20, "ArrowUp", "Enter")
    assert bench.session(table.id).actions == ("place a19", "place s18")


@pytest.mark.slow
def test_shapes_are_picked_and_turned_on_hexagons_and_across_a_seam(page, bench):
    table = Table(page, "shape-wars:bare,honeycomb", real_dice=True)
    table.press("Roll 3")
    table.place("n1 m2 l3")
    assert bench.session(table.id).actions[-1] == "place n1 m2 l3"
    table = Table(page, "duo,honeycomb")
    table.button("piece I3").click()
    forms = set()
    for _ in range(6):
        table.button("Turn").click()
        forms.add(page.locator(".tray [aria-pressed=true]").inner_html())
    assert len(forms) == 3
    table = Table(page, "duo,torus")
    for action in ("place e5 d5 c5 b5", "place j10"):
        page.get_by_text("Moves").evaluate("summary => summary.parentElement.open = true")
        page.get_by_label("Action").fill(action)
        table.press("Play it")
    table.button("piece I3").click()
    page.mouse.move(*table.cell("n6"))
    if picked(page) != {"12,5", "13,5", "0,5"}:
        press(page, "r")
    assert picked(page) == {"12,5", "13,5", "0,5"}


def test_cells_that_real_dice_scatter_are_picked_on_the_board(page, bench):
    table = Table(page, "shape-wars,walls.pairs=2", real_dice=True)
    table.tap(table.cell("a1"))
    expect(page.locator(".prompt > .problem")).to_contain_text("Not a1")
    table.tap(table.cell("c1"))
    expect(page.locator(".picked")).to_have_count(2)
    assert "f8" not in table.lit()
    table.place("d4")
    assert bench.session(table.id).actions == ("walls c1 d4 e5 f8",)


def test_a_strip_heads_either_way_and_stays_put_on_the_way_to_its_button(page, bench):
    table = Table(page, "tape-worm:bare,segments=1")
    table.tear(34)
    table.tear(9)
    table.button("Stop for good").click()
    table.button("Cancel").click()
    for x, heading in ((32, "W"), (2, "E")):
        page.mouse.move(*table.point(x, 19.5))
        expect(page.locator(".way-on")).to_have_attribute("data-heading", heading)
    page.wait_for_timeout(400)
    for point in (table.point(20, 4), (1300, 100)):
        page.mouse.move(*point)
    with table.moving():
        page.locator("#lay").click()
    table.button("Stop for good").click()
    with table.moving():
        page.get_by_role("dialog").get_by_role("button", name="Stop for good").click()
    assert bench.session(table.id).actions[2:] == ("tape a19 E 34", "stop")


@pytest.mark.parametrize(("width", "height"), [(740, 340), (360, 560)])
def test_the_prompt_never_covers_the_board(open_page, width, height):
    page = open_page(PHONE | {"viewport": {"width": width, "height": height}})
    for rules, players in (("shape-wars,more-players,teams,wrap", 4), ("duo", 2)):
        Table(page, rules, players, touch=True).point(0, 0)
        board, prompt = (page.locator(it).bounding_box() for it in (".board", ".prompt"))
        assert prompt["y"] >= board["y"] + board["height"] or prompt["x"] >= board["x"] + board["width"]
        assert board["height"] <= height
        assert not is_too_wide(page)


def test_printed_parts_join_as_they_say_on_every_paper(page):
    for rules in ("tape-worm", "tape-worm,width=88,height=60", "hex,size=19", "shape-wars,wrap,size=16"):
        page.goto(f"/print?rules={rules}")
        for paper in ("A4", "Letter", "A3"):
            first = page.wait_for_selector(".true-size")
            page.get_by_label("Paper").select_option(paper)
            first.wait_for_element_state("hidden")
            parts = page.locator(".true-size").evaluate_all("all => all.map(it => it.getAttribute('viewBox'))")
            boxes, joined = [[float(it) for it in part.split()] for part in parts], {0}
            for (x, y, width, height), note in zip(boxes, page.locator(".part").all_inner_texts(), strict=False):
                for other, where in re.findall(r"part (\d+) (on its right|below)", note):
                    corner = [x, y + height] if where == "below" else [x + width, y]
                    assert boxes[int(other) - 1][:2] == pytest.approx(corner)
                    joined.add(int(other) - 1)
            assert len(joined) == len(boxes)
            assert all(
                it.bounding_box()["width"] <= page.locator(".page").first.bounding_box()["width"] + 1
                for it in page.locator(".true-size").all()
            )
    expect(page.locator(".part").first).to_contain_text("Opposite edges of the board join")
