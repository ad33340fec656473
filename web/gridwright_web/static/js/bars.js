// A dot and its interval, light enough to draw again several times a second.

import { ARM_COLOURS, written } from "./charts.js";
import { h } from "./dom.js";

/**
 * `rows` are { label, figure, arm }. `mark` is a value to rule a line at, and `band` a [low, high] to shade,
 * either of which may be null. With `signed`, the figures are differences, drawn about zero.
 */
export function bars(metric, rows, { mark, band, signed } = {}) {
  const ends = [...rows.flatMap(({ figure }) => [figure.low ?? figure.value ?? 0, figure.high ?? figure.value ?? 0]), ...(band ?? []).map(Number)];
  const reach = 1.1 * Math.max(metric.margin ?? 0, ...ends.map(Math.abs));
  const [least, most] = signed ? [-reach, reach] : metric.kind === "mean" ? [Math.min(0, ...ends) * 1.1, Math.max(0, ...ends) * 1.1 || 1] : [0, 1];
  const at = (value) => `${(100 * (value - least)) / (most - least)}%`;
  const span = (low, high) => `left: ${at(low ?? least)}; right: calc(100% - ${at(high ?? most)})`;
  const text = (value) => (signed ? (value > 0 ? "+" : "") + written(metric, value).replace("%", "") : written(metric, value));
  const line = signed ? 0 : mark || null;
  return h("div.bars", rows.map(({ label, arm = 1, figure: { value, low, high } }) => [
    h("span.hint", label),
    h("span.track", { style: `--arm: ${ARM_COLOURS[arm]}` },
      band && h("i.band", { style: span(...band) }),
      line !== null && h("i.fair", { style: `left: ${at(line)}` }),
      low !== null && h("i.range", { style: span(low, high) }),
      value !== null && h("i.dot", { style: `left: ${at(value)}` })),
    h("span.amount", h("b", value === null ? "–" : text(value)), low !== null && h("span.hint", ` ${text(low)} to ${text(high)}`)),
  ]));
}
