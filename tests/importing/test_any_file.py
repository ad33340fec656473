"""Seeded property tests of the readers of people's files: each either reads a thing rightly, or says why not."""

import csv
import io
import json
from contextlib import closing, suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.exchange import exports, imports
from gridwright.importing import values
from gridwright.importing.plays import Hints
from gridwright.journal.journal import Journal
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.study.claims import BadStudy, read_study
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports.report import report
from gridwright_api.report import render
from tests.support.paths import DATA

SAMPLES = [path.read_bytes() for path in sorted(DATA.glob("logs/**/*.*"))]
NUMBERISH = st.text("0123456789+-.,:/ =eEh²٣", max_size=14)
ODD = st.sampled_from([None, True, -1, 10**30, 1.5, float("nan"), "", "x", "\ud800", [], {}, [[]], {"x": 1}])


@pytest.fixture(scope="module")
def bench(tmp_path_factory, plugins):
    with closing(Bench(Journal(tmp_path_factory.mktemp("any") / "journal.db"), plugins)) as bench:
        yield bench


class Undo(Exception):
    pass


def assert_read_or_refused(bench, data, rules="shape-wars"):
    """Whatever is taken in can be compared, reported and exported. Nothing is kept."""
    with suppress(Undo), bench.journal.writing():
        reading = imports.import_file(bench, "file", data, Hints(rules, accept=True))
        assert len(list(bench.journal.every_session())) == (0 if reading.error else reading.imported)
        if reading.imported:
            compared = compare_sessions(bench, [reading.sessions[0].snapshot.rules_id, "shape-wars"])
            assert render(report(bench, simulate.simulator(bench, Workers(bench.plugins)), compared))
            exports.export(bench, "csv", io.BytesIO())
        raise Undo


@given(st.lists(st.integers(-999, 999), min_size=2, max_size=5), st.sampled_from(["", " "]))
def test_a_sum_is_worth_its_terms(terms, gap):
    text = gap.join(f"{term:+d}" for term in terms)
    assert values.score(text, arithmetic=True) == (sum(terms), text)


@given(st.integers(-(10**8), 10**8), st.sampled_from(".,"))
def test_a_number_is_read_with_either_mark(cents, mark):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(".,", ",." if mark == "," else ".,"))
    assert values.score(text) == (cents / 100, None)


@settings(max_examples=400)
@given(NUMBERISH | st.text())
def test_any_text_is_a_score_or_is_kept_or_is_called_ambiguous(text):
    with suppress(values.Ambiguous):
        number, kept = values.score(text)
        assert abs(number) <= 1e9 if number is not None else kept == text[:200] or values.is_blank(text)
    assert all(isinstance(day, date) for day in values.readings(text).values())
    assert values.tick(text) in (True, False, None)


@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d %b %Y", "%B %d, %Y", "%A %d %B %Y 19:30", "%Y%m%d"]),
)
def test_a_date_that_is_not_ambiguous_has_one_reading(day, spelling):
    assert set(values.readings(day.strftime(spelling)).values()) == {day}


@given(
    st.lists(
        st.tuples(
            st.from_regex(r"[A-Z][a-zé]{2,5}( [,;\"]x)?", fullmatch=True), st.integers(0, 99), st.integers(0, 99)
        ),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_a_spreadsheet_writes_is_read_back(bench, plays, separator, encoding):
    rows = [[f"{name}a", one, f"{name}b", other] for name, one, other in plays]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(
        [["Player 1", "Score 1", "Player 2", "Score 2"], *rows]
    )
    found = imports.import_file(
        bench, "file", text.getvalue().encode(encoding), Hints("shape-wars"), dry_run=True
    ).sessions
    assert [[cell for it in session.players for cell in (it.name, it.score)] for session in found] == rows


@settings(max_examples=200)
@given(
    st.sampled_from(SAMPLES),
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3) | NUMBERISH.map(str.encode)), max_size=3
    ),
)
def test_a_damaged_log_is_read_or_refused(bench, data, changes):
    for where, cut, put in changes:
        at = int(where * len(data))
        data = data[:at] + put + data[at + cut :]
    assert_read_or_refused(bench, data)


HEADINGS = "Date,Player,Score,Player 1,Player 2,Score 1,Score 2,Winner,Loser,First,Game,Players,Red,Red score,"
HEADINGS += "Result,Minutes,P1 won,"
CELLS = ["", "Red", "Blue", "1", "2", "21-18", "1,234", "x", "draw", "Red, Blue", "2026-03-01", "Player 2", "-"]


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(HEADINGS.split(",")), min_size=2, max_size=6),
    st.lists(st.lists(st.sampled_from(CELLS), min_size=2, max_size=6), min_size=1, max_size=3),
)
def test_any_table_is_read_or_refused(bench, headings, rows):
    csv.writer(text := io.StringIO()).writerows([headings, *rows])
    assert_read_or_refused(bench, text.getvalue().encode())


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from(["logs/bgstats.json", "released/format-1.json"]), st.randoms(use_true_random=False), ODD)
def test_json_with_any_value_out_of_place_is_read_or_refused(bench, name, rng, odd):
    place = content = json.loads((DATA / name).read_bytes())
    while True:
        key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (isinstance(place[key], dict | list) and place[key]) or rng.random() < 0.1:
            break
        place = place[key]
    place[key] = odd
    assert_read_or_refused(bench, json.dumps(content).encode())


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["rules", "metric", "above", "between", "than", "check", "bots", "x"]),
            st.sampled_from(['"a"', "1", "nan", "[]", "[1, 2]", "{}", "[{}]", "[3]"]),
        )
    )
)
def test_any_study_is_read_or_refused(pairs):
    with suppress(BadStudy):
        (claim,) = read_study("[[claim]]\n" + "".join(f"{key} = {value}\n" for key, value in dict(pairs).items()))
        assert all(above < below for above, below in (check.expected.bounds for check in claim.checks))
