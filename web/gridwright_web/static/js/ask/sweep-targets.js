// A sweep's targets as rows of menus. They are read and written as the command's `--target` takes them.

import { button, h } from "../lib/dom.js";
import { AIMS, expectationControl, wayOf } from "./expectation.js";

const MOST_TARGETS = 20;

/** `turns=12..20` as the values of an expectation's control. */
function fromText(text) {
  const [metric, wanted] = text.split("=");
  if (wanted === "fair") return { metric, way: "fair" };
  const ends = wanted.split("..").map((end) => (end ? parseFloat(end) / (end.endsWith("%") ? 100 : 1) : null));
  const range = { above: ends[0], below: ends.at(-1) };
  return { metric, way: ends.length === 1 ? "about" : wayOf(range), ...range };
}

function toText({ metric, way, above, below }) {
  // A box takes 1e-7, which the server does not.
  const [lower, upper] = [above, below].map((end) => (Number.isFinite(end) ? end.toFixed(9) : ""));
  return `${metric}=${{ fair: "fair", about: lower }[way] ?? `${lower}..${upper}`}`;
}

function targetRow(metrics, start, remove) {
  const control = expectationControl(metrics, start, "Should be", AIMS);
  const element = h("div.aim", control.element, button(".quiet", "×", remove, { "aria-label": "Remove this target" }));
  return { element, read: () => toText(control.read()) };
}

/** `changed()` is called when a row comes or goes. */
export function targetRows(metrics, texts, changed) {
  const rows = new Set();
  const list = h("div.stack.tight");
  const adder = button(".link", "+ Add a target", () => {
    const taken = read().map((text) => fromText(text).metric);
    add({ metric: (metrics.find(({ name }) => !taken.includes(name)) ?? metrics[0]).name, way: "about" });
    list.lastChild.querySelector("select").focus();
    changed();
  });
  const read = () => [...rows].map((row) => row.read());

  function add(start) {
    const row = targetRow(metrics, start, () => {
      rows.delete(row);
      row.element.remove();
      adder.hidden = false;
      changed();
    });
    rows.add(row);
    list.append(row.element);
    adder.hidden = rows.size >= MOST_TARGETS;
  }

  texts.map(fromText).filter(({ metric }) => metrics.some(({ name }) => name === metric)).forEach(add);
  return { element: [list, adder], read };
}
