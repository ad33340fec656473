// Controls for a measure and for an amount of it. The server holds a share from 0 to 1, and people type per cent.

import { h } from "../lib/dom.js";
import { menu } from "./form-menus.js";

const LARGEST = 999_999_999;

export const isPercent = (metric) => metric.kind !== "mean";

export const unitOf = (metric) => (isPercent(metric) ? "%" : metric.unit);

export const measureMenu = (metrics, chosen) => menu(metrics.map(({ name, title }) => [name, title]), chosen);

export const amountInput = (value) => h("input", { type: "number", step: "any", required: true, value });

/** Let an amount's box take only what this measure can be. */
export const fitTo = (metric, input) => Object.assign(input, isPercent(metric) ? { min: 0, max: 100 } : { min: -LARGEST, max: LARGEST });

/** Have the browser refuse a form in which the second box is not the larger. */
export function requireOrder(low, high, isNeeded = true) {
  high.setCustomValidity(isNeeded && low.valueAsNumber >= high.valueAsNumber ? `Give a number above ${low.value}.` : "");
}
