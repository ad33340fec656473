from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import links, play
from tests.support.browsing import follow

PLAYERS = [Player("Red"), Player("Blue")]


def test_nothing_typed_at_an_ending_is_lost_and_its_result_stays_true(page, phone, bench):
    moves = ["roll 2", "place a1 a2", "roll 1", "place h8"]
    game = play.start(bench, "shape-wars:bare,pieces=2", PLAYERS, "manual", actions=moves)
    sessions.edit(bench, game.id, status="abandoned")
    page.goto("/play/1")
    page.get_by_label("Notes", exact=True).fill("Half a thought")
    page.reload()
    expect(page.get_by_label("Notes", exact=True)).to_have_value("Half a thought")
    page.get_by_role("button", name="Note", exact=True).click()
    page.get_by_label("Note", exact=True).fill("Keep me")
    for _ in range(3):
        page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_contain_text("not saved yet")
    page.get_by_role("button", name="Cancel").click()

    phone.set_viewport_size({"width": 360, "height": 560})
    phone.goto(f"/join/{links.links_to(bench, 1)[1].token}")
    phone.get_by_label("What one thing").fill("A bigger board")
    phone.reload()
    expect(phone.locator(".result")).to_have_text("Abandoned")
    with bench.journal.writing():
        sessions.edit(bench, 1, status="playing")
        for action in ("roll 1", "place h7"):
            play.act(bench, 1, action, bench.session(1).version)
    for each in (page, phone):
        expect(each.locator(".result")).to_have_text("Red and Blue share the win")
    expect(phone.get_by_label("What one thing")).to_have_value("A bigger board")

    follow(page.get_by_role("button", name="Rematch"))
    join = phone.get_by_role("link", name="Join the rematch")
    expect(join).to_be_in_viewport(ratio=1)
    phone.set_viewport_size({"width": 740, "height": 340})
    expect(join).to_be_in_viewport(ratio=1)
    join.tap()
    expect(phone.get_by_role("button", name="Roll 1")).to_be_visible()
    assert (bench.session(1).notes, *bench.session(1).players[1].feedback.values()) == (
        "Half a thought",
        "A bigger board",
    )


def test_real_dice_take_keys_and_a_lost_turn_and_a_lost_connection_are_explained(page, phone, bench):
    play.start(bench, "shape-wars:bare,respin", PLAYERS, "manual", actions=["roll 2", "respin"])
    page.goto("/play/1")
    page.get_by_role("button", name="Roll 2").wait_for()
    page.keyboard.press("2")
    expect(page.locator(".cut-short")).to_contain_text("The same number ends your turn")
    phone.goto(f"/join/{links.links_to(bench, 1)[0].token}")
    expect(phone.get_by_text("Waiting for")).to_be_visible()
    expect(phone.locator(".cut-short")).to_contain_text("Red’s turn ended early")
    page.context.set_offline(True)
    expect(page.locator(".connection")).to_contain_text("Trying again")
    page.keyboard.press("3")
    expect(page.get_by_text("not answering")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("The connection is back")).to_be_visible()

    page.goto("/play")
    expect(page.locator("a.entry")).to_contain_text("3 moves in")
    page.get_by_label("Who takes seat 2").select_option("greedy")
    expect(page.get_by_text(bench.plugins.bots["greedy"].about)).to_be_visible()
    assert page.evaluate("""async () => {
      const words = document.querySelector("script[type=module]").src.replace("main", "lib/words");
      const { dayOf, day } = await import(words);
      return dayOf("2026-03-01T23:30:00-12:00") === day("2026-03-02");
    }""")


def test_a_phone_is_told_that_a_team_won(phone, bench):
    rules = "shape-wars:bare,more-players,teams,pieces=2,pass-if-short,first-to.points=2"
    players = [Player(name) for name in ("Red", "Blue", "Green", "Gold")]
    game = play.start(bench, rules, players, "manual", actions=["roll 2", "place a1 a2"])
    phone.goto(f"/join/{links.links_to(bench, game.id)[0].token}")
    expect(phone.locator(".result")).to_have_text("Red and Green win as a team")
