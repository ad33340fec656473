// Diary: the saved rule sets as a history of what was tried, why, and what came of it.

import { address, get, post } from "../api.js";
import { button, dialog, emptyState, field, h, heading } from "../dom.js";
import { reload } from "../router.js";
import { sheet } from "../sheet.js";
import { count, day } from "../words.js";

function write(saved) {
  const [note, conclusion] = [saved.note, saved.conclusion].map((text) => h("textarea", { rows: 4, maxlength: 20000 }, text));
  conclusion.autofocus = true;
  const save = () => post("/_/diary", { slug: saved.slug, note: note.value, conclusion: conclusion.value }).then(reload);
  dialog(saved.name, "Save", save, field("Why", note), field("Conclusion", conclusion));
}

function entry({ saved, depth, base, base_label: baseLabel, changes, sessions }) {
  const reference = `@${saved.slug}`;
  const said = (label, text) => text && h("p.notes", h("b", `${label}. `), text);
  return h(`article.card.stack.tight.diary-entry.${depth ? "child" : ""}`, { style: `--depth: ${Math.min(depth, 4)}` },
    h("div", h("h2", saved.name), h("p.hint", `${reference} · ${day(saved.created_at.slice(0, 10))} · made from ${baseLabel}`)),
    changes.length ? sheet(changes) : h("p.hint", "The rules are the same."),
    said("Why", saved.note),
    said("Conclusion", saved.conclusion),
    h("div.row.links",
      h("a", { href: address("/sessions", { rules: reference }) }, count(sessions, "session")),
      changes.length > 0 && h("a", { href: address("/compare", { rules: [base, reference] }) }, "Compare with what it came from"),
      h("a", { href: address("/rules", { spec: reference }) }, "Build on it"),
      button(".link", saved.conclusion ? "Edit" : "Write a conclusion", () => write(saved))));
}

export async function diaryScreen() {
  const entries = await get("/_/diary");
  return h("div.narrow.roomy", heading("Diary", "Each saved rule set: what changed, why, and what you concluded."),
    entries.length ? entries.map(entry) : emptyState("Nothing saved yet", "Change some rules and press Save as… to begin the diary.",
      h("a.button.primary", { href: "/rules" }, "Rules")));
}
