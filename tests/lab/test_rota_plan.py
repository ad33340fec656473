from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from gridwright.lab.rota.games import Played, Version
from gridwright.lab.rota.plan import plan, usual_games
from gridwright.lab.rota.seats import seated
from gridwright.lab.rota.tables import plan_tables


def spread(counts):
    counts = list(counts)
    return max(counts) - min(counts)


def as_played(games):
    return [Played(game.version, game.seats) for game in games]


def plays(games):
    return Counter((person, game.version) for game in games for person in game.seats)


def unevenness(games):
    return sum(count**2 for count in plays(games).values())


def worst_spread(games, people, versions):
    counts = plays(games)
    return max(spread(counts[person, version] for version in range(versions)) for person in range(people))


def meetings(games, people):
    met = Counter(pair for game in games for pair in combinations(sorted(game.seats), 2))
    return [met[pair] for pair in combinations(range(people), 2)]


def assert_can_be_played(games, people, versions):
    assert all(len(game.seats) == versions[game.version].players for game in games)
    rounds = [game.round for game in games]
    assert rounds == sorted(rounds)
    assert set(rounds) == set(range(1, rounds[-1] + 1))
    assert max(Counter((game.round, person) for game in games for person in game.seats).values()) == 1
    for end in range(1, len(games) + 1):
        played = Counter(person for game in games[:end] for person in game.seats)
        assert spread(played[person] for person in range(people)) <= 1


def assert_starts_are_fair(games, size):
    starts, counts = Counter((game.seats[0], game.version) for game in games), plays(games)
    assert all(abs(starts[key] * size - count) < size for key, count in counts.items())
    for person in {person for person, _ in counts}:
        assert abs(sum(starts[key] * size - count for key, count in counts.items() if key[0] == person)) < size


def check_random_evening(seed, most_people, most_games):
    rng = Random(seed)
    people = rng.randint(2, most_people)
    size, versions = min(people, rng.choice([1, 2, 2, 2, 3, 4, 5, rng.randint(2, 16)])), rng.randint(1, 8)
    count = rng.randint(1, most_games)
    games = plan(people, [Version(size)] * versions, count)
    assert len(games) == count
    assert games[-1].round == -(-count // (people // size))
    assert_can_be_played(games, people, [Version(size)] * versions)
    assert_starts_are_fair(games, size)
    assert spread(sum(game.version == version for game in games) for version in range(versions)) <= 1
    assert worst_spread(games, people, versions) <= 2


@pytest.mark.parametrize("seed", range(8))
def test_a_small_evening_is_fair(seed):
    check_random_evening(seed, 8, 10)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 120))
def test_any_evening_is_fair(seed):
    check_random_evening(seed, 16, 60)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("people", "size", "versions"),
    [(people, 2 + (people + shift) % 3, 3 + 2 * shift) for people in range(2, 17) for shift in (0, 1)],
)
def test_in_a_usual_evening_everyone_plays_every_version_evenly(people, size, versions):
    choices = [Version(min(size, people))] * versions
    games = plan(people, choices, usual_games(people, choices))
    assert len(plays(games)) == people * versions
    assert worst_spread(games, people, versions) <= 1
    if people >= 2 * size:
        first_games = {next(game.version for game in games if person in game.seats) for person in range(people)}
        assert len(first_games) > 1


def least_unevenness(people, size, versions, count):
    """By trying every evening in which nobody is at two tables in a round, or plays two games more than another."""
    states = {(((0,) * versions,) * people, frozenset())}
    for number in range(count):
        following = set()
        for (counts, busy), table in product(states, combinations(range(people), size)):
            busy = busy if number % (people // size) else frozenset()
            for version in range(versions) if busy.isdisjoint(table) else ():
                after = tuple(
                    tuple(games + (person in table and index == version) for index, games in enumerate(row))
                    for person, row in enumerate(counts)
                )
                if spread(map(sum, after)) <= 1:
                    following.add((after, busy.union(table)))
        states = following
    return min(sum(games**2 for row in counts for games in row) for counts, _ in states)


@pytest.mark.parametrize(
    ("people", "size", "versions", "count"),
    [(2, 2, 3, 4), (3, 2, 2, 3), (3, 2, 3, 5), (4, 2, 2, 5), (4, 3, 2, 4), (4, 3, 3, 4), (5, 2, 2, 5), (5, 3, 2, 4)],
)
def test_no_evening_is_more_even_than_the_plan(people, size, versions, count):
    assert unevenness(plan(people, [Version(size)] * versions, count)) == least_unevenness(
        people, size, versions, count
    )


def test_five_people_all_meet_and_start_each_of_three_versions_once():
    games = plan(5, [Version(2)] * 3, 15)
    assert sorted((game.seats[0], game.version) for game in games) == list(product(range(5), range(3)))
    assert set(plays(games).values()) == {2}
    assert set(meetings(games, 5)) == {1, 2}


def test_sixteen_people_meet_nobody_twice():
    games = plan(16, [Version(2)] * 2, 32)
    assert (max(meetings(games, 16)), set(plays(games).values())) == (1, {2})
    assert Counter(game.version for game in games if game.round == 1) == {0: 4, 1: 4}


@pytest.mark.parametrize(("people", "size", "count"), [(4, 2, 4), (5, 2, 4), (6, 3, 8), (7, 3, 4)])
def test_a_first_round_of_two_tables_has_both_versions(people, size, count):
    assert {game.version for game in plan(people, [Version(size)] * 2, count)[:2]} == {0, 1}


@pytest.mark.parametrize("versions", [2, 3])
def test_at_one_table_each_version_takes_each_place_in_turn(versions):
    order = [game.version for game in plan(2, [Version(2)] * versions, versions**2)]
    sets = [order[start : start + versions] for start in range(0, len(order), versions)]
    assert all(sorted(line) == list(range(versions)) for line in [*sets, *zip(*sets, strict=True)])


def test_the_same_question_gets_the_same_plan():
    versions = [Version(3)] * 2
    assert plan(7, versions, 5) == seated(plan_tables(7, versions, 5, []), versions, [])


@pytest.mark.parametrize(
    ("people", "versions", "count", "done"), [(5, 3, 15, 4), (5, 3, 15, 7), (4, 2, 8, 3), (2, 2, 4, 1)]
)
def test_asked_again_it_finishes_the_evening_as_evenly(people, versions, count, done):
    choices = [Version(2)] * versions
    start = plan(people, choices, count)[:done]
    rest = plan(people, choices, count - done, as_played(start))
    assert_can_be_played(rest, people, choices)
    assert set(plays(start + rest).values()) == {2}
    assert_starts_are_fair(start + rest, 2)


def test_asked_before_every_round_it_stays_fair():
    games = []
    for _ in range(10):
        games += plan(5, [Version(2)] * 2, 2, as_played(games))
        assert spread(sum(person in game.seats for game in games) for person in range(5)) <= 1
    assert worst_spread(games, 5, 2) <= 2
    assert min(meetings(games, 5)) > 0


def test_the_version_that_is_behind_comes_first_and_the_other_person_starts():
    games = plan(2, [Version(2)] * 2, 4, [Played(0, (0, 1))] * 2)
    assert [game.version for game in games[:2]] == [1, 1]
    assert [game.seats for game in games if game.version == 0] == [(1, 0)]


def test_an_old_hand_does_not_sit_out_all_evening():
    games = plan(3, [Version(2)] * 2, 6, [Played(version % 2, (0, None), None) for version in range(30)])
    assert_can_be_played(games, 3, [Version(2)] * 2)
    assert 0 not in games[0].seats


@pytest.mark.parametrize(("people", "sizes"), [(6, (2, 3)), (5, (1, 2, 4)), (7, (2, 3, 4))])
def test_versions_can_need_tables_of_different_sizes(people, sizes):
    versions = [Version(size) for size in sizes]
    games = plan(people, versions, usual_games(people, versions))
    assert_can_be_played(games, people, versions)
    assert len(plays(games)) == people * len(sizes)
    assert worst_spread(games, people, len(sizes)) <= 1


def test_partners_change():
    games = plan(4, [Version(4, ((0, 2), (1, 3)))], 3)
    assert len({frozenset(game.seats[side::2]) for game in games for side in (0, 1)}) == 6


@pytest.mark.parametrize("count", [3, 5, 6])
def test_after_someone_leaves_no_pair_plays_a_version_twice(count):
    history = [Played(1, (3, 2)), Played(0, (None, 0)), Played(2, (0, 2)), Played(0, (1, 3))]
    games = history + plan(4, [Version(2)] * 3, count, history)
    assert len({(game.version, frozenset(game.seats)) for game in games}) == len(games)
    assert all(plays(games)[key] for key in product(range(4), range(3)))
