from datetime import date

from playwright.sync_api import expect

from gridwright.journal.records import Filter, Player
from gridwright.playtest.rules import paper_games
from gridwright.playtest.sessions import sessions
from tests.support.browsing import follow, is_too_wide


def fill(page, what, *values):
    for seat, value in enumerate(values, 1):
        page.get_by_label(f"Player {seat} {what}").fill(str(value))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page, bench):
    """Log what the form holds, and give the session."""
    number = bench.journal.sessions(Filter(), 0)[0] + 1
    press(page, "Save and log another")
    expect(page.get_by_role("link", name="Add feedback")).to_have_attribute("href", f"/sessions/{number}")
    return bench.session(number)


def winners(session):
    return [player.name for player in session.players if player.winner]


def test_a_tick_beats_the_scores_and_the_form_survives_a_failed_request_and_back(page, bench):
    page.goto("/log")
    expect(page.get_by_label("Player 1 role")).to_be_hidden()
    fill(page, "name", "Red", "Blue")
    fill(page, "score", 21, 18)
    page.get_by_label("Player 2 won").check()
    page.get_by_label("Date").fill("2026-03-01")
    page.route("**/_/menus", lambda route: route.abort())
    assert winners(save(page, bench)) == ["Blue"]
    page.keyboard.press("Enter")
    expect(page.get_by_text("Give everyone a score, or tick who won.")).to_be_visible()
    page.unroute("**/_/menus")
    follow(page.get_by_role("link", name="Add feedback"))
    page.go_back()
    fill(page, "score", 21, 18)
    page.get_by_label("Player 2 won").check()
    page.get_by_label("Player 1 won").check()
    expect(page.get_by_text("Red and Blue share the win.")).to_be_visible()
    second = save(page, bench)
    assert (second.id, second.played_on, winners(second)) == (2, date(2026, 3, 1), ["Red", "Blue"])


def test_teams_roles_and_numbers_are_logged_and_offered_again(phone, bench):
    paper_games.add(bench, "Golf", "lowest")
    phone.goto("/log?rules=golf")
    for _ in range(2):
        press(phone, "+ Add a player")
    fill(phone, "name", "Red", "Blue", "Green", "Gold")
    phone.get_by_text("Teams, roles and more").click()
    phone.get_by_label("How it was played").select_option("In teams")
    fill(phone, "team", "Cats", "Dogs", "cats", "Dogs")
    fill(phone, "role", "Digger")
    phone.get_by_label("Player 4 first time").check()
    fill(phone, "score", 21, 18)
    expect(phone.get_by_label("Player 4 won")).to_be_checked()
    press(phone, "+ Add a number of your own")
    phone.get_by_label("What you count").fill("Rounds")
    phone.get_by_label("Its number").fill("7")
    assert not is_too_wide(phone)
    first = save(phone, bench)
    assert (winners(first), first.numbers, first.metrics["margin"]) == (["Blue", "Gold"], {"Rounds": 7}, 3)
    assert (first.players[0].role, first.players[3].first_time) == ("Digger", True)
    phone.get_by_label("Rounds").fill("9")
    phone.get_by_label("Player 3 won").check()
    second = save(phone, bench)
    assert (winners(second), second.numbers) == (["Red", "Green"], {"Rounds": 9})
    assert not any(player.role or player.first_time for player in second.players)
    follow(phone.get_by_role("link", name="Add feedback"))
    expect(phone.get_by_role("heading", name="Red and Green win as a team")).to_be_visible()
    phone.goto("/sessions")
    expect(phone.locator(".score-line").last).to_contain_text("Cats")


def test_a_player_in_an_unnamed_team_is_listed_with_their_partner(page):
    page.goto("/log?rules=tape-worm")
    press(page, "+ Add a player")
    fill(page, "name", "Red", "Blue", "Green")
    page.get_by_text("Teams, roles and more").click()
    page.get_by_label("How it was played").select_option("In teams")
    fill(page, "team", "Blue & Red", "Blue & Red", "Green")
    page.get_by_label("Player 3 won").check()
    press(page, "Save and log another")
    expect(page.locator(".score-line .hint")).to_have_text(["with Blue", "with Red"])


def test_a_co_operative_game_is_won_lost_and_played_solo(page, bench):
    paper_games.add(bench, "Lifeboat", "together")
    page.goto("/log?rules=lifeboat")
    fill(page, "name", "Red", "Blue")
    press(page, "We won")
    assert winners(save(page, bench)) == ["Red", "Blue"]
    press(page, "We lost")
    assert save(page, bench).nobody_won
    page.get_by_text("Teams, roles and more").click()
    page.get_by_label("How it was played").select_option("Solo")
    fill(page, "score", 12)
    assert save(page, bench).metrics == {"players_score": 12}
    page.goto("/sessions/2?edit")
    press(page, "We won")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Everyone won")).to_be_visible()


def test_a_correction_keeps_the_winner_and_each_persons_feedback(page, bench):
    scores = {"Red": 3, "Blue": 21, "Green": 18}
    sessions.log(bench, "tape-worm", [Player(it, score=scores[it], feedback={"worst": it}) for it in scores])
    page.goto("/sessions/1?edit")
    press(page, "Remove player 1")
    fill(page, "name", "Azure")
    page.get_by_label("Player 2 score").fill("")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Azure wins")).to_be_visible()
    assert [(it.score, it.feedback["worst"]) for it in bench.session(1).players] == [(21, "Blue"), (None, "Green")]


def test_the_rules_say_who_are_partners_and_whether_scores_are_asked_for(page, bench):
    page.goto("/log?rules=shape-wars,more-players,teams")
    fill(page, "name", "Red", "Blue", "Green", "Gold")
    fill(page, "score", 9, 7, 1, 7)
    expect(page.get_by_text("Red and Green against Blue and Gold.")).to_be_visible()
    expect(page.get_by_label("Player 4 won")).to_be_checked()
    assert winners(save(page, bench)) == ["Blue", "Gold"]
    page.goto("/log?rules=hex")
    expect(page.get_by_label("Player 1 score")).to_be_hidden()
    expect(page.get_by_label("Player 3 name")).to_be_hidden()
    press(page, "Save and log another")
    expect(page.get_by_text("Tick who won.")).to_be_visible()
    page.get_by_label("Player 2 won").check()
    page.set_viewport_size({"width": 390, "height": 800})
    assert winners(save(page, bench)) == ["Blue"]


def test_a_late_reply_does_not_move_the_ticks(page, bench):
    page.goto("/log")
    fill(page, "name", "Red", "Blue")
    fill(page, "score", 21, 18)
    expect(page.get_by_label("Player 1 won")).to_be_checked()
    held = []
    page.route("**/_/result", lambda route: route.continue_() if held else held.append(route))
    page.get_by_label("Player 2 score").fill("3")
    page.get_by_label("Player 2 score").fill("30")
    expect(page.get_by_label("Player 2 won")).to_be_checked()
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    page.evaluate("fetch('/_/menus').then((reply) => reply.json())")  # By now the late reply has been read.
    assert [page.get_by_label(f"Player {seat} won").is_checked() for seat in (1, 2)] == [False, True]
    assert winners(save(page, bench)) == ["Blue"]


def test_a_game_is_logged_when_the_ticks_get_no_reply(page, bench):
    page.goto("/log")
    fill(page, "name", "Red", "Blue")
    fill(page, "score", 21, 18)
    expect(page.get_by_label("Player 1 won")).to_be_checked()
    page.route("**/_/result", lambda route: route.abort())
    page.get_by_label("Player 2 score").fill("30")
    expect(page.get_by_text("The ticks cannot follow the scores just now.")).to_be_visible()
    expect(page.get_by_label("Player 1 won")).not_to_be_checked()
    assert winners(save(page, bench)) == ["Blue"]
    page.get_by_label("Player 1 won").check()
    assert winners(save(page, bench)) == ["Red"]
    page.goto("/sessions/2?edit")
    page.get_by_label("Minutes").fill("9")
    press(page, "Save")
    expect(page.get_by_text("was not answering")).to_be_visible()
    page.unroute("**/_/result")
    press(page, "Save")
    expect(page.get_by_text("9 min")).to_be_visible()
    assert winners(bench.session(2)) == ["Red"]


def test_teams_of_unequal_size_with_differing_scores_need_a_tick(page, bench):
    page.goto("/log?rules=tape-worm")
    press(page, "+ Add a player")
    fill(page, "name", "Red", "Blue", "Green")
    page.get_by_text("Teams, roles and more").click()
    page.get_by_label("How it was played").select_option("In teams")
    fill(page, "team", "Cats", "Cats", "Dogs")
    fill(page, "score", 10, 7, 15)
    press(page, "Save and log another")
    expect(page.get_by_text("could be each player's or each team's")).to_be_visible()
    page.get_by_label("Player 2 won").check()
    expect(page.get_by_label("Player 1 won")).to_be_checked()
    assert winners(save(page, bench)) == ["Red", "Blue"]
    page.goto("/sessions/1")
    expect(page.get_by_text("Team Cats: Red and Blue")).to_be_visible()


def test_places_are_logged_shown_and_corrected(phone, bench):
    phone.goto("/log?rules=tape-worm")
    expect(phone.get_by_label("Player 1 place")).to_be_hidden()
    fill(phone, "name", "Red", "Blue")
    phone.get_by_text("Teams, roles and more").click()
    fill(phone, "place", 2, 1)
    expect(phone.get_by_label("Player 2 won")).to_be_checked()
    assert not is_too_wide(phone)
    assert winners(save(phone, bench)) == ["Blue"]
    expect(phone.get_by_label("Player 1 place")).to_be_visible()
    expect(phone.get_by_label("Player 1 place")).to_be_empty()
    phone.goto("/sessions/1?edit")
    fill(phone, "place", 1, 2)
    press(phone, "Save")
    expect(phone.get_by_role("heading", name="Red wins")).to_be_visible()
    expect(phone.locator(".score-line .won")).to_contain_text("1st")


def test_a_traitor_is_logged_and_the_next_game_is_played_together_again(page, bench):
    paper_games.add(bench, "Lifeboat", "together")
    page.goto("/log?rules=lifeboat")
    press(page, "+ Add a player")
    fill(page, "name", "Red", "Blue", "Green")
    page.get_by_text("Teams, roles and more").click()
    page.get_by_label("How it was played").select_option("In teams")
    fill(page, "team", "", "Crew", "Crew")
    page.get_by_label("Player 1 won").check()
    assert winners(save(page, bench)) == ["Red"]
    press(page, "We won")
    assert winners(save(page, bench)) == ["Red", "Blue", "Green"]
    page.goto("/sessions/1?edit")
    page.get_by_label("Minutes").fill("9")
    press(page, "Save")
    expect(page.get_by_text("9 min")).to_be_visible()
    assert winners(bench.session(1)) == ["Red"]


def test_a_game_is_logged_as_abandoned_then_finished_and_abandoned_again(page, bench):
    page.goto("/log?rules=tape-worm")
    fill(page, "name", "Red", "Blue")
    fill(page, "score", 21, 18)
    page.get_by_text("Teams, roles and more").click()
    page.get_by_label("Abandoned").check()
    expect(page.get_by_label("Player 1 won")).not_to_be_checked()
    session = save(page, bench)
    assert (session.status, winners(session)) == ("abandoned", [])
    expect(page.get_by_label("Abandoned")).not_to_be_checked()
    for is_abandoned, heading in [(False, "Red wins"), (True, "Abandoned")]:
        page.goto("/sessions/1?edit")
        if is_abandoned:
            page.get_by_text("Teams, roles and more").click()
        page.get_by_label("Abandoned").set_checked(is_abandoned)
        press(page, "Save")
        expect(page.get_by_role("heading", name=heading)).to_be_visible()


def test_an_undated_play_says_so_until_it_is_given_a_date(page, bench):
    sessions.log(bench, "tape-worm", [Player("Red", place=1), Player("Blue", place=2)], undated=True)
    page.goto("/sessions")
    expect(page.get_by_text("Undated, imported")).to_be_visible()
    page.goto("/sessions/1?edit")
    page.get_by_label("Minutes").fill("9")
    press(page, "Save")
    expect(page.get_by_text("9 min")).to_contain_text("Undated, imported")
    press(page, "Edit")
    page.get_by_label("Date").fill(str(date.today()))
    press(page, "Save")
    expect(page.get_by_text("9 min")).not_to_contain_text("Undated")


def test_a_game_that_all_won_keeps_its_teams_and_winners_through_a_correction(page, bench):
    paper_games.add(bench, "Lifeboat", "together")
    players = [Player("Red", winner=True), Player("Blue", team="Crew"), Player("Green", team="Crew")]
    stored = sessions.log(bench, "lifeboat", players, together=True)
    page.goto("/sessions/1?edit")
    page.get_by_label("Minutes").fill("9")
    press(page, "Save")
    expect(page.get_by_text("9 min")).to_be_visible()
    assert bench.session(1).players == stored.players
