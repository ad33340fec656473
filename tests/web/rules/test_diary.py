from playwright.sync_api import expect

from gridwright.playtest.rules import diary, rule_sets


def entry(page, name):
    return page.locator(".diary-entry", has=page.get_by_role("heading", name=name, exact=True))


def test_an_entry_is_indented_only_under_its_own_parent(page, bench, tmp_path):
    rule_sets.save(bench, "Walled", "shape-wars:bare,walls")
    rule_sets.save(bench, "Big", "shape-wars:bare,size=10")
    rule_sets.save(bench, "Bigger", "@big,size=12")
    rule_sets.save(bench, "Biggest", "@bigger,size=14")
    rule_sets.save(bench, "Worm", "tape-worm", parent="@walled")
    page.goto("/diary")
    entry(page, "Big").get_by_role("button", name="Archive").click()
    expect(page.locator(".child h3")).to_have_text(["Biggest"])
    expect(entry(page, "Bigger")).to_contain_text("made from Big (archived)")
    expect(entry(page, "Bigger").locator(".changed")).to_contain_text("12")
    expect(entry(page, "Bigger").locator(".changed .was")).to_contain_text("10")
    page.screenshot(path=tmp_path / "diary.png")


def test_saving_a_conclusion_keeps_the_place_and_leaves_the_archive_open(page, bench):
    for size in range(9, 15):
        rule_sets.save(bench, f"Size {size}", f"shape-wars:bare,size={size}")
    diary.write(bench, "size-9", archived=True)
    page.goto("/diary")
    page.get_by_text("Archived (1)").click()
    entry(page, "Size 9").get_by_role("button", name="Write a conclusion").click()
    page.get_by_label("Conclusion").fill("Too tight.")
    page.get_by_role("button", name="Save").click()
    expect(entry(page, "Size 9").get_by_text("Too tight.")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 0
