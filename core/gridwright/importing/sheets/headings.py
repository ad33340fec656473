"""What a heading says, taken by itself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase

from ...journal.records import MOST_PLAYERS
from ..values import is_score, readings
from .cells import UNFINISHED, is_result

_HEADINGS = {
    "id": "gridwright id",
    "date": "(play |game |session )?(date|day|when)( played| of (play|game)| and time| time)?( [dmy ]+)?"
    "|played( on| at)?|time ?stamp|datetime|datum|fecha",
    "play": "(play|game|match|session|playtest|test) (id|no|nr|num|number)|play|match|partie|partida|id|no|nr|number",
    "rules": "(which |what )?((game |rules? )?(version|variants?)|rules?( ?sets?)?|game( name| title)?)"
    "( used| played| did you play)?"
    "|session|preset|spec|prototype|build|edition|board|spiel|juego|jeu",
    "winner": "winners?( name| s)?|who won( the game)?|won( by)?|win|victor|result|outcome"
    "|winning (team|side|player)|gewinner|sieger|gagnant|vainqueur|ganador",
    "loser": "losers?|who lost|losing (team|side|player)",
    "first": "first( player| mover| move| turn| to (move|play))?|start(er|ed|ed by|s)?|start(ing)? (player|position)"
    "|(who )?(went|goes|moved|played) first|who (start(ed|s)|began)( the game)?|(turn|play) order",
    "minutes": "(minutes|mins?)( played)?|(game |play |playing )?(duration|length|time)( in)?( m| mins?| minutes)?"
    "|playtime|how long( did it take| was (it|the game))?( in)?( mins?| minutes)?",
    "notes": "(play |game |any |other )?(notes?|comments?|remarks?|observations?)",
    "practice": "practice|teaching( game)?|ignored?|with bots",
    "status": "(game |play )?(status|state|finished|completed?)|(did (you|we) )?finish (it|the game)|played to the end",
    "abandoned": "abandoned|aborted|unfinished|incomplete|dnf",
    "players": "players|names|who played|teams",
    "seats": "(no |number |num )?(of )?(seats|players)( count)?|(player|seat) count",
    "scores": "(final )?scores|results",
}
_ABOUT_A_PLAYER = {
    "first-time": "first (time|timer|play|game)|new( player)?|newcomer|newbie",
    "partner": "partner|team ?mate",
    "started": "(first|start(ing)?) player|start(ed|s|er)?|starting"
    "|(went|goes|moved|is|was) first|first( move| turn)?|began|beginnt|begann",
    "won": "won|wins?|winner|gewonnen",
    "place": "(final |finishing )?(place|placing|placement|rank|ranking|position)|pos|finish|platz|rang",
    "team": "team|équipe|equipo",
    "role": "role|character|faction|rolle|rôle|rol",
    "fun": "fun|how much fun was it|enjoyment|spass",
    "clarity": "(rules? )?clarity|how clear were the rules",
    "fairness": "fair(ness)?|how fair did it feel",
    "length": "how was the length",
    "again": "(would (you )?)?play (it )?again|again",
    "worst": "(what was the )?worst moment",
    "change": "(what )?one thing (would you|to) change|what would you change",
}
"""These stand alone in a row a player. Otherwise they come before or after whose they are: `P1 started`."""
ROUND = re.compile(r"(round|rnd|rd|hand|leg|deal|turn|phase|age|era|set|runde|manche|ronda)( no| nr| number)?")
_ONLY_KEPT = re.compile(
    r"((no|number) of |total )?(turns|rounds|moves)( played| taken)?|total|sum|margin|winning|losing"
    r"|location|venue|table"
)
SCORE_WORDS = {"score", "points", "pts", "vp", "vps", "punkte", "puntos"}
_PLAYER_WORDS = {"player", "name", "p", "seat", "spieler", "jugador", "joueur", "who", "person"}
_FILLERS = {"s", "final", "total", "of", "for", "the"}
_COUNTING = ["one two three four five six", "first second third fourth fifth sixth", "1st 2nd 3rd 4th 5th 6th"]
_NUMBERS = {
    **{word: number for words in _COUNTING for number, word in enumerate(words.split(), 1)},
    **{letter: number for number, letter in enumerate(ascii_lowercase[:8], 1)},
    **{str(number): number for number in range(MOST_PLAYERS + 1)},
    "my": 1,
    "opponent": 2,
    "their": 2,
}
_TEAM_WORDS = {"team", "side", "pair"}
_NEVER_A_VALUE = {"date", "play", "player", "players", "score", "score-1", "scores", "notes", "minutes"}
LOWEST_WINS = re.compile(r"(?i)\b(low(est|er)?|fewest|least)( scores?| points| total)? (wins|is (better|best))\b")


def words_of(heading: str) -> list[str]:
    """`P1_finalScore:` is p, 1, final, score."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", LOWEST_WINS.sub("", heading[:200])).replace("#", " no ")
    return re.findall(r"[0-9]+(?:st|nd|rd|th)\b|[0-9]+|[^\W\d_]+", spaced.casefold())


def is_only_kept(heading: str) -> bool:
    """Whether a heading is known, and has no role of its own."""
    words = " ".join(words_of(heading))
    return bool(_ONLY_KEPT.fullmatch(words) or ROUND.fullmatch(words))


def seat_number(text: str) -> int | None:
    """The number in `Player B`, `P2` or `2`."""
    rest = [word for word in words_of(text) if word not in {*_PLAYER_WORDS, *_TEAM_WORDS}]
    return _NUMBERS.get(rest[0]) if len(rest) == 1 else None


def name_in(heading: str) -> str:
    """`Red` from `Red's score` or `Points (Red)`."""
    bare = re.sub(rf"(?i)['’]s\b|\b({'|'.join(SCORE_WORDS)})\b", "", LOWEST_WINS.sub("", heading).replace("_", " "))
    return " ".join(bare.strip(" :-()[]").split()) or heading


def side_of(heading: str) -> str:
    """`home` from `Home player` or `Home's score`."""
    return " ".join(it for it in words_of(heading) if it not in {*SCORE_WORDS, *_PLAYER_WORDS, *_FILLERS})


def are_subheadings(cells: Sequence[str]) -> bool:
    """Whether a row is a second line of headings, such as `Name, Score, Name, Score` under merged cells."""
    return sum(role_of(cell) == "score" for cell in cells) > 1 and not any(map(is_score, cells))


@lru_cache(maxsize=4096)  # Finding the headings asks it of every cell near the top, several times.
def role_of(heading: str) -> str | None:
    words = words_of(heading)
    text = " ".join(words)
    for role, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, text):
            return role
    for kind, pattern in _ABOUT_A_PLAYER.items():
        if re.fullmatch(f"({pattern})( rating)?( out of 5| 1( to)? 5| y n| yes no)?", text):
            return kind
    if (member := re.fullmatch(r"(?:team|side) (\w+) (?:player|p|member) (\w+)", text)) and member[1] in _NUMBERS:
        return f"{'player' if _NUMBERS.get(member[2]) == 1 else 'partner'}-{_NUMBERS[member[1]]}"
    kind = "score" if SCORE_WORDS & {*words} else "player"
    rest = [it for it in words if it not in {*SCORE_WORDS, *_PLAYER_WORDS, *_FILLERS, "no"}]
    if kind == "score" and len(rest) == 2:
        rest = [it for it in rest if it not in _TEAM_WORDS]
    if kind == "score" or {*_PLAYER_WORDS, "opponent"} & {*words}:
        if not rest:
            return kind
        if len(rest) == 1 and rest[0] in _NUMBERS and words[-1] != "first":
            return f"{kind}-{_NUMBERS[rest[0]]}"
    if (about := kind_and_owner(heading)) and (seat := seat_number(about[1])) is not None:
        return f"{about[0]}-{seat}"
    return None


def kind_and_owner(heading: str) -> tuple[str, str] | None:
    """`started` and `red` from `Red started`, or `role` and `2` from `Role of player 2`."""
    text = " ".join(words_of(heading)).removeprefix("did ")
    for kind, pattern in _ABOUT_A_PLAYER.items():
        for order in (f"(?P<owner>.+?) ({pattern})", f"({pattern}) (?P<owner>.+)"):
            if found := re.fullmatch(order, text):
                return kind, side_of(found["owner"])
    return None


def header_of(rows: Sequence[Sequence[str]]) -> tuple[int | None, tuple[int, int]]:
    """The index of the row of headings, and its rank: its counts of known roles and of cells with words.

    The first plausible row that has scores beneath it wins, unless a wider table starts further down.
    """
    found, best, has_scores_beneath = None, (0, 0), False
    for at, cells in enumerate(rows):
        roles, words = rank = _rank(cells)
        starts_a_table = roles > 2 or (roles > 0 and words > best[1])
        if rank > best and (starts_a_table or not has_scores_beneath):
            found, best, has_scores_beneath = at, rank, False
        elif found is not None and len(cells) <= len(rows[found]) and sum(map(is_score, cells)) > 1:
            has_scores_beneath = True
    return found, best


def _rank(cells: Sequence[str]) -> tuple[int, int]:
    roles = {role for role in map(role_of, cells) if role}
    wordy = sum(bool(re.match(r"\W*[^\W\d]", cell)) for cell in cells)
    # Cells such as "Player A" or "won" can make a row of results look like headings. With numbers, more must say so.
    is_sure = len(roles) > 2 or roles & _NEVER_A_VALUE
    if wordy < 2 or (len(roles) < 4 and any(map(readings, cells))) or (not is_sure and any(map(is_score, cells))):
        return 0, 0
    if "loser" not in roles and all(map(is_result, filter(None, cells))):
        return 0, 0
    if any(UNFINISHED.fullmatch(cell) and cells.count(cell) > 1 for cell in cells) and len(roles) < 3:
        return 0, 0
    return len(roles), wordy
