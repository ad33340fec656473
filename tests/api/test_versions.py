"""The table of versions, wherever it is shown."""

import re
from html import unescape

import pytest

from gridwright.journal.records import PaperGame, TurnNote, Tweak
from gridwright.lab.hunt import wall_ins
from gridwright.playtest.answers import pins
from gridwright.playtest.answers.exploit_columns import _wall_in_cell
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.sessions import feedback, own_questions
from tests.api.test_report import ended
from tests.playtest.answers.test_recorded import COIN, PLAIN, log
from tests.playtest.reports.test_searches import SMALL
from tests.support.five_testers import VERSIONS, log_evening


def test_the_command_the_page_and_the_report_all_open_on_the_favourite(bench, client, run):
    log_evening(bench)
    said = (
        "Going by these 5 people, keep With coin, their favourite: "
        "5.0 for fun, against 3.0 for Small board and 1.6 for Shape Wars session-3."
    )
    query = {"rules": client.get("/_/compare/latest").json}
    reply = client.get("/api/compare", query_string=query).json
    assert (reply["summary"], reply["best"]) == (said, 2)
    card, printed = client.get("/_/compare", query_string=query).json["answer"], run("compare", *VERSIONS).stdout
    for text in (card, printed):
        assert text.index(said) < text.index("All 5 people found With coin more fun") < text.index("5 of 5", 400)
    assert re.search(r"^C +5\.0 +5 of 5 ", printed, re.MULTILINE)
    assert card.count('class="person"') == 5
    report = client.get("/_/report", query_string=query).text
    assert report[report.index("<section") :].startswith(card)


def test_versions_named_by_letters_keep_them_in_any_order(bench, client, run):
    rules = [f"{SMALL},{edit}" for edit in ("coin-toss", "diagonal", "opposite-corners")]
    for name, spec, fun in zip(["Version C", "B", "A"], rules, (5, 3, 1), strict=True):
        rule_sets.save(bench, name, spec)
        log(bench, spec, {"name": "Red", "score": 2}, {"name": "Blue", "score": 1}, notes="Slow.")
        feedback.give(bench, rules.index(spec) + 1, 0, {"fun": fun})
    printed = run("compare", *rules, "--all").stdout
    assert "5.0 for fun, against 3.0 for B and 1.0 for A." in printed
    assert re.findall(r"^([A-C]) +(\d)\.0", printed, re.MULTILINE) == [("C", "5"), ("B", "3"), ("A", "1")]
    page = client.get("/_/compare", query_string={"rules": rules}).json
    assert 'C 5, B 3, A 1"' in page["answer"]
    bots = ended(client, client.post("/_/jobs/compare", json={"rules": rules, "bot": "random", "games": 12}).json)
    report = client.get("/_/report", query_string={"rules": rules, "bot": "random", "games": 12}).text
    assert page["letters"] == bots["result"]["letters"] == ["C", "B", "A"]
    for markup in (page["answer"], str(bots["result"]), report):
        assert set(re.findall(r'arm-tag arm-(\d)">(\w+)', markup)) == {("0", "C"), ("1", "B"), ("2", "A")}
        assert "less A" not in markup
    assert "B less C" in report


def test_the_baseline_is_the_oldest_whatever_order_they_were_ticked_in(bench, client):
    log_evening(bench)
    ordered = client.get("/_/compare/order", query_string={"rules": VERSIONS[::-1]}).json
    assert ordered == VERSIONS
    assert client.get("/_/compare/latest").json == [bench.snapshot(rules).rules_id for rules in ordered]


def test_an_answered_question_of_the_teams_own_has_a_column_without_a_verdict(bench, client):
    log_evening(bench)
    tense, _ = (own_questions.add(bench, "shape-wars", text, "scale") for text in ("How tense?", "Unanswered?"))
    feedback.give(bench, 1, 1, {tense.name: 4})
    card = client.get("/_/compare", query_string={"rules": VERSIONS}).json["answer"]
    assert re.findall(r'data-title="(?:How tense|Unanswered)\?"><b>(.*?)<', card) == ["4.0", "–", "–"]


def test_a_wall_in_that_needs_the_victims_help_is_put_in_words():
    cell = _wall_in_cell(wall_ins.WallIn(helped=1, defended=None))
    assert (cell.text, cell.detail) == ("None found", "a careless player can be walled in after 1 turn")


def test_a_narrow_favourite_is_named_but_not_recommended(bench, run):
    log_evening(bench, fun=[[3] * 5, [3] * 5, [4, 4, 4, 2, 3]])
    reply = run("compare", *VERSIONS, "--json")
    assert (reply["best"], reply["summary"].partition(",")[0]) == (None, "The favourite so far is With coin")


def test_a_favourite_among_different_people_is_not_recommended(bench, run):
    for number, (rules, fun) in enumerate([(PLAIN, 1), (COIN, 5)] * 4, 1):
        log(bench, rules, {"name": f"Tester {number}"}, {})
        feedback.give(bench, number, 0, {"fun": fun})
    reply = run("compare", PLAIN, COIN, "--json")
    assert (reply["best"], reply["summary"].startswith("The favourite so far is B")) == (None, True)
    assert "5.0 for fun (4 people), against 1.0 for " in reply["summary"]


def test_a_game_played_together_has_the_columns_that_apply(bench, client):
    log(bench, PLAIN, {"winner": True, "score": 9}, {"winner": True, "score": 9}, together=True, minutes=20)
    card = client.get("/_/compare", query_string={"rules": [PLAIN, COIN]}).json["answer"]
    assert re.findall('scope="col"[^>]*>([^<]+)', card) == ["Version", "Players win", "Score", "Minutes"]


@pytest.mark.parametrize("columns", [80, 40])
def test_eight_rule_sets_take_under_400_words_and_none_is_broken(bench, run, monkeypatch, columns):
    specs = [f"shape-wars:session-3,coin-toss,diagonal,size={size}" for size in range(6, 14)]
    wording = "Thinking of the whole game, how tense was turn {} for you and the others at the table?"
    own = [own_questions.add(bench, "shape-wars", wording.format(turn), "scale").name for turn in range(5)]
    for arm, rules in enumerate(specs):
        for game in range(12):
            seats = [{"name": f"Tester {game}", "score": 20 + (game % 9 < arm)}, {"name": "Red", "score": 20.5}]
            measures = {"minutes": 10 + 5 * arm + game % 3, "first": 0, "numbers": {"Counterattacks": 5 * arm}}
            log(bench, rules, *seats, notes="Too slow.", **measures)
            rating = 1 + arm // 2
            answers = {"fun": rating, "clarity": 5 - arm // 2, "fairness": rating, "again": "yes" if arm > 3 else "no"}
            feedback.give(bench, 12 * arm + game + 1, 0, answers | dict.fromkeys(own, 3))
    monkeypatch.setenv("COLUMNS", "400")
    unwrapped = run("compare", *specs).stdout
    monkeypatch.setenv("COLUMNS", str(columns))
    text = run("compare", *specs).stdout
    assert len(unwrapped.split()) < 400
    assert "Thinking" in unwrapped
    assert set(text.split()) == set(unwrapped.split())
    rows = [line for line in text.splitlines() if re.match(r"[A-H]  [\d–]", line)]
    assert len(rows) >= 8
    assert max(map(len, rows)) <= columns
    assert columns < 80 or len(text.split()) < 400


def test_wall_ins_and_pins_fill_in_on_the_page_and_are_then_known_to_the_command(bench, client, run):
    rules = [SMALL, f"{SMALL},opposite-corners"]
    pins.pin_line(bench, SMALL, 2, ["roll 1", "place a1", "roll 1", "place d1"], "hunt", "Corner")
    assert "wall-in" not in run("compare", *rules).stdout
    job = client.post("/_/jobs/exploit-columns", json={"rules": [*rules, "hex"], "players": 2}).json
    turns, pinned = (re.findall("<b>(.*?)</b>", "".join(column["cells"])) for column in ended(client, job)["result"])
    hunted = run("hunt", SMALL, "--seconds", 30, "--games", 2, "--jobs", 1, "--json")["defended_turns"]
    assert (int(turns[0].split()[0]), turns[2], pinned) == (hunted, "–", ["1 of 1", "0 of 1", "–"])
    assert re.search(rf"^A +{hunted} turns? +1 of 1$", run("compare", *rules).stdout, re.MULTILINE)


def test_a_hunt_that_runs_out_of_time_is_not_taken_for_finding_nothing(client, monkeypatch):
    def cell():
        job = client.post("/_/jobs/exploit-columns", json={"rules": [SMALL], "players": 2}).json
        return ended(client, job)["result"][0]["cells"][0]

    with monkeypatch.context() as hurried:
        hurried.setattr(wall_ins, "_MOST_SECONDS", 0)
        assert "ran out of time" in cell()
    assert re.search(r"<b>\d turn", cell())


def shown(report):
    return unescape(report.partition("</style>")[0].partition("<style>")[0] + report.partition("</style>")[2])


@pytest.mark.parametrize("games", [1, 12])
def test_a_report_can_leave_out_every_name(bench, client, run, tmp_path, games):
    bench.journal.put_paper_game(PaperGame("moles", "Moles"))
    bench.journal.put_tweak(Tweak("0123456789ab", "As añil asked, no digging twice."))
    rule_sets.save(bench, "crimson's idea", "moles,tweak=0123456789ab", note="INDIGO wanted it.")
    seats = [{"name": "Crimson O'Lake", "score": 9, "team": "Crimson O'Lake & Mark"}, {"name": "Añil", "score": 4}]
    seats += [{"name": "Indigo", "score": 1}, {"name": "小红", "score": 0}, {"name": "A", "score": 0}]
    note = TurnNote(0, 0, "crimson blocked 小红了, said indigo.", author="Saffron")
    rules = ["moles", "moles,tweak=0123456789ab"]
    for spec in rules:
        log(bench, spec, *seats, {"name": "Mark", "score": 0}, notes="Añil left.", turn_notes=[note], times=games)
    feedback.give(bench, 1, 4, {"worst": "When Saffron won."})
    names = "crimson|lake|añil|indigo|saffron|小红|(?-i:Mark)"

    def found(report):
        return {name.lower() for name in re.findall(names, shown(report), re.IGNORECASE)}

    assert len(found(client.get("/_/report", query_string={"rules": rules}).text)) == 7
    run("report", *rules, "--no-names", "-o", tmp_path / "r.html")
    job = client.post("/_/jobs/report", json={"rules": rules, "names": False}).json
    for report in (
        (tmp_path / "r.html").read_text("utf-8"),
        client.get("/_/report", query_string={"rules": rules, "names": "false"}).text,
        ended(client, job)["result"]["text"],
    ):
        assert found(report) == set()
        assert re.search(r"Person \d blocked Person \d了, said Person \d\.", report)
        assert re.search(r"Person \d · What was the worst moment", report)
        assert '<span class="arm-tag arm-0">A</span>' in report
