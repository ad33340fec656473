// Beside a replay: where the game turned, and whether other rules would have stopped it.

import { address } from "../lib/api.js";
import { button, field, h, render } from "../lib/dom.js";
import { jobRunner } from "../lib/jobs.js";
import { drawn } from "../lib/markup.js";
import { remember } from "../lib/router.js";
import { capital } from "../lib/words.js";
import { similarLine } from "../rules/pins.js";

const CANCELLED = { cancelled: "Cancelled." };

/** The latest review. Saving a note draws the screen again, which should not mean waiting again. */
let kept = {};

/** What has been asked stays in the address, so that a reload or Back asks it again. */
const keepInAddress = (asked) => remember(address(location.pathname, { ...Object.fromEntries(new URLSearchParams(location.search)), ...asked }));

/** The server's chart, with a cursor that follows the replay. A click on it moves the replay. */
function chancesChart({ chart, steps }, played) {
  const [element] = drawn(chart);
  const [plot, cursor] = [element.querySelector(".plot svg"), element.querySelector(".on-show")];
  played.watch((step) => cursor.setAttribute("transform", `translate(${(100 * Math.min(step, steps)) / steps})`));
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    played.goTo(Math.round((steps * (clientX - left)) / width));
  });
  return element;
}

function turningPoint({ step, cause, text, better, drawing }, played) {
  const showBetter = () => played.pointOut(step, `Not played. ${better}`, drawing);
  return h("li",
    button(".bare", [h("span.tag", capital(cause)), " ", text], () => played.pointOut(step + 1, text)),
    better && h("p.hint", better, " ", drawing && button(".link", "Show it", showBetter)));
}

function turningPoints(session, played, query, signal) {
  const key = JSON.stringify([session.id, session.version, session.players.map(({ name }) => name)]);
  const results = h("div.stack.tight");
  const job = jobRunner(signal, draw, CANCELLED);

  function draw(found) {
    kept = { key, found };
    render(results,
      found.chart && chancesChart(found, played),
      h("p.hint", found.summary.join(" ")),
      found.none ? h("p", found.none) : h("ul.turning-points", found.turning_points.map((point) => turningPoint(point, played))));
  }

  function start() {
    keepInAddress({ review: 1 });
    return kept.key === key ? draw(kept.found) : job.start("review", { session: session.id });
  }

  render(results, h("div.row", button("", "Find the turning points", start)));
  if (query.has("review")) start();
  return [results, job.status];
}

function otherRules(session, played, menus, query, signal) {
  const game = session.rules.split(":")[0];
  const among = menus.rule_sets.filter((it) => it.game === game && it.rules_id !== session.rules_id);
  const chosen = among.find((it) => it.reference === query.get("other"));
  const answer = h("div.stack.tight", { "aria-live": "polite" });
  const job = jobRunner(signal, draw, CANCELLED);
  let movesTheBoard = !query.has("step");

  function draw(judged) {
    const { outcome, summary, forbidden, course, dice } = judged;
    const step = forbidden ? forbidden.step + 1 : course?.step;
    const show = step !== undefined && (() => played.pointOut(step, summary));
    render(answer, h(outcome === "unknown" ? "p.caution" : "p.finding", summary, show && [" ", button(".link", "Show it", show)]), dice && h("p.hint", dice.text), similarLine(judged));
    if (show && movesTheBoard) show();
    movesTheBoard = false;
  }

  const ask = (rules) => job.start("other-rules", { session: session.id, rules: rules.reference });

  function choose(rules) {
    movesTheBoard = true;
    keepInAddress({ other: rules?.reference });
    render(answer);
    return rules ? ask(rules) : job.stop();
  }

  if (chosen) ask(chosen);
  if (among.length === 0) return h("p.hint", "To see whether other rules would have stopped this, save some on the Rules screen.");
  return [field("Would other rules have stopped this?", menus.select(chosen, choose, { blank: "Pick a rule set", among })), job.status, answer];
}

export const reviewPanel = (session, played, menus, query, signal) =>
  h("details.card.review", { open: query.has("review") || query.has("other") },
    h("summary", "Learn from this game"),
    h("div.stack.tight", turningPoints(session, played, query, signal), otherRules(session, played, menus, query, signal)));
