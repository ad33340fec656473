"""Requests here never leave the process: the test client only says that they came from another computer."""

import json
import re
from dataclasses import asdict

import pytest

from gridwright import Variant
from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import links, play
from gridwright_api.drawing.board import draw_board
from gridwright_api.rest import create_app
from tests.support.everything import every_module, plugin

SEED = 918273645
NAMES = [Player("Red"), Player("Blue"), Player("Gold")]


@pytest.fixture
def app(bench):
    return create_app(bench, lambda: ["198.51.100.1"])


@pytest.fixture
def phone(app):
    def ask(path, method=None, **body):
        asked = {"base_url": "http://198.51.100.1:8765", "environ_base": {"REMOTE_ADDR": "198.51.100.7"}}
        return app.test_client().open(path, method=method or ("POST" if body else "GET"), json=body or None, **asked)

    return ask


def seated(bench, rules="tape-worm:bare,segments=2", chance="auto"):
    session = play.start(bench, rules, NAMES, chance, SEED)
    return [f"/_/links/{link.token}" for link in links.links_to(bench, session.id)]


def test_without_a_link_the_network_can_read_and_change_nothing(app, bench, phone):
    seated(bench)
    before = bench.session(1)
    codes = {}
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule).replace("<token:token>", "guess")
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            codes[method, rule.rule] = phone(re.sub("<.*?>", "1", path), method, version=0).status_code
    assert codes.pop(("GET", "/join/<token:token>")) == 200
    assert (len(codes) > 50, set(codes.values()), bench.session(1)) == (True, {403, 404}, before)
    claiming = app.test_client().get(
        "/api/sessions", environ_base={"REMOTE_ADDR": "198.51.100.7"}, headers={"X-Forwarded-For": "127.0.0.1"}
    )
    assert claiming.status_code == 403


def test_a_link_acts_only_for_its_own_seat(bench, phone):
    red, blue, _, watcher = seated(bench)
    tears = [phone(f"{link}/actions", action="tear 5 6", version=0, seat=1) for link in (watcher, red)]
    assert [reply.status_code for reply in tears] == [403, 200]
    assert phone(f"{red}/actions", action="tear 5 6", version=1, seat=1).status_code == 403
    assert phone(f"{blue}/view").json["view"]["at_once"]["take_back"] == [None] * 3
    assert [phone(f"{it}/undo", version=1).status_code for it in (blue, watcher, red)] == [403, 403, 200]
    assert [phone(f"{it}/notes", step=0, text="Hi").status_code for it in (watcher, blue)] == [403, 200]
    assert phone(f"{blue}/feedback", seat=0, answers={"fun": 1}).status_code == 403
    assert [(it.author, it.text) for it in bench.session(1).turn_notes] == [("Blue", "Hi")]


def test_a_phone_answers_early_with_its_ticket_and_the_pulse_tells_the_others(bench, phone):
    red, blue, gold, watcher = seated(bench)
    tickets = {link: phone(f"{link}/view").json["view"]["at_once"]["ticket"] for link in (red, blue, gold)}

    def tear(link, action, ticket=None):
        return phone(f"{link}/actions", action=action, version=0, ticket=ticket or tickets[link])

    before = phone(f"{watcher}/pulse").json
    assert (tear(gold, "tear 5").json["kind"], tear(gold, "tear 5 6", tickets[red]).status_code) == ("action", 409)
    assert tear(gold, "tear 5 6").json == {"version": 0}
    assert before["early"] != phone(f"{watcher}/pulse").json["early"] == phone(f"{watcher}/view").json["view"]["early"]
    assert [tear(link, "tear 7 8").status_code for link in (gold, red, red, blue)] == [409, 200, 409, 200]
    assert bench.session(1).actions == ("tear 7 8", "tear 7 8", "tear 5 6")


def test_no_reply_to_a_link_holds_another_seats_secret_or_the_seed(bench, phone):
    red, *others = seated(bench, "tape-worm:bare,segments=2,rough-tear", "manual")
    phone(f"{red}/actions", action="tear 37 41", version=0)
    assert "37" in json.dumps(phone(f"{red}/view").json["view"] | {"drawing": None})
    for version in (1, 2):
        for link in others:
            replies = [phone(f"{link}/{path}") for path in ("view", "view?seat=0", "pulse", "extensions?picked=a1")]
            replies += [phone(f"{link}/actions", action=it, version=version) for it in ("torn 1 1", "x")]
            replies += [phone(f"{link}/undo", version=version), phone(f"{link}/why-not", picked="a1")]
            # A drawing is full of numbers, so it is shown to follow from the board, which is searched.
            bodies = [it.json for it in replies]
            for view in (it["view"] for it in bodies if "view" in it):
                assert view.pop("drawing") == json.loads(json.dumps(asdict(draw_board(view["board"]))))
            text = json.dumps(bodies, separators=(",", ":"), ensure_ascii=False)
            assert not re.search(
                f"3[678]|4[012]|{SEED}",
                re.sub(r'"code":\d+|"[0-9a-f]{32}"|"(sheet|lines)":.*?\}\]', "", text),
            )
        phone(f"{red}/actions", action="torn 38 40", version=version)


def test_a_plugins_crash_tells_a_phone_nothing(bench, phone):
    def after_action(state):
        raise KeyError(repr(state))

    bench.plugins = type(bench.plugins)([*every_module(), plugin(Variant("leaky", rule=""), after_action=after_action)])
    reply = phone(f"{seated(bench, 'tape-worm,segments=1,leaky')[0]}/actions", action="tear 37", version=0)
    assert (reply.status_code, "37" in reply.text) == (422, False)


def test_a_phone_cannot_tear_again_once_it_has_seen_the_other_hands(bench, phone):
    seats = seated(bench)
    for version in range(3):
        phone(f"{seats[version]}/actions", action="tear 5 6", version=version)
    assert (phone(f"{seats[2]}/undo", version=3).status_code, phone(f"{seats[2]}/view").json["view"]["can_undo"]) == (
        403,
        False,
    )


def test_new_codes_shut_out_the_old_and_a_rematch_leads_each_phone_on(app, bench, phone):
    old = seated(bench)
    codes = app.test_client().post("/_/sessions/1/links", json={"renew": True}).json["addresses"]["198.51.100.1"]
    assert phone(f"{old[0]}/view").status_code == 404
    links.rematch(bench, 1)
    onward = [phone(f"/_/links/{it['url'].rpartition('/')[2]}/pulse").json["onward"] for it in codes]
    assert [phone(f"/_/links/{token}/view").json["guest"]["seat"] for token in onward] == [2, 0, 1, None]


def test_the_host_cannot_undo_past_the_showing_of_hands_but_a_program_can(app, bench):
    play.start(bench, "tape-worm:bare,segments=2", NAMES[:2], actions=["tear 5 6"] * 2)
    host = app.test_client()
    assert host.get("/_/sessions/1/view").json["view"]["can_undo"] is False
    assert host.post("/_/sessions/1/undo", json={"version": 0}).status_code == 422
    assert play.undo(bench, 1, bench.session(1).version).actions == ("tear 5 6",)


def test_a_phone_cannot_reopen_a_finished_game_and_a_game_has_one_rematch(bench, phone):
    game = finished(bench)
    blue = f"/_/links/{links.links_to(bench, game.id)[1].token}"
    assert (game.status, phone(f"{blue}/undo", version=0).status_code) == ("finished", 403)
    assert [links.rematch(bench, 1).id for _ in range(2)] == [2, 2]
    sessions.edit(bench, 2, status="abandoned")
    assert [links.rematch(bench, it).id for it in (1, 2)] == [3, 3]
    sessions.delete(bench, 3)
    assert links.rematch(bench, 2).id == 4


def test_the_page_can_look_at_a_deleted_session_which_the_public_route_hides(app, bench):
    sessions.delete(bench, play.start(bench, "shape-wars", NAMES[:2]).id)
    host = app.test_client()
    assert host.get("/_/sessions/1").json["deleted"] is True
    assert [host.get(it).status_code for it in ("/_/sessions/1/replay", "/api/sessions/1")] == [200, 404]


def finished(bench):
    moves = ["roll 1", "place a1", "roll 1", "place h8"]
    return play.start(bench, "shape-wars:bare,pieces=1", NAMES[:2], "manual", actions=moves)


def test_the_host_cannot_reopen_a_game_once_its_rematch_has_begun(app, bench):
    host = app.test_client()
    links.rematch(bench, finished(bench).id)
    assert host.get("/_/sessions/1/view").json["view"]["can_undo"] is False
    assert "the rematch has begun" in host.post("/_/sessions/1/undo", json={"version": 0}).json["message"]
    sessions.delete(bench, 2)
    assert host.post("/_/sessions/1/undo", json={"version": 0}).status_code == 200


@pytest.mark.parametrize("renewed", [1, 2])
def test_new_codes_for_a_game_or_its_rematch_keep_the_two_together(bench, phone, renewed):
    links.rematch(bench, finished(bench).id)
    old = [it.token for game in range(1, renewed + 1) for it in bench.journal.links(game)]
    links.links_to(bench, renewed, renew=True)
    assert {phone(f"/_/links/{token}/pulse").status_code for token in old} == {404}
    assert [links.follow(bench, it.onward).seat for it in links.links_to(bench, 1)] == [1, 0, None]
    assert links.rematch(bench, 1).id == 2
