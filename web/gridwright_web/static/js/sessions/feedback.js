// The form that each player may fill in after a game.

import { get, post } from "../lib/api.js";
import { button, chips, dialog, field, h, toast } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { ownQuestionsButton } from "./own-questions.js";

/**
 * Gives the fields, `unsent()` and `send(path, seat)`. That posts only what has changed, so as to spare what was saved
 * elsewhere. `drafted` is what `unsent()` gave before the fields were last drawn.
 */
export function feedbackFields(questions, saved = {}, drafted = {}) {
  const given = { ...saved, ...drafted };
  const asked = questions.map(({ name, text, choices, hint }) => {
    if (choices.length === 0) {
      const box = h("textarea", { rows: 2, maxlength: 20000 }, given[name]);
      return { name, element: field(text, box), chosen: () => box.value.trim() };
    }
    const { element, chosen } = chips(text, choices, given[name]);
    return { name, chosen, element: h("div.field", h("span", text, hint && ` (${hint})`), element) };
  });
  const read = () => Object.fromEntries(asked.map(({ name, chosen }) => [name, chosen()]));
  let known = Object.fromEntries(Object.entries(read()).filter(([name]) => !(name in drafted)));
  const unsent = () => Object.fromEntries(Object.entries(read()).filter(([name, answer]) => answer !== known[name]));
  async function send(path, seat) {
    const [shown, answers] = [read(), unsent()];
    // A reply can be lost after its answers were stored, so these are sent again until one comes.
    Object.keys(answers).forEach((name) => delete known[name]);
    await post(path, { seat, answers });
    known = shown;
  }
  return { fields: asked.map((it) => it.element), unsent, send };
}

/** A player's name, with their seat if another player has that name too. */
function distinctName({ players }, seat) {
  const { name } = players[seat];
  return players.filter((player) => player.name.toLowerCase() === name.toLowerCase()).length > 1 ? `${name} (player ${seat + 1})` : name;
}

/** A button for each person, to answer at this screen or to type in what they wrote on paper. */
export function feedbackButtons(session, saved = () => null) {
  async function ask(seat) {
    // Asked for afresh, since the person may have answered on a phone.
    const { forms, players } = await get(`/_/sessions/${session.id}`);
    const unsaved = draft(`feedback ${session.id} ${seat}`);
    const { fields, send, unsent } = feedbackFields(forms[seat], players[seat].feedback, unsaved.read() ?? {});
    const save = () => send(`/api/sessions/${session.id}/feedback`, seat).then(unsaved.drop).then(saved).then(() => toast("Feedback saved."));
    // The focus starts on the hint, since on the first answer it would look like a choice.
    const hint = h("p.hint", { tabindex: -1, autofocus: true, style: "outline: 0" }, "Every question is optional.");
    const element = dialog(`Feedback from ${distinctName(session, seat)}`, "Save", save, hint, fields);
    for (const type of ["input", "click"]) element.addEventListener(type, () => element.open && unsaved.keep(unsent()));
    element.addEventListener("drop-entries", unsaved.drop);
  }
  const people = session.players.map(({ bot }, seat) => {
    const name = distinctName(session, seat);
    return !bot && button(".chip", name, () => ask(seat), { "aria-label": `Feedback from ${name}` });
  });
  return people.some(Boolean) && h("div.row", h("span.hint", "Feedback from"), people, ownQuestionsButton(session.game, saved));
}

/** What each person answered. */
export const answersGiven = (session) =>
  session.players.map(({ feedback }, seat) => Object.keys(feedback).length > 0 &&
    h("p.hint.notes", h("b", `${distinctName(session, seat)} `), session.forms[seat].filter(({ name }) => name in feedback).map(({ name, label }) => `${label} ${feedback[name]}`).join(" · ")));
