import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("tape-worm,random-grid.min_gap=6", "Random grid: Smallest gap may not be more than Largest gap."),
        ("shape-wars,pie,wrap", "Pie rule conflicts with Wrap around: a swap goes through the board's centre"),
    ],
)
def test_a_problem_is_given_in_the_words_of_the_switches(page, spec, words):
    page.goto(f"/rules?spec={spec}")
    expect(page.locator(".variant p.problem").first).to_contain_text(words)


def test_variants_for_different_numbers_of_players_take_the_blame_themselves(page):
    page.goto("/rules?spec=shape-wars,more-players,pie,teams")
    problems = page.locator(".variant p.problem")
    expect(problems).to_contain_text(["Pie rule is for 2 players and Teams is for 4 players"] * 2)
    page.locator(".variant", has=page.locator("#variant-teams")).get_by_role("button", name="Keep this one").click()
    expect(problems).to_have_count(0)
    expect(page.locator("#variant-pie")).not_to_be_checked()
