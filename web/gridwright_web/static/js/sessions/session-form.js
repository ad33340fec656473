// The fields of a session, for logging a new one or correcting an old one.

import { field, h } from "../lib/dom.js";
import { numberFields, numberIn } from "./number-fields.js";
import { playerFields } from "./player-fields.js";
import { today } from "../lib/words.js";

/**
 * Gives the fields, and `read()`, which resolves to what they hold or rejects with what is missing.
 * A session that is yet to be logged may list `roles` to offer, and say with `hasPlaces` that places are likely.
 * `typed()` gives the fields as they stand, apart from the date, in the form of a `session`. `rulesChanged()` is called on a new choice of rules.
 */
export function sessionFields(menus, rules, session, rulesChanged = () => null) {
  const paper = session.source === "paper";
  const players = playerFields(session, rules);
  const numbers = numberFields(session);
  const minutes = h("input", { type: "number", min: 0, step: "any", inputmode: "decimal", value: session.minutes });
  const playedOn = h("input", { type: "date", required: !session.undated, value: session.undated ? null : (session.played_on ?? today()) });
  const notes = h("textarea", { rows: 2, maxlength: 20000, placeholder: "What did you notice?" }, session.notes);
  const practice = h("input", { type: "checkbox", checked: session.practice });

  function choose(chosen) {
    rules = chosen;
    players.setRules(rules);
    numbers.offer(new Map(Object.entries(menus.numbers)).get(rules.game) ?? []);
  }
  choose(rules);

  async function read() {
    const date = playedOn.value && { played_on: playedOn.value, ...(session.undated && { undated: false }) };
    const details = { ...date, minutes: numberIn(minutes), notes: notes.value, practice: practice.checked };
    return { ...details, numbers: numbers.read(), ...(paper && { rules: rules.reference }), ...(await players.read()) };
  }

  const typed = () => ({ ...players.typed(), ...numbers.typed(), rules: rules.reference, minutes: minutes.value, notes: notes.value, practice: practice.checked });

  const open = !players.isPlain || session.addedNumbers?.length > 0 || session.roles?.length > 0 || session.hasPlaces || session.players.some((player) => player.place || player.role || player.first_time);
  const fields = [
    paper && menus.rulesField(rules, (chosen) => {
      choose(chosen);
      rulesChanged();
    }),
    players.table,
    menus.names(),
    h("details", { open }, h("summary", paper ? "Teams, roles and more" : "Roles and more"), h("div.stack", players.more, numbers.adder)),
    h("div.pair", field("Minutes", minutes), field("Date", playedOn)),
    numbers.offered,
    field("Notes", notes),
    h("label.check", practice, "Practice: keep it out of comparisons"),
  ];
  return { fields, read, typed, playedOn, chosenRules: () => rules };
}
