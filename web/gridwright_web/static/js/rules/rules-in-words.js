// The dialogs for rules that have no code. Each calls `done` once the journal has the change.

import { patch, post } from "../lib/api.js";
import { dialog, field, h, toast } from "../lib/dom.js";
import { count } from "../lib/words.js";

const WINS = { highest: "The highest score wins", lowest: "The lowest score wins", together: "Everyone wins or loses together" };

const winsMenu = (chosen) => h("select", Object.entries(WINS).map(([value, text]) => h("option", { value, selected: value === chosen }, text)));

/** A box that wraps a long rule, and in which Enter saves. */
function wordingBox(text) {
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  return h("textarea", { rows: 3, required: true, maxlength: 2000, autofocus: true, onkeydown }, text);
}

export const whyBox = (text) => h("textarea", { rows: 3, maxlength: 20000, placeholder: "What do you hope it will change?" }, text);

/** The `fields` of a rule in words on top of some rules. `save()` gives `done` the saved rule set. */
export function wordsForm({ reference, label }, done) {
  const text = wordingBox();
  const name = h("input", { maxlength: 80, placeholder: "If blank, it is named by its words" });
  const note = whyBox();
  async function save() {
    const saved = await post("/api/rule-sets", { rules: reference, tweaks: [text.value], name: name.value.trim() || undefined, note: note.value });
    await done(saved);
    toast(`Saved in the Diary as “${saved.name}”.`);
  }
  const about = h("p.hint", `It goes on top of ${label}, and is saved in the Diary as a rule set with games of its own.`);
  return { text, save, fields: [about, field("The rule", text), field("Name (optional)", name), field("Why (optional)", note)] };
}

export function addRule(rules, done) {
  const { save, fields } = wordsForm(rules, done);
  dialog("Add a rule in words", "Add", save, fields);
}

/** Adds a game that has no code, and gives `done` the game. */
export function addPaperGame(done) {
  const title = h("input", { required: true, maxlength: 80, autofocus: true });
  const wins = winsMenu();
  const save = async () => done(await post("/api/games", { title: title.value, wins: wins.value }));
  dialog("Add a game on paper", "Add", save,
    h("p.hint", "It needs no code. Log it, add rules in words for its versions, and compare them."),
    field("Title", title), field("Who wins", wins));
}

const changeGame = (game, changes) => patch(`/api/games/${encodeURIComponent(game.name)}`, changes);

export function retitleGame(game, done) {
  const title = h("input", { required: true, maxlength: 80, autofocus: true, value: game.title });
  dialog("Retitle the game", "Save", () => changeGame(game, { title: title.value }).then(done),
    h("p.hint", `It keeps its sessions and rule sets, and is still ${game.name} in commands.`),
    field("Title", title));
}

export function removeGame(game, done) {
  dialog(`Remove ${game.title}?`, "Remove", () => changeGame(game, { removed: true }).then(done),
    h("p.hint", "A game can be removed only while it has no sessions. Its saved rule sets go with it. Adding a game with this title brings it all back."));
}

export function correctWins(game, done) {
  const wins = winsMenu(game.wins);
  async function save() {
    const { changed } = await post("/_/wins", { rules: `${game.name}:${game.default}`, wins: wins.value });
    await done();
    if (changed > 0) toast(`That changed the winner of ${count(changed, "session")}.`);
  }
  dialog("Correct who wins", "Save", save,
    h("p.hint", `This is for every version of ${game.title}, and the games already logged. A winner who was named stays the winner.`),
    field("Who wins", wins));
}

export function mendWording({ key, text }, done) {
  const wording = wordingBox(text);
  dialog("Mend the wording", "Save", () => post("/_/wording", { key, text: wording.value }).then(done),
    h("p.hint", "It stays the same rule, and keeps its games. For a different rule, add another."),
    field("The rule", wording));
}

/** `choices` are the rules with code that the words might be, each with its `reference` and `label`. */
export function declareSame(rules, choices, done) {
  const coded = h("select", { required: true }, h("option", { value: "" }, "Choose…"),
    choices.map(({ reference, label }) => h("option", { value: reference }, label)));
  dialog("These rules have code now", "They are the same", () => post("/_/same-rules", { rules, coded: coded.value }).then(done),
    h("p.hint", "Their games will count together, and you can undo that. If the coded rules are not listed, set their switches and save them first."),
    field("The rules with code", coded));
}

export const declareDifferent = (rules) => post("/_/same-rules", { rules });
