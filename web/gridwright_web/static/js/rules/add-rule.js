// The dialogs that add a rule: find a sentence and fill in its blanks, or else keep the rule in words.
//
// `rules` is `{ reference, label, boardOf }`, and `apply(edits, name)` is given the edits that put the rule in force.
// A step of a dialog has its `content`, the control to `focus` on, and a `save` if it can be submitted.

import { latestOnly, post } from "../lib/api.js";
import { afterAnyClick, button, dialog, field, h, render, showProblem } from "../lib/dom.js";
import { count, sentence } from "../lib/words.js";
import { blanksStep } from "./blanks.js";
import { wordsForm } from "./rules-in-words.js";

/** Opens a dialog, and gives the function that shows a step in it. */
function stepDialog(title, submitLabel, ...above) {
  const place = h("div.stack.step");
  let current;
  dialog(title, submitLabel, () => current.save(), above, place);
  const form = place.closest("form");
  form.noValidate = true; // The server says why a value is refused.
  form.parentElement.classList.add("add-rule");
  const dropProblem = () => (form.querySelector(":scope > .problem").textContent = "");
  form.addEventListener("input", dropProblem);
  return (step) => {
    current = step;
    render(place, step.content);
    dropProblem();
    form.querySelector("button.primary").hidden = !step.save;
    step.focus?.focus();
  };
}

/** The first step: a box to type in, and the sentences that match. `pick(offer)` goes on with one. */
function findingStep({ reference }, text, pick, ...below) {
  const [list, problem] = [h("ul.offers", { "aria-label": "Sentences" }), h("p.problem", { role: "alert" })];
  const summary = h("p.hint", { role: "status" });
  const report = (error) => showProblem(problem, error);

  function row(offer) {
    const title = h("b", offer.title);
    if (!offer.sentence) return h("li.unfit", h("span.hint", sentence(`${offer.title}: ${offer.unfit}`)));
    const notes = [offer.unfit, offer.unused].map((note) => note && h("span.offer-note", sentence(note)));
    return h("li", button(".bare", [title, h("span", offer.sentence, notes)], () => pick(offer).catch(report)));
  }

  const load = latestOnly(async () => {
    const offers = await post("/_/patterns", { rules: reference, text: box.value });
    await afterAnyClick();
    return offers;
  }, (offers) => {
    problem.textContent = "";
    const usable = offers.filter((offer) => offer.sentence).length;
    summary.textContent = usable > 0 ? `${count(usable, "sentence")}. Pick one, and then change its blanks.` : "No sentence fits.";
    render(list, offers.map(row));
  });
  let searching;
  const search = () => (searching = load().catch(report));

  async function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    await searching;
    box.closest(".step")?.querySelector("button")?.click();
  }
  const box = h("input", { value: text, maxlength: 2000, autocomplete: "off", placeholder: "Such as “close the centre”", oninput: search, onkeydown });
  search();
  return { content: [field("Your rule, in a few words", box), problem, h("div.stack.tight", summary, list), below], focus: box };
}

/** A later step, with a way back to the sentences that keeps what was typed. */
const withWayBack = (step, back) => ({ ...step, content: [button(".link", "← Other sentences", back), step.content] });

/** `saved` is given the rule set that a rule in words is saved as. */
export function addDialog(rules, apply, saved) {
  const show = stepDialog("Add a rule", "Add");
  const words = wordsForm(rules, saved);
  const goOn = (step) => show(withWayBack(step, () => show(finding)));
  let carried = "";
  function keepInWords() {
    if (carried !== finding.focus.value) carried = words.text.value = finding.focus.value;
    const about = h("p", "A rule in words can be logged, printed and compared. Bots and the screen cannot play it.");
    goOn({ content: [about, words.fields], focus: words.text, save: words.save });
  }
  const finding = findingStep(rules, "", async (offer) => goOn(await blanksStep(rules, offer, apply)),
    h("p.hint", "None of these? ", button(".link", "Keep it in words", keepInWords)));
  show(finding);
}

export async function editDialog(rules, name, apply) {
  const step = await blanksStep(rules, { name, blanks: {} }, apply);
  stepDialog("Edit the rule", "Save")(step);
}

/** Finds the sentence that says what a rule in words does. `rules` are those beneath the words. */
export function playableDialog(rules, text, declare) {
  const show = stepDialog("Make it playable", "They are the same",
    h("p.hint", `Find the sentence that says “${text}”. The games of both will count together, and you can undo that.`));
  const finding = findingStep(rules, text, async (offer) => show(withWayBack(await blanksStep(rules, offer, declare), () => show(finding))));
  show(finding);
}
