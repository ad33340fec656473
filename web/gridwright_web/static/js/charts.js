// Dot-and-interval charts, drawn by plotly. No one's own text goes into them: arms are letters.

import { h } from "./dom.js";

export const LETTERS = "ABCDEFGH";

let loading;
/** plotly is large, so only a screen with charts fetches it. */
const plotly = () =>
  (loading ??= new Promise((resolve, reject) => {
    const onerror = () => reject(new Error("The charts could not be loaded."), (loading = null));
    document.head.append(h("script", { src: "/_/plotly.js", onload: () => resolve(window.Plotly), onerror }));
  }));

// plotly cannot read CSS variables, so marks get these stand-ins, and the style sheet colours the rest.
export const ARM_COLOURS = ["#7b8494", "#8a5cd6", "#12998a", "#c9822b", "#cf5590", "#5c9e31", "#3d95c9", "#a5745a"];
const RULE = "rgba(128,128,128,.55)";
const FAINT = "rgba(128,128,128,.15)";

export const armTag = (index) => h("span.arm-tag", { style: `--arm: ${ARM_COLOURS[index]}` }, LETTERS[index]);

export function written(metric, value) {
  return metric.kind === "mean" ? value.toFixed(1) : `${Math.round(value * 100)}%`;
}

function dot({ value, low, high }, row, colour, axes) {
  const error = low === null ? {} : { error_x: { array: [high - value], arrayminus: [value - low], color: colour, thickness: 3, width: 0 } };
  return { x: [value], y: [row], mode: "markers", marker: { color: colour, size: 11 }, cliponaxis: false, ...error, ...axes };
}

export function axis(extra) {
  return { fixedrange: true, zeroline: false, gridcolor: FAINT, nticks: 6, ...extra };
}

const rows = (labels, domain) =>
  axis({ domain, showgrid: false, range: [labels.length - 0.5, -0.5], tickvals: labels.map((_, row) => row), ticktext: labels, ticklabelstandoff: 10 });

export function chart(label, height, traces, layout) {
  const element = h("div.chart", { role: "img", "aria-label": label, style: `height: ${height}px` });
  const base = { height, showlegend: false, paper_bgcolor: "transparent", plot_bgcolor: "transparent", font: { size: 11 } };
  let width;
  // Drawn once it is on the page and has a width, and again whenever that changes.
  new ResizeObserver(async () => {
    const Plotly = await plotly();
    if (!element.clientWidth || element.clientWidth === width) return;
    width = element.clientWidth;
    Plotly.react(element, traces, { ...base, ...layout, width }, { staticPlot: true });
  }).observe(element);
  return element;
}

/** Each arm's figure and, below, each difference from arm A against zero and the "same" margin. */
export function metricChart(metric, arms, differences) {
  const figures = arms.map((arm) => arm.metrics[metric.name] ?? { value: null, low: null, high: null, n: 0 });
  const shown = differences.filter((difference) => difference.low !== null);
  const [ROW, AXIS] = [26, 34];
  const [upper, lower] = [figures.length * ROW, shown.length * ROW];
  const plot = upper + (lower && lower + AXIS);
  const percent = metric.kind !== "mean";
  const reach = 1.1 * Math.max(metric.margin * 2, ...shown.flatMap(({ low, high }) => [-low, high]));
  const line = (x, axes, dash) => ({ type: "line", x0: x, x1: x, y0: 0, y1: 1, line: { color: RULE, width: 1, dash }, layer: "below", ...axes });
  const below = { xref: "x2", yref: "y2 domain" };
  const traces = [
    ...figures.flatMap((figure, row) => (figure.value === null ? [] : dot(figure, row, ARM_COLOURS[row]))),
    ...shown.map((difference, row) => dot(difference, row, ARM_COLOURS[difference.arm], { xaxis: "x2", yaxis: "y2" })),
  ];
  const labels = figures.map(({ value, n }, row) => `<b>${LETTERS[row]}  ${value === null ? "–" : written(metric, value)}</b>  n = ${n}`);
  const layout = {
    margin: { l: 124, r: 18, t: 2, b: 22 },
    xaxis: axis(percent ? { range: [0, 1], tickformat: ".0%", dtick: 0.25 } : metric.per_person ? { range: [1, 5] } : { rangemode: "tozero" }),
    yaxis: rows(labels, [1 - upper / plot, 1]),
    shapes: metric.name === "first_mover" ? [line(1 / arms[0].players, { xref: "x", yref: "y domain" }, "dot")] : [],
  };
  if (shown.length) {
    layout.xaxis2 = axis({ anchor: "y2", range: [-reach, reach], tickformat: percent ? "+.0%" : "+~g", labelalias: { "+0%": "0", "+0": "0" } });
    layout.yaxis2 = { anchor: "x2", ...rows(shown.map(({ arm }) => `${LETTERS[arm]} less A`), [0, lower / plot]) };
    layout.shapes.push(line(0, below), { ...line(0, below), type: "rect", x0: -metric.margin, x1: metric.margin, fillcolor: FAINT, line: { width: 0 } });
  }
  const spoken = figures.map(({ value, low, high, n }, row) =>
    `${LETTERS[row]}: ${value === null ? "no games" : written(metric, value)}${low === null ? "" : `, from ${written(metric, low)} to ${written(metric, high)}`}, n = ${n}`);
  return chart(`${metric.title}. ${spoken.join(". ")}`, plot + 24, traces, layout);
}
