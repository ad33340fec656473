// Study: a team's beliefs, each answered by games.

import { get, post } from "../../lib/api.js";
import { beliefForm } from "../belief-form.js";
import { beliefList, claimTag } from "../belief-list.js";
import { cautions, verdictTag } from "../../compare/comparison.js";
import { button, field, h } from "../../lib/dom.js";
import { drawn } from "../../lib/markup.js";
import { loadMenus } from "../../rules/menus.js";
import { earlierJob, questionScreen } from "../questions.js";
import { count } from "../../lib/words.js";

const checkRow = ({ metric, than, expected, chart, figure, unfinished, verdict, advice, played }) =>
  h("div",
    h("div.row.spread", h("span", h("b", metric.title), `, expected ${expected}`, than && metric.kind !== "mean" && " (in percentage points)"), verdictTag(verdict)),
    h("p.hint", played),
    unfinished > 0 && h("p.caution", `Left out, since they never finished: ${count(unfinished, "game")}.`),
    chart ? drawn(chart) : h("p", figure.value === null ? "None found" : count(figure.value, "turn")),
    advice && h("p.hint", advice));

const draw = (findings, offer) => [
  findings.some((it) => it.can_check_stronger) && offer,
  h("p.hint", "The shaded band is what was expected. A claim is supported only if each of its intervals lies wholly inside."),
  findings.map(({ name, says, tested, verdict, checks, notes }) =>
    h("section.card.stack.tight", h("p.hint", name), h("h2", claimTag(verdict), ` ${tested.join(" ")}`),
      says && h("p.hint", `Your note, which is not tested: ${says}`), cautions(notes), h("hr"), checks.map(checkRow))),
];

/** Each chip has a draft of its own, so going from one to another drops nothing. `starts` gives each one's first text, and `asked` is that of a job. */
function claimsEditor(starts, asked) {
  const OWN = "Your own";
  let current = OWN;
  const key = (name) => (name === OWN ? "study" : `study:${name}`);
  const text = h("textarea.source", { rows: 14, spellcheck: "false", oninput: () => (localStorage[key(current)] = text.value) }, localStorage.study ?? "");
  const FILE = "The last file";
  const ASKED = "As it was asked";
  const all = { [OWN]: () => "", ...starts, [FILE]: () => "", ...(asked && { [ASKED]: () => asked }) };
  const tabs = Object.keys(all).map((name) => button(".chip", name, () => open(name), { "aria-pressed": String(name === OWN) }));
  function open(name, source = localStorage[key(name)] || all[name]()) {
    current = name;
    text.value = source;
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
  }
  if (asked && asked !== text.value) open(ASKED, asked);
  async function read() {
    const source = await picker.files[0].text();
    const isEdited = localStorage[key(FILE)] && localStorage[key(FILE)] !== localStorage.studyFile;
    if (!isEdited || confirm("Drop the changes that you made to the last file?")) open(FILE, (localStorage[key(FILE)] = localStorage.studyFile = source));
    picker.value = "";
  }
  const picker = h("input", { type: "file", hidden: true, accept: ".toml,text/plain", onchange: read });
  const download = h("a", { href: "#", download: "claims.toml", onclick: () => (download.href = `data:text/plain;charset=utf-8,${encodeURIComponent(text.value)}`) }, "Save as a file");
  return { text, fields: [h("div.row", tabs, button(".chip", "A file…", () => picker.click()), picker), field("Claims", text), download] };
}

export async function studyScreen({ query, signal }) {
  const menus = await loadMenus();
  const rules = await menus.usual(query, "screen");
  const beliefs = beliefList(rules, signal, (it, changes) => submitAs({ belief: it.uid, ...(it.test ? {} : belief.how()), ...changes }));
  const [about, earlier] = await Promise.all([get("/_/study-choices", { rules: rules.reference }), earlierJob(query), beliefs.refresh()]);
  const request = earlier?.request ?? {};
  const tested = beliefs.find(request.belief);
  const belief = beliefForm(menus, rules, about, tested?.rules_id === rules.rules_id && request.bot && { belief: tested, request });
  const editor = claimsEditor({ "From the menus": belief.claim, ...Object.fromEntries(Object.entries(about.studies).map(([name, source]) => [name, () => source])) }, request.text);
  const games = h("select", h("option", { value: 20 }, "20 a check, for a quick look"), h("option", { value: "", selected: !(request.text && request.games) }, "As the claims say"));

  // These two skip the form's own checks, which are about the menus.
  const runFile = h("button", { formnovalidate: true }, "Run the study");
  const runReady = h("button", { formnovalidate: true, hidden: true });
  let ready, pressed;
  function submitAs(request) {
    ready = request;
    runReady.form.requestSubmit(runReady);
    runReady.form.querySelector(".primary").scrollIntoView({ block: "center" });
  }
  async function asked() {
    if (pressed === runReady) return ready;
    if (pressed === runFile) return { text: editor.text.value, games: Number(games.value) || null, stronger: belief.how().stronger };
    const { uid, can_test: canTest } = await post("/_/beliefs", belief.belief());
    belief.clearNote();
    await beliefs.refresh(uid);
    if (!canTest) beliefs.element.scrollIntoView({ block: "start" });
    return canTest ? { belief: uid, ...belief.how() } : null;
  }

  /** A belief's verdict is shown in the list, unless it has a better one or has been removed. */
  async function drawResult(findings, request) {
    const [{ belief: uid, tested_at: testedAt }] = findings;
    if (uid) await beliefs.refresh(uid);
    if (uid && beliefs.find(uid)?.test?.tested_at === testedAt) {
      beliefs.element.scrollIntoView({ block: "start" });
      return [];
    }
    const offer = request.text && h("div.row", button("", "Check against stronger play", () => submitAs({ ...request, stronger: true })), h("span.hint", belief.repeats));
    return draw(findings, offer);
  }

  const file = h("details", { open: Boolean(request.text) }, h("summary", "Claims in a file"),
    h("div.stack", editor.fields,
      h("p.hint", "Keys: name, says, rules, bots, players, games, exact and metric; then above, below or between, or else expect (higher, lower or same) with than."),
      h("p.hint", `Metrics: ${["wins", "hunt", ...about.metrics.map(({ name }) => name).filter((name) => !about.people_only.includes(name))].join(", ")}. A whole game's claims can take half an hour, and are not kept as beliefs.`),
      h("div.options.broad", field("For each check", games)), h("div.row", runFile)));
  const screen = questionScreen({
    kind: "study", rules, signal, earlier, asked, draw: drawResult, started: (request) => request.belief && beliefs.refresh(request.belief), fields: belief.element, label: rules.playable ? "Test it" : "Keep it",
    lead: "Say what you expect of these rules. The belief is kept, and bots and your own games answer it: supported, refuted, depends on skill or unclear.",
  });
  // After "Test it", which Enter must press.
  const form = belief.element.closest("form");
  form.append(file, runReady);
  form.addEventListener("submit", ({ submitter }) => (pressed = submitter), { capture: true });
  return [screen, beliefs.element];
}
