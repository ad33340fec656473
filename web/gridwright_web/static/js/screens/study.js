// Study: a team's beliefs, each answered by games.

import { get } from "../api.js";
import { beliefForm } from "../belief-form.js";
import { cautions, verdictTag } from "../comparison.js";
import { button, field, h } from "../dom.js";
import { drawn } from "../markup.js";
import { loadMenus } from "../menus.js";
import { questionScreen } from "../questions.js";
import { count } from "../words.js";

const setting = ({ rules, bots, players, exact }) => `${rules}, by ${exact ? "exact play, set up by " : ""}${bots.join(" against ")}${players ? `, with ${players} players` : ""}`;

const checkRow = ({ metric, than, expected, chart, figure, unfinished, verdict, advice, ...check }) =>
  h("div",
    h("div.row.spread", h("span", h("b", metric.title), `, expected ${expected}`, than && metric.kind !== "mean" && " (in percentage points)"), verdictTag(verdict)),
    h("p.hint", setting(check.setting), than && `; less ${setting(than)}`),
    unfinished > 0 && h("p.caution", `${count(unfinished, "game")} never finished, and are left out.`),
    chart ? drawn(chart) : h("p", figure.value === null ? "None found" : count(figure.value, "turn")),
    advice && h("p.hint", advice));

const claimTag = (verdict) => (verdict === "depends-on-skill" ? h("span.tag.depends-on-skill", "Depends on skill") : verdictTag(verdict));

const draw = (findings, offer) => [
  findings.some((it) => it.can_check_stronger) && offer,
  h("p.hint", "The shaded band is what was expected. A claim is supported only if each of its intervals lies wholly inside."),
  findings.map(({ name, says, tested, verdict, checks, notes }) =>
    h("section.card.stack.tight", h("p.hint", name), h("h2", claimTag(verdict), ` ${tested.join(" ")}`),
      says && h("p.hint", `Your note, which is not tested: ${says}`), cautions(notes), h("hr"), checks.map(checkRow))),
];

/** Each chip has a draft of its own, so going from one to another drops nothing. `starts` gives each one's first text. */
function claimsEditor(starts) {
  const OWN = "Your own";
  let current = OWN;
  const key = (name) => (name === OWN ? "study" : `study:${name}`);
  const text = h("textarea.source", { rows: 14, spellcheck: "false", oninput: () => (localStorage[key(current)] = text.value) }, localStorage.study ?? "");
  const FILE = "The last file";
  const all = { [OWN]: () => "", ...starts, [FILE]: () => "" };
  const tabs = Object.keys(all).map((name) => button(".chip", name, () => open(name), { "aria-pressed": String(name === OWN) }));
  function open(name, source = localStorage[key(name)] || all[name]()) {
    current = name;
    text.value = source;
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
  }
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
  const { studies, metrics, stronger_games } = await get("/_/questions", { rules: rules.reference });
  const belief = beliefForm(menus, rules, metrics);
  const editor = claimsEditor({ "From the menus": belief.claim, ...Object.fromEntries(Object.entries(studies).map(([name, source]) => [name, () => source])) });
  const games = h("select", h("option", { value: 20 }, "20 a check, for a quick look"), h("option", { value: "", selected: true }, "As the claims say"));
  const stronger = h("input", { type: "checkbox" });
  const repeats = `The ${menus.strong_bot} bot repeats greedy's checks, on up to ${count(stronger_games, "game")} each. It can take minutes a check.`;

  // The file's button skips the form's own checks, which are about the menus.
  let fromFile = false;
  const runFile = h("button", { formnovalidate: true }, "Run the study");
  const file = h("details", h("summary", "Claims in a file"),
    h("div.stack", editor.fields,
      h("p.hint", "Keys: name, says, rules, bots, players, games, exact and metric; then above, below or between, or else expect (higher, lower or same) with than."),
      h("p.hint", `Metrics: ${["wins", "hunt", ...metrics.map(({ name }) => name)].join(", ")}. A whole game's claims can take half an hour.`),
      h("div.options.broad", field("For each check", games)), h("div.row", runFile)));
  const offer = h("div.row", button("", "Check against stronger play", () => {
    stronger.checked = true;
    stronger.form.requestSubmit(fromFile ? runFile : null);
    stronger.scrollIntoView({ block: "center" });
  }), h("span.hint", repeats));
  const screen = questionScreen({
    kind: "study", rules, signal, draw: (findings) => draw(findings, offer), label: "Test it",
    lead: "Say what you expect of these rules, and bots play them to answer: supported, refuted, depends on skill or unclear.",
    fields: [belief.element, h("label.check", { title: repeats }, stronger, "With stronger play too")],
    asked: () => ({ stronger: stronger.checked, ...(fromFile ? { text: editor.text.value, games: Number(games.value) || null } : { text: belief.claim() }) }),
  });
  // After "Test it", which Enter must press.
  stronger.form.append(file);
  stronger.form.addEventListener("submit", ({ submitter }) => (fromFile = submitter === runFile), { capture: true });
  return screen;
}
