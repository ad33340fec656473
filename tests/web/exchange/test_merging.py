import re

from playwright.sync_api import expect

from gridwright.exchange.merge.clashes import open_clashes
from gridwright.journal.records import Player
from gridwright.playtest.rules import diary, rule_sets
from gridwright.playtest.sessions import sessions
from tests.support.browsing import is_too_wide
from tests.support.evening import MARKUP
from tests.support.laptops import exported, opening, send


def test_an_export_is_merged_its_clashes_are_settled_and_an_undo_asks_first(page, cramped, bench, tmp_path, plugins):
    def press(name, within=page):
        within.get_by_role("button", name=name).click()

    sessions.log(bench, "shape-wars", [Player("Red", score=10), Player("Blue", score=8)])
    rule_sets.save(bench, "v2", "shape-wars,size=9")
    with opening(tmp_path, plugins) as laptop:
        send(bench, other := laptop("other"))
        for each, score, words in [(bench, 11, "Too long for a lunch break."), (other, 7, MARKUP)]:
            sessions.edit(each, 1, players=[{"score": score}, {}], notes=words, minutes=score)
            diary.write(each, "v2", conclusion=words)
        sessions.edit(other, 1, practice=True)
        sessions.log(other, "@v2", [Player("Gold", score=1), Player("Blue", score=2)])
        (file := tmp_path / "theirs.json").write_bytes(exported(other))

    page.goto("/data")
    page.get_by_label("File to import").set_input_files(file)
    expect(page.locator(".changes")).to_contain_text("whether it was practice becomes yes")
    press(re.compile("Import 1 session|Merge"))
    expect(page.locator(".clash")).to_have_count(4)
    cramped.goto("/data")
    expect(cramped.locator(".clash").filter(has_text="the conclusion")).to_contain_text(MARKUP)
    cramped.get_by_text("Changed 1 record").click()
    assert not is_too_wide(cramped)

    press("Take theirs", page.locator(".clash").filter(has_text="Red's score"))
    expect(page.locator(".clash")).to_have_count(3)
    assert [it.winner for it in bench.session(1).players] == [False, True]
    press("Keep mine", cramped.locator(".clash").filter(has_text="Red's score"))  # This window is out of date.
    expect(cramped.locator("#toast")).to_contain_text("has been settled")
    expect(cramped.locator(".clash")).to_have_count(3)
    press("Keep all of mine")
    press("Keep all of mine", page.get_by_role("dialog"))
    expect(page.locator(".clash")).to_have_count(0)
    assert (open_clashes(bench.journal), bench.session(1).minutes) == ([], 11)

    press("Undo the import of theirs.json")
    expect(page.get_by_role("dialog")).to_contain_text("will move 1 session to Deleted sessions")
    assert not bench.journal.session(2).deleted_at
    press("Undo the import", page.get_by_role("dialog"))
    expect(page.locator("#toast")).to_contain_text("moved 1 session")
    assert bench.journal.session(2).deleted_at
