// A game's beliefs, each with the bots' last verdict and what people's games say.

import { get, latestOnly, patch } from "../lib/api.js";
import { verdictTag } from "../compare/comparison.js";
import { button, h, render, showProblem, toast } from "../lib/dom.js";
import { drawn } from "../lib/markup.js";
import { count, dayOf } from "../lib/words.js";

export const claimTag = (verdict) => (verdict === "depends-on-skill" ? h("span.tag.depends-on-skill", "Depends on skill") : verdictTag(verdict));

function botsAnswer({ test, players, why_untestable: obstacle }) {
  return h("div", h("h4", "Bots ", test ? claimTag(test.verdict) : h("span.tag", "No verdict"), test?.is_stale && h("span.tag.changed", "Stale")),
    test && h("p.hint", `Tested ${dayOf(test.tested_at)}: ${test.played}, with ${count(players, "player")}. ${test.notes.join(" ")}`),
    test?.is_stale && h("p.caution", "The code of the rules, the bots or Gridwright has changed since, so this verdict may no longer hold."),
    obstacle ? h("p.hint", obstacle) : !test && h("p.hint", "No test of it has finished."));
}

const peoplesAnswer = ({ verdict, sentence }) => h("div", h("h4", "People ", verdictTag(verdict) ?? h("span.tag", "No verdict")), h("p.hint", sentence));

/** `test(belief, changes)` has bots test one again. `refresh(first)` loads the list anew, with that uid on top. */
export function beliefList(rules, test) {
  const element = h("section.stack", { "aria-label": "Your beliefs" });
  const problem = h("p.problem", { role: "alert" });
  let beliefs = [];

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

  const card = (belief) => h("article.card.stack.tight.belief",
    h("h3", belief.statement),
    belief.note && h("p.hint", `Your note, which is not tested: ${belief.note}`),
    h("div.sides", botsAnswer(belief), belief.people && peoplesAnswer(belief.people)),
    belief.chart && [drawn(belief.chart), belief.key && h("p.hint", belief.key)],
    h("div.row.links",
      !belief.why_untestable && [
        button(".link", belief.test ? "Test again" : "Test it now", () => test(belief)),
        belief.test?.more_games && button(".link", `Test on ${count(belief.test.more_games, "game")}`, () => test(belief, { games: belief.test.more_games })),
        belief.test?.can_check_stronger && button(".link", "Check against stronger play", () => test(belief, { stronger: true }))],
      button(".link", "Remove", () => setRemoved(belief.uid, true))));

  async function load(first) {
    const loaded = await get("/_/beliefs", { rules: rules.reference });
    return loaded.sort((one, other) => (other.uid === first) - (one.uid === first));
  }

  const refresh = latestOnly(load, (loaded) => {
    beliefs = loaded;
    render(element, problem, beliefs.length > 0 && [
      h("div", h("h2", "Your beliefs about this game"), h("p.hint", "A shaded band is what you expected. A belief is supported only if its whole bar lies inside.")),
      beliefs.map(card)]);
  });

  return { element, refresh, find: (uid) => beliefs.find((it) => it.uid === uid) };
}
