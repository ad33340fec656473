// A game's beliefs, each with the bots' last verdict and what people's games say.

import { get, patch } from "../lib/api.js";
import { verdictTag } from "../compare/comparison.js";
import { button, field, form, h, render, showProblem, toast } from "../lib/dom.js";
import { drawn } from "../lib/markup.js";
import { count, dayOf } from "../lib/words.js";

const POLL_MS = 1500;

export const claimTag = (verdict) => (verdict === "depends-on-skill" ? h("span.tag.depends-on-skill", "Depends on skill") : verdictTag(verdict));

function botsAnswer({ test, players, why_untestable: obstacle, is_being_tested: isBeingTested }) {
  return h("div", h("h4", "Bots ", test ? claimTag(test.verdict) : h("span.tag", "No verdict"), test?.is_stale && h("span.tag.changed", "Stale")),
    test && h("p.hint", `Tested ${dayOf(test.tested_at)}: ${test.played}, with ${count(players, "player")}. ${test.notes.join(" ")}`),
    test?.is_stale && h("p.caution", "The code of the rules, the bots or Gridwright has changed since, so this verdict may no longer hold."),
    obstacle ? h("p.hint", obstacle) : !test && !isBeingTested && h("p.hint", "No test of it has finished."),
    isBeingTested && h("p.hint", { role: "status" }, "Bots are testing it now."),
    test && drawn(test.chart));
}

const peoplesAnswer = ({ verdict, sentence, chart }) =>
  h("div", h("h4", "People ", verdictTag(verdict) ?? h("span.tag", "No verdict")), h("p.hint", sentence), chart && drawn(chart));

/** `test(belief, changes)` has bots test one again. `refresh(first)` loads the list anew, with that uid on top. */
export function beliefList(rules, signal, test) {
  const element = h("section.stack", { "aria-label": "Your beliefs" });
  const problem = h("p.problem", { role: "alert" });
  const noteForms = new Map();
  let beliefs = [];
  let loading = Promise.resolve();
  let onTop, nextPoll;
  signal.addEventListener("abort", () => clearTimeout(nextPoll));

  async function setRemoved(uid, removed) {
    problem.textContent = "";
    try {
      await patch(`/_/beliefs/${uid}`, { removed });
      toast(removed ? ["The belief is removed.", button(".link", "Undo", () => setRemoved(uid, false))] : "The belief is back.");
      await refresh();
    } catch (error) {
      showProblem(problem, error);
      problem.scrollIntoView({ block: "center" });
    }
  }

  /** The form outlives a redrawing of the list, so that nothing typed is lost. */
  function editNote({ uid, note }) {
    const text = h("input", { id: `note-${uid}`, maxlength: 500, value: note });
    function close() {
      noteForms.delete(uid);
      draw();
      document.getElementById(`edit-note-${uid}`)?.focus();
    }
    async function save() {
      await patch(`/_/beliefs/${uid}`, { note: text.value });
      await refresh();
      close();
    }
    noteForms.set(uid, form(".stack.tight", save, field("Your note, which is not tested", text),
      h("div.row", h("button", "Save the note"), button(".quiet", "Cancel", close))));
    draw();
    text.focus();
  }

  const card = (belief) => h("article.card.stack.tight.belief",
    h("h3", belief.statement),
    noteForms.get(belief.uid) ?? (belief.note && h("p.hint", `Your note, which is not tested: ${belief.note}`)),
    h("div.sides", botsAnswer(belief), belief.people && peoplesAnswer(belief.people)),
    belief.key && h("p.hint", belief.key),
    h("div.row.links",
      !belief.why_untestable && !belief.is_being_tested && [
        button(".link", belief.test ? "Test again" : "Test it now", () => test(belief)),
        belief.test?.more_games && button(".link", `Test on ${count(belief.test.more_games, "game")}`, () => test(belief, { games: belief.test.more_games })),
        belief.test?.can_check_stronger && button(".link", "Check against stronger play", () => test(belief, { stronger: true }))],
      !noteForms.has(belief.uid) && button(".link", belief.note ? "Edit the note" : "Add a note", () => editNote(belief), { id: `edit-note-${belief.uid}` }),
      button(".link", "Remove", () => setRemoved(belief.uid, true))));

  function draw() {
    render(element, problem, beliefs.length > 0 && [
      h("div", h("h2", "Your beliefs about this game"), h("p.hint", "A shaded band is what you expected. A belief is supported only if its whole bar lies inside.")),
      beliefs.map(card)]);
  }

  async function load(first = onTop) {
    onTop = first;
    const loaded = (await get("/_/beliefs", { rules: rules.reference })).sort((one, other) => (other.uid === first) - (one.uid === first));
    const hasChanged = JSON.stringify(loaded) !== JSON.stringify(beliefs);
    beliefs = loaded;
    if (hasChanged) draw();
    pollWhileTesting();
  }

  /** Loads wait in line, so that whoever awaits one then finds what it loaded. */
  function refresh(first) {
    loading = loading.catch(() => null).then(() => load(first));
    return loading;
  }

  /** A test may end, or be cancelled, in another window. A request that fails is made again. */
  function pollWhileTesting() {
    clearTimeout(nextPoll);
    if (!signal.aborted && beliefs.some((belief) => belief.is_being_tested)) nextPoll = setTimeout(() => refresh().catch(pollWhileTesting), POLL_MS);
  }

  return { element, refresh, find: (uid) => beliefs.find((it) => it.uid === uid) };
}
