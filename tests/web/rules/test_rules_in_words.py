from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.rules import diary, rule_sets
from gridwright.playtest.sessions import sessions
from tests.support.browsing import follow, is_too_wide


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def say(page, label, text):
    page.get_by_role("dialog").get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_rule_in_words_is_added_mended_printed_and_declared_the_same_as_code(page, bench):
    page.goto("/rules?spec=shape-wars:bare")
    press(page, "+ Add a rule")
    press(page, "Keep it in words")
    say(page, "The rule", "Spin <b>agian</b>")
    press(page, "Mend the wording")
    page.get_by_role("dialog").get_by_role("textbox").fill("Spin <b>again</b>")
    press(page, "Save")
    sheet = page.get_by_label("Rule sheet")
    expect(sheet.get_by_role("listitem").last).to_have_text("In words. Spin <b>again</b>")
    expect(sheet).to_contain_text("new-plugin")
    expect(page.locator("#to-Play, .effect:visible, a[href^='/hunt']")).to_have_count(0)

    follow(sheet.get_by_role("link", name="Print"))
    expect(page.locator(".page.words")).to_contain_text("Spin <b>again</b>")
    expect(page.get_by_role("img", name="The board").first).to_be_visible()
    page.go_back()

    (saved,) = bench.journal.rule_sets()
    sessions.log(bench, f"@{saved.slug}", [Player("Red", score=1), Player("Blue", score=2)])
    press(page, "It has code now")
    page.get_by_label("The rules with code").select_option(label="Re-spin, in place of the words")
    press(page, "They are the same")
    expect(page.locator("#variant-respin")).to_be_checked()
    expect(page.locator("#to-Play")).to_be_visible()
    assert [it.spec for it, _ in bench.journal.rules_in_use()] == ["shape-wars:bare,respin"]
    press(page, "Undo")
    expect(page.locator("#to-Play")).to_have_count(0)
    assert [it.spec for it, _ in bench.journal.rules_in_use()] == [saved.snapshot.spec]


def test_a_paper_game_is_added_and_printed_but_not_played(cramped):
    cramped.goto("/rules")
    press(cramped, "+ A game on paper")
    cramped.get_by_label("Who wins").select_option("lowest")
    say(cramped, "Title", "Harbour Lights")
    expect(cramped.get_by_label("Rule sheet")).to_contain_text("The lowest score wins.")
    assert not is_too_wide(cramped)
    cramped.goto("/print?rules=harbour-lights")
    expect(cramped.locator(".page")).to_have_count(2)
    cramped.goto("/play?rules=harbour-lights")
    expect(cramped.locator("main")).to_contain_text("Harbour Lights exists only on paper")


def test_log_adds_a_game_and_a_rule_and_keeps_what_was_typed(phone, bench):
    phone.goto("/log")
    for seat, (name, score) in enumerate([("Red", "3"), ("Blue", "1")], 1):
        phone.get_by_label(f"Player {seat} name").fill(name)
        phone.get_by_label(f"Player {seat} score").fill(score)
    press(phone, "+ Add a game on paper")
    phone.get_by_label("Who wins").select_option("lowest")
    say(phone, "Title", "Harbour")
    press(phone, "+ Add a rule in words")
    phone.route("**/api/rule-sets", lambda route: route.abort(), times=1)
    phone.get_by_label("The rule").fill("No fog")
    press(phone, "Add")
    expect(phone.get_by_role("dialog")).to_contain_text("not answering")
    press(phone, "Add")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    press(phone, "Save and log another")
    expect(phone.locator(".receipt")).to_be_visible()
    expect(phone.locator("option:checked").first).to_have_text("Harbour + No fog · 1 session")
    session = bench.session(1)
    assert ([it.text for it in session.snapshot.tweaks], [it.winner for it in session.players]) == (
        ["No fog"],
        [False, True],
    )


def test_renaming_in_the_diary_spares_a_conclusion_from_another_window(page, bench):
    rule_sets.save(bench, "Big", "shape-wars,size=10")
    page.goto("/diary")
    press(page, "Edit")
    diary.write(bench, "big", conclusion="Too slow.")
    say(page, "Name", "Roomy")
    expect(page.locator(".diary-entry")).to_contain_text("@roomy")
    expect(page.locator(".diary-entry")).to_contain_text("Too slow.")
    press(page, "Archive")
    expect(page.get_by_text("Archived (1)")).to_be_visible()


def test_a_rule_in_words_says_that_it_is_saved_and_save_as_renames_its_entry(page, bench, no_bots, tmp_path):
    page.goto("/rules?spec=shape-wars:bare")
    press(page, "+ Add a rule")
    press(page, "Keep it in words")
    page.get_by_label("Why").fill("Ones feel bad.")
    say(page, "The rule", "Spin again")
    expect(page.locator("#toast")).to_contain_text("Saved in the Diary as “Shape Wars bare + Spin again”.")
    press(page, "Save as…")
    expect(page.get_by_role("dialog")).to_contain_text("in the Diary already")
    page.screenshot(path=tmp_path / "save-as.png")
    say(page, "Name", "Second spin")
    expect(page.get_by_label("Rule sheet").get_by_role("heading", level=2)).to_have_text("Second spin")
    assert [(saved.name, saved.note) for saved in bench.journal.rule_sets()] == [("Second spin", "Ones feel bad.")]


def test_that_bots_cannot_play_a_rule_in_words_is_said_without_scrolling(page, bench, tmp_path):
    rule_sets.save(bench, "Again", "shape-wars:session-3", tweaks=["Spin again"])
    page.goto("/rules?spec=@again")
    for width in (1366, 320):
        page.set_viewport_size({"width": width, "height": 640})
        expect(page.get_by_text("Bots cannot play a rule in words")).to_be_in_viewport(ratio=1)
        page.screenshot(path=tmp_path / f"words-{width}.png")
