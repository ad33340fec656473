// Who played and who won, in the form for a session.

import { button, field, h, render } from "../lib/dom.js";
import { numberIn } from "./number-fields.js";
import { seatMark, seatName } from "../lib/seats.js";
import { bestByScore, sidesOf } from "../lib/sides.js";
import { listed, sharedWin } from "../lib/words.js";

const MOST_PLAYERS = 16;
const WAYS = { apart: "Each for themselves", teams: "In teams", together: "All together", solo: "Solo" };

function wayOf({ players, together }, wins) {
  if (players.length === 1) return "solo";
  if (together && wins !== "together") return "together";
  return players.some((player) => player.team) ? "teams" : "apart";
}

const textIn = (input) => input.value.trim() || null;
const isSameSet = (some, others) => some.length === others.length && some.every((it) => others.includes(it));

/**
 * Gives the `table` of scores, and the rarer fields as `more`. `rules` say how the game is won; `setRules` changes them.
 * `read()` returns the players and the result, or throws what is missing.
 */
export function playerFields(session, rules) {
  let { wins } = rules;
  const paper = session.source === "paper";
  const [table, seats] = [h("div.player-rows"), h("div.player-rows")];
  const [result, tie] = [h("div.row", { role: "group", "aria-label": "Result" }), h("p.hint", { role: "status" })];
  const lost = h("input", { type: "checkbox", onchange: () => pick([], lost.checked) });
  const lostField = h("label.check", lost, "Nobody won");
  const way = h("select", { onchange: changeWay },
    Object.entries(WAYS).map(([value, text]) => h("option", { value, selected: value === wayOf(session, wins) }, text)));
  const everyRow = session.players.map((player, seat) => playerRow(player, session.id ? seat : null, seat === session.first));

  // Solo hides the other rows, so that changing one's mind loses nothing.
  const rows = () => (way.value === "solo" ? everyRow.slice(0, 1) : everyRow);
  const isTogether = () => wins === "together" || way.value === "together";
  const typedTeam = (row) => (way.value === "teams" ? textIn(row.team) : null);
  // Unless teams are given, those of the rules go by seat.
  const declared = () => (rules.players.includes(rows().length) && !rows().some(typedTeam) && !isTogether() ? rules.sides ?? [] : []);
  const declaredTeam = (seat) => {
    const index = declared().findIndex((side) => side.includes(seat));
    return index < 0 ? null : `Team ${index + 1}`;
  };
  // An import says so where its log and its rules disagree.
  const isLowest = () => wins === "lowest" || session.extra?.["Who wins"] === "The lowest score";
  const isOnPoints = () => rules.on_points !== false;
  const sides = () => sidesOf(rows().map((row, seat) => ({
    row,
    name: row.name.value,
    score: numberIn(row.score),
    team: typedTeam(row) ?? declaredTeam(seat),
  })), isTogether());
  const byScore = () => (isOnPoints() ? bestByScore(sides(), isLowest(), declared().length > 0).map(({ row }) => row) : []);
  const withTeammates = (some) => sides().filter((side) => side.some(({ row }) => some.includes(row))).flat().map(({ row }) => row);

  // The ticks follow the scores, unless someone has picked otherwise. Where scores cannot say, the saved winners stay.
  const saved = everyRow.filter((_, seat) => session.players[seat].winner);
  let picked = isSameSet(saved, byScore()) ? null : saved;
  let nobodyWon = Boolean(session.nobody_won);

  function winners() {
    if (nobodyWon) return [];
    if (picked) return withTeammates(picked);
    return byScore().length > 0 || sides().length === 1 ? byScore() : withTeammates(saved);
  }

  function pick(some, nobody = false) {
    const isLeftToScores = nobody || isSameSet(withTeammates(some), byScore());
    [picked, nobodyWon] = [isLeftToScores && (some.length > 0 || saved.length === 0) ? null : some, nobody];
    showResult();
  }

  /** A tick takes the win from whoever had it only by their score. A second tick shares it. */
  function tick(row) {
    if (row.won.checked) return pick([...(picked ?? []), row]);
    const side = withTeammates([row]);
    return pick(winners().filter((other) => !side.includes(other)));
  }

  function playerRow(player, formerSeat = null, started = false) {
    const text = (attributes) => h("input", { maxlength: 80, autocomplete: "off", oninput: showResult, ...attributes });
    const row = {
      formerSeat,
      name: text({ required: true, list: "names", placeholder: "Name", value: player.name }),
      score: h("input", { type: "number", step: "any", disabled: !paper, value: player.score, placeholder: player.score_text, oninput: showResult }),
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
    else way.value = "apart";
    changeWay();
  }

  function remove(seat) {
    everyRow.splice(seat, 1);
    draw();
  }

  function setRules(chosen) {
    [rules, wins] = [chosen, chosen.wins];
    // Teams need all their seats.
    while (paper && !session.id && rules.sides?.length > 0 && everyRow.length < Math.min(...rules.players)) everyRow.push(playerRow({}));
    draw();
  }

  function showResult() {
    const won = paper ? winners() : saved;
    const isOneSide = paper && sides().length === 1;
    rows().forEach((row, seat) => {
      row.won.checked = won.includes(row);
      render(row.label, seatName(seat, row.name.value || `Player ${seat + 1}`));
    });
    lost.checked = nobodyWon;
    lostField.hidden = isOneSide;
    result.hidden = !isOneSide;
    table.classList.toggle("one-side", isOneSide);
    const chip = (id, label, pressed, choose) =>
      button(".chip", label, () => (pressed ? pick([]) : choose()), { id, "aria-pressed": String(pressed) });
    const who = rows().length > 1 ? "We" : "I";
    render(result,
      chip("all-won", `${who} won`, won.length > 0, () => pick(rows())),
      chip("all-lost", `${who} lost`, nobodyWon, () => pick([], true)));
    const tied = sides().filter(([{ row }]) => won.includes(row));
    const teams = sides().map((side) => listed(side.map(({ row, name }) => name || `Player ${rows().indexOf(row) + 1}`)));
    const seating = declared().length > 1 ? `${teams.join(" against ")}. ` : "";
    tie.textContent = paper ? seating + (tied.length > 1 ? `${sharedWin(tied)}.` : "") : "";
  }

  function draw() {
    const labels = (selector, texts) => h(`${selector}.labels`, { "aria-hidden": "true" }, texts.map((text) => h("span", text)));
    const hasTeams = paper && way.value === "teams";
    const hasScores = isOnPoints() || sides().length === 1 || rows().some((row) => row.score.value);
    rows().forEach((row, seat) => {
      for (const key of ["name", "score", "started", "won", "team", "role"]) row[key].ariaLabel = `Player ${seat + 1} ${key}`;
      row.firstTime.ariaLabel = `Player ${seat + 1} first time`;
      row.score.style.visibility = hasScores ? "" : "hidden";
    });
    render(table,
      labels("div.player-row", ["", "Player", hasScores ? "Score" : "", "Started", "Won", ""]),
      rows().map((row, seat) =>
        h("div.player-row", seatMark(seat), row.name, row.score, h("label.tick", row.started), h("label.tick", row.won),
          paper && rows().length > 2 && button(".quiet", "×", () => remove(seat), { "aria-label": `Remove player ${seat + 1}` }))),
      paper && rows().length < MOST_PLAYERS && button(".link", "+ Add a player", addPlayer, { id: "add-player" }));
    render(seats,
      labels("div.role-row", hasTeams ? ["Player", "Team", "Role", "First time"] : ["Player", "Role", "First time"]),
      rows().map((row) => h("div.role-row", row.label, hasTeams && row.team, row.role, h("label.tick", row.firstTime))));
    // Such a game has only one side, so the plain way to play it is together.
    way.options[0].text = wins === "together" ? WAYS.together : WAYS.apart;
    for (const option of [way.options[1], way.options[2]]) option.hidden = wins === "together" && !option.selected;
    showResult();
  }

  function checkResult() {
    if (nobodyWon || winners().length > 0 || session.status === "abandoned") return;
    const isScored = sides().every((side) => side.some(({ score }) => score !== null));
    if (byScore().length > 0) throw new Error("Tick who won. If everyone lost, tick “Nobody won”, under “Teams, roles and more”.");
    if (session.id || (isScored && sides().length === 1)) return;
    if (sides().length === 1) throw new Error("Say whether it was won or lost, or give a score.");
    if (!isOnPoints()) throw new Error("Tick who won.");
    throw new Error(isScored ? "These scores could be each player’s or each team’s, so tick who won." : "Give everyone a score, or tick who won.");
  }

  function read() {
    const person = (row) => ({ name: row.name.value, role: textIn(row.role), first_time: row.firstTime.checked });
    if (!paper) return { players: rows().map(person) };
    checkResult();
    const won = winners();
    const isNamed = !isSameSet(won, byScore()) || Boolean(session.winner_recorded && isSameSet(won, saved));
    const first = rows().findIndex((row) => row.started.checked);
    const players = rows().map((row) => ({
      ...person(row),
      score: numberIn(row.score),
      winner: isNamed && won.includes(row),
      team: typedTeam(row),
      ...(session.id && { former_seat: row.formerSeat }),
    }));
    return {
      players,
      first: first < 0 ? null : first,
      together: isTogether(),
      nobody_won: nobodyWon,
      ...(session.id && { winner_recorded: isNamed }),
    };
  }

  draw();
  (everyRow.find((row) => !row.name.value)?.name ?? everyRow[0].score).autofocus = true;
  const roles = h("datalist", { id: "roles" }, [...new Set(session.roles)].map((value) => h("option", { value })));
  return {
    table: [table, result, tie],
    more: [paper && field("How it was played", way), seats, roles, paper && lostField],
    isPlain: !(way.value === "teams" || way.value === "together" || (nobodyWon && sides().length > 1)),
    setRules,
    read,
  };
}
