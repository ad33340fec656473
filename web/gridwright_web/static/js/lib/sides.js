// Sides: the players who win or lose as one. These follow the server's rules, so that a form can show what it will say.

export const nameKey = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/** Everyone, in a co-operative game; or else each team, and each player who has none. */
export function sidesOf(players, together) {
  if (together) return [players];
  const sides = new Map();
  for (const player of players) {
    const key = nameKey(player.team ?? "") || player;
    sides.set(key, [...(sides.get(key) ?? []), player]);
  }
  return [...sides.values()];
}

/** A team's score is given once or repeated, or else is added up between teams of one size. The rules' own teams always add up. Null if it is not known. */
function sideScores(sides, areDeclared) {
  const given = sides.map((side) => side.map((player) => player.score).filter((score) => score !== null));
  const firsts = given.map((scores) => scores[0]);
  if (given.every((scores) => scores.length === 1)) return firsts;
  if (given.flat().length < sides.flat().length) return null;
  if (!areDeclared && given.every((scores) => new Set(scores).size === 1)) return firsts;
  if (!areDeclared && new Set(sides.map((side) => side.length)).size > 1) return null;
  return given.map((scores) => Number(scores.reduce((sum, score) => sum + score).toFixed(6)));
}

/** The players whom the scores make winners. With nobody to beat, a score is not a win. */
export function bestByScore(sides, lowestWins, areDeclared) {
  const scores = sides.length > 1 && sideScores(sides, areDeclared);
  if (!scores) return [];
  const best = lowestWins ? Math.min(...scores) : Math.max(...scores);
  return sides.filter((_, index) => scores[index] === best).flat();
}

/** A session's sides. On the screen the rules decide, so teams that they parted were only labels. */
export function sidesIn({ players, source, together }) {
  const sides = sidesOf(players, together);
  const isParted = sides.some((side) => side.some(({ winner }) => winner !== side[0].winner));
  return source === "screen" && isParted ? players.map((player) => [player]) : sides;
}

export function hasPersonInSeveralSeats({ players }) {
  const people = players.filter((player) => !player.bot).map((player) => nameKey(player.name));
  return new Set(people).size < people.length;
}
