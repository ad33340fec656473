// The rare settings for how a file is read.

import { field, h } from "../lib/dom.js";

const SETTINGS = {
  wins: ["Who wins", { highest: "The highest score", lowest: "The lowest score", together: "Everyone or nobody", "first-named": "The first to be named" }],
  seats: ["If seats outnumber names", { "one-person": "One person ran several", people: "They are different people" }],
  joined: ["A cell like “Red, Blue” is", { teams: "A team", names: "One name" }],
  split: ["If a play has several rows, it ends at", {
    "repeated-name": "A repeated name", "blank-row": "A blank row", pairs: "Every second row", date: "A new date",
    threes: "Every third row", fours: "Every fourth row", winner: "The next winner",
    rounds: "The last of its rounds, which add up", "running-totals": "The last of its running totals",
  }],
  dates: ["Dates like 03/04/26 are", { "day-first": "Day first", "month-first": "Month first", "year-first": "Year first" }],
  decimal: ["Decimals are marked by", { point: "A point", comma: "A comma" }],
  encoding: ["Encoding", {
    "utf-8": "UTF-8", cp1252: "Western European", cp1250: "Central European", cp1251: "Cyrillic", cp1253: "Greek", cp1254: "Turkish",
    cp1257: "Baltic", "mac-roman": "Old Macintosh", cp932: "Japanese", gb18030: "Chinese", cp949: "Korean",
  }],
  sideways: ["Plays run", { true: "Across, a column each" }],
};

/** `options` are pairs of a value and its words. Choosing one calls `set(value, words)`. */
export const hintMenu = (id, options, chosen, set) =>
  h("select", { id, onchange: ({ target }) => set(target.value, target.selectedOptions[0].text) },
    options.map(([value, words]) => h("option", { value, selected: value === (chosen ?? "") }, words)));

/** A field for each setting, by the name of its hint. `own` and `change` are as for `labelMenus`. */
export function settingFields({ sheets, hints }, own, change) {
  function menu(name, label, options) {
    const recalled = !(name in own) && options.find(([value]) => value === String(hints[name]));
    const blank = recalled ? `${recalled[1]}, as last time` : "Work it out";
    const set = (value, words) => change({ words: value && `${label}: ${words}`, hints: { [name]: name === "sideways" || value } });
    return [name, field(label, hintMenu(name, [["", blank], ...options], own[name]?.toString(), set))];
  }
  const onchange = ({ target }) =>
    change({ words: target.value && (target.valueAsNumber ? `row ${target.value} holds the headings` : "it has no headings"), hints: { header: target.valueAsNumber } });
  return new Map([
    ...(sheets.length > 1 ? [menu("sheet", "Sheet", sheets.map((name) => [name, name]))] : []),
    ...Object.entries(SETTINGS).map(([name, [label, options]]) => menu(name, label, Object.entries(options))),
    ["header", field("Headings row (0: none)", h("input", { id: "header", type: "number", min: 0, placeholder: hints.header ?? "Work it out", value: own.header, onchange }))],
  ]);
}
