// Notes pinned to a turn: writing one, and showing what has been said.

import { address, post, retryablePost } from "../lib/api.js";
import { armTag } from "../lib/arms.js";
import { button, chips, dialog, field, h, toast } from "../lib/dom.js";
import { capital, count, sentence } from "../lib/words.js";

const REMARKS_IN_SIGHT = 6;

/** `step()` says how many actions in the note belongs. */
export function noteButton(base, tags, step, pinned = () => null) {
  function ask() {
    const [at, text, tag] = [step(), h("textarea", { rows: 3, maxlength: 20000, autofocus: true }), chips("Tag", tags)];
    const postNote = retryablePost();
    const pin = async () => {
      // Someone may have undone a move while this was being typed.
      const { turn_notes: notes } = await postNote(`${base}/notes`, { step: Math.min(at, step()), text: text.value, tag: tag.chosen() });
      await pinned();
      toast(notes.length > 0 ? `Pinned to ${turnName(notes.at(-1).turn)}.` : "That note was pinned, and has since been removed.");
    };
    dialog("Pin a note here", "Pin it", pin, field("Note", text), tag.element);
  }
  return button("", "Note", ask, { id: "note" });
}

export const turnName = (turn) => (turn ? `turn ${turn}` : "set-up");

export const tagOf = ({ tag }) => tag && [h("span.tag", capital(tag)), " "];

/** A session's notes, each of which can be removed. `played` is its replay, if it has one. */
export function pinnedNotes({ id, turn_notes: notes }, played, again) {
  async function unpin({ step, text, tag, author, created_at: createdAt }) {
    await post(`/_/sessions/${id}/unpin`, { created_at: createdAt });
    await again();
    const postNote = retryablePost();
    const restore = () => postNote(`/api/sessions/${id}/notes`, { step, text, tag, author }).then(again);
    toast("The note is removed.", button(".link", "Undo", restore));
  }
  function pinned(note) {
    const words = [h("span.notes", tagOf(note), note.text), h("span.hint", [note.author, played && turnName(note.turn)].filter(Boolean).join(" · "))];
    return h("div.pinned",
      played && !played.frozen ? button(".bare.remark", words, () => played.goTo(note.step)) : h("div.remark", words),
      button(".quiet", "×", () => unpin(note), { "aria-label": "Remove this note" }));
  }
  return notes.length > 0 && h("section.card.stack.tight", h("h2", played ? "Notes on turns" : "Notes"), notes.toSorted((one, other) => one.step - other.step).map(pinned));
}

export const remark = (it) =>
  h("a.remark", { href: address(`/sessions/${it.session}`, { step: it.step }) },
    h("span.notes", tagOf(it), it.text), h("span.hint", [it.author, it.about, `#${it.session}`].filter(Boolean).join(" · ")));

function latestRemarks({ remarks, more }) {
  const older = remarks.slice(REMARKS_IN_SIGHT);
  const folded = h("details", h("summary", count(older.length + more, "older one")),
    h("div.stack.tight", older.map(remark), more > 0 && h("p.hint", `The report has more of the other ${more.toLocaleString("en")}.`)));
  return [...remarks.slice(0, REMARKS_IN_SIGHT).map(remark), ...(older.length > 0 ? [folded] : [])];
}

/** For a comparison: which rules refused people, and what they said, under each rule set. */
export function voiceCards(voices, letters) {
  const card = (title, about, rowsOf) => voices.some((it) => rowsOf(it).length) &&
    h("section.card.stack.tight", h("div", h("h3", title), h("p.hint", about)),
      h("div.voices", voices.map((it, arm) => h("div.stack.tight", armTag(arm, letters), rowsOf(it).length ? rowsOf(it) : h("p.hint", "Nothing yet.")))));
  return [
    card("Rules that tripped people up", "Moves that were refused on the screen, by the rule that refused them.", ({ refusals }) =>
      refusals.map(([rule, times, games]) => h("p", sentence(rule), " ", h("span.hint", `${count(times, "time")} in ${count(games, "game")}`)))),
    card("What people said", "Notes and feedback from every game under these rules, the latest first.", latestRemarks),
  ];
}
