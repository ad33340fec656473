// The menus that say what a file's names for games and versions stand for.

import { field, h } from "../lib/dom.js";
import { count } from "../lib/words.js";

const NO_LABEL = "(none)";
const EVERY_UNKNOWN = "*";
const MOST_MENUS = 100;
const WAYS_TO_WIN = {
  "": "As the file says, or else the highest score",
  highest: "The highest score",
  lowest: "The lowest score",
  together: "Everyone together",
};

/**
 * A menu for each of a preview's labels. `answers` holds what has been chosen, by label, and is changed in place.
 * `select(id, options, value, set)` makes a menu that brings the preview up to date.
 */
export function labelMenus(labels, answers, ruleSets, select) {
  const rules = Object.fromEntries(ruleSets.map((it) => [it.reference, it.label]));
  const additions = {
    "new-game": { offer: "Add as a paper game", question: "Won by", choices: WAYS_TO_WIN },
    tweak: { offer: "Add as a rule in words", question: "On top of", choices: { "": "Choose…", ...rules } },
  };
  const offers = Object.fromEntries(Object.entries(additions).map(([word, { offer }]) => [word, offer]));

  function menu(id, label, caption, guess) {
    const answer = Object.hasOwn(answers, label) ? answers[label] : "";
    const [word, ...detail] = answer.split(":");
    const addition = Object.hasOwn(additions, word) && additions[word];
    const options = { "": answer ? "Work it out" : guess, ...(label !== NO_LABEL && offers), ...rules, skip: "Leave these out" };
    const set = (value) => (value ? (answers[label] = value) : delete answers[label]);
    const setDetail = (value) => set(value ? `${word}:${value}` : word);
    return h("div.stack.tight",
      field(caption, select(id, options, addition ? word : answer, set)),
      addition && field(addition.question, select(`${id}-detail`, addition.choices, detail.join(":"), setDetail)));
  }

  function labelMenu({ label, plays, skip, title }, index) {
    const caption = `${label === NO_LABEL ? "Plays that name no rules" : `“${label}”`} (${count(plays, "play")})`;
    return menu(`label-${index}`, label, caption, title ?? (skip ? "Leave these out" : "Choose…"));
  }

  const unknown = labels.filter((it) => !it.title && it.label !== NO_LABEL && !Object.hasOwn(answers, it.label));
  const hasMenuForAll = unknown.length > 1 || EVERY_UNKNOWN in answers;
  const mostPlayed = labels.length > MOST_MENUS ? [...labels].sort((one, other) => other.plays - one.plays) : labels;
  return [
    hasMenuForAll && menu("label-all", EVERY_UNKNOWN, "All that are unknown", "Choose one by one"),
    mostPlayed.slice(0, MOST_MENUS).map(labelMenu),
  ];
}
