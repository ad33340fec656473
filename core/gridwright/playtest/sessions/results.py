"""Who won a game on paper, worked out from what was written down, and what is odd about a session."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import permutations
from math import fsum

from ...engine import Seat, Side, listed, seating_of, side_scores, sides_by_team, sides_with, winners_by_score
from ...journal.records import Session, Snapshot, name_key
from ...lab.metrics import REVISION, measure_result
from ..bench.errors import Invalid
from .people import team_name

LOWEST_WINS = {"Who wins": "The lowest score"}
"""What an import keeps with a session if its log says so, and its rules do not."""


def lowest_wins(session: Session) -> bool:
    return session.snapshot.paper == "lowest" or LOWEST_WINS.items() <= session.extra.items()


def is_on_points(rules: Snapshot) -> bool:
    """Whether the scores alone say who won."""
    return rules.has_scores and rules.is_won_on_points and rules.paper != "together"


def sides_of(session: Session) -> list[Side]:
    """The sides as they were written down."""
    return sides_by_team([name_key(it.team) if it.team else None for it in session.players], session.together)


def declared_sides(session: Session) -> list[Side]:
    """The sides that the rules give these seats."""
    return list(seating_of(len(session.players), tuple(map(tuple, session.snapshot.sides))).sides)


def sides_in_play(session: Session) -> list[Side]:
    """On the screen only the rules make sides, whatever the teams are called."""
    return sides_of(session) if session.source == "paper" else declared_sides(session)


def has_declared_sides(session: Session) -> bool:
    """Whether the rules make partners of any seats. They say nothing of a player count that they do not allow."""
    players = len(session.players)
    return players in session.snapshot.player_counts and len(declared_sides(session)) < players


def is_seated_as_declared(session: Session) -> bool:
    return has_declared_sides(session) and sides_of(session) == declared_sides(session)


def with_declared_sides(session: Session) -> Session:
    """A session in the teams that its rules declare. Teams that match them keep their names."""
    if not has_declared_sides(session) or is_seated_as_declared(session):
        return session
    if len(sides := declared_sides(session)) == 1:
        return replace(session, together=True)
    teams = {seat: f"Team {number}" for number, side in enumerate(sides, 1) for seat in side}
    return replace(session, players=tuple(replace(it, team=teams[seat]) for seat, it in enumerate(session.players)))


def has_opposing_teams(session: Session) -> bool:
    return any(player.team for player in session.players) and len(sides_of(replace(session, together=False))) > 1


def with_usual_way(session: Session) -> Session:
    """A session whose `together` was not given: a co-operative game is played together, unless it has teams."""
    return replace(session, together=session.snapshot.paper == "together" and not has_opposing_teams(session))


def with_sides(session: Session) -> Session:
    """A paper session with the sides that were written down or, if none were, those of its rules."""
    is_written = session.together or any(player.team for player in session.players)
    return session if is_written else with_declared_sides(session)


def _scores_that_count(session: Session) -> list[float | None]:
    """None where points do not decide. Declared teams add up their seats' scores, which is put by the first seat."""
    scores, sides = [player.score for player in session.players], sides_of(session)
    if len(sides) > 1 and not is_on_points(session.snapshot):
        return [None] * len(scores)
    if None in scores or len(sides) == 1 or not is_seated_as_declared(session):
        return scores
    totals = {side[0]: round(fsum(scores[seat] or 0 for seat in side), 6) for side in sides}
    return [totals.get(seat) for seat in range(len(scores))]


def winning_seats(session: Session) -> list[Seat]:
    return [seat for seat, player in enumerate(session.players) if player.winner]


def only_some_won_a_cooperative_game(session: Session) -> bool:
    """Whether a game that is usually won together has both winners and losers, and no teams to explain that."""
    is_one_side = has_declared_sides(session) and len(declared_sides(session)) == 1
    return (
        (session.snapshot.paper == "together" or is_one_side)
        and session.winner_recorded
        and not (session.together or has_opposing_teams(session))
        and 0 < len(winning_seats(session)) < len(session.players)
    )


def with_winners_against_the_rest(session: Session) -> Session:
    """The session in two teams, named after their members. Someone alone against a team needs no team."""
    players = []
    for player in session.players:
        side = [other.name for other in session.players if other.winner == player.winner]
        needs_team = len(side) > 1 or len(session.players) == 2
        players.append(replace(player, team=team_name(side) if needs_team else None))
    return replace(session, players=tuple(players))


def first_placed(session: Session) -> list[Seat]:
    """The seats of the sides in first place. Empty if there is nobody to beat."""
    firsts = [seat for seat, player in enumerate(session.players) if player.place == 1]
    sides = sides_of(session) if firsts else []
    return sorted(seat for side in sides_with(firsts, sides) for seat in side) if len(sides) > 1 else []


def implied_winners(session: Session) -> list[Seat]:
    """The seats that win if no winner is named: those in first place, or else those with the best score."""
    return first_placed(session) or winners_by_score(
        _scores_that_count(session), sides_of(session), lowest=lowest_wins(session)
    )


def _winners(session: Session) -> list[Seat]:
    """The named or else the implied winners, with the rest of their sides. An abandoned game has none."""
    if session.status == "abandoned":
        return []
    seats = winning_seats(session) if session.winner_recorded else implied_winners(session)
    return [seat for side in sides_with(seats, sides_of(session)) for seat in side]


def settled(session: Session) -> Session:
    """A paper session with its winners and metrics. Naming one member of a side names them all."""
    if session.snapshot.at_once:
        session = replace(session, first=None)
    if session.first is not None and session.first >= len(session.players):
        raise Invalid("first", f"the seats are 0 to {len(session.players) - 1}")
    if session.status == "abandoned" and winning_seats(session):
        session = replace(session, winner_recorded=False)  # Or it would be resumed as a game that nobody won.
    if not session.together and session.snapshot.paper == "together":
        only_some_won = 0 < len(_winners(session)) < len(session.players)
        session = session if only_some_won else with_usual_way(session)
    session = with_sides(session)
    sides, winners = sides_of(session), _winners(session)
    metrics = measure_result(
        _scores_that_count(session),
        winners,
        session.first,
        sides,
        lowest_wins=lowest_wins(session),
        nobody_won=session.nobody_won,
    )
    players = tuple(
        player if player.winner == (seat in winners) else replace(player, winner=not player.winner)
        for seat, player in enumerate(session.players)
    )
    return replace(
        session, players=players, metrics=metrics if session.status == "finished" else {}, metrics_revision=REVISION
    )


def warnings(session: Session) -> list[str]:
    """What is odd about a session, though it is kept as it was given."""
    found, counts, players = [], session.snapshot.player_counts, session.players
    if len(players) not in counts:
        found.append(
            f"{session.snapshot.title} is for {listed(counts, 'or')} players, and this game had {len(players)}."
        )
    if has_declared_sides(session) and not is_seated_as_declared(session):
        paired = (listed([players[seat].name for seat in side]) for side in declared_sides(session))
        found.append(f"By their seats, these rules have {' against '.join(paired)}. The teams are kept as given.")
    if doubt := _doubt_about_places(session) or _doubt_about_result(session):
        found.append(doubt)
    if session.has_person_in_several_seats and session.population == "people":
        seats = Counter(name_key(player.name) for player in players)
        name = next(player.name for player in players if seats[name_key(player.name)] > 1)
        found.append(
            f"{name} is in several seats, so this game is counted apart, like practice."
            " If they are different people, give them different names."
        )
    if session.played_on > date.today() + timedelta(days=1):
        found.append("Its date is in the future.")
    return found


def _doubt_about_places(session: Session) -> str | None:
    places = [player.place for player in session.players]
    if not any(places):
        return None
    if max(place or 0 for place in places) > len(places):
        return f"A place is beyond the number of players, which is {len(places)}."
    sides, winners = sides_of(session), winning_seats(session)
    if session.status != "finished" or len(sides) == 1:
        return None
    # A side has the best of its members' places.
    side_places = [min(filter(None, (places[seat] for seat in side)), default=None) for side in sides]
    placed = [(side, place) for side, place in zip(sides, side_places, strict=True) if place]
    if any(side[0] in winners and place > 1 for side, place in placed):
        return "The winner is not in first place."
    if winners and any(side[0] not in winners and place == 1 for side, place in placed):
        return "Someone in first place is not a winner."
    totals = side_scores(_scores_that_count(session), sides) or []
    sign = -1 if lowest_wins(session) else 1
    ranked = [(place, sign * total) for place, total in zip(side_places, totals, strict=False) if place]
    if any(place < other and total < others for (place, total), (other, others) in permutations(ranked, 2)):
        return "The places are not in the order of the scores."
    return None


def _doubt_about_result(session: Session) -> str | None:
    if session.status != "finished" or session.nobody_won:
        return None
    winners = winning_seats(session)
    if winners and session.source == "paper" and not (session.winner_recorded or first_placed(session)):
        return None  # The scores chose them.
    sides, scores = sides_of(session), _scores_that_count(session)
    if not winners:
        if session.source == "screen":
            return None  # Its rules have only a score.
        if sides_with([seat for seat, score in enumerate(scores) if score is not None], sides) != sides:
            return "No winner is known, so this game says nothing about who wins."
        if len(sides) == 1:
            is_for_a_score = not session.snapshot.paper and session.snapshot.is_won_on_points
            return (
                None
                if is_for_a_score
                else "It is not said whether this game was won or lost, so only its score counts."
            )
        return "These scores could be each player's or each team's, so no winner is known. Say which team won."
    won = sides_with(winners, sides)
    if sum(map(len, won)) > len(winners):
        return "These rules have no teams on the screen, so each seat won or lost alone."
    # Without teams, a winner who trails is worth pointing out even when somebody else's score is missing.
    totals = scores if len(sides) == len(scores) else side_scores(scores, sides) or []
    known = [(side, total) for side, total in zip(sides, totals, strict=False) if total is not None]
    lowest = lowest_wins(session)
    best = (min if lowest else max)((total for _, total in known), default=None)
    if any(side in won and total != best for side, total in known):
        return f"The recorded winner does not have the {'lowest' if lowest else 'highest'} score."
    return None
