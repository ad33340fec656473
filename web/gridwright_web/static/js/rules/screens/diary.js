// Diary: the saved rule sets as a history of what was tried, why, and what came of it.

import { address, get, patch } from "../../lib/api.js";
import { button, dialog, emptyState, field, h, heading, render } from "../../lib/dom.js";
import { declareDifferent } from "../rules-in-words.js";
import { sheet } from "../../lib/sheet.js";
import { count, dayOf, listed } from "../../lib/words.js";

const change = (saved, changes) => patch(`/api/rule-sets/${encodeURIComponent(saved.slug)}`, changes);

function write(saved, redraw) {
  const name = h("input", { required: true, maxlength: 80, value: saved.name });
  const [note, conclusion] = [saved.note, saved.conclusion].map((text) => h("textarea", { rows: 4, maxlength: 20000 }, text));
  conclusion.autofocus = true;
  // Only what was changed here is sent, so that another window's changes to the rest stand.
  const fields = Object.entries({ name, note, conclusion }).map(([key, input]) => ({ key, input, was: input.value }));
  const save = () => change(saved, Object.fromEntries(fields.filter((it) => it.input.value !== it.was).map((it) => [it.key, it.input.value]))).then(redraw);
  dialog(saved.name, "Save", save, field("Name", name), field("Why", note), field("Conclusion", conclusion));
}

const withOldText = (line) => ({ ...line, text: [line.text, line.was && h("span.was", `Was: ${line.was}`)] });

function entry({ saved, depth, base, base_label: baseLabel, changes, sessions, other_names: others, coded_as: coded }, redraw) {
  const reference = `@${saved.slug}`;
  const said = (label, text) => text && h("p.notes", h("b", `${label}. `), text);
  return h(`article.card.stack.tight.diary-entry.${depth ? "child" : ""}`, { style: `--depth: ${Math.min(depth, 4)}` },
    h("div", h("h3", saved.name), h("p.hint", `${reference} · ${dayOf(saved.created_at)} · made from ${baseLabel}`)),
    changes.length ? sheet(changes.map(withOldText)) : others.length === 0 && h("p.hint", "The rules are the same."),
    others.length > 0 && h("p.hint", `The same rules are also saved as ${listed(others)}, and share their sessions.`),
    coded && h("p.hint", `Declared the same as ${coded}. `, button(".link", "Undo", () => declareDifferent(reference).then(redraw))),
    said("Why", saved.note),
    said("Conclusion", saved.conclusion),
    h("div.row.links",
      h("a", { href: address("/sessions", { rules: reference }) }, count(sessions, "session")),
      changes.length > 0 && h("a", { href: address("/compare", { rules: [base, reference] }) }, "Compare with what it came from"),
      h("a", { href: address("/rules", { spec: reference }) }, "Build on it"),
      !saved.conclusion && button(".link", "Write a conclusion", () => write(saved, redraw)),
      button(".link", "Edit", () => write(saved, redraw)),
      button(".link", saved.archived ? "Bring back" : "Archive", () => change(saved, { archived: !saved.archived }).then(redraw))));
}

/** The entries under the title of each game. */
function byGame(entries, redraw) {
  const titles = [...new Set(entries.map(({ game }) => game))];
  return titles.map((title) => h("section.stack", h("h2", title), entries.filter(({ game }) => game === title).map((found) => entry(found, redraw))));
}

export async function diaryScreen() {
  const element = h("div.narrow.roomy");

  /** A change is drawn in place, so that the page stays where it was scrolled to. */
  async function draw() {
    const entries = await get("/_/diary");
    const archived = entries.filter((it) => it.saved.archived);
    render(element, heading("Diary", "Each saved rule set: what changed, why, and what you concluded."),
      entries.length ? byGame(entries.filter((it) => !it.saved.archived), draw) : emptyState("Nothing saved yet", "Change some rules and press Save as… to begin the diary.",
        h("a.button.primary", { href: "/rules" }, "Rules")),
      archived.length > 0 && h("details", { open: element.querySelector("details")?.open },
        h("summary", `Archived (${archived.length})`), h("div.stack", byGame(archived, draw))));
  }

  await draw();
  return element;
}
