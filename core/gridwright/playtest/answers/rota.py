"""Planning an evening from the journal's games. It stores nothing."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ...engine import counted, listed, quoted
from ...journal.records import Snapshot, name_key
from ...journal.summaries import LineUp
from ...lab.rota.games import Played, Version
from ...lab.rota.plan import MOST_GAMES, plan, usual_games
from ...lab.simulation.plan import usual_count
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..bench.rule_labels import Labels


def this_evening() -> str:
    """Its date. An evening runs on until six in the morning."""
    return (datetime.now() - timedelta(hours=6)).date().isoformat()


@dataclass(frozen=True)
class Moment:
    """The journal as it stood when a plan was first made. With it, the same plan can be had while it is played."""

    latest: int
    """The id of the latest session that the plan counted."""
    playing: Collection[int] = ()
    """The sessions that were not yet finished."""
    evening: str = field(default_factory=this_evening)

    def has(self, game: LineUp) -> bool:
        return game.id <= self.latest and game.id not in self.playing


@dataclass(frozen=True)
class PlannedGame:
    round: int
    version: int
    """An index into the rule sets that were asked for."""
    rules: str
    label: str
    players: Sequence[str]
    starter: str | None
    """The first of them, unless they play alone or all at once."""
    teams: Sequence[Sequence[str]]
    session: int | None
    """The session in which it has since been played."""


@dataclass(frozen=True)
class Rota:
    games: Sequence[PlannedGame]
    sitting_out: Sequence[Sequence[str]]
    """For each round."""
    game: str | None
    """The title of the game, if the rule sets share one."""
    remarks: Sequence[str]
    moment: Moment
    unplanned: int
    """How many games have been finished since that are not in the plan."""


def plan_evening(
    bench: Bench,
    rules: Sequence[str],
    people: Sequence[str],
    players: int | None = None,
    games: int | None = None,
    moment: Moment | None = None,
) -> Rota:
    """The next games, given those that the journal has. With a `moment`, later games tick the plan off instead."""
    with invalid_field("rules"):
        snapshots = [bench.snapshot(reference) for reference in rules]
        specs = [_spec(bench, reference) for reference in rules]
    title, labels = Labels(bench).side_by_side(snapshots)
    person_of = _numbered("people", [name_key(name) for name in people], people, "give each person a name of their own")
    rules_ids = [snapshot.rules_id for snapshot in snapshots]
    version_of = _numbered("rules", rules_ids, labels, "name each rule set once")

    line_ups = [game for game in bench.journal.line_ups(rules_ids) if len(set(game.name_keys)) == len(game.name_keys)]
    finished = [game for game in line_ups if game.is_finished]
    moment = moment or Moment(
        max((game.id for game in finished), default=0), [game.id for game in line_ups if not game.is_finished]
    )
    known = [game for game in finished if moment.has(game)]
    history = [
        Played(version_of[game.rules_id], tuple(map(person_of.get, game.name_keys)), game.first) for game in known
    ]
    tonight = [played for played, game in zip(history, known, strict=True) if game.played_on >= moment.evening]
    allowed = [_table_sizes(*named, len(people), players) for named in zip(snapshots, labels, strict=True)]
    common = [size for size in allowed[0] if all(size in sizes for sizes in allowed)]
    versions = [
        Version(players or _usual_size(common or sizes, history), tuple(map(tuple, snapshot.sides)), snapshot.at_once)
        for snapshot, sizes in zip(snapshots, allowed, strict=True)
    ]
    usual = usual_games(len(people), versions, tonight)
    planned = plan(len(people), versions, games or min(usual, MOST_GAMES), history)

    since = [game for game in finished if not moment.has(game)]
    rows = []
    for game in planned:
        names, index = [people[person] for person in game.seats], game.version
        teams = [[names[seat] for seat in side if seat < len(names)] for side in versions[index].sides]
        session = _take_match(since, rules_ids[index], names)
        starter = None if snapshots[index].at_once or len(names) == 1 else names[0]
        rows.append(PlannedGame(game.round, index, specs[index], labels[index], names, starter, teams, session))
    sitting_out = [
        [name for name in people if not any(name in row.players for row in rows if row.round == round_)]
        for round_ in range(1, rows[-1].round + 1)
    ]
    remarks = _remarks(rows, labels, history, bool(common))
    if not games and usual < usual_games(len(people), versions):
        remarks.append("It plans only the rest of this evening. For more, give a number of games.")
    return Rota(rows, sitting_out, title, remarks, moment, len(since))


def _spec(bench: Bench, reference: str) -> str:
    """A saved name as its spec, and anything else as it was typed."""
    return bench.written(reference).short_spec if bench.with_at_sign(reference).startswith("@") else reference


def _numbered(field: str, keys: Sequence[str], names: Sequence[str], advice: str) -> dict[str, int]:
    """Each key's index. Raises `Invalid` if one comes twice."""
    for index, key in enumerate(keys):
        if key in keys[:index]:
            raise Invalid(field, f"you have {quoted(names[index])} twice; {advice}")
    return {key: index for index, key in enumerate(keys)}


def _table_sizes(snapshot: Snapshot, label: str, people: int, players: int | None) -> list[int]:
    """Those that the rules allow and the people can fill. Raises `Invalid` if none will do."""
    counts = snapshot.player_counts
    if players and players not in counts:
        raise Invalid("players", f"the rules {quoted(label)} are for {listed(counts, 'or')} players, not {players}")
    if (needed := players or min(counts)) > people:
        raise Invalid("people", f"too few people: a table of {quoted(label)} needs {needed}, and you have {people}")
    return [count for count in counts if count <= people]


def _usual_size(sizes: Sequence[int], history: Sequence[Played]) -> int:
    """The size with the most games so far, since a comparison is at one player count."""
    played = Counter(len(game.seats) for game in history if len(game.seats) in sizes)
    return played.most_common(1)[0][0] if played else usual_count(sizes)


def _take_match(games: list[LineUp], rules_id: str, names: Sequence[str]) -> int | None:
    """Remove the first of the games that these people played under these rules, and return its id."""
    keys = {name_key(name) for name in names}
    for game in games:
        if game.rules_id == rules_id and set(game.name_keys) == keys:
            games.remove(game)
            return game.id
    return None


def _remarks(
    rows: Sequence[PlannedGame], labels: Sequence[str], history: Sequence[Played], has_common_size: bool
) -> list[str]:
    remarks = []
    if earlier := sum(bool(game.present) for game in history):
        remarks.append(f"This allows for {counted(earlier, 'game')} that these people have played already.")
    if left_out := [label for index, label in enumerate(labels) if all(row.version != index for row in rows)]:
        remarks.append(f"There is no game of {listed(left_out, 'or')}, since the others need them first.")
    if not has_common_size:
        remarks.append("These rule sets have no size of table in common, so Compare cannot set them all side by side.")
    return remarks
