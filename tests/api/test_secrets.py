"""Nothing may show a move that is still secret. The routes are walked, so a new one is tried too."""

import re
from io import BytesIO

import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import links, play
from gridwright.playtest.table.at_once import Answerer
from gridwright_api.cli import main
from tests.support.waiting import until

RULES = "tape-worm:bare,segments=3"
TEAR, OTHER_TEAR = "tear 13 17 19", "tear 4 5 6"
HAND = re.compile(r"\b13\D{1,60}17\D{1,60}19\b")
PEOPLE = [Player("Red"), Player("Blue")]

BODIES = {
    "/api/sessions/<id:id>": [{"notes": "Slow"}],
    "/api/sessions/<id:id>/actions": [{"action": "tear 1", "version": 1}],
    "/api/sessions/<id:id>/notes": [{"text": "Hm"}],
    "/api/sessions/<id:id>/feedback": [{"seat": 0, "answers": {"fun": 3}}],
    "/_/sessions/<id:id>/branch": [{"step": 0}, {"step": 1}, {"step": 99}],
    "/_/sessions/<id:id>/exploits": [{"title": "All"}, {"title": "One", "step": 1}],
    "/_/jobs/review": [{"session": 1}],
    "/_/jobs/other-rules": [{"session": 1, "rules": "tape-worm:bare,segments=2"}],
}
"""What to send where an empty body would be refused unread. Any other route is sent `{}`, and then a version."""


@pytest.fixture
def game(bench):
    """Red has torn, and Blue has yet to."""
    return play.start(bench, RULES, PEOPLE, actions=[TEAR])


def every_session(bench):
    return list(bench.journal.every_session())


def text_of(data):
    if data.startswith(b"PK"):
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        return str([book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names])
    return data.decode(errors="replace")


def addresses(rule, session, token):
    """The rule's addresses for one session, by way of Blue's link if it takes one."""
    address = re.sub(r"<id:\w+>", str(session), rule.rule)
    address = re.sub(r"<[^>]*\b(uid|job_id|name|slug|id)>", "none", re.sub(r"<token:\w+>", token, address))
    choice = re.search(r"<any\((.*)\):\w+>", address)
    return [address.replace(choice[0], word) for word in choice[1].split(", ")] if choice else [address]


def leaks_in_reading(client, bench, token):
    """Each address whose reply holds the hand, for every session that there is."""
    return {
        address
        for rule in client.application.url_map.iter_rules()
        if "GET" in rule.methods and rule.endpoint != "static"
        for session in every_session(bench)
        for address in addresses(rule, session.id, token)
        for query in ([{}, {"step": 1}, {"seat": 1}] if rule.arguments else [{}, {"rules": RULES}])
        if HAND.search(text_of(client.get(address, query_string=query, buffered=True).data))
    }


@pytest.mark.parametrize(
    "fate", ["playing", *(pytest.param(fate, marks=pytest.mark.slow) for fate in ("abandoned", "deleted"))]
)
def test_no_route_but_the_json_export_shows_a_secret_move(client, bench, game, fate):
    token = next(link.token for link in links.links_to(bench, game.id) if link.seat == 1)
    if fate == "abandoned":
        sessions.edit(bench, game.id, status="abandoned")
    if fate == "deleted":
        sessions.delete(bench, game.id)
    assert leaks_in_reading(client, bench, token) == {"/_/export.json"}

    rules = list(client.application.url_map.iter_rules())
    assert BODIES.keys() <= {rule.rule for rule in rules}
    writes = [(rule, method) for rule in rules for method in sorted(rule.methods & {"POST", "PUT", "PATCH"})]
    # An undo takes the secret away, so it goes last.
    for rule, method in sorted(writes, key=lambda write: write[0].rule.endswith("/undo")):
        if rule.rule.endswith("/undo") and bench.session(game.id, deleted=True).actions == (TEAR,):
            assert leaks_once_others_are_played_on(client, bench, token) == {"/_/export.json"}
        version = bench.session(game.id, deleted=True).version
        for address in addresses(rule, game.id, token):
            for body in BODIES.get(rule.rule, [{}, {"version": version}]):
                reply = client.open(address, method=method, json=body)
                assert reply.status_code < 500, address
                assert not HAND.search(reply.text), address
                if address.startswith("/_/jobs/") and reply.status_code == 200:
                    assert not HAND.search(finished_job(client, reply.json["id"])), address


def test_no_route_shows_an_early_answer(client, bench):
    game = play.start(bench, RULES, [*PEOPLE, Player("Green")], actions=[OTHER_TEAR])
    play.act(bench, game.id, TEAR, game.version, by=Answerer(2))
    assert HAND.search(client.get("/_/sessions/1/view?seat=2").text)
    assert leaks_in_reading(client, bench, links.links_to(bench, game.id)[1].token) == set()


def leaks_once_others_are_played_on(client, bench, token):
    """Blue tears in every game that has been made from the first, which shows all the hands there."""
    for session in every_session(bench)[1:]:
        while len(session.actions) < 2:
            session = play.act(bench, session.id, OTHER_TEAR, session.version)
    return leaks_in_reading(client, bench, token)


def finished_job(client, job):
    until(lambda: client.get(f"/_/jobs/{job}").json["status"] != "running")
    return client.get(f"/_/jobs/{job}").text


def test_the_hand_would_be_noticed_in_its_owners_view(client, game):
    assert HAND.search(client.get("/api/sessions/1/view?seat=0").text)


@pytest.mark.parametrize(
    "command",
    [
        "sessions",
        "sessions --json",
        "review 1",
        "review 1 --json",
        "export --format csv",
        f"rules {RULES}",
        f"compare {RULES} tape-worm",
    ],
)
def test_no_command_shows_a_secret_move(game, command):
    done = CliRunner().invoke(main, command.split())
    assert done.exit_code == 0, done.output
    assert not HAND.search(done.output)


def test_a_branch_cannot_take_over_a_secret_move_until_it_is_shown(client, bench, game):
    refused = client.post("/_/sessions/1/branch", json={"step": 1})
    assert (refused.status_code, "still a player's secret" in refused.text) == (422, True)
    play.act(bench, game.id, OTHER_TEAR, game.version)
    assert play.branch(bench, game.id, 1).actions == (TEAR,)


def test_a_branch_draws_its_own_secrets(bench):
    game = play.start(bench, "tape-worm:bare,segments=8,rough-tear.error=5", PEOPLE, seed=1)
    torn = [
        play.act(bench, session.id, "tear" + " 10" * 8, session.version).actions[-1]
        for session in (game, play.branch(bench, game.id, 0), play.branch(bench, game.id, 0))
    ]
    assert torn[0].startswith("torn")
    assert torn[0] not in torn[1:]


def test_a_bot_makes_other_secret_moves_in_a_branch(client, bench):
    game = play.start(bench, "tape-worm:bare,segments=8", [Player("Red"), Player("Bot", "random")], seed=1)

    def bots_tear(session):
        client.post(
            f"/api/sessions/{session.id}/actions", json={"action": "tear" + " 5" * 8, "version": session.version}
        )
        until(lambda: len(bench.session(session.id).actions) > 1)
        return bench.session(session.id).actions[1]

    assert bots_tear(play.branch(bench, game.id, 0)) != bots_tear(game)


@pytest.mark.parametrize("command", ["export", "export all.json", "backup copy.db"])
def test_a_file_that_carries_secret_moves_says_so(bench, game, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "moves that are still secret, in session 1." in CliRunner().invoke(main, command.split()).stderr
    play.act(bench, game.id, OTHER_TEAR, game.version)
    assert "secret" not in CliRunner().invoke(main, [*command.split(), "--force"]).stderr
