// What stands beside the board once a game is over.

import { address, patch, post } from "../api.js";
import { button, form, h, render, toast } from "../dom.js";
import { feedbackButtons, feedbackFields } from "../feedback.js";
import { go } from "../router.js";
import { outcome, sentence } from "../words.js";

const result = ({ session, view }) => [h("h2.result", outcome(session)), view.frozen && h("p.problem", sentence(view.frozen))];

/** `saveNotes()` settles once what has been typed is stored. */
export function hostEnding(game) {
  const { base, session, view, questions, resume, changedTo } = game;
  const notes = h("textarea", { rows: 2, "aria-label": "Notes", placeholder: "What did you notice?" }, session.notes);
  let [stored, saving] = [notes.value, Promise.resolve()];
  async function store() {
    const text = notes.value;
    if (text === stored) return;
    changedTo((await patch(`/api/sessions/${session.id}`, { notes: text })).version);
    stored = text;
  }
  const saveNotes = () => (saving = saving.then(store, store));
  const saveAndSay = () => saveNotes().then(() => toast("Notes saved."));
  // Saved on leaving the box too, so that going straight to a rematch loses nothing.
  notes.addEventListener("change", saveAndSay);
  const rematch = async () => go(`/play/${(await post(`${base}/rematch`)).id}`);
  return {
    saveNotes,
    parts: [
      result(game),
      h("div.row",
        session.status === "abandoned" && !view.frozen && button("", "Resume", resume),
        !view.frozen && button(".primary", "Rematch", rematch, { title: "The seats move round by one" }),
        !view.frozen && h("a.button", { href: `/sessions/${session.id}` }, "Replay"),
        h("a.button", { href: address("/compare", { rules: session.rules_id }) }, "Compare")),
      feedbackButtons(session, questions),
      form(".stack.tight", saveAndSay, notes, h("div.row", h("button", "Save notes"))),
    ],
  };
}

/** `offer(token)` shows the way to the rematch, once there is one. */
export function guestEnding(game) {
  const { base, session, guest: { seat }, questions } = game;
  const onward = h("div.row");
  const offer = (token) => token && !onward.firstChild && render(onward, h("a.button.primary", { href: `/join/${token}` }, "Join the rematch"));
  if (seat === null) return { parts: [result(game), onward], offer };
  const { fields, send } = feedbackFields(questions, session.players[seat].feedback);
  const thanks = h("span.hint", { role: "status" });
  const unsay = () => (thanks.textContent = "");
  async function submit() {
    unsay();
    await send(`${base}/feedback`, seat);
    thanks.textContent = "Thank you. That is saved.";
  }
  const questionnaire = h("div.stack", { oninput: unsay, onclick: ({ target }) => target.matches(".chip") && unsay() }, fields);
  const sent = form(".stack", submit, h("p.hint", "Answer as much or as little as you like."), questionnaire, h("div.row", h("button.primary", "Send feedback"), thanks));
  return { parts: [result(game), onward, sent], offer };
}
