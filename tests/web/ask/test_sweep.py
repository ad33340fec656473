from playwright.sync_api import expect

from gridwright.playtest.rules import rule_sets
from tests.support.browsing import follow, is_too_wide


def test_a_sweep_is_set_up_from_menus_and_its_winner_is_saved_with_a_name_and_a_reason(page, bench, tmp_path):
    rule_sets.save(bench, "Tuesday", "shape-wars:session-2")
    rule_sets.save(bench, "Words", "@tuesday", tweaks=["The loser starts."])
    page.goto("/sweep?rules=@words")
    page.get_by_label("Start from").select_option("@tuesday")
    page.get_by_role("button", name="Tick none").click()
    page.get_by_role("button", name="Sweep").click()
    expect(page.get_by_role("alert").filter(has_text="Tick a variant")).to_be_visible()
    page.get_by_label("Add an option to vary").select_option(label="Board size")
    size = page.get_by_role("group", name="Board size")
    size.get_by_label("From").fill("5")
    size.get_by_label("To", exact=True).fill("6")
    page.get_by_label("Add an option to vary").select_option("respin.keep_better")
    expect(page.get_by_text("That is 4 combinations.")).to_be_visible()
    page.get_by_role("button", name="Remove this target").last.click()
    page.get_by_label("Should be").last.select_option("between")
    page.get_by_label("Above (%)").fill("0.5")
    page.get_by_label("Below (%)").fill("10")
    page.get_by_text("The bot and its games").click()
    page.get_by_label("Games for each of the best").fill("10")
    page.reload()
    expect(page.get_by_text("That is 4 combinations.")).to_be_visible()
    expect(page.get_by_label("Above (%)")).to_have_value("0.5")

    page.get_by_role("button", name="Sweep").click()
    page.get_by_role("button", name="Save number 1").click(timeout=120_000)
    page.get_by_role("dialog").get_by_label("Name").fill("Tighter")
    page.get_by_role("dialog").get_by_label("Why").fill("Fewer walls.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Saved in the Diary as Tighter")).to_be_visible()
    expect(page.get_by_role("heading", name="1. Board size: ").last).to_be_visible()
    saved = bench.saved("tighter")
    assert (saved.parent, saved.note) == (
        "tuesday",
        "Fewer walls.\nNumber 1 in a sweep from Tuesday (Shape Wars session-2), played by steady. "
        "Targets: first mover wins about 50%; shut-outs between 0.5% and 10%.",
    )
    page.get_by_text("Every combination, on").click()
    page.screenshot(path=tmp_path / "laptop.png", full_page=True)
    page.set_viewport_size({"width": 320, "height": 640})
    page.screenshot(path=tmp_path / "phone.png", full_page=True)
    assert not is_too_wide(page)
    follow(page.get_by_role("link", name="Watch the line").first)
    expect(page.get_by_text("A line of play")).to_be_visible()
    page.get_by_role("button", name="Pin as an exploit").click()
    page.get_by_label("Title").fill("Wall")
    page.keyboard.press("Enter")
    follow(page.get_by_role("link", name="Try rules against it"))
    expect(page.locator(".exploit")).to_contain_text("A bot's line, from a sweep")


def test_a_sweep_offers_no_variant_that_does_not_apply_to_the_game(page):
    page.goto("/sweep?rules=hex")
    expect(page.get_by_text("Add an option to vary.", exact=True)).to_be_visible()
    expect(page.get_by_role("checkbox")).to_have_count(0)
    expect(page.get_by_text("Try on and off")).to_be_hidden()
