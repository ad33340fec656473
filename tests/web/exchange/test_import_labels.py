from playwright.sync_api import expect

from tests.support.browsing import follow
from tests.support.paths import LOGS


def test_unknown_games_are_added_on_paper_or_as_rules_in_words(page, bench):
    page.goto("/data")
    page.get_by_label("File to import").set_input_files(LOGS / "misread/no-game-matches.json")
    expect(page.get_by_text("None of its games is known here")).to_be_visible()
    page.get_by_label("All that are unknown").select_option("new-game")
    page.get_by_label("Won by").select_option("lowest")
    expect(page.get_by_text('"Tile Race" is added as a paper game. The lowest score wins.')).to_be_visible()
    page.get_by_label("“Tile Race”").select_option("tweak")
    page.get_by_label("On top of").select_option(label="Shape Wars session-1")
    expect(page.get_by_text("Added as a rule in words on top of Shape Wars session-1")).to_be_visible()
    assert bench.journal.paper_games() == []
    follow(page.get_by_role("button", name="Import 3 sessions"))
    assert [(it.title, it.wins) for it in bench.journal.paper_games()] == [("Sticky Draft", "lowest")]
    assert [(it.name, it.snapshot.game) for it in bench.journal.rule_sets()] == [("Tile Race", "shape-wars")]
