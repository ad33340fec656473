// Import and export: the logs that a team already has, the way out for its data, and its players' names.

import { get, post } from "../../lib/api.js";
import { button, dialog, field, h, heading, toast } from "../../lib/dom.js";
import { chosenFile, filePicker } from "../chosen-file.js";
import { changeList, deletedAmong } from "../import-outcome.js";
import { importer } from "../importer.js";
import { loadMenus } from "../../rules/menus.js";
import { go, reload, remember } from "../../lib/router.js";
import { count, dayOf } from "../../lib/words.js";

const MOST_CLASHES_SHOWN = 50;

async function undoImport(id) {
  const path = `/_/imports/${id}/undo`;
  const { summary: warning } = await get(path);
  async function undo() {
    const { summary } = await post(path);
    await reload();
    toast(summary);
  }
  dialog("Undo this import?", "Undo the import", undo, h("p", warning));
}

function pastImport({ id, file, sessions, changes, created_at: at }) {
  const about = [sessions > 0 ? count(sessions, "session") : changes.length === 0 && "no sessions", dayOf(at)];
  return h("div",
    h("div.row.spread", h("span", file, h("span.hint", about.filter(Boolean).map((it) => ` · ${it}`))),
      button("", "Undo", () => undoImport(id), { "aria-label": `Undo the import of ${file}` })),
    changes.length > 0 && h("details", h("summary", `Changed ${count(changes.length, "record")}`), changeList(changes)));
}

const PREVIEW = "/data?preview";

/** The preview is over, so its address leads back to this screen. */
function closePreview() {
  chosenFile.drop();
  remember("/data");
}

function importCard(card, imports) {
  const waiting = chosenFile.read();
  const problem = h("p.problem", { role: "alert" });
  const lost = waiting && !waiting.file && `${waiting.name} was too large to keep through a reload. Choose it again, and your answers will still be there.`;
  return card("Import", "A spreadsheet, a BG Stats export, BoardGameGeek plays, or Gridwright's own export.",
    filePicker(".drop-zone", [h("b", "Choose a file, or drop it here"), h("span.hint", "You see how it is read before anything is stored.")],
      () => go(PREVIEW), (message) => (problem.textContent = message)),
    problem,
    lost && h("p.caution", lost),
    waiting?.file && h("p", h("a", { href: PREVIEW }, `Go on with ${waiting.name}`), h("span.hint", " · not imported yet")),
    imports.map(pastImport));
}

async function imported({ id, imported: sessions, deleted, updated_in_words: updated, conflicts }) {
  closePreview();
  await (conflicts.length > 0 || sessions === 0 ? reload() : go("/sessions"));
  const said = [
    !id && "It has nothing new: the journal has all of it already.",
    id && (sessions > 0 || !updated) && `Imported ${count(sessions, "session")}.${deletedAmong({ deleted })}`,
    updated && `Updated ${updated}.`,
    conflicts.length > 0 && `${conflicts.length} to settle.`,
  ];
  toast(said.filter(Boolean).join(" "), id && button(".link", "Undo", () => undoImport(id)));
}

async function settle(clashes, keep) {
  const refusal = await post("/_/clashes", { ids: clashes.map(({ id }) => id), keep }).then(() => null, (error) => error);
  if (refusal) toast(refusal.message);
  await reload(); // After a refusal too: the list may have changed in another window.
}

function clashCard(clashes) {
  const choice = (clash, side, label) => button(".side", [h("span.hint", label), h("span", clash[side])], () => settle([clash], side));
  const all = (side, label) => button("", label, () =>
    dialog(`${label}?`, label, () => settle(clashes, side), h("p", `This settles all ${clashes.length} at once.`)));
  return h("section.card.stack",
    h("div", h("h2", "Changed on both laptops"), h("p.hint", "Yours counts until you choose. Your choice crosses with your next export.")),
    clashes.slice(0, MOST_CLASHES_SHOWN).map((clash) => h("div.clash", { role: "group", "aria-label": `${clash.record}, ${clash.subject}` },
      h("p", clash.session ? h("a", { href: `/sessions/${clash.session}` }, clash.record) : clash.record, ": ", h("strong", clash.subject)),
      choice(clash, "mine", "Keep mine"), choice(clash, "theirs", "Take theirs"))),
    clashes.length > MOST_CLASHES_SHOWN && h("p.hint", `And ${clashes.length - MOST_CLASHES_SHOWN} more.`),
    clashes.length > 1 && h("div.row", all("mine", "Keep all of mine"), all("theirs", "Take all of theirs")));
}

function rename(old, menus) {
  const name = h("input", { required: true, maxlength: 80, list: "names", value: old, autofocus: true });
  const warning = h("p.caution", { role: "status" });
  name.addEventListener("input", () => {
    const other = menus.players.find((it) => it !== old && it.toLowerCase() === name.value.trim().toLowerCase());
    warning.textContent = other ? `${old} and ${other} will become one person. That cannot be undone.` : "";
  });
  const save = () => post("/_/rename", { old, new: name.value }).then(reload);
  dialog(`Rename ${old}`, "Rename", save, field("New name, or another player's to merge them", name), warning, menus.names());
}

export async function dataScreen({ query, signal }) {
  if (query.has("preview") && chosenFile.read()?.file) return importer(await loadMenus(), signal, imported, () => (closePreview(), reload()));
  const [menus, { imports, clashes, people, secrets_warning: secretsWarning }] = await Promise.all([loadMenus(), get("/_/data")]);
  const card = (title, about, ...children) => h("section.card.stack", h("div", h("h2", title), h("p.hint", about)), children);
  const download = (kind, label) => h("a.button", { href: `/_/export.${kind}`, download: true }, label);
  return h("div.narrow.roomy", heading("Import and export"),
    clashes.length > 0 && clashCard(clashes),
    importCard(card, imports),
    card("Export", "JSON holds everything: a colleague imports it to merge your journal into theirs. The others are for spreadsheets.",
      h("div.row", download("json", "JSON"), download("xlsx", "Excel"), download("csv", "CSV")),
      secretsWarning && h("p.caution", secretsWarning)),
    people.length > 0 && card("Players", "Press a name to change it everywhere, or to merge it with another.",
      h("div.row", people.map(({ name, sessions, wins }) => button(".chip", `${name} · won ${wins} of ${sessions}`, () => rename(name, menus), { "aria-label": `Rename ${name}` })))));
}
