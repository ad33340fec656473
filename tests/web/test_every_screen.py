"""Every screen, full of markup where text belongs: none of it runs, and axe-core finds nothing serious."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from gridwright import Metric, Number, Registry, Variant
from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import links, play
from tests.support.browsing import faults
from tests.support.evening import MARKUP, fill
from tests.support.everything import every_module, plugin
from tests.support.table import Table

SMALL = "tape-worm:bare,width=12,height=12,segments=2"
WORDS = f"{MARKUP} {'Widest' * 8}"
SCREENS = {
    "/rules?spec=@with-coin,marked": [".effect .intervals"],
    "/play": ["form"],
    "/play/1": [".result", "button#note", "dialog"],
    "/play/PICKING": [".lit", "button:text('Phones')", ".code img"],
    "/play/3": [".prompt > button", "input.tape"],
    "/play/LAYING": [".tray"],
    "/log": ["form"],
    "/rota": ["form"],
    f"/rota?rules=shape-wars,marked&people={quote(MARKUP)}&people={'w' * 80}": [".planned"],
    f"/rota?rules=shape-wars,marked&people={quote(MARKUP)}&people=Red&print": [".slip"],
    "/sessions": [".session-row"],
    "/sessions/1": [".pinned", "button:text('Añil') >> nth=-1", "dialog"],
    "/sessions/5?edit": ["dialog"],
    "/sessions/1/beside/5": [".halves"],
    "/compare?rules=@img-src-x-onerror-alert-1,marked&rules=@with-coin&bot=random&games=12&charts=true": [
        ".examples a[href^='/watch']"
    ],
    "/notes": [".remark"],
    "/diary": [".diary-entry"],
    "/data": ["input[type=file]"],
    "/print?rules=shape-wars,marked": [".true-size"],
    "/plugins": [".plugin"],
    "/watch?rules=shape-wars&players=2&bot=random&game=1": [".board"],
    "/ask": [".questions"],
    "/hunt": ["form"],
    "/solve": ["form"],
    "/study": ["form"],
    f"/sweep?rules={SMALL}": ["form"],
    "/join/TOKEN": ["textarea"],
}


@pytest.fixture(scope="module")
def plugins():
    marked = Variant("marked", title=WORDS, rule=WORDS, options=[Number("points", WORDS, 1, 1, 2)])
    metric = Metric("marks", WORDS, WORDS, unit=WORDS, measure=lambda state: state.turn)
    return Registry([*every_module(), plugin(marked, metrics=lambda: [metric])])


@pytest.mark.slow
@pytest.mark.parametrize(("device", "theme"), [("page", "light"), ("phone", "dark"), ("cramped", "light")])
def test_every_screen_keeps_text_as_text_and_is_accessible(device, theme, bench, request):
    fill(bench)
    page, pair = request.getfixturevalue(device), [Player("W" * 80), Player(MARKUP)]
    blanks = {"TOKEN": links.links_to(bench, 1)[1].token}
    blanks |= {
        name: play.start(bench, rules, pair).id for name, rules in [("PICKING", "shape-wars"), ("LAYING", "duo")]
    }
    sessions.log(bench, "@img-src-x-onerror-alert-1", pair, notes=MARKUP * 20)
    page.emulate_media(color_scheme=theme)
    found, showing = {}, 0
    for path, steps in SCREENS.items():
        page.goto(re.sub("[A-Z]{5,}", lambda blank: str(blanks[blank[0]]), path))
        if ".effect .intervals" in steps and device != "page":
            page.click(".peek")  # A phone has that panel folded.
        for selector in steps:
            page.wait_for_selector(selector)
            if "button" in selector:
                found[path, "before"] = faults(page)
                page.click(selector)
        found[path] = faults(page)
        showing += MARKUP in page.inner_text("body")
        # In one step, since a job that ends meanwhile takes its button away.
        page.locator(".job button").evaluate_all("buttons => buttons.forEach(it => it.click())")
    page.goto("/compare?rules=shape-wars&rules=@with-coin&rules=shape-wars,marked")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save a report").click()
    report = download.value.path().read_text(encoding="utf-8")
    page.route("**/report.html", lambda route: route.fulfill(body=report, content_type="text/html"))
    page.goto("/report.html")
    found["the report"] = faults(page)
    assert {screen: its for screen, its in found.items() if its} == {}
    assert showing > len(SCREENS) / 2


def test_the_page_allows_no_inline_script(client):
    reply = client.get("/")
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'self'; style-src")
    assert "script-src" not in reply.headers["Content-Security-Policy"]
    assert reply.text.count("<script") == reply.text.count('<script type="module" src="/static/') == 1


@pytest.mark.slow
def test_the_largest_options_play_on_the_page(page):
    table = Table(page, "shape-wars:bare,size=16,die=8,diagonal", real_dice=True)
    table.press("Roll 8")
    table.place("a1 b2 c3 d4 e5 f6 g7 h8")
    expect(page.locator(".score").first).to_have_text("8")
    table = Table(page, "tape-worm:bare,width=88,height=88,segments=10,tape=1,spacing=2")
    for _ in range(2):
        table.tear(*range(79, 89))
    with table.moving():
        page.locator("#lay").click()
    expect(page.locator(".strip:not(.ghost)")).to_have_count(1)
