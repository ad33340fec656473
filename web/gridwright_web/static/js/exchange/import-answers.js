// What a person has said about a file, as a list, so that any one answer can be taken back.
// An answer is { words, hints }, or { words, fresh: true } to ignore how the sheet was read before.

const TABLES = ["columns", "labels", "names"];
const CONSENTS = ["accept", "lookalikes", "but"];

/** The hints that all the answers add up to. A later answer overrides an earlier one. */
export function hintsOf(answers) {
  const all = answers.map(({ hints }) => hints ?? {});
  const table = (name) => [name, Object.fromEntries(all.flatMap((hints) => Object.entries(hints[name] ?? {})))];
  return Object.assign({}, ...all, Object.fromEntries(TABLES.map(table)));
}

/** One of the server's possible answers, as an answer. */
export function answerFrom({ meaning, columns, settings }) {
  const roles = Object.entries(columns).map(([position, role]) => [columnKey(Number(position)), role]);
  return { words: meaning, hints: { ...settings, ...(roles.length > 0 && { columns: Object.fromEntries(roles) }) } };
}

export const columnKey = (position) => `#${position + 1}`;

/** What some hints are about, such as `wins` and `columns #3`. */
const subjectsOf = (hints = {}) =>
  Object.entries(hints).flatMap(([name, value]) => (TABLES.includes(name) ? Object.keys(value).map((key) => `${name} ${key}`) : name));

/** Agreeing to one reading is no agreement to another, so these go whenever the reading may change. */
export const withoutConsent = (answers) => answers
  .map((answer) => ({ ...answer, hints: Object.fromEntries(Object.entries(answer.hints ?? {}).filter(([name]) => !CONSENTS.includes(name))) }))
  .filter(({ hints, fresh }) => fresh || Object.keys(hints).length > 0);

/** Without the answers that are about nothing but these hints. */
export function withoutHints(answers, hints) {
  const subjects = subjectsOf(hints);
  return answers.filter((answer) => answer.fresh || !subjectsOf(answer.hints).every((subject) => subjects.includes(subject)));
}

/** Without the answers that no longer hold once these hints change. `alsoOutdated` names more tables of hints. */
export function withoutOutdated(answers, hints, alsoOutdated = []) {
  const movesColumns = ["header", "sideways", "sheet"].some((name) => name in hints);
  const outdated = movesColumns ? TABLES : "encoding" in hints ? ["labels", "names"] : alsoOutdated;
  return withoutHints(answers, hints).filter((answer) => !outdated.some((name) => answer.hints?.[name]));
}
