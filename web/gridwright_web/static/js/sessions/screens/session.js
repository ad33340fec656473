// One session, or two side by side.

import { address, get, patch, post, remove, retryablePost } from "../../lib/api.js";
import { replay } from "../../board/replay.js";
import { ruleDifferences } from "../../compare/comparison.js";
import { button, dialog, h, heading, toast } from "../../lib/dom.js";
import { answersGiven, feedbackButtons } from "../feedback.js";
import { loadMenus } from "../../rules/menus.js";
import { noteButton, pinnedNotes } from "../notes.js";
import { pinButton } from "../../rules/pins.js";
import { reviewPanel } from "../review.js";
import { go, reload, remember } from "../../lib/router.js";
import { scoreLine } from "../../lib/seats.js";
import { sessionFields } from "../session-form.js";
import { foldedSheet } from "../../lib/sheet.js";
import { count, duration, listed, sentence, sessionDay } from "../../lib/words.js";
import { sessionTags } from "./sessions.js";

async function open(id, from) {
  const session = await get(`/_/sessions/${id}`);
  const fetchView = (step) => get(`/_/sessions/${id}/replay`, { step });
  return { session, played: session.source === "screen" && (await replay(session.players, fetchView, from)) };
}

const facts = (session) => [
  [`#${session.id}`, sessionDay(session), session.minutes > 0 && duration(session.minutes),
    session.first !== null && `${session.players[session.first].name} started`].filter(Boolean).join(" · "),
  " ", sessionTags(session),
  session.branched_from && [" ", h("a", { href: `/sessions/${session.branched_from}` }, `A branch of #${session.branched_from}`)],
];

/** What else was written down, as pairs of a heading and its text. */
function particulars({ players, teams, numbers, extra }) {
  const names = (some) => listed(some.map(({ name }) => name));
  const newcomers = players.filter((player) => player.first_time);
  return [
    ...teams.map((seats) => seats.map((seat) => players[seat])).map((side) => [`Team ${side[0].team.replace(/^team /i, "")}`, names(side)]),
    ...(newcomers.length > 0 ? [["First time", names(newcomers)]] : []),
    ...Object.entries(numbers),
    ...Object.entries(extra),
  ];
}

const result = (session, ...more) =>
  h("section.card.stack.tight", h("h2", session.outcome), session.source === "paper" && scoreLine(session),
    session.warnings.map((text) => h("p.hint", text)), session.notes && h("p.notes", session.notes),
    particulars(session).map(([heading, text]) => h("p.hint.notes", h("b", `${heading.replace(/:$/, "")}: `), text)), more);

const refusals = (session) => Object.keys(session.refusals).length > 0 && h("details", h("summary", "Refused moves"),
  Object.entries(session.refusals).map(([rule, times]) => h("p", sentence(rule), " ", h("span.hint", count(times, "time")))));

async function edit({ id }) {
  // Asked for afresh, since it may have been changed in another window.
  const [session, menus] = await Promise.all([get(`/_/sessions/${id}`), loadMenus()]);
  const { fields, read } = sessionFields(menus, await menus.find(session.rules_id), session);
  const save = async () => patch(`/api/sessions/${session.id}`, { ...(await read()), version: session.version }).then(reload);
  dialog("Correct this session", "Save", save, fields);
}

async function discard({ id }) {
  await remove(`/api/sessions/${id}`);
  await go("/sessions");
  const restore = () => post(`/api/sessions/${id}/restore`).then(reload).then(() => toast("Restored."));
  toast(`Session ${id} is deleted.`, button(".link", "Undo", restore));
}

export async function sessionScreen({ ids: [id], query, signal }) {
  const [{ session, played }, menus] = await Promise.all([open(id, query.get("step")), loadMenus()]);
  const { tags } = menus;
  if (session.deleted) {
    const restore = button(".primary", "Restore", () => post(`/api/sessions/${id}/restore`).then(reload));
    return h("div.narrow", heading(session.full_label, facts(session), restore),
      h("p.caution", "This session is deleted, so it counts nowhere. Restore it to change it."),
      result(session, answersGiven(session)), played && [played.seats, played.table, played.controls]);
  }
  if (query.has("edit")) {
    remember(`/sessions/${id}`);
    edit(session);
  }
  const top = heading(session.full_label, facts(session),
    played && !played.frozen && session.status !== "finished" && h("a.button.primary", { href: `/play/${id}` }, "Play on"),
    button("", "Edit", () => edit(session)),
    button(".quiet", "Delete", () => discard(session)));
  const rules = [foldedSheet(session), h("a", { href: address("/rules", { spec: session.rules_id }) }, "Change these rules")];
  const again = () => {
    remember(address(`/sessions/${id}`, { ...Object.fromEntries(new URLSearchParams(location.search)), step: played ? played.step() : null }));
    return reload();
  };
  const outcomeCard = result(session, answersGiven(session), session.status !== "playing" && feedbackButtons(session, again));
  if (!played) return h("div.narrow", top, outcomeCard, pinnedNotes(session, null, again), h("div.stack.tight", rules));
  const postBranch = retryablePost();
  const branch = () => postBranch(`/_/sessions/${id}/branch`, { step: played.step() })
    .then((branched) => go(`/play/${branched.id}`), (error) => toast(error.message));
  const here = !played.frozen && h("div.row", noteButton(`/api/sessions/${id}`, tags, played.step, again),
    played.steps > 0 && pinButton({ session: session.id, played }),
    button("", "Branch from here, as practice", branch));
  const review = !played.frozen && played.steps > 0 && reviewPanel(session, played, menus, query, signal);
  return [top, h("div.game.replay", played.table,
    h("div.side", played.seats, h("div.prompt.card", played.controls),
      h("div.more.stack.tight", here, review, pinnedNotes(session, played, again), outcomeCard, played.moves, refusals(session), rules)))];
}

export async function besideScreen({ ids }) {
  const [opened, comparison] = await Promise.all([Promise.all(ids.map((id) => open(id))), get(`/_/sessions/${ids[0]}/beside/${ids[1]}`)]);
  const names = opened.map(({ session }) => `#${session.id}`);
  return [
    heading("Side by side", "Two games show what can happen, not what usually does."),
    h("div.halves", opened.map(({ session, played }) =>
      h("div.stack.tight", h("div", h("h2", h("a", { href: `/sessions/${session.id}` }, session.full_label)), h("p.hint", facts(session))),
        played && [played.seats, played.table, played.controls], result(session, answersGiven(session))))),
    ruleDifferences(comparison.rule_differences, names),
    h("section.card", h("table",
      h("thead", h("tr", h("th", "Measure"), names.map((name) => h("th", name)))),
      h("tbody", comparison.measures.map(({ title, values }) => h("tr", h("th", title), values.map((text) => h("td", text))))))),
  ];
}
