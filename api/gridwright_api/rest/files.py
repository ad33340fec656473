"""The page's routes for downloading an export or a report."""

from datetime import date
from io import BytesIO
from tempfile import TemporaryFile
from time import monotonic
from typing import Any

from flask import Response, send_file
from marshmallow import fields

from gridwright.journal.fields import Text
from gridwright.playtest import exports, simulate
from gridwright.playtest.compare import compare_sessions
from gridwright.playtest.errors import Busy
from gridwright.playtest.report import bot_sections, report

from ..report import render
from ..requests.comparisons import CompareQuerySchema
from ..requests.fields import GamesOrAuto
from .blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("files", __name__, url_prefix="/_")

_SECONDS_FOR_A_REPORT = 20


@routes.get("/export.<any(json, csv, xlsx):kind>")
def export(kind: str) -> Response:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    exports.export(bench(), kind, file)
    file.seek(0)
    return send_file(file, as_attachment=True, download_name=f"gridwright-{date.today()}.{kind}")


class ReportSchema(CompareQuerySchema):
    bot = Text(200)
    games = GamesOrAuto(strict=False, load_default=simulate.GAMES)
    choices = fields.Boolean(load_default=False)
    stronger = fields.Boolean(load_default=False)


@routes.get("/report")
@parse(ReportSchema, location="query")
def download_report(
    rules: list[str], stronger: bool, players: int | None = None, bot: str = "", **options: Any
) -> Response:
    """The page asks once the bots have finished, so their games are found among the kept results."""
    compared, deadline = compare_sessions(bench(), rules, players), monotonic() + _SECONDS_FOR_A_REPORT

    def in_time(*_: object) -> None:
        if monotonic() > deadline:
            raise Busy("the bots have not finished; ask for the report when they have")

    sections = []
    if bot:
        asked = simulate.simulation(bench(), rules=rules, bots=[bot], players=compared.arms[0].players, **options)
        sections = bot_sections(bench(), jobs().simulator, asked, stronger, in_time)
    text = render(report(bench(), compared, sections))
    return send_file(BytesIO(text.encode()), as_attachment=True, download_name=f"report-{date.today()}.html")
