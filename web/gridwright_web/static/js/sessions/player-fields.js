// Who played and who won, in the form for a session. The server works out the sides and the winners.

import { latestOnly, post } from "../lib/api.js";
import { button, field, h, render } from "../lib/dom.js";
import { numberIn } from "./number-fields.js";
import { seatMark, seatName } from "../lib/seats.js";

const MOST_PLAYERS = 16;
const REPLY_TIMEOUT = 3000;
const WAYS = { apart: "Each for themselves", teams: "In teams", together: "All together", solo: "Solo" };

const usualWay = (rules) => (rules.wins === "together" ? "together" : "apart");

function wayOf({ id, players, together }, rules) {
  if (players.length === 1) return "solo";
  if (together) return "together";
  if (players.some((player) => player.team)) return "teams";
  return id ? "apart" : usualWay(rules);
}

const textIn = (input) => input.value.trim() || null;
const isSameSet = (some, others) => some.length === others.length && some.every((it) => others.includes(it));

/**
 * Gives the `table` of scores, and the rarer fields as `more`. `rules` say how the game is won; `setRules` changes them.
 * `read()` resolves to the players and the result, or rejects with what is missing.
 * `typed()` gives the fields as they stand, in the form of a `session` from which they can be drawn again.
 */
export function playerFields(session, rules) {
  const paper = session.source === "paper";
  const [table, seats] = [h("div.player-rows"), h("div.player-rows")];
  const allWon = button(".chip", "", () => pick(shown.winners.length > 0 ? [] : [...rows()]), { id: "all-won" });
  const allLost = button(".chip", "", () => pick([], !nobodyWon), { id: "all-lost" });
  const result = h("div.row", { role: "group", "aria-label": "Result" }, allWon, allLost);
  const remarks = h("p.hint", { role: "status" });
  const scoreLabel = h("span");
  const lost = h("input", { type: "checkbox", onchange: () => pick([], lost.checked) });
  const lostField = h("label.check", lost, "Nobody won");
  const abandoned = h("input", { type: "checkbox", checked: paper && session.status === "abandoned", onchange: showResult });
  const way = h("select", { onchange: changeWay },
    Object.entries(WAYS).map(([value, text]) => h("option", { value, selected: value === (session.way ?? wayOf(session, rules)) }, text)));
  const everyRow = session.players.map((player, seat) => playerRow(player, session.id ? seat : null, seat === session.first));

  // Solo hides the other rows, so that changing one's mind loses nothing.
  const rows = () => (way.value === "solo" ? everyRow.slice(0, 1) : everyRow);
  const isTogether = () => way.value === "together" || (way.value === "solo" && rules.wins === "together");
  // A stored game that was played together may have teams too. They are hidden, and kept.
  const keepsTeams = () => way.value === "teams" || (session.id && session.together && way.value === "together");
  const resultOf = (row) => ({
    score: numberIn(row.score),
    place: numberIn(row.place),
    team: keepsTeams() ? textIn(row.team) : null,
    ...(session.id && { former_seat: row.formerSeat }),
  });

  const saved = everyRow.filter((_, seat) => session.players[seat].winner);
  // The rows that someone ticked. While it is null, the ticks follow the scores.
  let picked = !session.id || abandoned.checked || (session.follows_scores && !session.nobody_won) ? null : saved;
  if (session.ticked) picked = session.ticked.map((seat) => everyRow[seat]);
  let nobodyWon = Boolean(session.nobody_won);
  // The server's latest answer, with rows in place of seats.
  let shown = { winners: saved };

  const isOneSide = () => isTogether() || (shown.sides ?? rows()).length === 1;

  /** What the server makes of the form as it is now. With no reply, it is just the ticks and the `error`. */
  async function askResult() {
    const [asked, ticked] = [[...rows()], picked && rows().filter((row) => picked.includes(row))];
    const players = asked.map((row, seat) => ({ ...resultOf(row), name: textIn(row.name) ?? `Player ${seat + 1}` }));
    const form = { rules: rules.reference, players, together: isTogether(), ticked: ticked?.map((row) => asked.indexOf(row)), corrects: session.id };
    const rowsAt = (seats) => seats.map((seat) => asked[seat]);
    try {
      const reply = await post("/_/result", form, AbortSignal.timeout(REPLY_TIMEOUT));
      return { ...reply, sides: reply.sides.map(rowsAt), winners: rowsAt(reply.winners) };
    } catch (error) {
      return { error, winners: ticked ?? [], remarks: error.status ? error.message : "The ticks cannot follow the scores just now." };
    }
  }

  const showLatest = latestOnly(async (isAfterPick) => [await askResult(), isAfterPick], ([answer, isAfterPick]) => {
    // Picking the winners that the scores give hands the ticks back to the scores. Clearing saved winners does not.
    if (isAfterPick && answer.follows_scores && !nobodyWon && (picked.length > 0 || saved.length === 0)) picked = null;
    shown = answer;
    showResult();
  });
  const refresh = (isAfterPick = false) => paper && showLatest(isAfterPick);

  function pick(some, nobody = false) {
    [picked, nobodyWon, shown] = [some, nobody, { ...shown, winners: some }];
    showResult();
    refresh(true);
  }

  /** A tick takes the win from whoever had it only by their score. A second tick shares it. */
  function tick(row) {
    if (row.won.checked) return pick([...(picked ?? []), row]);
    const side = shown.sides?.find((members) => members.includes(row)) ?? [row];
    return pick(shown.winners.filter((other) => !side.includes(other)));
  }

  function playerRow(player, formerSeat = null, started = false) {
    const text = (attributes) => h("input", { maxlength: 80, autocomplete: "off", oninput: () => refresh(), ...attributes });
    const row = {
      formerSeat,
      name: text({ required: true, list: "names", placeholder: "Name", value: player.name }),
      score: h("input", { type: "number", step: "any", disabled: !paper, value: player.score, placeholder: player.score_text, oninput: () => refresh() }),
      place: h("input.place", { type: "number", min: 1, max: MOST_PLAYERS, inputmode: "numeric", value: player.place, oninput: () => refresh() }),
      won: h("input", { type: "checkbox", disabled: !paper, onchange: () => tick(row) }),
      started: h("input", { type: "checkbox", disabled: !paper, checked: started }),
      team: text({ placeholder: "Team", value: player.team }),
      role: text({ placeholder: "Role", list: "roles", value: player.role }),
      firstTime: h("input", { type: "checkbox", checked: player.first_time }),
      label: h("span"),
    };
    row.started.addEventListener("change", () => everyRow.forEach((other) => other !== row && (other.started.checked = false)));
    return row;
  }

  function changeWay() {
    if (everyRow.length === 1 && way.value !== "solo") everyRow.push(playerRow({}));
    draw();
  }

  function addPlayer() {
    if (way.value !== "solo") everyRow.push(playerRow({}));
    else way.value = usualWay(rules);
    changeWay();
  }

  function remove(seat) {
    everyRow.splice(seat, 1);
    draw();
  }

  function setRules(chosen) {
    if (way.value === usualWay(rules)) way.value = usualWay(chosen);
    rules = chosen;
    // Teams need all their seats.
    while (paper && !session.id && rules.sides?.length > 0 && everyRow.length < Math.min(...rules.players)) everyRow.push(playerRow({}));
    draw();
  }

  function showResult() {
    const hasScores = rules.on_points !== false || isOneSide() || rows().some((row) => row.score.value);
    scoreLabel.textContent = hasScores ? "Score" : "";
    rows().forEach((row, seat) => {
      row.won.checked = !abandoned.checked && shown.winners.includes(row);
      row.won.disabled = !paper || abandoned.checked;
      row.score.style.visibility = hasScores ? "" : "hidden";
      render(row.label, seatName(seat, row.name.value || `Player ${seat + 1}`));
    });
    const hasChips = paper && isOneSide();
    lost.checked = nobodyWon;
    lostField.hidden = hasChips || abandoned.checked;
    result.hidden = !hasChips || abandoned.checked;
    table.classList.toggle("one-side", hasChips);
    const who = rows().length > 1 ? "We" : "I";
    [allWon.textContent, allWon.ariaPressed] = [`${who} won`, String(shown.winners.length > 0)];
    [allLost.textContent, allLost.ariaPressed] = [`${who} lost`, String(nobodyWon)];
    remarks.textContent = abandoned.checked ? "An abandoned game has no winner." : (shown.remarks ?? "");
  }

  function draw() {
    const labels = (selector, texts) => h(`${selector}.labels`, { "aria-hidden": "true" }, texts.map((text) => (text instanceof Element ? text : h("span", text))));
    const hasTeams = paper && way.value === "teams";
    rows().forEach((row, seat) => {
      for (const key of ["name", "score", "place", "started", "won", "team", "role"]) row[key].ariaLabel = `Player ${seat + 1} ${key}`;
      row.firstTime.ariaLabel = `Player ${seat + 1} first time`;
    });
    render(table,
      labels("div.player-row", ["", "Player", scoreLabel, rules.at_once ? "" : "Started", "Won", ""]),
      rows().map((row, seat) =>
        h("div.player-row", seatMark(seat), row.name, row.score, h("label.tick", !rules.at_once && row.started), h("label.tick", row.won),
          paper && rows().length > 2 && button(".quiet", "×", () => remove(seat), { "aria-label": `Remove player ${seat + 1}` }))),
      paper && rows().length < MOST_PLAYERS && button(".link", "+ Add a player", addPlayer, { id: "add-player" }));
    render(seats,
      labels("div.role-row", ["Player", hasTeams && "Team", "Role", paper && h("span.place", "Place"), "First time"].filter(Boolean)),
      rows().map((row) => h("div.role-row", row.label, hasTeams && row.team, row.role, paper && row.place, h("label.tick", row.firstTime))));
    showResult();
    refresh();
  }

  async function read() {
    const person = (row) => ({ name: row.name.value, role: textIn(row.role), first_time: row.firstTime.checked });
    if (!paper) return { players: rows().map(person) };
    const entered = new Map(rows().map((row) => [row, { ...person(row), ...resultOf(row) }]));
    const first = rows().findIndex((row) => row.started.checked);
    const fields = { first: first < 0 ? null : first, together: isTogether(), status: abandoned.checked ? "abandoned" : "finished" };
    if (abandoned.checked) return { ...fields, players: [...entered.values()].map((player) => ({ ...player, winner: false })) };
    fields.nobody_won = nobodyWon;
    const answer = await askResult();
    // A new game can be saved with no answer, since saving decides the result. A correction could lose its winners.
    if (answer.error && session.id) throw answer.error;
    if (answer.missing && !fields.nobody_won) throw new Error(answer.missing);
    const isNamed = !answer.follows_scores || Boolean(session.winner_recorded && isSameSet(answer.winners, saved));
    const players = [...entered].map(([row, player]) => ({ ...player, winner: isNamed && answer.winners.includes(row) }));
    return { ...fields, players, ...(session.id && { winner_recorded: isNamed }) };
  }

  const typed = () => ({
    players: everyRow.map((row) => ({
      ...Object.fromEntries(["name", "score", "place", "team", "role"].map((key) => [key, row[key].value])),
      first_time: row.firstTime.checked,
    })),
    first: everyRow.findIndex((row) => row.started.checked),
    way: way.value,
    ticked: picked?.map((row) => everyRow.indexOf(row)).filter((seat) => seat >= 0),
    nobody_won: nobodyWon,
    status: abandoned.checked ? "abandoned" : "finished",
  });

  draw();
  (everyRow.find((row) => !row.name.value)?.name ?? everyRow[0].score).autofocus = true;
  const roles = h("datalist", { id: "roles" }, [...new Set(session.roles)].map((value) => h("option", { value })));
  return {
    table: [table, result, remarks],
    more: [paper && field("How it was played", way), seats, roles, paper && [lostField, h("label.check", abandoned, "Abandoned: it was not finished")]],
    isPlain: [usualWay(rules), "solo"].includes(way.value) && !abandoned.checked && !(nobodyWon && !isOneSide()),
    setRules,
    read,
    typed,
  };
}
