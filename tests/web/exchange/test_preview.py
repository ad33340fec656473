import pytest
from playwright.sync_api import expect

from gridwright.exchange import imports
from gridwright.importing.plays import Hints, PossibleAnswer
from gridwright.playtest.rules import paper_games
from tests.support.browsing import faults, follow
from tests.support.evening import MARKUP
from tests.support.laptops import exported, opening
from tests.support.paths import LOGS
from tests.support.samples import import_log, stored, winners

HEADINGS = "Date,Rules,Player 1,Score 1,Player 2,Score 2\n"


def choose(page, source, name="log.csv"):
    """Choose a sample, or a file with this text."""
    data = source.encode() if "\n" in source else (LOGS / source).read_bytes()
    page.get_by_label("File to import").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def preview(page, source, name="log.csv"):
    page.goto("/data")
    choose(page, source, name)


def button(page, name):
    return page.get_by_role("button", name=name)


def says(page, words):
    expect(page.locator(".outcome > h2")).to_contain_text(words)


def long_sheet(plays):
    return HEADINGS + "".join(f"2026-03-01,tape-worm,Red,{number},Blue,0\n" for number in range(1, plays + 1))


def test_the_game_is_asked_for_taken_back_and_added_by_its_title(page, bench):
    paper_games.add(bench, "Golf", "lowest")
    import_log(bench, "again/prototype-1.csv", labels={"*": "tweak:golf"})
    preview(page, "again/prototype-2.csv")
    says(page, "Which game")
    expect(page.get_by_role("cell", name="2026-12-12")).to_be_visible()
    button(page, "They are plays of Golf").click()
    says(page, "2 plays of Golf are ready to import.")
    expect(page.locator(".new-plays .what")).to_have_text(["Gold wins", "Green wins"])
    button(page, "Take back: They are plays of Golf").click()
    button(page, "A new game").click()
    page.get_by_label("Title").fill("Tile Race")
    page.get_by_role("dialog").get_by_role("button", name="Add").click()
    says(page, "2 plays of Tile Race")
    page.get_by_text("Game and versions").click()
    page.get_by_role("combobox", name="Game", exact=True).select_option(label="Tape Worm")
    says(page, "2 plays of Tape Worm")
    page.get_by_role("combobox", name="Game", exact=True).select_option(label="Tile Race")
    says(page, "2 plays of Tile Race")
    expect(button(page, "Take back")).to_have_count(1)
    follow(button(page, "Import 2 sessions"))
    assert [(session.snapshot.game, winners(session)) for session in stored(bench)[2:]] == [
        ("tile-race", ["Green"]),
        ("tile-race", ["Gold"]),
    ]


def test_a_correction_is_listed_and_asked_about_again_once_the_reading_changes(page, bench):
    import_log(bench, "again/typo.csv", rules="shape-wars")
    preview(page, "again/typo-mended.csv")
    button(page, "They are plays of Shape Wars").click()
    expect(page.get_by_role("list", name="Details").get_by_role("listitem")).to_contain_text(["210"])
    expect(page.get_by_role("group", name="Which is right?").get_by_role("button")).to_have_count(3)
    button(page, "other game").click()
    says(page, "2 plays of Shape Wars")
    button(page, "Take back: They are other games").click()
    page.get_by_role("group", name="Which is right?").get_by_role("button", name="same game").click()
    says(page, "It will update 1 session")
    page.get_by_text("How the file is read").click()
    page.get_by_label("Decimals are marked by").select_option("point")
    page.get_by_role("group", name="Which is right?").get_by_role("button", name="same game").click()
    button(page, "Merge").click()
    expect(page.locator("#toast")).to_contain_text("Updated 1 session")
    assert [210 in (player.score for player in session.players) for session in stored(bench)] == [False, False]


@pytest.fixture
def guessing(monkeypatch):
    """Makes the reading of any sheet a proposal, whatever its headings."""
    read_log = imports.read_log

    def read_with_a_guess(data, hints, log):
        read_log(data, hints, log)
        log.guess("the highest score wins", PossibleAnswer("the lowest wins", settings={"wins": "lowest"}))

    monkeypatch.setattr(imports, "read_log", read_with_a_guess)


def test_a_proposal_shows_its_plays_and_is_accepted_with_one_button(phone, bench, guessing):
    preview(phone, long_sheet(2))
    says(phone, "It reads as 2 plays of Tape Worm, partly by guessing. Is that right?")
    expect(phone.get_by_role("list", name="Details")).to_have_text("The highest score wins.")
    assert faults(phone) == []
    button(phone, "The lowest wins").click()
    expect(phone.locator(".new-plays .what")).to_have_text(["Blue wins"] * 2)
    button(phone, "Take back: The lowest wins").click()
    expect(phone.locator(".new-plays .what")).to_have_text(["Red wins"] * 2)
    assert stored(bench) == []
    follow(button(phone, "Accept and import 2 sessions"))
    assert [winners(session) for session in stored(bench)] == [["Red"], ["Red"]]


def test_accepting_a_proposal_is_no_answer_about_lookalikes(page, bench, guessing):
    import_log(bench, long_sheet(2), accept=True)
    preview(page, long_sheet(2).replace("Red,2", "Red,20"))
    button(page, "Accept and").click()
    says(page, "same game")
    assert [session.players[0].score for session in stored(bench)] == [1, 2]


def test_an_exports_lookalikes_are_asked_about(page, bench, tmp_path, plugins):
    import_log(bench, "again/undated-1.csv", rules="shape-wars")
    with opening(tmp_path, plugins) as laptop:
        sheet = (LOGS / "again/undated-2.csv").read_bytes()
        imports.import_file(other := laptop("other"), "undated-2.csv", sheet, Hints("shape-wars"))
        preview(page, exported(other).decode() + "\n", "theirs.json")
    button(page, "other games").click()
    expect(page.get_by_text("How the file is read")).to_have_count(0)
    follow(button(page, "Import 6 sessions"))
    assert len(stored(bench)) == 10


def test_every_row_and_play_of_a_long_sheet_can_be_reached_with_few_requests(page):
    requests = []
    page.on("request", lambda request: request.url.endswith("/preview") and requests.append(request))
    preview(page, long_sheet(1203))
    says(page, "1,203 plays of Tape Worm")
    button(page, "Later rows").dblclick()
    expect(page.get_by_role("rowheader").first).to_have_text("22")
    expect(button(page, "Later rows")).to_be_focused()
    assert len(requests) == 1
    page.get_by_label("Page of plays").fill("999")
    page.get_by_label("Page of plays").press("Enter")
    expect(page.locator(".new-plays .won b")).to_have_text(["1201", "1202", "1203"])
    button(page, "Earlier plays").click()
    expect(page.locator(".new-plays .won b").first).to_have_text("1191")
    assert len(requests) == 2
    choose(page, long_sheet(2))
    expect(page.locator(".new-plays .won b")).to_have_text(["1", "2"])


def test_a_preview_and_its_answers_outlast_a_failed_request_a_reload_back_and_an_edit(page, bench):
    sheet = "Date,Player 1,Score 1,Player 2,Score 2\n2026-03-01,Añil,3,Blue,2\n"
    preview(page, sheet)
    says(page, "which rules")
    page.route("**/_/preview", lambda route: route.abort(), times=1)
    button(page, "They are plays of Tape Worm").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(button(page, "Import 1 session")).to_have_count(0)
    button(page, "Try again").click()
    says(page, "1 play of Tape Worm")
    page.reload()
    expect(page.locator(".new-plays")).to_contain_text("Añil wins")
    page.go_back()
    page.get_by_role("link", name="Go on with log.csv").click()
    says(page, "1 play of Tape Worm")
    choose(page, sheet + "2026-03-02,Añil,1,Blue,2\n")
    says(page, "2 plays of Tape Worm")
    choose(page, sheet, "another.csv")
    says(page, "which rules")
    button(page, "Cancel").click()
    expect(page.get_by_text("Choose a file")).to_be_visible()
    expect(page.get_by_text("Go on with")).to_have_count(0)
    assert stored(bench) == []


def test_a_file_too_large_to_outlast_a_reload_is_asked_for_again(page):
    sheet = HEADINGS.replace("Rules", "Notes") + f"2026-03-01,{'long ' * 1000},Red,3,Blue,2\n" * 320
    preview(page, sheet)
    button(page, "They are plays of Tape Worm").click()
    says(page, "320 plays")
    page.reload()
    expect(page.get_by_text("log.csv was too large to keep")).to_be_visible()
    choose(page, sheet)
    says(page, "320 plays of Tape Worm")


@pytest.mark.parametrize(("device", "theme"), [("page", "light"), ("cramped", "dark")])
def test_the_preview_keeps_text_as_text_and_is_accessible(device, theme, bench, request):
    page, cell = request.getfixturevalue(device), '"' + MARKUP.replace('"', '""') + '"'
    paper_games.add(bench, f"The {MARKUP}", "lowest")
    page.emulate_media(color_scheme=theme)
    sheet = f"Version,Player 1,Score 1,Player 2,Score 2,{cell}\n" + f"{cell},{'W' * 80},3,Blue,2,{cell}\n" * 11
    preview(page, sheet, f"{MARKUP}.csv")
    says(page, "Which game")
    assert faults(page) == []
    page.locator(".choices button").first.click()
    expect(page.locator(".new-plays li")).to_have_count(10)
    for summary in page.locator("summary").all():
        summary.click()
    assert faults(page) == []


def test_a_refusal_names_the_row_of_headings_and_another_can_be_chosen(page, tmp_path):
    (log := tmp_path / "log.csv").write_text("Date,Notes,Minutes\nWinner,Loser\nRed,Blue\n")
    page.goto("/data")
    page.evaluate("import('/static/js/lib/dom.js').then(({ toast }) => toast('Imported 2 sessions.'))")
    page.get_by_label("File to import").set_input_files(log)
    says(page, "Row 1 was taken for the headings")
    assert page.locator("#toast").inner_text() == ""
    page.locator(".outcome").get_by_label("Headings row").fill("2")
    page.keyboard.press("Tab")
    says(page, "which rules")
