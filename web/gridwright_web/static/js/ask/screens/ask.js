// Ask: the questions that bots can answer, and those that are running or have been answered.

import { address, get, remove } from "../../lib/api.js";
import { afterAnyClick, button, field, h, heading, render, showProblem } from "../../lib/dom.js";
import { loadMenus } from "../../rules/menus.js";
import { NO_CODE, QUESTIONS, questionTabs } from "../questions.js";
import { go } from "../../lib/router.js";
import { dayOf, listed, sentence } from "../../lib/words.js";

const POLL_MS = 2000;
const MOST_RULES_NAMED = 3;

/** What was asked for on Compare is listed while it runs, so that it too can be cancelled. */
const FROM_COMPARE = { compare: "Compare", skill: "Skill against luck", report: "Report" };

function addressOf({ id, kind, rules, request }) {
  if (kind in QUESTIONS) return address(`/${kind}`, { rules: rules[0]?.reference, job: id });
  const { rules: arms, players, bot, games, choices } = request;
  return address("/compare", { rules: arms, players, bot, games, choices: choices || null });
}

function named(rules) {
  const labels = rules.map(({ label }) => label);
  return listed(labels.length > MOST_RULES_NAMED ? [labels[0], `${labels.length - 1} other rule sets`] : labels);
}

function when(timestamp) {
  const time = new Date(timestamp).toLocaleTimeString(undefined, { timeStyle: "short" });
  return dayOf(timestamp) === dayOf(Date.now()) ? time : `${dayOf(timestamp)}, ${time}`;
}

function standing({ status, done, planned, outcome, error }) {
  if (status === "running") return h("progress", { max: planned, value: done, "aria-label": "Progress" });
  if (status === "failed") return h("span.problem", sentence(error));
  return status === "done" ? h("span", outcome) : h("span.hint", "Cancelled");
}

/** The list, which keeps itself up to date until the screen is left. */
async function askedList(signal) {
  const [rows, trouble] = [h("section.card.flush", { "aria-label": "Asked so far" }), h("p.caution", { role: "status" })];
  let seen;

  function row(job) {
    const title = `${QUESTIONS[job.kind]?.title ?? FROM_COMPARE[job.kind]}: ${named(job.rules)}`;
    const cancel = () => remove(`/_/jobs/${job.id}`).then(refresh);
    return h("div.asked",
      h("a", { id: `open-${job.id}`, href: addressOf(job) }, h("span.row.spread", h("b", title), h("span.hint", when(job.asked_at))), standing(job)),
      job.status === "running" && button("", "Cancel", cancel, { id: `cancel-${job.id}`, "aria-label": `Cancel ${title}` }));
  }

  async function refresh() {
    const jobs = await get("/_/jobs").catch(() => null);
    await afterAnyClick();
    trouble.textContent = jobs ? "" : "Gridwright is not answering, so this list may be out of date.";
    if (!jobs || JSON.stringify(jobs) === seen) return;
    seen = JSON.stringify(jobs);
    const running = jobs.filter((it) => it.status === "running");
    const about = `${jobs.length > 0 ? "" : "Nothing yet. "}A question goes on while you do other things, and its answer stays here until Gridwright is stopped.`;
    render(rows, h("div.asked-heading", h("h2", "Asked so far"), h("p.hint", about)), [...running, ...jobs.filter((it) => !running.includes(it))].map(row));
  }

  async function keepFresh() {
    if (signal.aborted) return;
    await refresh();
    setTimeout(keepFresh, POLL_MS);
  }

  await keepFresh();
  return [trouble, rows];
}

export async function askScreen({ query, signal }) {
  const menus = await loadMenus();
  const trouble = h("p.problem", { role: "alert" });
  // Switches that conflict must not hide the list.
  const rules = await menus.usual(query, "screen").catch((error) => {
    showProblem(trouble, error);
    return menus.usual(new URLSearchParams(), "screen");
  });
  const card = ([kind, { title, asks, answer }]) =>
    h("a.card", { href: address(`/${kind}`, { rules: rules.reference }) }, h("span.name", title), h("h2", asks), h("p.hint", answer));
  return [
    questionTabs(rules.reference, "ask"),
    heading("Ask", "Questions that would take more games than you can play, so bots play them."),
    trouble,
    field("About these rules", menus.select(rules, (chosen) => go(address("/ask", { rules: chosen.reference })))),
    !rules.playable && h("p.caution", NO_CODE, " Study can still set a belief beside your own games of them."),
    h("div.questions", Object.entries(QUESTIONS).map(card)),
    await askedList(signal),
  ];
}
