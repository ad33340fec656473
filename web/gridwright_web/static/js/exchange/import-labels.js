// The menus that say which game a file's plays are of, and what its names for games and versions stand for.

import { button, field, h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { addPaperGame } from "../rules/rules-in-words.js";
import { hintMenu } from "./import-settings.js";

const NO_LABEL = "(none)";
const EVERY_UNKNOWN = "*";
const MOST_MENUS = 100;
const WAYS_TO_WIN = [
  ["", "As the file says, or else the highest score"],
  ["highest", "The highest score"],
  ["lowest", "The lowest score"],
  ["together", "Everyone together"],
];

const isUnlabelled = (labels) => labels.length === 1 && labels[0].label === NO_LABEL;

/** Choosing a sheet's game also adds the versions that the game lacks. */
const gameAnswer = (name, title, hasVersions) =>
  ({ words: `they are plays of ${title}`, hints: { rules: name, ...(hasVersions && { labels: { [EVERY_UNKNOWN]: "tweak" } }) } });

/** A button that adds a game by its title and files the plays under it, if the file does not name its games. */
export function newGameButton({ labels, game_menu: gameMenu }, selector, change) {
  const added = ({ name, title }) => change(gameAnswer(name, title, Boolean(gameMenu)));
  return (gameMenu || isUnlabelled(labels)) && button(selector, "+ A new game", () => addPaperGame(added));
}

/** `own` are the hints that have been given on this screen. `change(answer)` gives another, or with no `words` takes one back. */
export function labelMenus({ labels, game_menu: gameMenu, hints }, own, ruleSets, change) {
  const rules = ruleSets.map(({ reference, label }) => [reference, label]);
  const additions = new Map([
    ["new-game", { offer: "Add as a paper game", question: "Won by", choices: WAYS_TO_WIN }],
    ["tweak", { offer: "Add as a rule in words", question: "On top of", choices: [["", hints.rules ? "The sheet's game" : "Choose…"], ...rules] }],
  ]);
  const offers = [...additions].map(([word, { offer }]) => [word, offer]);
  const answers = new Map(Object.entries(own.labels));

  function menu(id, label, name, caption, guess) {
    const answer = answers.get(label) ?? "";
    const [word, ...detail] = answer.split(":");
    const addition = additions.get(word);
    const options = [["", answer ? "Work it out" : guess], ...(label === NO_LABEL ? [] : offers), ...rules, ["skip", "Leave these out"]];
    const set = (value, words) => change({ words: value && `${name}: ${words}`, hints: { labels: { [label]: value } } });
    const setDetail = (value, words) => set(value ? `${word}:${value}` : word, value ? `${addition.offer} (${words})` : addition.offer);
    return h("div.stack.tight",
      field(caption, hintMenu(id, options, addition ? word : answer, set)),
      addition && field(addition.question, hintMenu(`${id}-detail`, addition.choices, detail.join(":"), setDetail)));
  }

  function labelMenu({ label, plays, skip, title }, index) {
    const name = label === NO_LABEL ? "Plays that name no rules" : `“${label}”`;
    return menu(`label-${index}`, label, name, `${name} (${count(plays, "play")})`, title ?? (skip ? "Leave these out" : "Choose…"));
  }

  if (isUnlabelled(labels)) {
    const [{ plays, title }] = labels;
    const set = (value, words) => change({ words: value && `they are plays of ${words}`, hints: { rules: value } });
    const chosen = rules.find(([reference, label]) => own.rules && (reference === own.rules || label === title))?.[0];
    return field(`Plays that name no rules (${count(plays, "play")})`, hintMenu("rules", [["", chosen ? "Work it out" : (title ?? "Choose…")], ...rules], chosen, set));
  }
  const unknown = labels.filter(({ title, label }) => !title && label !== NO_LABEL && !answers.has(label));
  const hasMenuForAll = !gameMenu && (unknown.length > 1 || answers.has(EVERY_UNKNOWN));
  const mostPlayed = labels.length > MOST_MENUS ? labels.toSorted((one, other) => other.plays - one.plays) : labels;
  return [
    gameMenu && field("Game", hintMenu("game", [...(gameMenu.chosen ? [] : [["", "Choose…"]]), ...gameMenu.titles], gameMenu.chosen,
      (name, title) => change(gameAnswer(name, title, true)))),
    hasMenuForAll && menu("label-all", EVERY_UNKNOWN, "All that are unknown", "All that are unknown", "Choose one by one"),
    mostPlayed.slice(0, MOST_MENUS).map(labelMenu),
  ];
}
