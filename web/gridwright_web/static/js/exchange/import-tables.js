// The sheet with a menu over each column, and the plays that it gives. Each is shown a page at a time.

import { h } from "../lib/dom.js";
import { scoreLine } from "../lib/seats.js";
import { count, day } from "../lib/words.js";
import { columnKey } from "./import-answers.js";

export const PAGE_SIZE = 10;

/** The items of a page, or null if the server's batch does not hold them all. */
export function pageOf({ start, total, items }, page) {
  const [from, to] = [page * PAGE_SIZE, Math.min((page + 1) * PAGE_SIZE, total)];
  return from >= start && to <= start + items.length ? items.slice(from - start, to - start) : null;
}

export const lastPage = ({ total }) => Math.max(Math.ceil(total / PAGE_SIZE) - 1, 0);

function pager(name, batch, page, turnTo) {
  const last = lastPage(batch);
  const turn = (to) => turnTo(name, Math.min(Math.max(to, 0), last));
  // A disabled button would lose the keyboard's focus.
  const step = (mark, words, to) =>
    h("button", { type: "button", id: `${words}-${name}`, "aria-label": `${words} ${name}`, "aria-disabled": String(to < 0 || to > last), onclick: () => turn(to) }, mark);
  const onchange = ({ target }) => turn((Math.round(target.valueAsNumber) || 1) - 1);
  return last > 0 && h("div.pager",
    step("‹", "Earlier", page - 1),
    h("input", { id: `page-${name}`, type: "number", min: 1, max: last + 1, value: page + 1, "aria-label": `Page of ${name}`, onchange }),
    h("span.hint", `of ${(last + 1).toLocaleString("en")}`),
    step("›", "Later", page + 1));
}

const panel = (title, about, controls, content) =>
  h("section.card.flush", h("div.row.spread.panel-top", h("div", h("h2", title), h("p.hint", about)), controls), content);

/** `change(answer, outdated)` gives a column another role. Columns that the question is about are marked. */
export function sheetPanel({ columns, rows, roles, error }, page, turnTo, change) {
  if (columns.length === 0) return null;
  const isDoubted = (column) => error?.answers.some((answer) => column.position in answer.columns);
  const classes = (column) => `${isDoubted(column) ? ".doubted" : ""}${column.role === "keep" ? ".kept" : ""}`;
  const cell = (row, column) => h(`td${classes(column)}`, h("div", { title: row.cells[column.position] }, row.cells[column.position]));
  return panel("The sheet", `${count(rows.total, "row")} and ${count(columns.length, "column")}. The menu over a column says how it is read.`, pager("rows", rows, page, turnTo),
    h("div.sheet-scroll", { id: "sheet-scroll", tabindex: 0, role: "region", "aria-label": "The sheet's rows" },
      h("table.sheet-grid",
        h("thead",
          h("tr.role-menus", h("td"), columns.map((column) => h(`td${classes(column)}`, roleMenu(column, roles, change)))),
          h("tr", h("th", h("span.unseen", "Row")), columns.map((column) => h(`th${classes(column)}`, { scope: "col" }, h("div", column.heading || columnKey(column.position)))))),
        h("tbody", pageOf(rows, page).map((row) =>
          h("tr", h("th", { scope: "row" }, row.number), columns.map((column) => cell(row, column))))))));
}

/** Scrolls the sheet sideways if the first column in question is out of sight. */
export function showDoubtedColumn(within) {
  const column = within.querySelector(".doubted");
  if (!column) return;
  const scroller = column.closest(".sheet-scroll");
  scroller.scrollLeft = Math.max(scroller.scrollLeft, column.offsetLeft + column.offsetWidth - scroller.clientWidth);
}

function roleMenu({ position, heading, role }, roles, change) {
  const option = ([value, words]) => h("option", { value, selected: value === role }, words);
  const isOffered = Object.values(roles).some((group) => role in group);
  const onchange = ({ target }) => change(
    { words: `“${heading}”: ${target.selectedOptions[0].text}`, hints: { columns: { [columnKey(position)]: target.value } } },
    [role, target.value].includes("rules") ? ["labels"] : []);
  return h("select", { id: `column-${position}`, "aria-label": `Role of ${heading}`, onchange },
    !isOffered && option([role, role]),
    Object.entries(roles).map(([label, group]) => h("optgroup", { label }, Object.entries(group).map(option))));
}

export function playsPanel({ plays }, page, turnTo) {
  const entry = (play, index) => h("li",
    h("span.hint.position", (page * PAGE_SIZE + index + 1).toLocaleString("en")),
    h("div.when", h("span", play.undated ? "No date" : day(play.played_on)), h("span.hint", play.label)),
    scoreLine(play),
    h("div.what", h("span", play.outcome, " ", play.practice && h("span.tag", "Practice")), play.first !== null && h("span.hint", `${play.players[play.first].name} started`)));
  return plays.total > 0 && panel("The plays", "Each becomes a session.", pager("plays", plays, page, turnTo),
    h("ol.new-plays", pageOf(plays, page).map(entry)));
}
