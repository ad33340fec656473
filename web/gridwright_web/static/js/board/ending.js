// What stands beside the board once a game is over.

import { address, patch, post } from "../lib/api.js";
import { button, form, h, render, showProblem, toast } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { feedbackButtons, feedbackFields } from "../sessions/feedback.js";
import { backToPlan } from "../sessions/planned-game.js";
import { go } from "../lib/router.js";
import { sentence } from "../lib/words.js";

const result = ({ session, view, tryAgain }) => [
  h("h2.result", session.outcome),
  view.frozen && [h("p.problem", sentence(view.frozen)), h("div.row", button("", "Try again", tryAgain))],
];

/** `saveNotes()` settles once what has been typed is stored. */
export function hostEnding(game) {
  const { base, session, view, resume, changedTo } = game;
  if (session.status === "playing") return { parts: result(game) }; // A plugin has failed, and the game is not over.
  const notes = h("textarea", { rows: 2, "aria-label": "Notes", placeholder: "What did you notice?" }, session.notes);
  let [stored, saving] = [notes.value, Promise.resolve()];
  const unsaved = draft(`${base} ${session.rules_id} ${session.played_on}`);
  notes.value = unsaved.read() ?? stored;
  notes.addEventListener("input", () => unsaved.keep(notes.value));
  async function store() {
    const text = notes.value;
    if (text !== stored) changedTo((await patch(`/api/sessions/${session.id}`, { notes: text })).version);
    stored = text;
    if (unsaved.read() === text) unsaved.drop();
  }
  const saveNotes = () => (saving = saving.then(store, store));
  const saveAndSay = () => saveNotes().then(() => toast("Notes saved."));
  // Saved on leaving the box too, so that going straight to a rematch loses nothing.
  notes.addEventListener("change", saveAndSay);
  if (notes.value !== stored) saveAndSay();
  async function rematch() {
    await saveNotes();
    await go(`/play/${(await post(`${base}/rematch`)).id}`);
  }
  return {
    saveNotes,
    parts: [
      result(game),
      h("div.row",
        backToPlan(new URLSearchParams(location.search)),
        session.status === "abandoned" && !view.frozen && button("", "Resume", resume),
        !view.frozen && button(".primary", "Rematch", rematch),
        !view.frozen && h("a.button", { href: `/sessions/${session.id}` }, "Replay"),
        h("a.button", { href: address("/compare", { rules: session.rules_id }) }, "Compare")),
      !view.frozen && h("p.hint", "In a rematch the seats move round by one."),
      feedbackButtons(session),
      form(".stack.tight", saveAndSay, notes, h("div.row", h("button", "Save notes"))),
    ],
  };
}

/** `offer(token)` shows the way to the rematch, once there is one. It is taken once `beforeLeaving()` has settled. */
function wayOnward(beforeLeaving = () => null) {
  const onward = h("div.row.onward");
  const problem = h("p.problem", { role: "alert" });
  async function join(event) {
    event.preventDefault();
    event.stopPropagation();
    if (event.detail > 1) return;
    try {
      await beforeLeaving();
      await go(event.target.pathname);
    } catch (error) {
      showProblem(problem, error);
    }
  }
  function offer(token) {
    const href = `/join/${token}`;
    if (!token) render(onward);
    else if (onward.firstChild?.pathname !== href) render(onward, h("a.button.primary", { href, onclick: join }, "Join the rematch"), problem);
  }
  return { onward, offer };
}

export function guestEnding(game) {
  const { base, session, guest: { seat }, questions } = game;
  if (seat === null || session.status === "playing") {
    const { onward, offer } = wayOnward();
    return { parts: [result(game), onward], offer };
  }
  const drafted = draft(base);
  const { fields, unsent, send } = feedbackFields(questions, session.players[seat].feedback, drafted.read() ?? {});
  const thanks = h("span.hint", { role: "status" });
  function edited() {
    thanks.textContent = "";
    drafted.keep(unsent());
  }
  async function submit() {
    edited();
    await send(`${base}/feedback`, seat);
    drafted.keep(unsent());
    thanks.textContent = "Thank you. That is saved.";
  }
  const { onward, offer } = wayOnward(() => Object.keys(unsent()).length > 0 && submit());
  const questionnaire = h("div.stack", { oninput: edited, onclick: ({ target }) => target.matches(".chip") && edited() }, fields);
  const sent = form(".stack", submit, h("p.hint", "Answer as much or as little as you like."), questionnaire, h("div.row", h("button.primary", "Send feedback"), thanks));
  return { parts: [result(game), onward, sent], offer };
}
