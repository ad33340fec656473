"""The page's route for planning an evening."""

from dataclasses import asdict
from datetime import date
from typing import Any

from marshmallow import fields

from gridwright.journal.fields import Whole
from gridwright.playtest.answers.rota import Moment, plan_evening, this_evening

from ...requests.rota import RotaSchema
from ..blueprint import Blueprint, bench, parse

routes = Blueprint("page_rota", __name__, url_prefix="/_")


class RotaQuerySchema(RotaSchema):
    latest = Whole(strict=False, load_default=None)
    playing = fields.List(Whole(strict=False), load_default=list)
    evening = fields.Date(load_default=None)


@routes.get("/rota")
@parse(RotaQuerySchema, location="query")
def rota(latest: int | None, playing: list[int], evening: date | None, **asked: Any) -> dict[str, Any]:
    moment = None if latest is None else Moment(latest, playing, evening.isoformat() if evening else this_evening())
    return asdict(plan_evening(bench(), **asked, moment=moment))
