// A team's own number fields, such as rounds or teaching time.

import { button, field, h, render } from "../lib/dom.js";

const titleKey = (title) => title.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

export const numberIn = (input) => (input.value === "" ? null : Number(input.value));

/**
 * `offer(titles)` shows a field for each, `adder` makes others, and `read()` gives null for one that was emptied.
 * `typed()` gives `numbers` and `addedNumbers` as they stand, from which the fields can be drawn again.
 */
export function numberFields({ numbers = {}, addedNumbers = [] }) {
  const [offered, added] = [h("div.pair"), h("div.stack.tight")];
  const valueInput = (value) => h("input", { type: "number", step: "any", value });
  const inputs = new Map(Object.entries(numbers).map(([title, value]) => [title, valueInput(value)]));
  const extras = [];

  function offer(titles) {
    for (const [title, input] of inputs) {
      if (input.value === "" && !Object.hasOwn(numbers, title)) inputs.delete(title);
    }
    const shown = [...inputs.keys()].map(titleKey);
    for (const title of titles) {
      if (!shown.includes(titleKey(title))) inputs.set(title, valueInput(null));
    }
    render(offered, [...inputs].map(([title, input]) => field(title, input)));
    offered.hidden = inputs.size === 0;
  }

  function add(title, value) {
    const extra = { title: h("input", { maxlength: 80, placeholder: "Rounds", value: title }), value: valueInput(value) };
    extras.push(extra);
    added.lastChild.before(h("div.pair", field("What you count", extra.title), field("Its number", extra.value)));
    return extra;
  }
  added.append(button(".link", "+ Add a number of your own", () => add().title.focus()));
  addedNumbers.forEach(([title, value]) => add(title, value));

  const typed = () => ({
    numbers: Object.fromEntries([...inputs].filter(([, input]) => input.value !== "").map(([title, input]) => [title, input.value])),
    addedNumbers: extras.map(({ title, value }) => [title.value, value.value]),
  });

  function read() {
    const filled = extras.filter(({ value }) => value.value !== "");
    if (filled.some(({ title }) => !title.value.trim())) throw new Error("Say what your number counts, such as Rounds.");
    return Object.fromEntries([
      ...[...inputs].map(([title, input]) => [title, numberIn(input)]),
      ...filled.map(({ title, value }) => [title.value, numberIn(value)]),
    ]);
  }

  return { offered, adder: added, offer, read, typed };
}
