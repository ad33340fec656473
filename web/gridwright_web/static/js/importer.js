// Importing a file: a preview of how it is read, which follows each correction.

import { latestOnly, post } from "./api.js";
import { button, field, form, h, render } from "./dom.js";
import { labelMenus } from "./import-labels.js";
import { scoreLine } from "./seats.js";
import { count, day, sentence } from "./words.js";

const LARGEST_MB = 50;
const SETTINGS = {
  dates: ["Dates like 03/04/26 are", { "day-first": "Day first", "month-first": "Month first", "year-first": "Year first" }],
  decimal: ["Decimals are marked by", { point: "A point", comma: "A comma" }],
  encoding: ["Encoding", {
    "utf-8": "UTF-8", cp1252: "Western European", cp1250: "Central European", cp1251: "Cyrillic", cp1253: "Greek", cp1254: "Turkish",
    cp1257: "Baltic", "mac-roman": "Old Macintosh", cp932: "Japanese", gb18030: "Chinese", cp949: "Korean",
  }],
};

/** `done(report)` is called once a file has been imported. */
export function importer(menus, done) {
  const preview = h("div.stack");
  let hints, unfolded;
  const picker = h("input", { type: "file", "aria-label": "File to import", onchange: () => correct(() => ([hints, unfolded] = [{ labels: {}, columns: {} }, false])) });

  async function send(action) {
    if (picker.files[0].size > LARGEST_MB * 1e6) throw new Error(`That file is larger than ${LARGEST_MB} MB. Split it or, if it is Gridwright's own export, use “gridwright import”.`);
    const body = new FormData();
    body.append("file", picker.files[0]);
    body.append("hints", JSON.stringify(hints));
    return post(`/_/${action}`, body);
  }

  const load = latestOnly(() => send("preview").catch((error) => ({ failed: error.message })), draw);

  function correct(change) {
    change();
    return picker.files.length ? load() : render(preview);
  }

  const select = (id, options, value, set, attributes) =>
    h("select", { id, onchange: ({ target }) => correct(() => set(target.value || undefined)), ...attributes },
      Object.entries(options).map(([it, label]) => h("option", { value: it, selected: it === (value ?? "") }, label)));

  /** For a change after which the file may have other columns and labels. */
  const startAfresh = (changes) => Object.assign(hints, { labels: {}, columns: {} }, changes);

  function settings({ sheets, error }) {
    const header = h("input", { id: "header", type: "number", min: 1, placeholder: "Work it out", value: hints.header,
      onchange: () => correct(() => startAfresh({ header: header.valueAsNumber || undefined })) });
    const byName = {
      ...Object.fromEntries(Object.entries(SETTINGS).map(([name, [label, options]]) =>
        [name, field(label, select(name, { "": "Work it out", ...options }, hints[name], (value) => Object.assign(hints, { [name]: value }, name === "encoding" && { labels: {} })))])),
      header: field("The headings are in row", header),
      sheet: sheets.length > 1 && field("Sheet", select("sheet", { "": "Work it out", ...Object.fromEntries(sheets.map((it) => [it, it])) }, hints.sheet,
        (sheet) => startAfresh({ sheet }))),
    };
    const isUrgent = (name) => name === error?.hint || name === "sheet" || name in hints;
    return [true, false].map((urgent) => h("div.options", Object.keys(byName).filter((name) => isUrgent(name) === urgent).map((name) => byName[name])));
  }

  const columnRow = (roles) => ({ position, heading, role, examples }) => {
    function set(value) {
      hints.columns[`#${position + 1}`] = value;
      if ([role, value].includes("rules")) hints.labels = {};
    }
    return h("tr", h("th", heading), h("td.hint", examples.join(", ").slice(0, 60)),
      h("td", select(`column-${position}`, { [role]: role, ...roles }, role, set, { "aria-label": `Role of ${heading}` })));
  };

  function draw(reading) {
    if (reading.failed) return render(preview, h("p.problem", { role: "alert" }, reading.failed));
    const { error, columns, labels, sessions, imported, problems, roles } = reading;
    const [urgent, others] = settings(reading);
    const go = async () => {
      const report = await send("import");
      if (report.error) throw new Error(sentence(report.error.message));
      await done(report);
    };
    return render(preview,
      error && h(`p.${error.hint ? "caution" : "problem"}`, { role: "alert" }, sentence(error.message)),
      urgent,
      labels.length > 0 && h("div.stack.tight", h("h3", "Rules"), h("div.options.broad", labelMenus(labels, hints.labels, menus.rule_sets, select))),
      sessions.length > 0 && h("div", h("h3", "Preview"), h("table", h("tbody", sessions.map((it) =>
        h("tr", h("td", day(it.played_on)), h("td", it.label), h("td", scoreLine(it)), h("td.hint", it.first !== null && `${it.players[it.first].name} started`)))))),
      problems.map((text) => h("p.caution", text)),
      h("details", { open: unfolded || error?.hint === "columns" || (error && !error.hint && columns.length > 0), ontoggle: ({ target }) => (unfolded = target.open) },
        h("summary", columns.length ? "Correct the columns, or how the file is read" : "Correct how the file is read"),
        h("div.stack", columns.length > 0 && h("table.roles", h("thead", h("tr", ["Column", "For example", "Read as"].map((it) => h("th", it)))), h("tbody", columns.map(columnRow(roles)))), others)),
      !error && form("", go, h("div.row", h("button.primary", imported ? `Import ${count(imported, "session")}` : "Import"),
        button("", "Cancel", () => correct(() => (picker.value = ""))), imported === 0 && h("span.hint", "It has no new sessions."))));
  }

  return [picker, preview];
}
