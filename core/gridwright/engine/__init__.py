"""The generic grid-coverage engine, which knows no game.

The rest of the core imports it only from here. Of these names, only those that `gridwright` lists are public.
"""

from .board.grid import LONGEST_SIDE, BoardShape, Box, Cells, Grid, boxes, column_name, grid_of, on_first_board
from .board.polyominoes import Polyomino
from .errors import (
    JOINERS,
    GridwrightError,
    IllegalAction,
    MalformedAction,
    MistypedAction,
    PluginError,
    PluginFailed,
    RulesError,
    counted,
    listed,
    quoted,
    suggestion,
)
from .loading.calls import Call
from .loading.declarations import MOST_COPIES, Declaration, Game, Pattern, Preset, Variant, worded, words_for
from .loading.extensions import Aim, Bot, Metric
from .loading.faults import EndlessRecursion, failure, naming_the_plugin
from .loading.garbage import without_garbage_collection
from .loading.hookspecs import hookimpl
from .loading.plugin import Plugin, digest_of
from .loading.registry import FOLDER_VARIABLE, Registry, default_registry
from .loading.rule_set import Conflict, RuleSet, SheetLine, clash
from .loading.spec import draft_spec, shortest_spec
from .loading.watching import PluginStuck, Watchdog, run_with_limits, under_watch
from .play.bot_names import UnknownBot, bot_action, make_bot
from .play.idle import idle_rules, watched_hooks, watched_rules
from .play.openings import openings
from .play.picture import Picture, picture
from .play.replay import MOST_ACTIONS, Move, Replay
from .play.restricted_bot import RestrictedBot
from .play.rules import Rules, load_rules
from .play.scene import Scene, scene
from .position.analysis import fingerprint, with_layout_of, with_placements_reversed, with_step
from .position.areas import NamedArea
from .position.at_once import AtOnce, with_hidden
from .position.choices import Choices, Numbers, OneCell, OneOf, whole_number
from .position.constraints import Avoid, Constraint, Grown, Link, Listed, OnBoard, Shape, Shrink, Sized, Touch, Veto
from .position.deck import Deck, Draw, card_name
from .position.drawn import Drawn
from .position.marks import Border, Holding, Lines, Mark, Numeral, Shade, Token
from .position.options import Area, Choice, Number, Option, Options, Switch, Value, spelled
from .position.question import PASS, Action, Question
from .position.room import Room
from .position.scatter import Scatter
from .position.seating import Seat, Side, seating_of
from .position.shapes import GrownShapes, ListedShapes
from .position.sides import side_scores, sides_by_team, sides_with, winners_by_score
from .position.state import State
from .position.steps import Board, Chance, Decision, Effect, Extra, ExtraTurn, First, Instead, Place, Round, Step
from .position.tray import Offer, Tray

__all__ = [
    "FOLDER_VARIABLE",
    "JOINERS",
    "LONGEST_SIDE",
    "MOST_ACTIONS",
    "MOST_COPIES",
    "PASS",
    "Action",
    "Aim",
    "Area",
    "AtOnce",
    "Avoid",
    "Board",
    "BoardShape",
    "Border",
    "Bot",
    "Box",
    "Call",
    "Cells",
    "Chance",
    "Choice",
    "Choices",
    "Conflict",
    "Constraint",
    "Decision",
    "Deck",
    "Declaration",
    "Draw",
    "Drawn",
    "Effect",
    "EndlessRecursion",
    "Extra",
    "ExtraTurn",
    "First",
    "Game",
    "Grid",
    "GridwrightError",
    "Grown",
    "GrownShapes",
    "Holding",
    "IllegalAction",
    "Instead",
    "Lines",
    "Link",
    "Listed",
    "ListedShapes",
    "MalformedAction",
    "Mark",
    "Metric",
    "MistypedAction",
    "Move",
    "NamedArea",
    "Number",
    "Numbers",
    "Numeral",
    "Offer",
    "OnBoard",
    "OneCell",
    "OneOf",
    "Option",
    "Options",
    "Pattern",
    "Picture",
    "Place",
    "Plugin",
    "PluginError",
    "PluginFailed",
    "PluginStuck",
    "Polyomino",
    "Preset",
    "Question",
    "Registry",
    "Replay",
    "RestrictedBot",
    "Room",
    "Round",
    "RuleSet",
    "Rules",
    "RulesError",
    "Scatter",
    "Scene",
    "Seat",
    "Shade",
    "Shape",
    "SheetLine",
    "Shrink",
    "Side",
    "Sized",
    "State",
    "Step",
    "Switch",
    "Token",
    "Touch",
    "Tray",
    "UnknownBot",
    "Value",
    "Variant",
    "Veto",
    "Watchdog",
    "bot_action",
    "boxes",
    "card_name",
    "clash",
    "column_name",
    "counted",
    "default_registry",
    "digest_of",
    "draft_spec",
    "failure",
    "fingerprint",
    "grid_of",
    "hookimpl",
    "idle_rules",
    "listed",
    "load_rules",
    "make_bot",
    "naming_the_plugin",
    "on_first_board",
    "openings",
    "picture",
    "quoted",
    "run_with_limits",
    "scene",
    "seating_of",
    "shortest_spec",
    "side_scores",
    "sides_by_team",
    "sides_with",
    "spelled",
    "suggestion",
    "under_watch",
    "watched_hooks",
    "watched_rules",
    "whole_number",
    "winners_by_score",
    "with_hidden",
    "with_layout_of",
    "with_placements_reversed",
    "with_step",
    "without_garbage_collection",
    "worded",
    "words_for",
]
