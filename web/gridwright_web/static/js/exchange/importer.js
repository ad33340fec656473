// The preview of an import, which follows each answer and correction. Nothing is stored until its button is pressed.

import { get, latestOnly, post } from "../lib/api.js";
import { button, h, heading, render } from "../lib/dom.js";
import { chosenFile, filePicker } from "./chosen-file.js";
import { hintsOf, withoutConsent, withoutHints, withoutOutdated } from "./import-answers.js";
import { labelMenus, newGameButton } from "./import-labels.js";
import { givenAnswers, headline, outcome } from "./import-outcome.js";
import { settingFields } from "./import-settings.js";
import { lastPage, PAGE_SIZE, pageOf, playsPanel, sheetPanel, showDoubtedColumn } from "./import-tables.js";

const ITEMS_BEFORE_A_PAGE = 200; // So that turning back needs no request either.

/** The setting to show under a refusal. Columns have their own menus, but may be under the wrong row of headings. */
const settingFor = ({ hint }) => (hint === "columns" ? "header" : hint);

/** The screen for the chosen file. `done(report)` is called once it has been imported. */
export function importer(menus, signal, done, cancel) {
  let { file, answers } = chosenFile.read();
  let preview, ruleSets = menus.rule_sets;
  const pages = { rows: 0, plays: 0 };
  const unfolded = {};
  const name = h("span", file.name);
  const title = h("h2", { tabindex: -1, "aria-live": "polite" }, "Reading the file…");
  const [reply, given, rest] = [h("div.stack"), h("div.stack.tight.given-answers"), h("div.stack")];
  const top = h("section.card.stack.outcome", title, reply, given);

  function send(action, sent = answers) {
    const body = new FormData();
    body.append("file", file);
    body.append("hints", JSON.stringify(hintsOf(sent)));
    if (sent.some(({ fresh }) => fresh)) body.append("fresh", "yes");
    for (const [list, page] of Object.entries(pages)) body.append(list, Math.max(page * PAGE_SIZE - ITEMS_BEFORE_A_PAGE, 0));
    return post(`/_/${action}`, body);
  }

  const fetchPreview = latestOnly(
    () => send("preview").catch((failure) => ({ failure })),
    (result) => signal.aborted || (result.failure ? showFailure(result.failure.message, load) : show(result)));

  /** The buttons on show belong to the last preview, so they do nothing until the next has come. */
  function load() {
    top.ariaBusy = "true";
    reply.inert = true;
    return fetchPreview();
  }

  function setAnswers(next) {
    chosenFile.keepAnswers((answers = next));
    return load();
  }

  /** For a button in the top card, which is about to go. */
  function setAnswersFromTop(next) {
    title.focus({ preventScroll: true });
    return setAnswers(next);
  }

  const give = (answer) => setAnswersFromTop([...withoutOutdated(answers, answer.hints), answer]);
  const takeBack = (answer) => setAnswersFromTop(withoutConsent(answers.filter((other) => other !== answer)));

  /** For a menu. An answer with no words only takes back the one that the menu gave before. */
  const change = (answer, outdated) =>
    setAnswers([...withoutOutdated(withoutConsent(answers), answer.hints, outdated), ...(answer.words ? [answer] : [])]);

  async function addedGame(answer) {
    ruleSets = (await get("/_/menus")).rule_sets;
    change(answer);
  }

  async function store(consent) {
    const sent = consent ? [...withoutHints(answers, consent.hints), consent] : answers;
    const report = await send("import", sent);
    if (signal.aborted) return report.error || chosenFile.drop();
    return report.error ? setAnswersFromTop(sent) : done(report);
  }

  function turnTo(list, page) {
    pages[list] = page;
    return holdsThePages(preview) ? drawRest() : load();
  }

  const holdsThePages = (result) => Object.entries(pages).every(([list, page]) => pageOf(result[list], page));

  function show(result) {
    for (const list in pages) pages[list] = Math.min(pages[list], lastPage(result[list]));
    if (!holdsThePages(result)) return load();
    preview = result;
    const { error } = preview;
    const isQuestion = error?.hint || error?.answers.length > 0;
    const newGame = error?.hint === "rules" && newGameButton(preview, "", addedGame);
    drawTop(isQuestion ? "asking" : error ? "refused" : "ready", headline(preview), outcome(preview, give, store, newGame),
      error?.answers.length === 0 && h("div.options.broad", settingFields(preview, hintsOf(answers), change).get(settingFor(error))));
    drawRest();
    showDoubtedColumn(rest);
  }

  function showFailure(message, retry) {
    drawTop("refused", "The file could not be previewed.", h("p.problem", { role: "alert" }, message), h("div.choices", button("", "Try again", retry)));
  }

  function drawTop(state, words, ...content) {
    top.dataset.state = state;
    top.ariaBusy = "false";
    reply.inert = false;
    title.textContent = words;
    render(reply, content);
    const startAfresh = () => setAnswersFromTop([...withoutConsent(answers), { words: "start afresh", fresh: true }]);
    render(given, givenAnswers(answers, takeBack),
      preview?.recalled_from && h("p.hint", `Read with the choices that you made for ${preview.recalled_from}. `, button(".link", "Start afresh", startAfresh)));
  }

  function drawRest() {
    const own = hintsOf(answers);
    const fields = settingFields(preview, own, change);
    if (preview.error?.answers.length === 0) fields.delete(settingFor(preview.error)); // It is under the question.
    const hint = preview.error?.hint;
    const isNeeded = { rules: hint === "labels" || (hint === "rules" && !preview.game_menu) };
    // A card that only a question has opened closes again, unless its menus were used.
    const folded = (key, summary, gist, ...children) =>
      h("details.card", { open: unfolded[key] || isNeeded[key], onchange: () => (unfolded[key] = true) },
        h("summary", { onclick: ({ currentTarget }) => (unfolded[key] = !currentTarget.parentElement.open) }, h("b", summary), h("span.hint", gist)),
        h("div.stack.tight", children));
    const rulesInUse = [...new Set(preview.labels.map((label) => label.title).filter(Boolean))];
    const scrolled = rest.querySelector("#sheet-scroll")?.scrollLeft ?? 0;
    render(rest,
      preview.labels.length > 0 && folded("rules", "Game and versions", rulesInUse.slice(0, 8).join(" · "),
        h("div.options.broad", labelMenus(preview, own, ruleSets, change)),
        hint !== "rules" && newGameButton(preview, ".link", addedGame)),
      sheetPanel(preview, pages.rows, turnTo, change),
      playsPanel(preview, pages.plays, turnTo),
      !preview.is_export && folded("settings", "How the file is read", preview.sheets.length > 1 ? "Which sheet, who wins, dates and more" : "Who wins, dates, headings and more",
        h("div.options.broad", [...fields.values()])));
    rest.querySelector("#sheet-scroll")?.scrollTo(scrolled, 0);
  }

  function chosenAgain() {
    ({ file, answers } = chosenFile.read());
    [name.textContent, preview] = [file.name, undefined];
    render(rest);
    return load();
  }

  render(document.getElementById("toast")); // It may be about the previous file.
  load();
  return h("div.stack.import-preview",
    heading("Import", name, filePicker(".button", "Choose it again", chosenAgain, (message) => showFailure(message, load)), button("", "Cancel", cancel)),
    top, rest);
}
