from threading import Event

from playwright.sync_api import expect

from gridwright.journal.records import Player
from gridwright.playtest.answers import beliefs
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.sessions import sessions
from tests.support.browsing import follow, is_too_wide

SMALL = "tape-worm:bare,width=12,height=12,segments=2"


def test_a_belief_from_menus_is_kept_with_its_verdict_beside_peoples_games(page, bench, tmp_path):
    rule_sets.save(bench, "Small", SMALL)
    rule_sets.save(bench, "No mercy", "@small", tweaks=["The loser tears first."])
    for red in (9, 8, 7, 2, 1):
        sessions.log(bench, "@small", [Player("Red", score=red), Player("Blue", score=5)], first=0)
    page.goto("/study?rules=@small")
    page.get_by_label("I expect it to be").select_option("above")
    boxes = [page.get_by_label(it) for it in ("Above (%)", "Your note")]
    assert len({it.evaluate("it => getComputedStyle(it).borderColor") for it in boxes}) == 1  # No error before typing.
    page.get_by_label("Above (%)").fill("7")
    page.get_by_label("Your note").fill("The first player always wins")
    page.get_by_text("The bot, its games").click()
    page.get_by_role("combobox", name="Games").select_option("20")
    page.reload()
    page.get_by_role("button", name="Test it").click()
    belief = page.get_by_role("article")
    expect(belief).to_contain_text("Bots Supported")
    expect(belief.get_by_role("heading").first).to_have_text(
        "First mover wins: above 7% in Small (Tape Worm), with 2 players."
    )
    for said in ("20 games by steady", "No verdict from your 5 games", "3 of 5", "not tested: The first player always"):
        expect(belief).to_contain_text(said)

    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.get_by_label("Above (%)")).to_have_value("7")
    belief.get_by_role("button", name="Remove").click()
    expect(belief).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    belief.get_by_role("button", name="Check against stronger play").click()
    expect(belief).to_contain_text("20 games by steady and 20 games by random")

    page.get_by_role("combobox", name="Rules").select_option("@no-mercy")
    expect(page.get_by_text("Bots cannot test rules that have no code")).to_be_visible()
    page.get_by_label("I expect it to be").select_option("lower")
    page.get_by_role("button", name="Keep it").click()
    expect(belief.first).to_contain_text("lower in No mercy (Tape Worm) than in Small (Tape Worm)")
    expect(belief.first).to_contain_text("Rules in words have no code")
    expect(belief.first).not_to_contain_text("Your note")
    page.screenshot(path=tmp_path / "laptop.png", full_page=True)
    page.set_viewport_size({"width": 320, "height": 640})
    page.screenshot(path=tmp_path / "phone.png", full_page=True)
    assert not is_too_wide(page)


def test_a_note_is_edited_while_a_test_runs_and_no_second_test_is_offered(page, bench, monkeypatch):
    may_end, run = Event(), beliefs.BeliefTester.run
    monkeypatch.setattr(beliefs.BeliefTester, "run", lambda *given: may_end.wait(60) and run(*given))
    kept = beliefs.keep(bench, SMALL, "first_mover", above=0.07, note="A hunch")
    page.goto(f"/study?rules={SMALL}")
    page.get_by_text("The bot, its games").click()
    page.get_by_role("combobox", name="Games").select_option("20")
    belief = page.get_by_role("article")
    try:
        belief.get_by_role("button", name="Test it now").click()
        expect(belief).to_contain_text("Bots are testing it now")
        expect(belief.get_by_role("button", name="Test it now")).to_have_count(0)
        belief.get_by_role("button", name="Edit the note").click()
        belief.get_by_label("Your note").fill("<b>Red</b> thinks so")
    finally:
        may_end.set()
    expect(belief).to_contain_text("Bots Supported")
    tested = beliefs.find(bench, kept.uid).test
    page.route("**/_/beliefs/*", lambda route: route.abort(), times=1)
    belief.get_by_role("button", name="Save the note").click()
    expect(belief.locator(".problem")).not_to_be_empty()
    belief.get_by_role("button", name="Save the note").click()
    expect(belief).to_contain_text("not tested: <b>Red</b> thinks so")
    assert beliefs.find(bench, kept.uid).test == tested


def test_claims_in_a_file_are_refused_by_name_then_answered_and_checked_against_stronger_play(page, bench):
    page.goto("/study")
    page.get_by_text("Claims in a file").click()
    claims = page.get_by_role("textbox", name="Claims")
    claim = '[[claim]]\nrules = "tape-worm:bare"\ngames = 60\nabove = 0.25\nmetric = '
    claims.fill(claim + '"coverag"')
    page.get_by_role("button", name="From the menus").click()
    claims.fill(claims.input_value() + "# more")
    page.get_by_role("button", name="Your own").click()
    page.get_by_role("button", name="Run the study").click()
    expect(page.get_by_text('did you mean "coverage"')).to_be_visible()
    claims.fill(claim + '"coverage"')
    page.get_by_role("button", name="Run the study").click()
    expect(page.get_by_text("rests on steady alone")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("Tape Worm bare (played by steady)", exact=True)).to_be_visible()
    follow(page.get_by_role("button", name="Check against stronger play"))
    expect(page.get_by_role("heading", name="played by")).to_contain_text("Depends on skill")
    expect(page.locator(".intervals")).to_have_count(2)
    assert bench.journal.beliefs() == []


def test_a_beliefs_verdict_is_brought_into_sight(page, tmp_path):
    page.set_viewport_size({"width": 375, "height": 640})
    page.goto(f"/study?rules={SMALL}")
    page.get_by_label("I expect it to be").select_option("above")
    page.get_by_label("Above (%)").fill("7")
    page.get_by_text("The bot, its games").click()
    page.get_by_role("combobox", name="Games").select_option("20")
    page.get_by_role("button", name="Test it").click()
    verdict = page.get_by_role("article").get_by_role("heading", name="Bots Supported")
    expect(verdict).to_be_visible(timeout=30_000)
    expect(verdict).to_be_in_viewport(ratio=1)
    page.screenshot(path=tmp_path / "verdict.png")
