"""Boards of one's own, rows on offer and what lies on the table, as people play with them."""

import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from gridwright import (
    Board,
    Chance,
    Decision,
    Deck,
    Extra,
    Game,
    Grown,
    Holding,
    Offer,
    OnBoard,
    OneCell,
    OneOf,
    Place,
    Polyomino,
    Registry,
    Tray,
)
from tests.support.browsing import faults, is_too_wide
from tests.support.everything import every_module, plugin
from tests.support.table import BOARD, Table

SMALL_BOARD = ".own-board:not(.large)"
DOMINO = Polyomino.of_sizes(2)[0]
TWINS = [Polyomino("Oak", "##"), Polyomino("Ash", "##")]
HAND = [Offer(DOMINO, "Cheap"), Offer(DOMINO, "Dear")]
LONG = Polyomino("Long", "#####")
WORDS = Deck("words", ["sun", "rain", "frost", 7])
EXTRAS = ["Save my coins", "Rest", "Swap the whole of my stall for three new plots"]


@dataclass(frozen=True)
class Spoil(Decision):
    verb = "spoil"

    def choices(self, state):
        return OneCell(state.grid, state.empty & ~state.grid.board(self.seat).cells, "spoil another's board")

    def play(self, state, choice):
        return state.bar(choice)


@dataclass(frozen=True)
class Roll(Chance):
    verb = "roll"
    look = "die"

    def choices(self, state):
        return OneOf(range(1, 7))

    def play(self, state, choice):
        return state


def game(name, shapes, steps=(Place,), shape="square", **hooks):
    return plugin(
        Game(name, sheet={}, players=(2, 3)),
        setup=lambda: [Board(4, 4, shape=shape, per_seat=True)],
        turn_steps=lambda seat: [step(seat) for step in steps],
        placement_rules=lambda state, seat: shapes(state, seat),
        **hooks,
    )


def on_others(state, seat):
    return OnBoard([other for other in state.seats if other != seat], "it goes on another's board")


@pytest.fixture(scope="module")
def plugins():
    def hands(state):
        return [Holding(seat, "Hand", pieces=HAND) for seat in state.seats]

    spoilers = game("spoilers", lambda state, seat: [Grown(range(3, 4), 99)], (Place, Spoil), shape="hex")
    gifts = game("gifts", lambda state, seat: [Tray(state.grid, TWINS), on_others(state, seat)])
    weeds = game("weeds", lambda state, seat: [Grown(range(2, 3), 99), on_others(state, seat)], shape="wrapped")
    hand = game("hand", lambda state, seat: [Tray(state.grid, HAND)], describe=hands, round_steps=lambda: [Roll()])
    extras = game(
        "extras",
        lambda state, seat: [Tray(state.grid, [Offer(Polyomino("Ell", "##/#."), "Cheap"), *HAND])],
        extra_actions=lambda: [Extra(label.split()[0].lower(), label, lambda state: state) for label in EXTRAS],
    )
    dear = game(
        "dear",
        lambda state, seat: [Tray(state.grid, [Offer(DOMINO, "Dear", "you have no coins"), Offer(LONG, "Free")])],
        blocked_steps=lambda seat: [Place(seat)],
        end=lambda state: state.round > 1,
    )
    cards = game(
        "cards",
        lambda state, seat: [Tray(state.grid, TWINS)],
        round_steps=lambda state: [WORDS.draw(seat=seat, secret=True) for seat in state.seats for _ in range(2)],
        describe=lambda state: [
            Holding(None, "Spring"),
            Holding(None, "Next", pieces=[DOMINO]),
            *(Holding(seat, "Hand", pieces=WORDS.row(state, seat)) for seat in state.seats),
        ],
    )
    return Registry([*every_module(), spoilers, gifts, weeds, hand, extras, dear, cards])


def large(page):
    return page.locator(".own-board.large .whose .seat-name")


def test_cells_are_grown_on_ones_own_board_and_one_is_picked_on_anothers(page, bench):
    table = Table(page, "spoilers", 3, real_dice=True)
    table.place("a1 b1 a2")
    expect(large(page)).to_have_text("Player 2")
    table.button("Show Player 3’s board").click()
    table.place("d4")
    expect(large(page)).to_have_text("Player 2")
    table.place("b2 c2 c3")
    assert bench.session(table.id).actions == ("place a1 b1 a2", "spoil d4@2", "place b2 c2 c3")


def test_shapes_go_to_other_boards_and_pieces_of_one_shape_are_told_apart(page, bench):
    table = Table(page, "gifts", 3, real_dice=True)
    expect(page.locator(".tray button")).to_have_text(["Ash", "Oak"])
    page.get_by_role("group", name="On whose board").get_by_role("button", name="Player 3").click()
    table.button("piece Ash").click()
    table.press("Lay it")
    assert bench.session(table.id).actions[-1] == "place a1@2 a2@2 #2"
    table = Table(page, "weeds", 2, real_dice=True)
    table.place("a2 d2")
    expect(page.get_by_role("group", name="Player 2’s board").locator(".crossing .seat-0")).to_have_count(1)


def test_a_private_row_and_the_rounds_die_stay_in_sight(page, bench):
    table = Table(page, "hand", 2, real_dice=True)
    table.press("Roll 5")
    expect(page.locator(".tray button")).to_have_text(["Cheap", "Dear"])
    expect(page.locator(".seat.seat-0 li")).to_have_count(0)
    expect(page.locator(".seat.seat-1 li")).to_have_text(["Cheap", "Dear"])
    table.button(re.compile("Dear")).click()
    table.press("Lay it")
    assert bench.session(table.id).actions[-1].endswith("#2")
    expect(page.locator(".thrown .die")).to_have_accessible_name("Die: 5")
    table.press("Lay it", "Roll 2")
    expect(page.locator(".previous")).to_contain_text("place")
    lines = ["Round 2: roll 2", re.compile("^place [^·]*$"), re.compile("^place"), "Round 1: roll 5"]
    expect(page.locator(".moves li")).to_have_text(lines)


def test_real_blots_and_cards_are_entered_on_each_board_and_by_their_pictures(page, bench):
    table = Table(page, "fill-up", 2, real_dice=True)
    table.place("a1 b2")
    expect(large(page)).to_have_text("Player 2")
    table.place("c3 g7")
    expect(page.locator(".cards button .piece")).to_have_count(20)
    table.press("Draw L4")
    assert bench.session(table.id).actions == ("blot a1 b2", "blot c3 g7", "draw L4")
    expect(page.locator(".on-table .piece path")).to_have_count(4)
    expect(page.locator(".on-table")).to_contain_text("Deck 19")


def test_on_a_phone_ones_own_board_fills_the_width_and_the_others_are_a_tap_away(phone):
    table = Table(phone, "bazaar,coins=1", 4, real_dice=True, touch=True)
    table.press("Draw L4", "Draw L4", "Draw I2", "Draw T5")
    offers = phone.locator(".tray button")
    refused = ["Pay 2It costs 2, and you have 1", "Pay 3It costs 3, and you have 1"]
    expect(offers).to_have_text(["Free", "Pay 1", *refused])
    expect(offers.nth(2)).to_be_disabled()
    expect(phone.locator(".on-table")).to_have_text("Deck 36")
    offers.nth(1).tap()
    expect(phone.locator("#lay")).to_have_text("Lay it: +3")
    assert phone.locator(BOARD).bounding_box()["width"] > 0.9 * phone.viewport_size["width"]
    table.button("Show Player 3’s board").tap()
    expect(large(phone)).to_have_text("Player 3")
    assert faults(phone) == []
    table.button(re.compile("Back to Player 1")).tap()
    expect(phone.locator("#board")).to_be_focused()
    table.press("Lay it: +3")
    expect(phone.locator(".on-table li")).to_have_text(["Free, get 1", "Pay 1", "Pay 2"])


def test_a_replay_shows_every_board_and_keeps_to_the_one_that_was_opened(page):
    page.goto("/watch?rules=fill-up&players=6&bot=random&game=1")
    expect(page.locator(".own-board .whose .seat-name")).to_have_count(6)
    page.locator(".opener").nth(4).press("Enter")
    page.get_by_label("To the start").click()
    expect(page.locator(".board .tile")).to_have_count(0)
    expect(page.locator(".own-board.large")).to_have_class(re.compile("seat-4"))
    page.get_by_role("button", name="All boards").press("Escape")
    expect(page.locator(".opener").nth(4)).to_be_focused()
    assert faults(page) == []


def test_on_any_phone_no_button_is_crushed_and_no_board_is_tiny_or_covered(phone):
    Table(phone, "extras", touch=True)
    expect(phone.locator("#flip")).to_be_visible()
    crushed = "buttons => buttons.filter(button => button.scrollWidth > button.clientWidth).map(b => b.textContent)"
    for width in range(320, 440, 14):
        phone.set_viewport_size({"width": width, "height": 568})
        assert phone.locator(".prompt button").evaluate_all(crushed) == []
        assert not is_too_wide(phone)
        board, other, prompt = (phone.locator(part).bounding_box() for part in (BOARD, SMALL_BOARD, ".prompt"))
        assert board["width"] > 260
        assert other["y"] + other["height"] <= prompt["y"]


def test_a_seat_that_can_take_no_offer_reads_why_and_passes_when_ready(page, bench):
    table = Table(page, "dear")
    expect(page.locator(".prompt h2")).to_have_text("You can take none of these")
    expect(page.locator(".tray button:disabled")).to_have_text(["DearYou have no coins", "FreeIt fits nowhere"])
    assert faults(page) == []
    assert "pass" not in bench.session(table.id).actions
    table.press("Pass")
    assert bench.session(table.id).actions.count("pass") == 1


def test_secret_cards_are_entered_with_one_look_for_each_seat_and_shown_as_cards(page, bench):
    table = Table(page, "cards", real_dice=True)
    expect(page.locator(".on-table")).to_have_text("Spring Next")
    expect(page.locator(".on-table .piece")).to_have_count(1)
    table.button("Only Player 1 is looking").click()
    table.press("Draw 7")
    expect(page.locator(".seat.seat-0 li")).to_have_text(["7"])
    table.press("Draw sun")
    expect(page.locator(".seat .holding")).to_have_count(0)
    table.button("Only Player 2 is looking").click()
    table.press("Draw rain")
    expect(page.locator(".seat .holding")).to_have_text(["Handrain"])
