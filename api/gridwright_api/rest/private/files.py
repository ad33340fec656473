"""The page's routes for downloading an export or a report."""

from datetime import date
from io import BytesIO
from tempfile import TemporaryFile
from time import monotonic
from typing import Any

from flask import Response, send_file

from gridwright.exchange import exports
from gridwright.journal.summaries import Days
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.answers.jobs import Job
from gridwright.playtest.bench.errors import Busy
from gridwright.playtest.reports.pins import reported_pins
from gridwright.playtest.reports.report import bot_sections, report
from gridwright.playtest.reports.searches import searches
from gridwright.playtest.sessions.people import all_names

from ...report import render
from ...requests.reports import FullReportSchema, ReportSchema
from ..asked import job_reply, this_request
from ..blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("files", __name__, url_prefix="/_")

_SECONDS_FOR_A_REPORT = 20


@routes.get("/export.<any(json, csv, xlsx):kind>")
def export(kind: str) -> Response:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    exports.export(bench(), kind, file)
    file.seek(0)
    return send_file(file, as_attachment=True, download_name=f"gridwright-{date.today()}.{kind}")


@routes.get("/report")
@parse(ReportSchema, location="query")
def download_report(
    rules: list[str],
    days: Days,
    stronger: bool,
    names: bool,
    so_far: int | None,
    players: int | None = None,
    **options: Any,
) -> Response:
    """The page asks for the bots' games that it shows, so nearly all are found among the kept results."""
    compared, deadline = compare_sessions(bench(), rules, players, days=days), monotonic() + _SECONDS_FOR_A_REPORT

    def is_enough(played: float) -> bool:
        return so_far is not None and (played > so_far or monotonic() > deadline)

    def in_time(*_: object) -> None:
        if so_far is None and monotonic() > deadline:
            raise Busy("the bots have not finished; ask for the report when they have")

    asked = _simulation(rules, compared.arms[0].players, **options)
    sections = bot_sections(bench(), jobs().simulator, asked, stronger, in_time, is_enough) if asked else []
    text = render(
        report(bench(), jobs().simulator, compared, sections, days=days), None if names else all_names(bench())
    )
    return send_file(BytesIO(text.encode()), as_attachment=True, download_name=_report_name())


@routes.post("/jobs/report")
@parse(FullReportSchema)
def start_report(
    rules: list[str],
    days: Days,
    stronger: bool,
    names: bool,
    so_far: int | None,
    parts: list[str],
    seconds: float | None,
    players: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """A report that may take minutes. The job's result is the file's name and text."""
    here, simulator = bench(), jobs().simulator
    count = compare_sessions(here, rules, players, days=days).arms[0].players
    asked = _simulation(rules, count, **options)

    def is_enough(played: float) -> bool:
        return so_far is not None and played > so_far

    def work(job: Job) -> dict[str, str]:
        sections = (
            bot_sections(here, simulator, asked, stronger, lambda *_: job.report(0, 1), is_enough) if asked else []
        )
        found = searches(here, simulator, job.report, rules, count, parts, seconds)
        pins = reported_pins(here, simulator.workers, job.end_if_cancelled, rules) if "pins" in parts else None
        people = compare_sessions(here, rules, count, days=days)  # With any games that were logged meanwhile.
        made = report(here, simulator, people, sections, found, pins, days)
        return {"name": _report_name(), "text": render(made, None if names else all_names(here))}

    what = ("report", rules, count, days, asked, so_far, stronger, names, parts, seconds)
    return job_reply(jobs().start(what, work, this_request("report", rules)))


def _simulation(rules: list[str], players: int, bot: str = "", **options: Any) -> simulate.Simulation | None:
    return simulate.simulation(bench(), rules=rules, bots=[bot], players=players, **options) if bot else None


def _report_name() -> str:
    return f"report-{date.today()}.html"
