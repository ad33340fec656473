"""Made-up logs of two-player games, whose truth is known, as the samples that Compare makes of a journal."""

from dataclasses import dataclass
from math import exp
from random import Random

from gridwright.journal.summaries import Answer
from gridwright.lab.comparison import compare
from gridwright.lab.metrics import measure_result
from gridwright.lab.sample import Record, Sample, Sitting
from gridwright.playtest.sessions.feedback import add_ratings


@dataclass
class Game:
    number: int
    arm: int
    sitting: Sitting
    measures: dict
    answers: list


class Playtest:
    """People differ in pace, skill and generosity, and a game has a mood that both of its players share."""

    def __init__(self, seed, arms=2, *, times=(1, 1, 1), margins=(0, 0, 0), fun=(0, 0, 0), pace=0.0, learning=None):
        self.rng, self.arms, self.games, self._traits = Random(seed), arms, [], {}
        self._samples = {}
        self._times, self._margins, self._fun, self._pace, self._learning = times, margins, fun, pace, learning

    def _trait(self, name, trait):
        if (name, trait) not in self._traits:
            self._traits[name, trait] = self.rng.gauss(0, 1)
        return self._traits[name, trait]

    def play(self, arm, people):
        """Log a game between two of the people. Five games make a day."""
        rng, number = self.rng, len(self.games)
        names = rng.sample(people, 2)
        practice = self._learning(number) if self._learning else 0
        scores = [round(rng.gauss(20 + 2 * self._trait(name, "skill"), 4)) for name in names]
        scores[scores.index(max(scores))] += self._margins[arm]
        measures = measure_result(scores, [seat for seat in (0, 1) if scores[seat] == max(scores)], 0)
        pace = self._pace * sum(self._trait(name, "pace") for name in names) / 2
        measures["minutes"] = round(30 * self._times[arm] * exp(rng.gauss(pace - practice, 0.25)))
        mood, answers = rng.gauss(0, 0.3), []
        for name in names:
            usual = 3.2 + mood + 0.7 * self._trait(name, "generosity")
            means = {"fun": usual + self._fun[arm], "clarity": usual + 2 * practice, "fairness": usual}
            said = {question: min(max(round(rng.gauss(mean, 0.7)), 1), 5) for question, mean in means.items()}
            said["length"] = rng.choice(["too short", "right", "right", "right", "too long"])
            said["again"] = "yes" if said["fun"] >= 3 else "no"
            answers += [Answer(number, name, *answer) for answer in said.items()]
        self.games.append(Game(number, arm, Sitting(f"{number // 5:04}", frozenset(names)), measures, answers))
        self._samples.pop(arm, None)

    def compare(self):
        for arm in set(range(self.arms)) - set(self._samples):
            games = [game for game in self.games if game.arm == arm]
            sample = self._samples[arm] = Sample(*["ABC"[arm]] * 3, players=2, has_code=False)
            sample.add_sessions((game.number, Record(game.measures)) for game in games)
            sample.sittings = {game.number: game.sitting for game in games}
            add_ratings(sample, [answer for game in games for answer in game.answers])
        return compare([self._samples[arm] for arm in range(self.arms)])


def people(count, prefix="P"):
    return [f"{prefix}{number}" for number in range(count)]
