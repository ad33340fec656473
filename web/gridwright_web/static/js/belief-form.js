// A belief built from menus: rules, a measure, and what is expected of it.

import { field, h, render } from "./dom.js";
import { rulesMenu } from "./questions.js";

const RANGES = { between: "Between two values", above: "Above a value", below: "Below a value" };
const COMPARISONS = { higher: "Higher than in other rules", lower: "Lower than in other rules", same: "About the same as in other rules" };

const select = (labels) => h("select", Object.entries(labels).map(([value, label]) => h("option", { value }, label)));
const amount = () => h("input", { type: "number", step: "any", required: true });

/** `claim()` gives the belief as a study's text. What is typed is kept for as long as the tab is open. */
export function beliefForm(menus, rules, metrics) {
  const others = menus.rule_sets.filter((it) => it.playable && it.game === rules.game && it !== rules);
  const controls = {
    metric: select(Object.fromEntries(metrics.map(({ name, title }) => [name, title]))),
    way: select(others.length > 0 ? { ...RANGES, ...COMPARISONS } : RANGES),
    than: menus.select(others[0], () => null, { among: others }),
    above: amount(),
    below: amount(),
    note: h("input", { maxlength: 500, placeholder: "Why you think so" }),
    games: select({ 1000: "1,000", 200: "200", 20: "20, for a quick look" }),
  };
  const { metric, way, than, note, games } = controls;
  const expectation = h("div.options.broad");
  const about = h("p.hint");
  const measure = () => metrics.find(({ name }) => name === metric.value);
  const isPercent = () => measure().kind !== "mean";
  const ends = () => ({ between: ["above", "below"], above: ["above"], below: ["below"] })[way.value] ?? [];

  function endField(end) {
    const unit = isPercent() ? "%" : measure().unit;
    Object.assign(controls[end], isPercent() ? { min: 0, max: 100 } : { min: "", max: "" });
    return field(`${end === "above" ? "Above" : "Below"}${unit ? ` (${unit})` : ""}`, controls[end]);
  }
  function draw() {
    about.textContent = measure().about;
    render(expectation, ends().map(endField), way.value in COMPARISONS && field("The other rules", than));
  }
  function keep() {
    sessionStorage.belief = JSON.stringify(Object.fromEntries(Object.entries(controls).map(([name, it]) => [name, it.value])));
  }
  function claim() {
    const range = ends().map((end) => [end, `${controls[end].value}${isPercent() ? "%" : ""}`]);
    const expected = range.length > 0 ? range : [["expect", way.value], ["than", than.value]];
    const keys = [["name", "Your belief"], ["says", note.value], ["rules", rules.reference], ["metric", metric.value], ...expected, ["games", Number(games.value)]];
    return `[[claim]]\n${keys.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")}`;
  }

  for (const [name, value] of Object.entries(JSON.parse(sessionStorage.belief ?? "{}"))) {
    const control = controls[name];
    if (!control.options || [...control.options].some((it) => it.value === value)) control.value = value;
  }
  metric.onchange = way.onchange = draw;
  draw();
  const element = h("div.stack", { oninput: keep },
    h("div.options.broad", field("Rules", rulesMenu("study", menus, rules)), field("Measure", metric), field("I expect it to be", way)),
    about, expectation,
    h("div.options.broad", field("Your note (optional)", note), field("Games", games)));
  return { element, claim };
}
