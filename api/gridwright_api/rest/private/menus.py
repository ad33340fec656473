"""The page's routes for what there is to choose from: its menus, and the plugins."""

from dataclasses import asdict
from typing import Any

from gridwright.bots.expert import Expert
from gridwright.playtest.plugins import packages, plugin_list
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.sessions import feedback
from gridwright.playtest.table import notes

from ... import replies
from ..blueprint import Blueprint, bench
from ..sessions import session_reply

routes = Blueprint("menus", __name__, url_prefix="/_")


@routes.get("/plugins")
def plugins() -> list[dict[str, Any]]:
    return [asdict(it) | {"source": it.source} for it in plugin_list.entries(bench().plugins)]


@routes.get("/packages")
def packages_to_install() -> list[packages.Package]:
    return packages.to_install(bench().plugins)


@routes.get("/menus")
def menus() -> dict[str, Any]:
    """What the page's menus offer, and what its forms remember."""
    journal = bench().journal
    latest = {source: journal.latest(source) for source in ("paper", "screen")}
    asking = {question.game for question in journal.questions()}
    return {
        "rule_sets": rule_sets.known(bench()),
        "players": list(journal.people()),
        "numbers": journal.number_titles(),
        "latest": {source: it and replies.SessionSchema().dump(session_reply(it)) for source, it in latest.items()},
        "questions": list(feedback.QUESTIONS.values()),
        "questions_by_game": {game: feedback.form_for(journal, game, {}) for game in asking},
        "tags": notes.TAGS,
        "strong_bot": bench().plugins.name_of(Expert),
        "bots": [{"name": name, "about": bot.about} for name, bot in bench().plugins.bots.items()],
    }
