// Turning data into words.

import { sidesIn } from "./sides.js";

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The server's messages start in lower case, and most have no full stop. */
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

/** A message of these kinds may start with a name, whose case must be kept, so words of our own go before it. */
const OPENINGS = {
  rules: "These rules cannot be used",
  fields: "That was not accepted",
  study: "These claims cannot be tested",
  sweep: "This sweep cannot be run",
  loading: "It did not load",
};

export const refusal = (kind, message) => sentence(OPENINGS[kind] ? `${OPENINGS[kind]}: ${message}` : message);

const FIELD_NAMES = { ["played_on"]: "date", first: "who started", spec: "rules", text: "wording", tweaks: "rule in words", answers: "feedback" };

/** ["players", "0", "name"] is "player 1, name". */
function fieldName(path) {
  const words = path.filter((part) => part !== "_schema").map((part) => (/^\d+$/.test(part) ? Number(part) + 1 : (FIELD_NAMES[part] ?? part.replaceAll("_", " "))));
  return words.join(", ").replace(/s?, (\d+)/g, " $1");
}

/** The server's reasons, which come by place and then by field, each under the name that a person would give its field. */
export function fieldProblems(errors) {
  const lines = (reasons, path) => (Array.isArray(reasons)
    ? reasons.map((reason) => [fieldName(path), reason].filter(Boolean).join(": "))
    : Object.entries(reasons).flatMap(([part, inner]) => lines(inner, [...path, part])));
  return Object.values(errors).flatMap((reasons) => lines(reasons, [])).join(" ");
}

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const day = (iso) =>
  new Date(`${iso}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });

const localDate = (moment) => new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export const today = () => localDate(new Date());

/** The day, where the reader is, of a moment that was stored in UTC. */
export const dayOf = (timestamp) => day(localDate(new Date(timestamp)));

export const duration = (minutes) => (minutes < 1 ? "under a minute" : `${Math.round(minutes)} min`);

const sideName = ([first, ...others]) => (others.length > 0 ? first.team : first.name);

export const sharedWin = (sides) => `${listed(sides.map(sideName))} share the win`;

/** Bots of one kind share a name, so their seats tell them apart. */
const toldApart = (players) => players.map((player, seat) =>
  (player.bot && players.some((other) => other !== player && other.name === player.name) ? { ...player, name: `${player.name} in seat ${seat + 1}` } : player));

export function outcome(session) {
  if (session.status !== "finished") return session.status === "playing" ? "In progress" : "Abandoned";
  const players = toldApart(session.players);
  const sides = sidesIn({ ...session, players });
  const won = sides.filter(([player]) => player.winner);
  if (session.nobody_won) return players.length === 1 ? `${players[0].name} lost` : sides.length === 1 ? "Everyone lost" : "Nobody won";
  if (won.length === 0) return sides.length === 1 && players.some(({ score }) => score !== null) ? "Played for a score" : "No winner recorded";
  if (won.length > 1) return sharedWin(won);
  if (won[0].length === 1) return `${won[0][0].name} wins`;
  return sides.length === 1 ? "Everyone won" : `${listed(won[0].map(({ name }) => name))} win as a team`;
}

function columnName(x) {
  const letter = (index) => String.fromCharCode(97 + index);
  return (x >= 26 ? letter(Math.floor(x / 26) - 1) : "") + letter(x % 26);
}

export const cellName = ([x, y]) => `${columnName(x)}${y + 1}`;
