// The top of a preview: what importing the file would do, or the one question that stands in the way.

import { button, form, h } from "../lib/dom.js";
import { capital, count, listed, sentence } from "../lib/words.js";
import { answerFrom } from "./import-answers.js";

const MOST_TITLES = 3;

/** What a merge does to the records that are here, a sentence each. */
export const changeList = (changes) => h("ul.changes", { tabindex: 0, "aria-label": "Changes" }, changes.map((text) => h("li", text)));

function playsOf({ imported, titles }) {
  return `${count(imported, "play")} of ${titles.length > MOST_TITLES ? count(titles.length, "game") : listed(titles)}`;
}

export const deletedAmong = ({ deleted }) => (deleted > 0 ? ` That counts ${count(deleted, "deleted session")}.` : "");

export function headline(preview) {
  const { error, imported, updated_in_words: updated, repeated } = preview;
  if (error?.hint === "accept") return `${imported > 0 ? `It reads as ${playsOf(preview)}` : "It can be read"}, partly by guessing. Is that right?`;
  if (error) return sentence(error.message);
  if (!preview.changes_anything) return "It has nothing new.";
  if (imported === 0) return updated ? `It will update ${updated}, and add no plays.` : "It can be merged, and adds no plays.";
  const others = repeated > 0 ? ` ${repeated.toLocaleString("en")} more ${repeated === 1 ? "is" : "are"} here already.` : "";
  return `${playsOf(preview)} ${imported === 1 ? "is" : "are"} ready to import.${deletedAmong(preview)}${updated && ` It will also update ${updated}.`}${others}`;
}

/** What goes under the headline. `give(answer)` answers the question, and `store(consent)` imports the file. */
export function outcome(preview, give, store, anotherChoice) {
  const { error, imported } = preview;
  const importing = imported > 0 ? `import ${count(imported, "session")}` : "merge";
  const answerButton = (answer) => button("", capital(answer.meaning), () => give(answerFrom(answer)));
  if (!error) return [consequences(preview), preview.changes_anything && form(".stack.tight", () => store(), h("div.choices", h("button.primary", capital(importing))))];
  const details = error.details.length > 0 && h("ul.changes", { tabindex: 0, "aria-label": "Details" }, error.details.map((text) => h("li", sentence(text))));
  if (error.hint === "accept") {
    const [accept, ...others] = error.answers;
    return [details, consequences(preview),
      form(".stack.tight", () => store(answerFrom(accept)), h("div.choices", h("button.primary", `Accept and ${importing}`), others.map(answerButton)))];
  }
  return [details,
    (error.answers.length > 0 || anotherChoice) && h("div.choices", { role: "group", "aria-label": "Which is right?" }, error.answers.map(answerButton), anotherChoice),
    !error.hint && error.answers.length === 0 && h("p.hint", "Correct the file, save it and choose it again.")];
}

function consequences({ changes, conflicts, problems, rule_sets: ruleSets, other_rules: otherRules, exploits, beliefs, questions }) {
  const additions = [
    ruleSets > 0 && count(ruleSets, "saved rule set"),
    otherRules > 0 && `${otherRules} more to the paper games and rules in words`,
    exploits > 0 && count(exploits, "pinned exploit"),
    beliefs > 0 && count(beliefs, "belief"),
    questions > 0 && count(questions, "feedback question"),
  ].filter(Boolean);
  const list = (texts) => h("ul.remarks", texts.map((text) => h("li", text)));
  return [
    additions.length > 0 && h("p", `It adds ${listed(additions)}.`),
    changes.length > 0 && h("div.stack.tight", h("h3", "What will change here"), changeList(changes)),
    conflicts.length > 0 && h("div.stack.tight", h("h3", "Yours is kept until you settle these"), list(conflicts)),
    problems.length > 0 && list(problems),
  ];
}

/** The answers so far, each with a button that takes it back. */
export function givenAnswers(answers, takeBack) {
  const chip = (answer) =>
    button(".chip", [capital(answer.words), h("span", { "aria-hidden": "true" }, "×")], () => takeBack(answer), { "aria-label": `Take back: ${capital(answer.words)}` });
  return answers.length > 0 && h("div.row.given", { role: "group", "aria-label": "Your answers" }, h("span.hint", "You said"), answers.map(chip));
}
