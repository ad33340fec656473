from playwright.sync_api import expect

from tests.web.browsing import is_too_wide


def test_a_belief_is_built_from_menus_and_its_verdict_is_on_what_was_tested(page, tmp_path):
    page.goto("/study?rules=tape-worm:bare,width=12,height=12,segments=2")
    page.get_by_role("combobox", name="Measure").select_option("first_mover")
    page.get_by_label("I expect it to be").select_option("above")
    page.get_by_label("Above (%)").fill("1")
    page.get_by_label("Your note").fill("The first player always wins")
    page.get_by_role("combobox", name="Games").select_option("20")
    page.reload()
    page.get_by_role("button", name="Test it").click()
    expect(page.get_by_role("heading", name="Supported")).to_contain_text("above 1% in")
    expect(page.get_by_text("Your note, which is not tested: The first player always wins")).to_be_visible()
    page.screenshot(path=tmp_path / "laptop.png", full_page=True)

    page.get_by_text("Claims in a file").click()
    claims = page.get_by_role("textbox", name="Claims")
    claims.fill("# unsent")
    page.get_by_role("button", name="From the menus").click()
    claims.fill(claims.input_value() + "# more")
    page.get_by_role("button", name="Your own").click()
    expect(claims).to_have_value("# unsent")
    page.set_viewport_size({"width": 360, "height": 640})
    page.screenshot(path=tmp_path / "phone.png", full_page=True)
    assert not is_too_wide(page)
