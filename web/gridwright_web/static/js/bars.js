// A dot and its interval, light enough to draw again several times a second.

import { ARM_COLOURS, written } from "./charts.js";
import { h } from "./dom.js";

/** `rows` are { label, figure, arm }. `fair` marks a value on the scale. */
export function bars(metric, rows, fair) {
  const ends = rows.flatMap(({ figure }) => [figure.low ?? figure.value ?? 0, figure.high ?? figure.value ?? 0]);
  const [least, most] = metric.kind === "mean" ? [Math.min(0, ...ends), Math.max(...ends) * 1.1 || 1] : [0, 1];
  const at = (value) => `${(100 * (value - least)) / (most - least)}%`;
  return h("div.bars", rows.map(({ label, arm, figure: { value, low, high } }) => [
    h("span.hint", label),
    h("span.track", { style: `--arm: ${ARM_COLOURS[arm]}` },
      fair && h("i.fair", { style: `left: ${at(fair)}` }),
      low !== null && h("i.range", { style: `left: ${at(low)}; right: calc(100% - ${at(high)})` }),
      value !== null && h("i.dot", { style: `left: ${at(value)}` })),
    h("span.amount", h("b", value === null ? "–" : written(metric, value)),
      low !== null && h("span.hint", ` ${written(metric, low)} to ${written(metric, high)}`)),
  ]));
}
