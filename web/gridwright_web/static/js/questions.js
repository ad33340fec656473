// What the hunt, the study and the sweep share: the way between them, and a form that starts a job.

import { address } from "./api.js";
import { form, h, heading, render } from "./dom.js";
import { jobRunner } from "./jobs.js";
import { go } from "./router.js";

const QUESTIONS = {
  hunt: ["Hunt", "Can it be broken?"],
  study: ["Study", "Is what we believe true?"],
  sweep: ["Sweep", "Which rules come closest to what we want?"],
};

export const questionLinks = (rules, current) =>
  Object.entries(QUESTIONS).map(([name, [title, asks]]) =>
    h("a", { href: address(`/${name}`, { rules }), title: asks, "aria-current": name === current && "page" }, title));

export const rulesMenu = (kind, menus, rules) =>
  menus.select(rules, (chosen) => go(address(`/${kind}`, { rules: chosen.reference })), { among: menus.rule_sets.filter((it) => it.playable || it === rules) });

/** `asked()` gives the job's request, and `draw(result)` what to show for it. An `obstacle` says why it cannot be asked. */
export function questionScreen({ kind, rules, signal, lead, fields, label, asked, draw, obstacle }) {
  const results = h("div.stack");
  const job = jobRunner(signal, async (result) => {
    render(results, await draw(result));
    results.scrollIntoView({ block: "start" });
  });
  function start() {
    render(results);
    return job.start(kind, asked());
  }
  return [
    h("nav.tabs", { "aria-label": "Questions" }, questionLinks(rules.reference, kind)),
    heading(QUESTIONS[kind][1], lead),
    form(".card.stack", start, fields, obstacle ? h("p.hint", obstacle) : h("div.stack.tight", h("div.row", h("button.primary", label)), job.status)),
    results,
  ];
}
