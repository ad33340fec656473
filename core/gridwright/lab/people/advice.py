"""What a team could do to settle a comparison of its own games."""

from collections.abc import Iterator, Sequence

from ...engine import listed
from .evidence import Evidence


def remedies(weighed: Sequence[Evidence]) -> Iterator[str]:
    """What would lift the cautions, in one sentence for each kind."""
    # A measure that was seldom written down says little about who has played what.
    held = [each for each in weighed if each.finding.caution == "people" and each.covers_most_games]
    if apart := [each for each in held if not each.tables.are_one_group]:
        yield f"Have the same people play {_rule_sets(apart)}."
    if uneven := [each for each in held if each.tables.are_one_group]:
        yield f"Have each person play {_rule_sets(uneven)} about equally often."
    if earlier := list(dict.fromkeys(each.earlier.label for each in weighed if each.finding.caution == "order")):
        yield f"Play {listed(earlier)} again, now that people have had practice."


def _rule_sets(weighed: Sequence[Evidence]) -> str:
    labels = list(dict.fromkeys([weighed[0].base.label, *(each.other.label for each in weighed)]))
    return f"{'both ' if len(labels) == 2 else ''}{listed(labels)}"


def people_needed(weighed: Sequence[Evidence]) -> Iterator[str]:
    """That no number of games by so few people can give a verdict on fun, if that is so."""
    fun = [each for each in weighed if each.metric.name == "fun" and each.changes]
    if fun and all(each.n < each.fewest_people for each in fun):
        yield f"A verdict on fun takes at least {fun[0].fewest_people} people who rate each rule set."
