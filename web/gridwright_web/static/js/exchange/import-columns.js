// Saying what a sheet's columns are: by answering the importer's question, or from a menu for each.

import { button, h } from "../lib/dom.js";

/** A button for each way to settle a doubt. */
export function answerButtons(answers, take) {
  const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
  return answers.length > 0 && h("div.answers", { role: "group", "aria-label": "Which is right?" },
    answers.map((answer) => button("", capitalised(answer.meaning), () => take(answer))));
}

/** `roles` has the words for each role, in groups. Columns that any of the `answers` is about are marked. */
export function columnTable(columns, roles, answers, setRole) {
  const row = (column) => {
    const isInDoubt = answers.some((answer) => column.position in answer.columns);
    return h(`tr.${isInDoubt ? "doubted" : ""}`,
      h("th", column.heading),
      h("td.hint", column.examples.join(" · ").slice(0, 60)),
      h("td", roleMenu(column, roles, setRole)));
  };
  return columns.length > 0 && h("table.roles",
    h("thead", h("tr", ["Column", "For example", "Read as"].map((title) => h("th", title)))),
    h("tbody", columns.map(row)));
}

function roleMenu(column, roles, setRole) {
  const option = ([value, words]) => h("option", { value, selected: value === column.role }, words);
  const isOffered = Object.values(roles).some((group) => column.role in group);
  const onchange = ({ target }) => setRole(column, target.value);
  return h("select", { id: `column-${column.position}`, "aria-label": `Role of ${column.heading}`, onchange },
    !isOffered && option([column.role, column.role]),
    Object.entries(roles).map(([label, group]) => h("optgroup", { label }, Object.entries(group).map(option))));
}
