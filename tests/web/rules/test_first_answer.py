from playwright.sync_api import expect

from gridwright.lab.simulation.schedules import AUTO
from gridwright.playtest.answers import simulate


def test_in_tape_worm_rules_calls_going_first_an_edge_and_study_does_not_refute_it(page, monkeypatch):
    monkeypatch.setattr(simulate, "AUTO", AUTO)
    page.goto("/rules?spec=tape-worm")
    effect = page.get_by_role("region", name="What it does")
    expect(effect).to_contain_text("First mover wins", timeout=60_000)
    expect(effect.locator(".finding")).to_contain_text("With ordinary play, going first is an edge", timeout=120_000)
    page.goto("/study?rules=tape-worm")
    page.get_by_label("I expect it to be").select_option("above")
    page.get_by_label("Above (%)").fill("50")
    page.get_by_text("The bot, its games").click()
    page.get_by_role("combobox", name="Games").select_option("200")
    page.get_by_role("button", name="Test it").click()
    expect(page.get_by_role("article")).to_contain_text("Bots Supported", timeout=120_000)
