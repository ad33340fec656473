"""The page's route for planning an evening."""

from dataclasses import asdict
from typing import Any

from marshmallow import fields

from gridwright.journal.fields import Whole
from gridwright.playtest.answers.rota import Moment, plan_evening

from ...requests.rota import RotaSchema
from ..blueprint import Blueprint, bench, parse

routes = Blueprint("page_rota", __name__, url_prefix="/_")


class RotaQuerySchema(RotaSchema):
    latest = Whole(strict=False, load_default=None)
    playing = fields.List(Whole(strict=False), load_default=list)


@routes.get("/rota")
@parse(RotaQuerySchema, location="query")
def rota(latest: int | None, playing: list[int], **asked: Any) -> dict[str, Any]:
    return asdict(plan_evening(bench(), **asked, moment=None if latest is None else Moment(latest, playing)))
