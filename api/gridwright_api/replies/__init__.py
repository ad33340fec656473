"""What callers get back, from a route or from `--json`."""

from .comparisons import ArmSchema, ComparisonSchema, RungSchema, StrongerPlaySchema
from .figures import MetricSchema
from .games import GameSchema, OwnQuestionSchema
from .hunt import HuntSchema
from .imports import ImportSchema
from .plugins import CheckSchema, PluginSchema
from .review import ReviewSchema
from .rota import PlannedGameSchema
from .rule_sets import RuleSetSchema, RulesSchema
from .sessions import PersonSchema, SessionPageSchema, SessionSchema, session_fields
from .simulations import SimulationSchema
from .solve import SolveSchema
from .study import FindingSchema
from .sweep import SweptSchema
from .views import ViewSchema

__all__ = [
    "ArmSchema",
    "CheckSchema",
    "ComparisonSchema",
    "FindingSchema",
    "GameSchema",
    "HuntSchema",
    "ImportSchema",
    "MetricSchema",
    "OwnQuestionSchema",
    "PersonSchema",
    "PlannedGameSchema",
    "PluginSchema",
    "ReviewSchema",
    "RuleSetSchema",
    "RulesSchema",
    "RungSchema",
    "SessionPageSchema",
    "SessionSchema",
    "SimulationSchema",
    "SolveSchema",
    "StrongerPlaySchema",
    "SweptSchema",
    "ViewSchema",
    "session_fields",
]
