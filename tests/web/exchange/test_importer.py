from playwright.sync_api import expect

from tests.support.browsing import follow, is_too_wide
from tests.support.paths import LOGS
from tests.support.samples import stored, winners

RANKS = (LOGS / "misread/rank-over-winner.csv").read_text()


def test_a_file_is_corrected_chosen_again_asked_about_and_remembered(phone, bench, tmp_path):
    def choose(text):
        log.write_text(text)
        with phone.expect_file_chooser() as chooser:
            phone.get_by_label("File to import").click()
        chooser.value.set_files(log)

    log = tmp_path / "log.csv"
    phone.goto("/data")
    choose(RANKS.replace("Green,2", '"Green,2'))
    expect(phone.get_by_text("quotation mark that is never closed")).to_be_visible()
    choose(RANKS)
    rules = phone.get_by_label("Plays that name no rules")
    expect(rules).to_be_visible()
    log.write_text("Saved anew during the preview")
    rules.select_option(label="Shape Wars session-1")
    expect(phone.get_by_text('by "Rank", Red won')).to_be_visible()
    assert not is_too_wide(phone)
    expect(phone.get_by_text("is the turn order")).to_be_visible()
    expect(phone.get_by_label("Role of Rank")).to_have_value("started")
    follow(phone.get_by_role("button", name="Accept and import 3 sessions"))
    assert [winners(it) for it in stored(bench)] == [["Blue"], ["Red"], ["Blue"]]

    phone.goto("/data")
    choose(RANKS + "4,2026-04-16,Red,1,Blue,1\n4,2026-04-16,Blue,2,Blue,2\n")
    expect(phone.get_by_text("choices that you made for log.csv")).to_be_visible()
    expect(phone.get_by_role("button", name="Import 1 session")).to_be_enabled()
    phone.get_by_role("button", name="Start afresh").click()
    expect(phone.get_by_text("does not say which rules")).to_be_visible()


def test_questions_survive_a_failed_request_and_a_second_window_imports_nothing_twice(phone, page, bench, tmp_path):
    def answer_everything(window):
        window.goto("/data")
        window.get_by_label("File to import").set_input_files(log)
        window.get_by_label("Plays that name no rules").select_option(label="Shape Wars session-1")
        for guess in ('"Ultra" means Ultramarine', '"Verm" means Vermilion', "has 3 players"):
            expect(window.get_by_role("listitem").filter(has_text=guess).first).to_be_visible()
        window.get_by_role("button", name='The players are "Vermilion" and "Ultramarine"').click()
        expect(window.get_by_role("button", name="Import 3 sessions")).to_be_enabled()

    log = tmp_path / "log.csv"
    log.write_text("Vermilion,Ultramarine,Zorp,First\n12,15,20,Ultra\n14,11,18,Verm\n9,7,19,\n")
    answer_everything(phone)
    answer_everything(page)
    assert not is_too_wide(phone)
    phone.route("**/_/import", lambda route: route.abort(), times=1)
    phone.get_by_role("button", name="Import 3 sessions").click()
    expect(phone.locator("form .problem")).not_to_be_empty()
    follow(phone.get_by_role("button", name="Import 3 sessions"))
    page.get_by_role("button", name="Import 3 sessions").click()
    expect(page.locator("#toast")).to_contain_text("nothing new")
    assert [winners(it) for it in stored(bench)] == [["Ultramarine"], ["Vermilion"], ["Vermilion"]]
    for move in (phone.go_back, phone.reload):
        move()
        expect(phone.get_by_role("button", name="Undo the import of log.csv")).to_be_visible()
        expect(phone.get_by_role("button", name="Import 3 sessions")).to_have_count(0)
