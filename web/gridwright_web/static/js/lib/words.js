// Turning data into words.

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

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const day = (iso) =>
  new Date(`${iso}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });

/** The day of a session. If its log gave none, only the day of the import is known. */
export const sessionDay = (session) => (session.undated ? `Undated, imported ${day(session.played_on)}` : day(session.played_on));

const localDate = (moment) => new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export const today = () => localDate(new Date());

/** The day, where the reader is, of a moment that was stored in UTC. */
export const dayOf = (timestamp) => day(localDate(new Date(timestamp)));

export const duration = (minutes) => (minutes < 1 ? "under a minute" : `${Math.round(minutes)} min`);

function columnName(x) {
  const letter = (index) => String.fromCharCode(97 + index);
  return (x >= 26 ? letter(Math.floor(x / 26) - 1) : "") + letter(x % 26);
}

export const cellName = ([x, y]) => `${columnName(x)}${y + 1}`;
