// A sweep's targets as rows of menus. They are read and written as the command's `--target` takes them.

import { button, field, h, render } from "../lib/dom.js";
import { menu } from "./form-menus.js";
import { amountInput, fitTo, isPercent, measureMenu, requireOrder, unitOf } from "./measures.js";

const MOST_TARGETS = 20;
const WAYS = { fair: "A fair share", about: "About", least: "At least", most: "At most", between: "Between" };

function parsed(text) {
  const [name, wanted] = text.replaceAll("%", "").split("=");
  const [low, high] = wanted.split("..");
  if (wanted === "fair") return { name, way: "fair" };
  if (high === undefined) return { name, way: "about", first: low };
  if (Boolean(low) === Boolean(high)) return { name, way: "between", first: low, second: high };
  return { name, way: low ? "least" : "most", first: low || high };
}

function targetRow(metrics, start, remove) {
  const measure = measureMenu(metrics, start.name);
  const way = menu(Object.entries(WAYS), start.way);
  const [first, second] = [amountInput(start.first), amountInput(start.second)];
  const amounts = h("div.amounts");
  const metric = () => metrics.find(({ name }) => name === measure.value);

  function draw() {
    const [fair] = way.options;
    fair.hidden = fair.disabled = measure.value !== "first_mover";
    if (fair.hidden && fair.selected) way.value = "about";
    const labelled = (label, input) => field(unitOf(metric()) ? `${label} (${unitOf(metric())})` : label, fitTo(metric(), input));
    render(amounts, way.value === "between" ? [labelled("From", first), labelled("To", second)] : way.value !== "fair" && labelled("Value", first));
    requireOrder(first, second);
  }
  function read() {
    // A box takes 1e-7, which the server does not.
    const [one, two] = [first, second].map((input) => input.value && `${Number(input.valueAsNumber.toFixed(6))}${isPercent(metric()) ? "%" : ""}`);
    return `${measure.value}=${{ fair: "fair", about: one, least: `${one}..`, most: `..${one}`, between: `${one}..${two}` }[way.value]}`;
  }

  measure.oninput = () => {
    first.value = second.value = ""; // They were in another unit.
    draw();
  };
  way.oninput = draw;
  first.oninput = second.oninput = () => requireOrder(first, second);
  draw();
  const element = h("div.picked.aim", field("Measure", measure), field("Should be", way), amounts,
    button(".quiet", "×", remove, { "aria-label": "Remove this target" }));
  return { element, read };
}

/** `changed()` is called when a row comes or goes. */
export function targetRows(metrics, texts, changed) {
  const rows = new Set();
  const list = h("div.stack.tight");
  const adder = button(".link", "+ Add a target", () => {
    const taken = read().map((text) => parsed(text).name);
    add({ name: (metrics.find(({ name }) => !taken.includes(name)) ?? metrics[0]).name, way: "about" });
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

  texts.map(parsed).filter((it) => metrics.some(({ name }) => name === it.name)).forEach(add);
  return { element: [list, adder], read };
}
