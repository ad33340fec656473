// The options that a sweep varies, as rows of controls. They are read and written as the command's `--range` takes them.

import { button, field, h, render } from "../lib/dom.js";
import { requireOrder } from "./form-menus.js";
import { capital } from "../lib/words.js";

function numberControls({ low, high, value }, text) {
  const around = [Math.max(low, value - 1), Math.min(high, value + 1), 1];
  const [from, to, step] = (text?.split(/\.\.|:/) ?? around).map((it) => h("input", { type: "number", required: true, min: low, max: high, value: it }));
  const span = () => to.valueAsNumber - from.valueAsNumber;
  function check() {
    requireOrder(from, to);
    Object.assign(step, { min: 1, max: span() > 0 ? span() : "" });
  }
  from.oninput = to.oninput = check;
  check();
  const numbers = () => [from, to, step].map((input) => input.value && input.valueAsNumber);
  return {
    element: h("div.amounts", field("From", from), field("To", to), field("In steps of", step)),
    read: () => `${numbers()[0]}..${numbers()[1]}:${numbers()[2]}`,
    size: () => ([from, to, step].every((input) => input.validity.valid) ? Math.floor(span() / step.valueAsNumber) + 1 : NaN),
  };
}

function tickedControls({ choices, label }, text) {
  const values = choices?.map((it) => [it, capital(it)]) ?? [["false", "Off"], ["true", "On"]];
  const boxes = values.map(([value]) => h("input", { type: "checkbox", value, checked: text?.split(",").includes(value) ?? true }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const check = () => boxes[0].setCustomValidity(ticked().length < 2 ? "Tick at least two, or remove this option." : "");
  check();
  return {
    element: h("div.row.ticked", { role: "group", "aria-label": label, oninput: check }, boxes.map((box, index) => h("label.check", box, values[index][1]))),
    read: () => ticked().join(","),
    size: () => (ticked().length < 2 ? NaN : ticked().length),
  };
}

/** `size()` is how many combinations the rows make, or NaN while one is amiss. `changed()` is called when one comes or goes. */
export function rangeRows(game, texts, changed) {
  const options = [game, ...game.variants.filter((it) => !it.unfit)].flatMap((owner) => owner.options
    .filter((it) => it.type !== "number" || it.high > it.low)
    .map((it) => (owner === game ? { ...it, key: it.name } : { ...it, key: `${owner.name}.${it.name}`, label: `${owner.title}: ${it.label}`, variant: owner })));
  const rows = new Map();
  const list = h("div.stack.tight");
  const picker = h("select.adding", { "aria-label": "Add an option to vary" });

  function offer() {
    const left = options.filter(({ key }) => !rows.has(key));
    render(picker, h("option", { value: "" }, "+ Add an option to vary"), left.map(({ key, label }) => h("option", { value: key }, label)));
    picker.hidden = left.length === 0;
  }
  function add(key, text) {
    const option = options.find((it) => it.key === key);
    if (!option) return;
    const { label, type, low, high, variant } = option;
    const controls = (type === "number" ? numberControls : tickedControls)(option, text);
    const hints = [type === "number" && `It can be ${low} to ${high}.`, variant && !variant.on && `This turns ${variant.title} on, unless that is ticked above to try both ways.`];
    const row = h("div.picked", { role: "group", "aria-label": label },
      h("div.wide", h("b", label), h("p.hint", hints.filter(Boolean).join(" "))), controls.element,
      button(".quiet", "×", remove, { "aria-label": `Do not vary ${label}` }));
    function remove() {
      rows.delete(key);
      row.remove();
      offer();
      changed();
    }
    rows.set(key, controls);
    list.append(row);
  }

  picker.onchange = () => {
    add(picker.value);
    offer();
    changed();
  };
  for (const text of texts) add(...text.split("="));
  offer();
  return {
    element: options.length > 0 && h("div.stack.tight", h("h3", "Try other values"), list, picker),
    read: () => [...rows].map(([key, it]) => `${key}=${it.read()}`),
    size: () => [...rows.values()].reduce((product, it) => product * it.size(), 1),
  };
}
