// Importing a file: a preview of how it is read, which follows each correction.

import { latestOnly, post } from "../lib/api.js";
import { button, field, form, h, render } from "../lib/dom.js";
import { answerButtons, columnTable } from "./import-columns.js";
import { labelMenus } from "./import-labels.js";
import { scoreLine } from "../lib/seats.js";
import { count, day, sentence } from "../lib/words.js";

const LARGEST_MB = 50;
const SETTINGS = {
  wins: ["Who wins", { highest: "The highest score", lowest: "The lowest score", together: "Everyone or nobody" }],
  seats: ["If seats outnumber names", { "one-person": "One person ran several", people: "They are different people" }],
  joined: ["A cell like “Red, Blue” is", { teams: "A team", names: "One name" }],
  split: ["If a row is a player, a play ends at", {
    "repeated-name": "A repeated name", "blank-row": "A blank row", pairs: "Every second row", date: "A new date",
  }],
  dates: ["Dates like 03/04/26 are", { "day-first": "Day first", "month-first": "Month first", "year-first": "Year first" }],
  decimal: ["Decimals are marked by", { point: "A point", comma: "A comma" }],
  encoding: ["Encoding", {
    "utf-8": "UTF-8", cp1252: "Western European", cp1250: "Central European", cp1251: "Cyrillic", cp1253: "Greek", cp1254: "Turkish",
    cp1257: "Baltic", "mac-roman": "Old Macintosh", cp932: "Japanese", gb18030: "Chinese", cp949: "Korean",
  }],
};

/** What a merge does to the records that are here, a sentence each. */
export const changeList = (changes) => h("ul.changes", changes.map((text) => h("li", text)));

/** `done(report)` is called once a file has been imported. */
export function importer(menus, done) {
  const preview = h("div.stack");
  let file, hints, unfolded, recalledFrom;
  const picker = h("input", { type: "file", "aria-label": "File to import", onchange: choose });

  /** Keeps a copy, because a browser cannot read a chosen file once it has been saved anew. */
  async function choose() {
    const [chosen] = picker.files;
    if (!chosen) return showName();
    const before = file;
    try {
      if (chosen.size > LARGEST_MB * 1e6) throw new Error(`That file is larger than ${LARGEST_MB} MB. Split it or, if it is Gridwright's own export, use “gridwright import”.`);
      file = new File([await chosen.arrayBuffer().catch(() => Promise.reject(new Error("That file could not be read. Choose it again.")))], chosen.name);
    } catch (error) {
      return forget(error.message);
    }
    showName();
    [hints, unfolded, recalledFrom] = [{ labels: {}, columns: {} }, unfolded && before?.name === file.name, undefined];
    return load({ recall: true });
  }

  /** A browser tells of no change when the same file is chosen again, so the picker holds the copy instead. */
  function showName() {
    const shown = new DataTransfer();
    if (file) shown.items.add(file);
    picker.files = shown.files;
  }

  function forget(problem) {
    file = undefined;
    showName();
    return load({ problem });
  }

  function send(action, recall) {
    const body = new FormData();
    body.append("file", file);
    body.append("hints", JSON.stringify(hints));
    if (recall) body.append("recall", "yes");
    return post(`/_/${action}`, body);
  }

  const load = latestOnly(({ recall, problem } = {}) =>
    (file ? send("preview", recall).catch((error) => ({ failed: error.message, retry: () => load({ recall }) })) : { failed: problem }), draw);

  function correct(change) {
    change();
    return load();
  }

  const select = (id, options, value, set, attributes) =>
    h("select", { id, onchange: ({ target }) => correct(() => set(target.value || undefined)), ...attributes },
      Object.entries(options).map(([it, label]) => h("option", { value: it, selected: it === (value ?? "") }, label)));

  /** For a change after which the file may have other columns and labels. */
  const startAfresh = (changes) => Object.assign(hints, { labels: {}, columns: {} }, changes);

  function settings({ sheets, error }) {
    const header = h("input", { id: "header", type: "number", min: 0, placeholder: "Work it out", value: hints.header,
      onchange: () => correct(() => startAfresh({ header: header.value ? header.valueAsNumber : undefined })) });
    const byName = {
      ...Object.fromEntries(Object.entries(SETTINGS).map(([name, [label, options]]) =>
        [name, field(label, select(name, { "": "Work it out", ...options }, hints[name], (value) => Object.assign(hints, { [name]: value }, name === "encoding" && { labels: {} })))])),
      header: field("Headings row (0: none)", header),
      sideways: field("Plays run", select("sideways", { "": "Down the sheet", across: "Across, a column each" }, hints.sideways ? "across" : "",
        (value) => startAfresh({ sideways: value ? true : undefined }))),
      sheet: sheets.length > 1 && field("Sheet", select("sheet", { "": "Work it out", ...Object.fromEntries(sheets.map((it) => [it, it])) }, hints.sheet,
        (sheet) => startAfresh({ sheet }))),
    };
    const isUrgent = (name) => (name === error?.hint && !error.answers.length) || name === "sheet" || name in hints;
    return [true, false].map((urgent) => h("div.options", Object.keys(byName).filter((name) => isUrgent(name) === urgent).map((name) => byName[name])));
  }

  function setRole({ position, role }, value) {
    // Sent last, so that it overrides a recalled role that names the same column by its heading.
    delete hints.columns[`#${position + 1}`];
    hints.columns[`#${position + 1}`] = value;
    if ([role, value].includes("rules")) hints.labels = {};
  }

  function take({ columns, settings: chosen }) {
    if ("header" in chosen || "sideways" in chosen) startAfresh({});
    Object.assign(hints, chosen, chosen.names && { names: { ...hints.names, ...chosen.names } });
    for (const [position, role] of Object.entries(columns)) setRole({ position: Number(position) }, role);
  }

  const startOver = () => correct(() => ([hints, recalledFrom] = [{ labels: {}, columns: {} }, undefined]));

  function draw(reading) {
    if ("failed" in reading) return render(preview, reading.failed && h("p.problem", { role: "alert" }, reading.failed), reading.retry && h("div.row", button("", "Try again", reading.retry)));
    if (reading.recalled) [hints, recalledFrom] = [{ ...hints, ...reading.recalled.hints }, reading.recalled.file];
    const { error, columns, labels, sessions, imported, changes, conflicts, problems, roles, changes_anything: changesAnything } = reading;
    const [urgent, others] = settings(reading);
    const additions = [
      reading.rule_sets > 0 && count(reading.rule_sets, "saved rule set"),
      reading.other_rules > 0 && `${reading.other_rules} more to the paper games and rules in words`,
      reading.exploits > 0 && count(reading.exploits, "pinned exploit"),
      reading.beliefs > 0 && count(reading.beliefs, "belief"),
    ].filter(Boolean);
    const go = async () => {
      const report = await send("import");
      if (report.error) throw new Error(sentence(report.error.message));
      await done(report);
    };
    return render(preview,
      recalledFrom && h("div.row.spread", h("p.hint", `Read with the choices that you made for ${recalledFrom}.`), button(".link", "Start afresh", startOver)),
      error && h(`p.${error.hint ? "caution" : "problem"}`, { role: "alert" }, sentence(error.message)),
      error && !error.hint && h("p.hint", "Correct the file, save it and choose it again."),
      error && answerButtons(error.answers, (answer) => correct(() => take(answer))),
      changes.length > 0 && h("div.stack.tight", h("h3", "What will change here"), changeList(changes)),
      urgent,
      hints.names && h("div.row.spread",
        h("p.hint", Object.entries(hints.names).map(([text, name]) => `“${text}” is read as ${name === "?" ? "a blank" : name}. `)),
        button(".link", "Ask again", () => correct(() => delete hints.names))),
      labels.length > 0 && h("div.stack.tight", h("h3", "Rules"), h("div.options.broad", labelMenus(labels, hints.labels, menus.rule_sets, select))),
      sessions.length > 0 && h("div", h("h3", "Preview"), h("table.preview", h("tbody", sessions.map((it) =>
        h("tr", h("td", day(it.played_on)), h("td", it.label), h("td", scoreLine(it)), h("td.hint", it.first !== null && `${it.players[it.first].name} started`)))))),
      !error && problems.map((text) => h("p.caution", text)),
      additions.length > 0 && h("p", `It adds ${additions.join(" and ")}.`),
      conflicts.length > 0 && h("div.stack.tight", h("h3", "Yours is kept until you settle these"), conflicts.map((text) => h("p.caution", text))),
      h("details", { open: unfolded || error?.hint === "columns" || (error && !error.hint && columns.length > 0), ontoggle: ({ target }) => (unfolded = target.open) },
        h("summary", columns.length ? "Correct the columns, or how the file is read" : "Correct how the file is read"),
        h("div.stack", columnTable(columns, roles, error?.answers ?? [], (column, role) => correct(() => setRole(column, role))), others)),
      !error && form("", go, h("div.row", h("button.primary", { disabled: !changesAnything }, imported ? `Import ${count(imported, "session")}` : changesAnything ? "Merge" : "Import"),
        button("", "Cancel", () => forget()), !changesAnything && h("span.hint", "It has nothing new."))));
  }

  return [picker, preview];
}
