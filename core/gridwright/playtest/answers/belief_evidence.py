"""Which of two tests of one belief gives its verdict."""

from ...journal.records import BeliefFigure, BeliefTest
from ...lab.bot_strength import strength_of
from ...lab.statistics import FEWEST_GAMES


def replaces(new: BeliefTest, old: BeliefTest) -> bool:
    """Whether `new` is neither weaker nor smaller than `old`, or else has a verdict from a bot that is stronger."""

    def is_matched(earlier: BeliefFigure) -> bool:
        return any(
            strength_of(figure.bot) >= strength_of(earlier.bot) and figure.games >= earlier.games
            for figure in new.figures
        )

    def is_stronger_verdict(figure: BeliefFigure) -> bool:
        is_decisive = figure.verdict != "unclear" or new.verdict == "depends-on-skill"
        return is_decisive and all(strength_of(figure.bot) > strength_of(earlier.bot) for earlier in old.figures)

    return all(map(is_matched, old.figures)) or any(map(is_stronger_verdict, new.figures))


def weight_of(test: BeliefTest) -> list[tuple[tuple[int, int], int]]:
    """A sort key for tests that have no order in time: the strongest bot's strength and games, then the next one's."""
    enough = (figure for figure in test.figures if figure.games >= FEWEST_GAMES)
    return sorted(((strength_of(figure.bot), figure.games) for figure in enough), reverse=True)
