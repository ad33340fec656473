// On the Rules screen: what bots make of the switches that have been flipped.

import { address, get } from "../lib/api.js";
import { cautions } from "../compare/comparison.js";
import { button, h, render } from "../lib/dom.js";
import { jobRunner } from "../lib/jobs.js";
import { drawn } from "../lib/markup.js";
import { capital, count } from "../lib/words.js";

/** Which rules bots should play for a switchboard, with how many players, and what to say about that. */
function trialFor({ base, edits, changes, problems, no_code: noCode, game, base_players: before }) {
  const spec = [base, ...edits].join(",");
  if (problems.length > 0 || noCode) return { rules: [] };
  // Bots cannot play rules in words, so with those taken off there is nothing to set the rest against.
  if (edits.length === 0 || edits.some((it) => it.startsWith("no-tweak="))) return { rules: [spec] };
  const [common, gained] = [true, false].map((wanted) => game.players.filter((it) => before.includes(it) === wanted));
  if (common.length === 0 || (gained.length > 0 && edits.length === 1)) {
    const players = gained.at(-1);
    return { rules: [spec], players, notes: [`These are games of ${count(players, "player")}. The rules before were for ${before.join(" or ")}, so there is nothing to set them against.`] };
  }
  const players = common.find((it) => it > 1) ?? common[0];
  return { rules: [base, spec], players, notes: [
    changes.length > 1 && `This is the effect of these ${changes.length} changes together: ${changes.join(", ")}. To see one alone, save the others as a rule set first.`,
    `${before}` !== `${game.players}` && `These are games of ${count(players, "player")}, which the rules both before and after allow.`,
  ].filter(Boolean) };
}

/** Gives the panel, and `update(switchboard)`. On a phone the panel is folded into its `peek`. */
export function effectPanel(signal) {
  const body = h("div.stack.tight");
  const job = jobRunner(signal, (result, finished) => {
    draw(result);
    if (finished && result.can_check_stronger) check.start("effect-stronger", { ...asked, if_skill_matters: true });
  }, {
    failed() {
      showGist("The bots could not play.");
      render(body, title("The bots could not play."));
    },
  });
  const check = jobRunner(signal, draw);
  const peek = button(".peek.bare", "", () => (peek.ariaExpanded = String(peek.ariaExpanded !== "true")), { "aria-expanded": "false" });
  const element = h("section.card.effect", { "aria-label": "What it does", hidden: true }, peek, h("div.stack.tight", { tabindex: 0 }, body, job.status, check.status));
  const aboutBot = h("p.hint");
  get("/_/menus", {}, signal).then(({ bots: [usual] }) => (aboutBot.textContent = `${capital(usual.name)}: ${usual.about}`), () => null);
  let asked, notes;
  signal.addEventListener("abort", () => [job, check].forEach((it) => it.stop()));

  const name = () => (asked.rules.length > 1 ? "What it does" : "How bots play it");
  const title = (played) => h("div", h("h2", name()), h("p.hint", played));

  /** The style sheet draws the gist, since it only repeats what the panel says. */
  function showGist(gist) {
    Object.assign(peek.dataset, { name: name(), gist });
    peek.ariaLabel = `${name()}: details`;
  }

  function draw({ bot, games, warnings, effects, summary, findings, check: checked, can_check_stronger: canCheck, games_to_watch: watchable }) {
    showGist(summary ?? findings[0] ?? notes[0] ?? games);
    render(body,
      title(games),
      cautions([...notes, ...warnings]),
      findings.map((text) => h("p.finding", text)),
      effects.map((it) => h("div",
        h("div.row.spread", h("b", it.title), it.depends_on_skill ? h("span.tag.differs", "Depends on skill") : it.verdict && h(`span.tag.${it.verdict}`, `${capital(it.verdict)} for ${bot}`)),
        h("p.hint", it.about),
        drawn(it.chart))),
      summary && h("p.verdict", summary),
      checked && h("p.hint", checked),
      canCheck && h("div.row", button("", "Check against stronger play (minutes)", () => check.start("effect-stronger", asked), { id: "check-stronger" })),
      aboutBot,
      watchable.length > 0 && h("div.row.links",
        watchable.map(({ label, query }, index) => h("a", { id: `watch-${index}`, href: address("/watch", { rules: asked.rules.at(-1), ...query }) }, label)),
        summary && h("a", { id: "every-figure", href: address("/compare", { ...asked, bot, games: "auto" }) }, "Every figure")));
  }

  function update(board) {
    const { rules, players, notes: said = [] } = trialFor(board);
    if (`${asked?.rules}` === `${rules}`) return;
    [asked, notes] = [{ rules, players }, said];
    showGist(notes[0] ?? "The bots are starting.");
    element.hidden = rules.length === 0;
    render(body, title("The bots are starting."), cautions(notes));
    check.stop();
    if (rules.length > 0) job.start("effect", asked);
    else job.stop();
  }

  return { element, update };
}
