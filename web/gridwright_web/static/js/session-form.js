// The fields of a session, for logging a new one or correcting an old one.

import { button, field, h, render } from "./dom.js";
import { seatMark } from "./seats.js";
import { today } from "./words.js";

const MOST_PLAYERS = 16;
const numberIn = (input) => (input.value === "" ? null : Number(input.value));

/** Gives the fields, and `read()`, which returns what they hold or throws what is missing. */
export function sessionFields(menus, rules, session) {
  const paper = session.source === "paper";
  const rows = session.players.map((player, seat) => playerRow(player, seat === session.first));
  const table = h("div.player-rows");
  const minutes = h("input", { type: "number", min: 0, step: "any", inputmode: "decimal", value: session.minutes });
  const playedOn = h("input", { type: "date", required: true, value: session.played_on ?? today() });
  const notes = h("textarea", { rows: 2, maxlength: 20000, placeholder: "What did you notice?" }, session.notes);
  const practice = h("input", { type: "checkbox", checked: session.practice });

  // The ticks follow the scores, unless someone has ticked otherwise.
  const byScore = () => {
    const scores = rows.map((row) => numberIn(row.score));
    return scores.map((score) => !scores.includes(null) && score === Math.max(...scores));
  };
  const overruled = () => byScore().some((won, seat) => won !== rows[seat].won.checked);
  let named = overruled();
  const follow = () => named || byScore().forEach((won, seat) => (rows[seat].won.checked = won));

  function playerRow(player, started) {
    const row = {
      name: h("input", { required: true, maxlength: 80, list: "names", autocomplete: "off", placeholder: "Name", value: player.name }),
      score: h("input", { type: "number", step: "any", disabled: !paper, value: player.score, placeholder: player.score_text, oninput: () => follow() }),
      won: h("input", { type: "checkbox", disabled: !paper, checked: player.winner, onchange: () => (named = overruled()) }),
      first: h("input", { type: "checkbox", disabled: !paper, checked: started }),
    };
    row.first.addEventListener("change", () => rows.forEach((other) => other !== row && (other.first.checked = false)));
    return row;
  }

  function change(action) {
    action();
    follow();
    draw();
  }

  function draw() {
    render(table,
      h("div.player-row.labels", { "aria-hidden": "true" }, ["", "Player", "Score", "Started", "Won", ""].map((text) => h("span", text))),
      rows.map((row, seat) => {
        for (const [key, label] of Object.entries({ name: "name", score: "score", first: "started", won: "won" })) {
          row[key].ariaLabel = `Player ${seat + 1} ${label}`;
        }
        const drop = () => change(() => rows.splice(seat, 1));
        return h("div.player-row", seatMark(seat), row.name, row.score, h("label.tick", row.first), h("label.tick", row.won),
          paper && rows.length > 2 && button(".quiet", "×", drop, { "aria-label": `Remove player ${seat + 1}` }));
      }),
      paper && rows.length < MOST_PLAYERS &&
        button(".link", "+ Add a player", () => change(() => rows.push(playerRow({}))), { id: "add-player" }));
  }
  draw();
  (rows.find((row) => !row.name.value)?.name ?? rows[0].score).autofocus = true;

  function read() {
    const details = { played_on: playedOn.value, minutes: numberIn(minutes), notes: notes.value, practice: practice.checked };
    if (!paper) return { ...details, players: rows.map((row) => ({ name: row.name.value })) };
    if (!session.id && !rows.some((row) => row.won.checked)) throw new Error("Give everyone a score, or tick who won.");
    const first = rows.findIndex((row) => row.first.checked);
    const players = rows.map((row) => ({
      name: row.name.value,
      score: numberIn(row.score),
      winner: row.won.checked && (named || Boolean(session.id)),
    }));
    return { ...details, rules: rules.reference, players, first: first < 0 ? null : first };
  }

  const fields = [
    paper && field("Rules", menus.select(rules, (chosen) => (rules = chosen))),
    table,
    menus.names(),
    h("div.pair", field("Minutes", minutes), field("Date", playedOn)),
    field("Notes", notes),
    h("label.check", practice, "Practice: keep it out of comparisons"),
  ];
  return { fields, read };
}
