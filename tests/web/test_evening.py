import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, follow
from tests.support.evening import fill
from tests.support.paths import LOGS
from tests.support.table import Table


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
def test_three_phones_play_tape_worm_through_to_feedback_and_the_report(page, open_page, bench):
    Table(page, "tape-worm:bare,segments=2", 3)
    press(page, "Phones")
    expect(page.locator(".code img")).to_have_count(4)
    *phones, watcher = pages = [open_page(PHONE) for _ in range(4)]
    for each, link in zip(pages, page.get_by_role("link", name="Open the link").all(), strict=True):
        each.goto(link.get_attribute("href"))
    press(page, "Close")

    for seat, phone in enumerate(phones):
        phone.get_by_label("Length 1", exact=True).fill(str(11 + seat))
        expect(watcher.locator(".holding .length")).to_have_count(0)
        press(phone, "Done: hide them")
    expect(watcher.locator(".holding .length")).to_have_count(6)

    phones[1].context.set_offline(True)
    expect(phones[1].locator(".connection")).to_contain_text("Trying again")
    phones[0].locator("#lay").tap()
    phones[1].context.set_offline(False)
    press(phones[1], "Note")
    press(phones[1], "confusing")
    phones[1].get_by_label("Note", exact=True).fill("Which way may it turn?")
    press(phones[1], "Pin it")
    phones[2].reload()
    for strips, phone in enumerate([*phones[1:], *phones], 2):
        phone.get_by_role("button", name="Next place").tap()
        phone.locator("#lay").tap()
        expect(watcher.locator(".strip:not(.ghost)")).to_have_count(strips)
    expect(page.locator(".result")).to_be_visible()
    expect(watcher.locator("main").get_by_role("button")).to_have_count(0)

    for seat, phone in enumerate(phones):
        phone.get_by_role("group", name="How much fun").get_by_role("button", name=str(3 + seat)).tap()
        phone.get_by_label("What one thing").fill(f"Idea number {seat}")
        press(phone, "Send feedback")
        expect(phone.get_by_text("That is saved")).to_be_visible()
    follow(page.get_by_role("button", name="Rematch"))
    phones[1].get_by_role("link", name="Join the rematch").tap()
    expect(phones[1].get_by_role("button", name="Done: hide them")).to_be_visible()

    page.goto("/compare?rules=tape-worm:bare,segments=2")
    expect(page.get_by_text("feedback from 3 different people")).to_be_visible()
    page.locator("#fold").click()
    expect(page.get_by_role("img", name=re.compile(r"^Fun\. A: no games\W+B: 4\.0 .*n = 3"))).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save a report").click()
    page.goto("about:blank")  # Compare would go on asking after its bots.
    page.set_content(Path(download.value.path()).read_text(encoding="utf-8"))
    for words in ("feedback from 3 people", "Which way may it turn?", "Idea number 2"):
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.locator(".board .strip")).to_have_count(6)


def test_a_note_is_found_and_opens_its_turn_from_which_a_branch_plays_on(page, bench):
    fill(bench)
    page.goto("/notes")
    page.get_by_label("Search").fill("sum")
    expect(page.locator(".remark")).to_have_count(1)
    follow(page.locator(".remark"))
    expect(page.locator(".caption")).to_contain_text("2 of")
    follow(page.get_by_role("button", name="Branch from here"))
    expect(page.locator(".game-title")).to_contain_text("Practice")


def test_an_import_is_corrected_in_its_preview_and_undone(page, bench):
    page.goto("/data")
    page.get_by_label("File to import").set_input_files(LOGS / "ambiguous_dates.csv")
    expect(page.get_by_text("day and month could be either way round")).to_be_visible()
    press(page, "It is 3 April 2026")
    page.get_by_label("Plays that name no rules").select_option(label="Shape Wars session-1")
    page.get_by_label("Role of Score 2").select_option("keep")
    expect(page.get_by_text('kept with each session: "Score 2"')).to_be_visible()
    follow(page.get_by_role("button", name="Import 2 sessions"))
    expect(page.locator(".session-row")).to_have_count(2)
    assert (bench.session(1).played_on.month, bench.session(1).extra) == (4, {"Score 2": "26"})
    press(page, "Undo")
    press(page, "Undo the import")
    expect(page.get_by_text("No sessions yet")).to_be_visible()


def test_a_conclusion_is_written_in_the_diary_and_paper_feedback_is_typed_in(page, bench):
    fill(bench)
    page.goto("/diary")
    press(page, "Write a conclusion")
    page.get_by_label("Conclusion").fill("One toss is enough.")
    press(page, "Save")
    expect(page.locator(".diary-entry.child")).to_contain_text("One toss is enough.")
    page.goto("/sessions/5")
    press(page, "Feedback from Añil")
    press(page, "too short")
    press(page, "Save")
    expect(page.get_by_text("length: too short")).to_be_visible()


@pytest.mark.parametrize(
    ("rules", "paper", "sizes", "other_pages"),
    [
        ("shape-wars", "A4", [(160, 160)], 3),
        ("tape-worm", "Letter", [(190.5, 215.9), (88.9, 215.9)], 4),
        ("tape-worm", "A4", [(184.15, 215.9), (95.25, 215.9)], 4),
    ],
)
def test_a_board_prints_at_its_true_size(page, rules, paper, sizes, other_pages):
    page.goto(f"/print?rules={rules}")
    # The pages are drawn again even if the paper is the same, so the first ones must go before any is measured.
    first = page.wait_for_selector(".true-size")
    page.get_by_label("Paper").select_option(paper)
    first.wait_for_element_state("hidden")
    expect(page.locator(".true-size")).to_have_count(len(sizes))
    page.emulate_media(media="print")
    boxes = [it.bounding_box() for it in page.locator(".true-size").all()]
    assert [(it["width"] * 25.4 / 96, it["height"] * 25.4 / 96) for it in boxes] == [
        pytest.approx(it, abs=0.1) for it in sizes
    ]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == len(sizes) + other_pages


def test_the_print_out_has_a_rulebook_an_example_and_pieces_the_size_of_the_cells(page):
    page.goto("/print?rules=duo")
    expect(page.locator(".page.words h2")).to_have_text("Duo")
    headings = ["What you need", "Set-up", "Your turn", "The end", "Scoring", "Example"]
    expect(page.locator(".page.words h3")).to_have_text(headings)
    expect(page.locator("figcaption")).to_contain_text(["Allowed", "Not allowed: the piece"])
    expect(page.locator(".cut-out")).to_have_count(42)
    assert page.locator(".cut-out").first.bounding_box()["width"] * 25.4 / 96 == pytest.approx(20, abs=0.1)
