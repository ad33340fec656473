// Log: a game that was played on paper.

import { address, get, newKey, postWithKey } from "../../lib/api.js";
import { button, form, h, heading, render, toast } from "../../lib/dom.js";
import { draft } from "../../lib/drafts.js";
import { alreadyPlayed, backToPlan, plannedGame } from "../planned-game.js";
import { loadMenus } from "../../rules/menus.js";
import { go, reload, remember } from "../../lib/router.js";
import { scoreLine } from "../../lib/seats.js";
import { sessionFields } from "../session-form.js";
import { day, today } from "../../lib/words.js";

/** The next game starts with the last one's people and, if it is the same game, played the same way. Roles tend to change hands. */
function nextGame(menus, rules, last) {
  const people = last?.players.map(({ name, bot }) => (bot ? {} : { name })) ?? [];
  const lastRules = menus.rule_sets.find((it) => it.rules_id === last?.rules_id);
  if (last?.source !== "paper" || lastRules?.game !== rules.game) return { players: [people[0] ?? {}, people[1] ?? {}, ...people.slice(2, Math.max(...rules.players))] };
  // A play with sides in a co-operative game, as with a traitor, says nothing about the next one.
  const isCooperative = rules.wins === "together";
  return {
    players: last.players.map(({ name, team }) => ({ name, team: isCooperative ? null : team })),
    together: last.together,
    hasPlaces: last.players.some(({ place }) => place),
    roles: last.players.map(({ role }) => role).filter(Boolean),
  };
}

const DATE_CHECK_MS = 5000;

/** The last slip's date, for someone who is typing in a pile of old ones. It lapses at midnight. */
const lastDate = draft("log date");

function usualDate() {
  const { playedOn, loggedOn } = lastDate.read() ?? {};
  return loggedOn === today() ? playedOn : today();
}

const receiptFor = (session) => h("div.receipt",
  h("div", h("b", "Logged. "), scoreLine(session), h("p.hint", `Played on ${day(session.played_on)}.`),
    (session.nobody_won || session.status === "abandoned") && h("p.hint", `${session.outcome}.`),
    session.warnings.map((text) => h("p.hint", text))),
  h("div.row", h("a", { href: `/sessions/${session.id}?edit` }, "Correct it"), h("a", { href: `/sessions/${session.id}` }, "Add feedback"),
    h("a", { href: address("/compare", { rules: session.rules_id }) }, "Compare")));

export async function logScreen({ query, signal }) {
  const [receipt, holder] = [h("div", { role: "status" }), h("div")];
  const planned = plannedGame(query);
  const unsaved = draft(address("log", { rules: query.get("rules"), player: planned?.names }));
  let refreshDate;
  let warning = await alreadyPlayed(query);
  render(receipt, warning);

  /** Stops the first try to save a planned game that has been logged since this form was opened. */
  async function checkPlan() {
    if (warning || !(warning = await alreadyPlayed(query))) return;
    render(receipt, warning);
    throw new Error("Not saved: this game was logged while the form was open. If they played it a second time, save again.");
  }

  /** `slip` is what the fields start with. A drafted one has its `key`, and any date that was chosen or has been sent. */
  function draw(menus, rules, slip) {
    let { key = newKey(), chosenDate, sentDate } = slip;
    let isSaved = false;
    const { fields, read, typed, playedOn, chosenRules } = sessionFields(menus, rules, { ...slip, source: "paper", played_on: chosenDate ?? sentDate ?? usualDate() }, keep);
    const untouched = JSON.stringify(typed());
    const finish = h("button", "Save and finish");
    playedOn.addEventListener("input", () => (chosenDate = playedOn.value));
    refreshDate = () => {
      if (chosenDate === undefined && !sentDate && playedOn.value !== usualDate()) playedOn.value = usualDate();
    };

    function keep() {
      if (!isSaved && !signal.aborted) unsaved.keep({ ...slip, ...typed(), key, chosenDate, sentDate });
    }

    async function send() {
      refreshDate();
      const game = { source: "paper", ...(await read()) };
      // A retry must have the same date, even after midnight.
      sentDate = game.played_on;
      keep();
      try {
        return await postWithKey("/api/sessions", game, key);
      } catch (error) {
        if (!error.unanswered) sentDate = undefined;
        if (error.kind !== "key") throw error;
        key = newKey();
        render(receipt, receiptFor(await get(`/api/sessions/${error.session}`)));
        throw new Error("Your earlier try was logged after all, as shown at the top, but these changes were not. If this is another game, save it again. If not, press “Correct it” there.");
      } finally {
        keep();
      }
    }

    async function submit(pressed) {
      // A retry may find its own earlier try in the plan, and its key already keeps that from being logged twice.
      if (!sentDate) await checkPlan();
      const session = await send();
      isSaved = true;
      unsaved.drop();
      if (chosenDate && chosenDate <= today()) lastDate.keep({ playedOn: session.played_on, loggedOn: today() });
      if (signal.aborted) return;
      if (planned) return leaveForPlan(session);
      if (pressed === finish) return go("/sessions");
      // The game is saved, so the form must be cleared even if fresh menus cannot be had.
      const fresh = await loadMenus().catch(() => menus);
      const same = fresh.rule_sets.find((it) => it.reference === chosenRules().reference || it.rules_id === session.rules_id);
      const [nextMenus, nextRules] = same ? [fresh, same] : [menus, chosenRules()];
      draw(nextMenus, nextRules, nextGame(nextMenus, nextRules, session));
      render(receipt, receiptFor(session));
      scrollTo(0, 0);
      holder.querySelector("[autofocus]").focus({ preventScroll: true });
    }

    /** The filled-in form leaves the history, so that Back does not offer to log the game twice. */
    function leaveForPlan(session) {
      remember(planned.plan);
      toast(h("span", ["Logged.", ...session.warnings].join(" ")), h("a", { href: `/sessions/${session.id}` }, "Add feedback"));
      return reload();
    }

    function clear() {
      unsaved.drop();
      return reload();
    }

    const restored = slip.key && h("div.row.spread", h("span.hint", "This is what you were typing."), button(".link", "Clear the form", clear));
    const buttons = planned ? h("button.primary", warning && !sentDate ? "Save as another game" : "Save and go back to the plan") : [h("button.primary", "Save and log another"), finish];
    const element = form(".card.stack", submit, restored, fields, h("div.row", buttons));
    for (const type of ["input", "change"]) element.addEventListener(type, keep);
    element.addEventListener("click", () => JSON.stringify(typed()) !== untouched && keep());
    render(holder, element);
  }

  const menus = await loadMenus();
  const drafted = unsaved.read();
  // The draft's rules may have gone since, but its scores are still wanted.
  const draftedRules = drafted && (await menus.find(drafted.rules).catch((error) => (error.unanswered ? Promise.reject(error) : null)));
  const rules = draftedRules ?? (await menus.usual(query, "paper"));
  const plannedSlip = planned && { players: planned.names.map((name) => ({ name })), first: 0 };
  draw(menus, rules, drafted ?? plannedSlip ?? nextGame(menus, rules, menus.latest.paper ?? menus.latest.screen));
  const clock = setInterval(() => (signal.aborted ? clearInterval(clock) : refreshDate()), DATE_CHECK_MS);
  addEventListener("focus", () => refreshDate(), { signal, capture: true });
  const plan = backToPlan(query) ?? h("a", { href: address("/rota", { rules: query.get("rules") }) }, "Plan an evening");
  return h("div.narrow", heading("Log a game", "Scores, or just the winner. The rest is optional.", plan), receipt, holder);
}
