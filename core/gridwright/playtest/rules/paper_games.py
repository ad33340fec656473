"""Games that exist only on paper."""

from dataclasses import replace

from ...engine import Game, counted, quoted
from ...journal.records import PaperGame, Snapshot, Wins
from ..bench.bench import Bench
from ..bench.errors import Invalid, NotFound, invalid_field
from ..sessions.results import settled
from .rule_sets import follow_title, slug_of


def add(bench: Bench, title: str, wins: Wins = "highest") -> PaperGame:
    """Add a game whose name is its title's slug, or bring back a removed game that had this title."""
    with bench.journal.writing():
        title = _free_title(bench, title)
        game = PaperGame(slug_of(title), title, wins)
        for removed in bench.journal.every_paper_game():
            if game.name in (removed.name, slug_of(removed.title)):
                game = replace(removed, title=title, wins=wins, removed=False)
                break
        bench.journal.put_paper_game(game)
        settle_again(bench)
    return game


def _free_title(bench: Bench, title: str, owner: PaperGame | None = None) -> str:
    """The title with its spacing tidied. Raises `Invalid` if it is the title or the name of any game but `owner`."""
    title = " ".join(title.split())
    if not (slug := slug_of(title)):
        raise Invalid("title", "a title needs at least one letter or digit")
    if owner and slug == slug_of(owner.title):
        return title
    games: list[Game | PaperGame] = [*bench.plugins.games.values(), *bench.journal.paper_games()]
    for game in games:
        if game != owner and slug == slug_of(game.title):
            raise Invalid("title", f"{quoted(game.title)} is here already; for a version of it, add a rule in words")
        if game != owner and slug == game.name:
            raise Invalid("title", f"{quoted(game.title)} is here already, as {slug} in commands; choose another title")
    return title


def change(bench: Bench, name: str, title: str | None = None, removed: bool | None = None) -> PaperGame:
    """Retitle a game, remove it or bring it back. Its name stays, and its saved rule sets go and come with it."""
    with bench.journal.writing():
        before = next((game for game in bench.journal.every_paper_game() if game.name == name), None)
        if before is None and name in bench.plugins.games:
            raise Invalid("name", f"{bench.plugins.games[name].title} has code, so only its plugin can change it")
        if before is None:
            raise NotFound(f"there is no game on paper {quoted(name)}")
        if removed and (sessions := bench.journal.sessions_by_paper_game()[name]):
            raise Invalid("removed", f"{before.title} has {counted(sessions, 'session')}, so it cannot be removed")
        after = replace(
            before,
            title=before.title if title is None else _free_title(bench, title, before),
            removed=before.removed if removed is None else removed,
        )
        bench.journal.put_paper_game(after)
        follow_title(bench, before, after.title)
    return after


def correct_wins(bench: Bench, rules: str, wins: Wins) -> int:
    """Correct how a paper game is won, in all its versions. Returns how many sessions have another winner for it."""
    with invalid_field("rules"):
        asked = bench.written(rules)
    with bench.journal.writing():
        game = next((it for it in bench.journal.paper_games() if asked.paper and it.name == asked.game), None)
        if game is None:
            raise Invalid("rules", f"{asked.title} has code, which says who wins")
        if (game.wins == "together") != (wins == "together") and bench.journal.sessions_by_paper_game()[game.name]:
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
    ranked = {it.name: it.wins for it in bench.journal.every_paper_game() if it.wins != "together"}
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
