"""Games that exist only on paper."""

from dataclasses import replace

from ...engine import quoted
from ...journal.records import PaperGame, Snapshot, Wins
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..sessions.results import settled
from .rule_sets import slug_of


def add(bench: Bench, title: str, wins: Wins = "highest") -> PaperGame:
    """Add a game whose name is its title's slug."""
    title = " ".join(title.split())
    if not (name := slug_of(title)):
        raise Invalid("title", "a title needs at least one letter or digit")
    with bench.journal.writing():
        titles = {it.name: it.title for it in bench.journal.paper_games()}
        titles |= {key: it.title for it in bench.plugins.games.values() for key in (it.name, slug_of(it.title))}
        if name in titles:
            raise Invalid("title", f"{quoted(titles[name])} is here already; for a version of it, add a rule in words")
        bench.journal.put_paper_game(game := PaperGame(name, title, wins))
    return game


def correct_wins(bench: Bench, rules: str, wins: Wins) -> int:
    """Correct how a paper game is won, in all its versions. Returns how many sessions have another winner for it."""
    with invalid_field("rules"):
        asked = bench.written(rules)
    with bench.journal.writing():
        game = next((it for it in bench.journal.paper_games() if asked.paper and it.name == asked.game), None)
        if game is None:
            raise Invalid("rules", f"{asked.title} has code, which says who wins")
        played = (it.snapshot for it in bench.journal.every_session() if not it.deleted_at)
        if (game.wins == "together") != (wins == "together") and any(
            it.paper and it.game == game.name for it in played
        ):
            raise Invalid(
                "wins",
                f"{game.title} has sessions, and their results do not say who would have won that way."
                " Add it again under another title",
            )
        bench.journal.put_paper_game(replace(game, wins=wins))
        return settle_again(bench)


def settle_again(bench: Bench) -> int:
    """Have sessions follow a change between highest and lowest. Returns how many have another winner.

    A winner who was named stays the winner.
    """
    ranked = {it.name: it.wins for it in bench.journal.paper_games() if it.wins != "together"}
    if not ranked:
        return 0

    def is_outdated(rules: Snapshot) -> bool:
        return rules.paper in ("highest", "lowest") and ranked.get(rules.game, rules.paper) != rules.paper

    changed = 0
    with bench.journal.writing():
        for before in bench.journal.sessions_whose_rules(is_outdated):
            # Each laptop works this out alone, so it is not dated as an edit.
            after = settled(replace(before, snapshot=bench.reworded(before.snapshot), version=before.version + 1))
            bench.journal.annotate(after)
            changed += after.players != before.players and not after.deleted_at
    return changed
