// The control for a measure and what is expected of it, in a belief or in a sweep's target.

import { field, h, render } from "../lib/dom.js";
import { menu, requireOrder } from "./form-menus.js";

const LARGEST = 999_999_999;
const RANGES = { between: "Between two values", above: "Above a value", below: "Below a value" };
export const COMPARISONS = { higher: "Higher than in other rules", lower: "Lower than in other rules", same: "About the same as in other rules" };
export const AIMS = { about: "About a value", fair: "A fair share" };

/** The boxes that each way needs, with their labels. */
const BOXES = { between: { above: "Above", below: "Below" }, above: { above: "Above" }, below: { below: "Below" }, about: { above: "About" } };

/** Which of the ways a range is. An open end is null. */
export function wayOf({ above, below }) {
  if ((above === null) === (below === null)) return "between";
  return above === null ? "below" : "above";
}

/**
 * `start` and `read()` are `{ metric, way, above, below }`, with only the ends that the way needs. A share is from 0 to 1
 * there, and is typed in per cent. `label` goes on the menu of ways, which offers the ranges and `moreWays`.
 */
export function expectationControl(metrics, start, label, moreWays) {
  const measure = menu(metrics.map(({ name, title }) => [name, title]), start.metric);
  const way = menu(Object.entries({ ...RANGES, ...moreWays }), start.way);
  const metric = () => metrics.find(({ name }) => name === measure.value);
  const isShare = () => metric().kind !== "mean";
  const scale = () => (isShare() ? 100 : 1);
  const rounded = (number) => Number(number.toPrecision(12));
  const box = (end) => h("input", { type: "number", step: "any", required: true, value: Number.isFinite(end) ? rounded(end * scale()) : "" });
  const boxes = { above: box(start.above), below: box(start.below) };
  const neededBoxes = () => Object.entries(BOXES[way.value] ?? {});
  const amounts = h("div.amounts", { oninput: checkOrder });

  function checkOrder() {
    requireOrder(boxes.above, boxes.below, way.value === "between");
  }
  function offerFairShare() {
    const fair = way.querySelector("[value=fair]");
    if (!fair) return;
    fair.hidden = fair.disabled = measure.value !== "first_mover";
    if (fair.hidden && fair.selected) way.value = "about";
  }
  function draw() {
    offerFairShare();
    const unit = isShare() ? "%" : metric().unit;
    const limits = isShare() ? { min: 0, max: 100 } : { min: -LARGEST, max: LARGEST };
    render(amounts, neededBoxes().map(([end, name]) => field(unit ? `${name} (${unit})` : name, Object.assign(boxes[end], limits))));
    checkOrder();
  }
  function read() {
    const ends = neededBoxes().map(([end]) => [end, rounded(boxes[end].valueAsNumber / scale())]);
    return { metric: measure.value, way: way.value, ...Object.fromEntries(ends) };
  }

  way.oninput = draw;
  measure.oninput = () => {
    boxes.above.value = boxes.below.value = ""; // They were in another unit.
    draw();
  };
  draw();
  return { element: h("div.expectation", field("Measure", measure), field(label, way), amounts), read, metric };
}
