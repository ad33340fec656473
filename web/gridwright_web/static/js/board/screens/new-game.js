// Play: setting a game up, or going back to one.

import { address, get, retryablePost } from "../../lib/api.js";
import { button, emptyState, field, form, h, heading, render } from "../../lib/dom.js";
import { alreadyPlayed, backToPlan, plannedGame } from "../../sessions/planned-game.js";
import { loadMenus } from "../../rules/menus.js";
import { go, remember } from "../../lib/router.js";
import { scoreLine, seatMark, seatName } from "../../lib/seats.js";
import { count, day, sentence } from "../../lib/words.js";

const startGame = async (post, setup, plan) => go(address(`/play/${(await post("/api/sessions", setup)).id}`, { plan }));

const progress = ({ id, played_on: playedOn, actions }) => `#${id} · ${day(playedOn)} · ${count(actions.length, "move")} in`;

export async function newGameScreen({ query }) {
  const [menus, unfinished] = await Promise.all([loadMenus(), get("/api/sessions", { status: "playing", limit: 5 })]);
  let rules = await menus.usual(query, "screen");
  const noCode = !rules.playable && (await get("/api/rules", { spec: rules.reference })).no_code;
  if (noCode) {
    const ways = emptyState("These rules are for the table", "Play them at the table, and log how each game went. That needs no code.",
      h("a.button.primary", { href: address("/log", { rules: rules.reference }) }, "Log a game"), h("a.button", { href: "/play" }, "Play other rules"));
    ways.append(h("details", h("summary", "Why not on the screen?"), h("p.hint", sentence(noCode))));
    return ways;
  }
  const playable = unfinished.items.filter(({ rules_id: id }) => menus.rule_sets.some((it) => it.rules_id === id && it.playable));
  const last = menus.latest.screen ?? menus.latest.paper;
  // Seats that these rules have no room for are kept, and so is the number asked for, in case other rules are chosen.
  const allSeats = (plannedGame(query)?.names.map((name) => ({ name })) ?? last?.players ?? []).map(seat);
  let [seats, wanted] = [[], allSeats.length];
  const table = h("div.stack.tight", { oninput: () => sayPartners() });
  const partners = h("p.partners.hint");
  const realDice = h("input", { type: "checkbox", checked: last?.chance === "manual" });
  const practice = h("input", { type: "checkbox" });

  function seat({ name = "", bot } = {}) {
    const input = h("input", { maxlength: 80, list: "names", autocomplete: "off", hidden: Boolean(bot), value: bot || /^Player \d$/.test(name) ? "" : name });
    const bots = [...menus.bots, ...(bot && !menus.bots.some((it) => it.name === bot) ? [{ name: bot }] : [])];
    const about = h("p.hint");
    function sayWho() {
      input.hidden = Boolean(who.value);
      about.textContent = bots.find((it) => it.name === who.value)?.about ?? "";
      about.hidden = !about.textContent;
    }
    const who = h("select", { onchange: sayWho }, h("option", { value: "" }, "Person"),
      bots.map((it) => h("option", { value: it.name, selected: it.name === bot }, `Bot: ${it.name}`)));
    sayWho();
    return { input, who, about };
  }

  function draw(count = wanted) {
    wanted = count;
    const allowed = rules.players.find((it) => it >= count) ?? rules.players.at(-1);
    while (allSeats.length < allowed) allSeats.push(seat());
    seats = allSeats.slice(0, allowed);
    render(table,
      rules.players.length > 1 && h("div.row", { role: "group", "aria-label": "Players" }, h("span.hint", "Players"),
        rules.players.map((it) => button(".chip", it, () => draw(it), { id: `count-${it}`, "aria-pressed": String(it === allowed) }))),
      seats.map(({ input, who, about }, index) => {
        input.placeholder = input.ariaLabel = `Player ${index + 1}`;
        who.ariaLabel = `Who takes seat ${index + 1}`;
        return [h("div.seat-row", seatMark(index), input, who), about];
      }),
      partners);
    sayPartners();
  }

  function sayPartners() {
    const sides = rules.sides ?? [];
    const named = (index) => seatName(index, seats[index].who.value || seats[index].input.value.trim() || `Player ${index + 1}`);
    const between = (parts, word) => parts.flatMap((part, index) => (index > 0 ? [h("span", word), part] : [part]));
    const teams = sides.map((side) => between(side.filter((index) => index < seats.length).map(named), "and"));
    render(partners, sides.some((side) => side.length > 1) && (sides.length > 1 ? between(teams, "against") : [teams, h("span", "play together")]));
  }

  function choose(chosen) {
    rules = chosen;
    remember(address("/play", { rules: rules.reference, player: query.getAll("player"), plan: query.get("plan") }));
    draw();
  }

  const post = retryablePost();
  const start = () => startGame(post, {
    rules: rules.reference,
    players: seats.map(({ input, who }) => (who.value ? { bot: who.value } : { name: input.value.trim() || input.placeholder })),
    chance: realDice.checked ? "manual" : "auto",
    practice: practice.checked,
  }, query.get("plan"));

  draw();
  return h("div.narrow",
    heading("Play", "At one screen, on phones, or against a bot. Every move is saved as you go.", backToPlan(query)), await alreadyPlayed(query),
    form(".card.stack", start,
      field("Rules", menus.select(rules, choose, { among: menus.rule_sets.filter((it) => it.playable || it === rules) })),
      table,
      menus.names(),
      h("div.stack.tight",
        h("label.check", realDice, "We roll real dice, and type them in"),
        h("label.check", practice, "Practice: keep it out of comparisons")),
      h("div.row", h("button.primary", "Start the game"))),
    playable.length > 0 && h("section.card.flush", h("h2", "Carry on"), playable.map((session) =>
      h("a.entry", { href: `/play/${session.id}` }, h("span", h("b", session.full_label), " ", h("span.hint", progress(session))), scoreLine(session)))));
}
