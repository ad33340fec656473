// What the questions under Ask share: the way between them, and a form that starts a job or rejoins one.

import { address, get, post } from "../lib/api.js";
import { form, h, heading, render, showProblem } from "../lib/dom.js";
import { jobRunner } from "../lib/jobs.js";
import { advance, go, remember } from "../lib/router.js";

export const QUESTIONS = {
  hunt: { title: "Hunt", asks: "Can it be broken?", answer: "The quickest way to wall someone in, as a game that you can watch.", isSearch: true },
  solve: { title: "Solve", asks: "Who wins with best play?", answer: "The winner and the best move, exactly where that can be done.", isSearch: true },
  study: { title: "Study", asks: "Is what we believe true?", answer: "Say what you expect of the rules, and games support or refute it." },
  sweep: { title: "Sweep", asks: "Which rules come closest to what we want?", answer: "Set targets, and combinations of rules are ranked against them." },
};

const SEARCH_CANCELLED = { cancelled: "Cancelled, so there is no verdict. The search would start from the beginning.", resume: "Start again" };

export const NO_CODE = "These rules have no code, so bots cannot play them.";

export const questionTabs = (rules, current) =>
  h("nav.tabs", { "aria-label": "Questions" }, Object.entries({ ask: { title: "All" }, ...QUESTIONS }).map(([kind, { title }]) =>
    h("a", { href: address(`/${kind}`, { rules }), "aria-current": kind === current && "page" }, title)));

export const rulesMenu = (kind, menus, rules) =>
  menus.select(rules, (chosen) => go(address(`/${kind}`, { rules: chosen.reference })), { among: menus.rule_sets.filter((it) => it.playable || it === rules) });

/** The job in the address, if any, with the request that started it. The window that asked knows that even after a restart. */
export async function earlierJob(query) {
  const [id, path] = [query.get("job"), location.pathname];
  if (!id) return null;
  if (history.state?.id === id) return history.state;
  try {
    const { kind, request } = await get(`/_/jobs/${encodeURIComponent(id)}/request`);
    if (path !== `/${kind}`) return null;
    if (new URLSearchParams(location.search).get("job") === id) history.replaceState({ id, request }, "");
    return { id, request };
  } catch (error) {
    if (error.status !== 404) throw error;
    return { id, request: {} };
  }
}

/**
 * `asked()` gives the job's request, or null for no job, and `draw(result, request)` what to show for it. An `obstacle`
 * says why it cannot be asked. Each question gets an address of its own, and asking another leaves it running.
 * `started(request)` is called once the server has the job.
 */
export function questionScreen({ kind, rules, signal, lead, fields, label, asked, draw, obstacle, earlier, started = () => null }) {
  const [results, leftRunning] = [h("div.stack"), h("p.hint", { role: "status" })];
  let shown;
  const job = jobRunner(signal, async (result) => {
    const question = shown;
    const content = await draw(result, question.request);
    if (question !== shown) return;
    render(results, content);
    results.scrollIntoView({ block: "start" });
  }, QUESTIONS[kind].isSearch ? SEARCH_CANCELLED : {});

  function join(question) {
    shown = question;
    render(results);
    const isKnown = Object.keys(question.request).length > 0;
    const again = () => (isKnown ? ask(question.request).catch((error) => showProblem(element.querySelector(":scope > .problem"), error)) : element.requestSubmit());
    return job.join(question.id, again).then(() => job.isRunning() && job.status.scrollIntoView({ block: "nearest" }));
  }

  async function ask(request) {
    const { id } = await post(`/_/jobs/${kind}`, request);
    if (signal.aborted || id === shown?.id) return;
    render(leftRunning, job.isRunning() && ["Your earlier question was left to run. It is under ", h("a", { href: address("/ask", { rules: rules.reference }) }, "All"), "."]);
    (shown ? advance : remember)(address(`/${kind}`, { rules: rules.reference, job: id }), { id, request });
    await Promise.all([join({ id, request }), started(request)]);
  }

  async function submit() {
    const request = await asked();
    if (request) await ask(request);
  }

  const element = form(".card.stack", submit, fields,
    obstacle ? h("p.hint", obstacle) : h("div.stack.tight", h("div.row", h("button.primary", label)), job.status, leftRunning));
  Promise.resolve(earlier ?? earlierJob(new URLSearchParams(location.search))).then((question) => question && !shown && join(question));
  return [questionTabs(rules.reference, kind), heading(QUESTIONS[kind].asks, lead), element, results];
}
