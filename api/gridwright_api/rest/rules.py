"""Routes for games, rule sets and comparisons."""

from typing import Any

from gridwright.journal.records import SavedRuleSet
from gridwright.lab.comparison import Comparison
from gridwright.playtest import catalogue, rule_sets
from gridwright.playtest.compare import compare_sessions
from gridwright.playtest.errors import invalid_field

from .. import replies
from ..requests.comparisons import CompareQuerySchema
from ..requests.rule_sets import NewRuleSetSchema, SpecQuerySchema
from .blueprint import Blueprint, bench

routes = Blueprint("rules", __name__, url_prefix="/api", description="Games, rule sets and comparisons")


@routes.get("/games")
@routes.response(200, replies.GameSchema(many=True))
def list_games() -> list[catalogue.GameEntry]:
    """The installed games, with their presets, variants and options"""
    return catalogue.games(bench().plugins)


@routes.get("/rules")
@routes.arguments(SpecQuerySchema, location="query", as_kwargs=True)
@routes.response(200, replies.RulesSchema)
def read_rules(spec: str) -> catalogue.RuleSheet:
    """A rule set's canonical spec, id and rule sheet"""
    with invalid_field("spec"):
        return catalogue.sheet(bench(), spec)


@routes.get("/rule-sets")
@routes.response(200, replies.RuleSetSchema(many=True))
def list_rule_sets() -> list[SavedRuleSet]:
    """The saved rule sets, oldest first"""
    return bench().journal.rule_sets()


@routes.post("/rule-sets")
@routes.arguments(NewRuleSetSchema, as_kwargs=True)
@routes.response(201, replies.RuleSetSchema)
def save_rule_set(**given: Any) -> SavedRuleSet:
    """Save a rule set under a name"""
    return rule_sets.save(bench(), **given)


@routes.get("/compare")
@routes.arguments(CompareQuerySchema, location="query", as_kwargs=True)
@routes.response(200, replies.ComparisonSchema)
def compare(rules: list[str], players: int | None = None) -> Comparison:
    """Compare rule sets on people's finished sessions"""
    return compare_sessions(bench(), rules, players)
