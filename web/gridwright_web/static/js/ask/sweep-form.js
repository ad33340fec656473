// What a sweep varies and aims at, and how many combinations that makes.

import { address } from "../lib/api.js";
import { button, field, h, render } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { botMenu, menu, playersMenu } from "./form-menus.js";
import { rulesMenu } from "./questions.js";
import { rangeRows } from "./sweep-ranges.js";
import { targetRows } from "./sweep-targets.js";
import { count } from "../lib/words.js";

const WAYS = [["sweep", "Combinations of switches and options"], ["suggest", "One new rule: suggest a fix"]];

/** `size` is that of the ranges alone. */
function sizeInWords(variants, onOffer, size, { most_combinations: most, most_promising: promising }) {
  const all = size * 2 ** variants;
  if (Number.isNaN(size)) return { text: "Finish the values above to see how many combinations they make." };
  if (all === 1) return { text: onOffer > 0 ? "Tick a variant, or add an option to vary." : "Add an option to vary.", isRefused: true };
  if (size * (variants > 0 ? 2 : 1) > most) {
    return { text: `That is ${count(all, "combination")}, and a sweep takes ${most.toLocaleString("en")}. Vary fewer options, or take larger steps.`, isRefused: true };
  }
  if (all <= most) return { text: `That is ${count(all, "combination")}. Any that conflict, or come to the same rules, are skipped.` };
  return { text: `That is ${count(all, "combination")}, too many to play. Each of the ${variants} variants is tried alone, and then up to ${promising} of the best in every combination.` };
}

/** `asked()` gives the request. The form starts as `request` has it, or else as it was left. */
export function sweepForm(menus, rules, about, request) {
  const kept = draft(`sweep ${rules.game}`);
  const start = { ranges: [], players: about.players, targets: about.targets, ...(request?.rules ? request : kept.read()) };
  const way = menu(WAYS, start.suggest ? "suggest" : "sweep");
  const isSuggesting = () => way.value === "suggest";
  // A line belongs to one question, so it is never kept in the draft.
  const line = request?.line;
  const mustStop = h("input", { type: "checkbox", checked: true });
  const lineRow = h("div.row", line && [h("label.check", mustStop, "It must stop the line"),
    h("a", { href: address("/watch", { rules: line.rules, players: start.players, actions: line.actions.join(";") }) }, "Watch it")]);
  const toggles = about.game.variants.map(({ name, title, rule }) => {
    const input = h("input", { type: "checkbox", checked: start.toggles?.includes(name) ?? true });
    return { name, input, label: h("label.check", { title: rule }, input, title) };
  });
  const ranges = rangeRows(about.game, start.ranges, changed);
  const targets = targetRows(about.metrics, start.targets, changed);
  const games = h("input", { type: "number", required: true, min: 10, max: about.most_games, value: start.games ?? about.games[way.value] });
  const players = playersMenu(rules, start.players, about.players);
  const bot = botMenu(menus, start.bots?.[0]);
  const size = h("p", { role: "status" });
  const variants = h("div.stack.tight",
    h("div.row.links", h("h3", "Try on and off"), button(".link", "Tick all", () => tickAll(true)), button(".link", "Tick none", () => tickAll(false))),
    h("div.options.toggles", toggles.map(({ label }) => label)));
  const varied = h("div.stack");
  // They leave the form, since a browser would refuse it for an empty box that is only hidden.
  const drawVaried = () => render(varied, !isSuggesting() && [variants, ranges.element]);
  way.oninput = () => {
    games.value = about.games[way.value];
    drawVaried();
  };

  const offered = () => toggles.filter(({ name }) => about.variable[players.value].includes(name));
  const ticked = () => offered().filter(({ input }) => input.checked).map(({ name }) => name);
  const read = () =>
    ({ rules: rules.reference, targets: targets.read(), games: games.valueAsNumber, players: Number(players.value), bots: [bot.select.value] });
  const readVaried = () => ({ toggles: ticked(), ranges: ranges.read() });

  function draw() {
    for (const toggle of toggles) toggle.label.hidden = !offered().includes(toggle);
    variants.hidden = offered().length === 0;
    varied.hidden = isSuggesting();
    lineRow.hidden = !(line && isSuggesting());
    const said = isSuggesting()
      ? { text: "Bots try single rules made from patterns, and each switch. None that wrecks the game is offered." }
      : sizeInWords(ticked().length, offered().length, ranges.size(), about);
    Object.assign(size, { textContent: said.text, className: said.isRefused ? "caution" : "" });
    return said;
  }
  function changed() {
    draw();
    kept.keep({ ...read(), ...readVaried(), suggest: isSuggesting() });
  }
  function tickAll(checked) {
    for (const { input } of toggles) input.checked = checked;
    changed();
  }
  function asked() {
    const { text, isRefused } = draw();
    if (isRefused) throw new Error(text);
    if (targets.read().length === 0) throw new Error("Add a target, so that the sweep has something to aim at.");
    return isSuggesting() ? { ...read(), suggest: true, ...(line && mustStop.checked && { line }) } : { ...read(), ...readVaried() };
  }

  drawVaried();
  draw();
  // A browser cannot point at a refused box that is folded away.
  const folded = h("details", h("summary", "The bot and its games"),
    h("div.options", field("Games for each of the best", games), bot.field, rules.players.length > 1 && field("Players", players)), bot.about);
  games.oninvalid = () => (folded.open = true);
  const element = h("div.stack", { oninput: changed },
    field("Start from", rulesMenu("sweep", menus, rules)),
    field("What to try", way),
    lineRow,
    varied,
    h("div.stack.tight", h("h3", "Targets"), targets.element),
    folded, size);
  return { element, asked };
}
