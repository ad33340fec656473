import pytest
from playwright.sync_api import expect

from gridwright import Registry
from tests.support.browsing import follow
from tests.support.table import Table

FRAGILE = """
from gridwright import *
VARIANT = Variant("fragile", rule="It breaks at <b>{n}</b> shapes.", options=[Number("n", "Shapes", 1, 1, 5)])
@hookimpl
def score(state, options):
    return 0 // (options.n - len(state.placed))
"""


@pytest.fixture
def plugins(tmp_path):
    (tmp_path / "fragile.py").write_text(FRAGILE)
    (tmp_path / "broken.py").write_text("import nowhere")
    return Registry.installed(tmp_path)


@pytest.mark.parametrize("lag", [0.3])
def test_a_new_variant_has_its_switch_and_a_broken_one_its_error(page):
    page.goto("/")
    page.get_by_role("switch", name="Fragile").check()
    expect(page.get_by_label("Shapes", exact=True)).to_have_value("1")
    expect(page.locator(".sheet .added")).to_contain_text("It breaks at <b>1</b> shapes.")
    follow(page.get_by_role("link", name="1 plugin did not load"))
    expect(page.locator(".problem")).to_contain_text("No module named 'nowhere' (broken.py, line 1)")


def test_a_crash_in_mid_game_names_the_plugin_and_the_game_is_kept(page, bench):
    table = Table(page, "shape-wars,fragile", real_dice=True)
    table.press("Roll 1")
    table.tap(table.cell("a1"))
    expect(page.locator(".prompt > .problem")).to_contain_text("The plugin fragile failed: ZeroDivisionError")
    assert bench.session(table.id).actions == ("roll 1",)
