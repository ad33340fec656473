// On the Rules screen: what bots make of the switches that have been flipped.

import { address } from "./api.js";
import { bars } from "./bars.js";
import { fairShare, verdictTag } from "./comparison.js";
import { h, render } from "./dom.js";
import { jobRunner } from "./jobs.js";
import { gameAddress } from "./portraits.js";

const GAMES = 250;
const BOT = "greedy";
const ALWAYS_SHOWN = ["first_mover", "shut_out"];

/** Gives the panel, and `update(before, after)`, where no `after` means that there is nothing to ask. */
export function effectPanel(signal) {
  const body = h("div.stack.tight");
  const job = jobRunner(signal, draw);
  const element = h("section.card.stack.tight.effect", { "aria-label": "What it does", hidden: true }, body, job.status);
  let asked;
  signal.addEventListener("abort", job.stop);

  const title = (played, before) => h("div", h("h2", "What it does"), h("p.hint", `The ${BOT} bot plays itself: ${played}.`, before && ` Before is ${before}.`));

  function draw(comparison, finished) {
    const { arms, differences, metrics, portraits, summary } = comparison;
    const verdict = ({ name }) => differences.find((it) => it.metric === name)?.verdict;
    const shown = metrics.filter((it) => ALWAYS_SHOWN.includes(it.name) || verdict(it) === "differs");
    const watch = (kind, label) => portraits[1].examples[kind] !== undefined &&
      h("a", { href: gameAddress(comparison, 1, portraits[1].examples[kind], asked) }, label);
    const unfinished = arms.reduce((sum, arm) => sum + (arm.left_out.unfinished ?? 0), 0);
    render(body,
      title(`${arms[0].n} games before, ${arms[1].n} after${unfinished ? `, ${unfinished} unfinished` : ""}`, arms[0].label),
      shown.map((metric) => h("div",
        h("div.row.spread", h("b", { title: metric.about }, metric.title), verdictTag(verdict(metric))),
        bars(metric, ["Before", "After"].map((label, arm) => ({ label, arm, figure: arms[arm].metrics[metric.name] })), { mark: fairShare(metric, arms[0]) }))),
      finished && [h("p.verdict", summary), differences.filter((it) => it.verdict === "differs").map(({ metric, sentence }) =>
        h("p.hint", `${metrics.find((it) => it.name === metric).title}: ${sentence.replace(` under ${arms[1].label}`, "").toLowerCase()}`)),
      h("div.row.links", watch("typical", "Watch a typical game"), watch("shut-out", "Watch a shut-out"),
        h("a", { href: address("/compare", { rules: asked.rules, bot: BOT, games: 4 * GAMES }) }, "Run more"))]);
  }

  function update(before, after) {
    if (`${asked?.rules}` === `${[before, after]}`) return;
    asked = { rules: [before, after], bots: [BOT], games: GAMES };
    element.hidden = !after;
    render(body, title("starting"));
    if (after) job.start("compare", asked);
    else job.stop();
  }

  return { element, update };
}
