"""Games that exist only on paper."""

from ..engine import quoted
from ..journal.records import PaperGame, Wins
from .bench import Bench
from .errors import Invalid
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
