"""Routes for games, rule sets and comparisons."""

from typing import Any

from gridwright.journal.records import SavedRuleSet
from gridwright.journal.summaries import Days
from gridwright.lab.comparison import Comparison
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.errors import invalid_field
from gridwright.playtest.bench.uncoded import paper_snapshot
from gridwright.playtest.rules import catalogue, diary, paper_games, rule_sets

from .. import replies
from ..requests.comparisons import CompareQuerySchema
from ..requests.rule_sets import (
    GameChangesSchema,
    NewGameSchema,
    NewRuleSetSchema,
    RuleSetChangesSchema,
    SpecQuerySchema,
)
from .blueprint import Blueprint, bench

routes = Blueprint("rules", __name__, url_prefix="/api", description="Games, rule sets and comparisons")


@routes.get("/games")
@routes.response(200, replies.GameSchema(many=True))
def list_games() -> list[catalogue.GameEntry]:
    """The installed games, with their presets, variants and options, and then those on paper"""
    return catalogue.games(bench())


@routes.post("/games")
@routes.arguments(NewGameSchema, as_kwargs=True)
@routes.response(201, replies.GameSchema)
def create_game(**given: Any) -> catalogue.GameEntry:
    """Add a game that exists only on paper"""
    return catalogue.paper_entry(paper_snapshot(paper_games.add(bench(), **given)))


@routes.patch("/games/<name>")
@routes.arguments(GameChangesSchema, as_kwargs=True)
@routes.response(200, replies.GameSchema)
def edit_game(name: str, **changes: Any) -> catalogue.GameEntry:
    """Retitle a game on paper, remove it, or bring it back"""
    return catalogue.paper_entry(paper_snapshot(paper_games.change(bench(), name, **changes)))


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
    return bench().journal.listed_rule_sets()


@routes.post("/rule-sets")
@routes.arguments(NewRuleSetSchema, as_kwargs=True)
@routes.response(201, replies.RuleSetSchema)
def save_rule_set(**given: Any) -> SavedRuleSet:
    """Save a rule set under a name, with any rules in words on top"""
    return rule_sets.save(bench(), **given)


@routes.patch("/rule-sets/<slug>")
@routes.arguments(RuleSetChangesSchema, as_kwargs=True)
@routes.response(200, replies.RuleSetSchema)
def edit_rule_set(slug: str, **changes: Any) -> SavedRuleSet:
    """Rename or archive a saved rule set, or change its note or conclusion"""
    return diary.write(bench(), slug, **changes)


@routes.get("/compare")
@routes.arguments(CompareQuerySchema, location="query", as_kwargs=True)
@routes.response(200, replies.ComparisonSchema)
def compare_rule_sets(rules: list[str], days: Days, players: int | None = None) -> Comparison:
    """Compare rule sets on people's finished sessions"""
    return compare_sessions(bench(), rules, players, days=days)
