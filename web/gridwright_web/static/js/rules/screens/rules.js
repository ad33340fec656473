// Rules: flip switches, and read what they add up to.

import { address, get, latestOnly, patch, post } from "../../lib/api.js";
import { boardOf } from "../../board/board.js";
import { addDialog, editDialog, playableDialog } from "../add-rule.js";
import { afterAnyClick, button, dialog, field, h, heading, render, toast } from "../../lib/dom.js";
import { effectPanel } from "../effect.js";
import { loadMenus } from "../menus.js";
import { pinsPanel } from "../pins.js";
import { keepingPlace, renderAroundTyping } from "../../lib/redrawing.js";
import { advance, go, onReturn, remember } from "../../lib/router.js";
import { addPaperGame, addRule, correctWins, declareDifferent, declareSame, mendWording, removeGame, retitleGame, whyBox } from "../rules-in-words.js";
import { changes, sheet } from "../../lib/sheet.js";
import { optionsCard, variantsCard, worded } from "../switches.js";
import { count, sentence } from "../../lib/words.js";

const specOf = ({ base, edits }) => [base, ...edits].join(",");

/** A tab's rules when nothing has been flipped there. */
const defaultSpec = (game) => `${game.name}:${game.default}`;
const tabKey = (game) => `spec ${defaultSpec(game)}`;

export async function rulesScreen({ query, signal }) {
  const [games, saved, plugins] = await Promise.all(["/api/games", "/api/rule-sets", "/_/plugins"].map((path) => get(path)));
  const broken = plugins.filter((it) => it.error && !it.is_set_aside).length;
  const [choosers, switches, paper] = [h("div.stack.tight"), h("div.stack"), h("div.stack")];
  const trouble = h("p.problem", { role: "alert" });
  const [effect, pins] = [effectPanel(signal), pinsPanel(signal)];
  let [spec, shown, onAtFirst] = [];

  const fetchBoard = latestOnly(async (record) => {
    const outcome = await get("/_/switchboard", { spec }).then((board) => ({ board }), (error) => ({ error }));
    await afterAnyClick();
    return { record, ...outcome };
  }, ({ board, error, record }) => {
    if (signal.aborted) return;
    if (error) {
      if (shown) putBack();
      throw error;
    }
    const isNew = !shown || specOf(shown) !== specOf(board);
    if (shown?.base !== board.base) onAtFirst = new Set(board.game.variants.filter((variant) => variant.on).map((variant) => variant.name));
    [shown, spec] = [board, specOf(board)];
    sessionStorage.spec = sessionStorage[tabKey(board.game)] = spec;
    (isNew ? record : remember)(address("/rules", { spec }));
    keepingPlace(() => draw(board, renderAroundTyping));
    if (board.problems.length) carry(null);
    effect.update(board);
    pins.update(board.problems.length ? null : spec);
  });

  /** After a change that was refused or never arrived, the switches go back to the rules on the sheet. */
  function putBack() {
    spec = specOf(shown);
    carry(shown.problems.length ? null : spec);
    remember(address("/rules", { spec }));
    keepingPlace(() => draw(shown, render));
  }

  /** Once someone has chosen rules here, Play and Log in the top bar mean those rules. */
  function carry(rules) {
    for (const link of document.querySelectorAll(".masthead a:is([href^='/play'], [href^='/log'])")) {
      link.setAttribute("href", address(link.pathname, { rules }));
    }
  }
  signal.addEventListener("abort", () => carry(null));

  function choose(wanted) {
    carry(wanted);
    return load(wanted, advance);
  }

  /** A button that goes on with the rules as they stand at the click, unless an option is out of range. */
  const onward = (selector, label, action) =>
    button(selector, label, () => [...switches.querySelectorAll("input")].every((input) => input.reportValidity()) && action(), { id: `to-${label}` });

  function load(wanted, record = remember) {
    spec = wanted;
    trouble.textContent = "";
    return fetchBoard(record);
  }

  const edit = (...edits) => choose([spec, ...edits].join(",")).catch((error) => toast(error.message));
  /** Go on to rules that have just been added or changed. */
  async function refresh(wanted) {
    const fresh = await Promise.all([get("/api/games"), get("/api/rule-sets")]);
    [games, saved].forEach((list, index) => list.splice(0, Infinity, ...fresh[index]));
    await choose(wanted);
  }

  const chip = (label, target, pressed, title) =>
    button(".chip", label, () => choose(target), { id: `chip-${target}`, title, "aria-pressed": String(pressed) });

  /** Each game's tab keeps its switches as they were left, while those rules exist. */
  function tab(game, pressed) {
    const hasNamesake = games.some((it) => it.title === game.title && !it.paper);
    const open = () => choose(sessionStorage[tabKey(game)] ?? defaultSpec(game)).catch(() => choose(defaultSpec(game)));
    return button(".chip", game.paper && hasNamesake ? `${game.title} on paper` : game.title, open, { id: `tab-${defaultSpec(game)}`, "aria-pressed": String(pressed) });
  }

  function draw(board, renderSwitches) {
    const { game, base, edits, lines, problems, saved: origin, no_code: noCode } = board;
    const preset = game.presets.find((it) => base === `${game.name}:${it.name}`);
    const name = origin?.name ?? (game.paper ? game.title : `${game.title} ${preset.name}`);
    const isThisGame = (it) => it.name === game.name && it.paper === game.paper;
    const isOffered = (it) => it.rules.startsWith(game.paper ? defaultSpec(game) : `${game.name}:bare`) && (!it.archived || it.slug === origin?.slug);
    render(choosers,
      h("div.tabs", { role: "group", "aria-label": "Game" },
        games.map((it) => tab(it, isThisGame(it))),
        button(".link", "+ A game on paper", () => addPaperGame((made) => refresh(made.name)), { id: "add-game" })),
      h("div.row", { role: "group", "aria-label": "Start from" }, h("span.hint", "Start from"),
        game.presets.map((it) => chip(it.name, `${game.name}:${it.name}`, it === preset, it.about)),
        saved.filter(isOffered).map((it) => chip(it.name, `@${it.slug}`, it.slug === origin?.slug, it.note))));
    renderSwitches(switches,
      addedCard(board, edits.length ? `${name}, as changed` : name),
      optionsCard(game, problems, edit),
      !game.paper && variantsCard(game, onAtFirst, problems, edit));
    render(paper,
      h("div", h("h2", name, edits.length > 0 && h("span.hint", ", changed")), h("p.hint", origin ? [game.title, origin.note].filter(Boolean).join(" · ") : preset.about || game.about)),
      changes(lines),
      sheet(lines),
      h("div.row.spread.spec", h("code", spec), problems.length === 0 &&
        h("div.row.links", game.paper && paperGameButtons(game),
          h("a", { href: address("/print", { rules: spec }) }, "Print"))),
      noCode && problems.length === 0 && h("p.hint", sentence(noCode), " ", button(".link", "It has code now", () => chooseCode(board), { id: "has-code" })),
      board.pooled.map(({ reference, label }) => h("p.hint", `Games of ${label} count as these rules. `,
        button(".link", "Undo", () => declareDifferent(reference).then(({ words }) => refresh(words))))));
    render(noBots, noCode && problems.length === 0 &&
      [h("b", `Bots cannot play ${game.paper ? "a game on paper" : "a rule in words"}.`), " Log games from the table to see what it does."]);
    render(actions, problems.length
      ? h("p.problem", { role: "alert" }, worded(problems[0], game))
      : [!noCode && onward(".primary", "Play", () => go(address("/play", { rules: spec }))),
        onward(noCode ? ".primary" : "", "Log a game", () => go(address("/log", { rules: spec }))),
        board.compare_with && onward("", "Compare", () => go(address("/compare", { rules: [board.compare_with, spec] }))),
        onward("", "Save as…", () => (spec === `@${origin?.slug}` ? rename(origin) : save()))]);
  }

  const paperGameButtons = (game) => [
    button(".link", "Retitle the game", () => retitleGame(game, () => refresh(spec)), { id: "retitle" }),
    button(".link", "Correct who wins", () => correctWins(game, () => refresh(spec))),
    button(".link", "Remove the game", () => removeGame(game, () => refresh(defaultSpec(games[0]))), { id: "remove-game" }),
  ];

  /** Put a rule in force from a dialog, which stays open and says why if that fails. */
  async function apply(edits, name) {
    await choose([spec, ...edits].join(","));
    setTimeout(() => document.getElementById(`edit-${name}`)?.focus()); // Once the dialog has closed.
  }

  /** The door to a new rule, and the rules that have come in by it. */
  function addedCard(board, label) {
    const { game, added, tweaks, problems } = board;
    const saved = (made) => refresh(`@${made.slug}`);
    const add = () => (game.paper ? addRule({ reference: spec, label }, saved) : addDialog({ reference: spec, label, boardOf }, apply, saved));
    return h("section.card.flush", { "aria-label": "Your rules" },
      h("div.variant.adder", button("", "+ Add a rule", add, { id: "add-rule", disabled: problems.length > 0 }),
        h("span.hint", game.paper ? "Write it in your own words." : "Pick a sentence and fill in its blanks, or use your own words.")),
      added.map((rule) => addedRow(rule, board)),
      tweaks.map((tweak) => tweakRow(tweak, board)));
  }

  function addedRow({ key, title, text }, { game, problems }) {
    function remove() {
      document.getElementById("add-rule").focus({ preventScroll: true });
      edit(`no-${key}`);
    }
    return h("div.variant.on.added-rule",
      h("p", h("b", `${title}. `), text),
      h("div.row.links",
        button(".link", "Edit", () => editDialog({ reference: spec, boardOf }, key, apply).catch((error) => toast(error.message)), { id: `edit-${key}`, "aria-label": `Edit ${title}` }),
        button(".link", "Remove", remove, { "aria-label": `Remove ${title}` })),
      problems.filter((problem) => problem.variants.includes(key)).map((problem) => h("p.problem", worded(problem, game))));
  }

  function tweakRow(tweak, { game, tweaks, problems }) {
    const onchange = (event) => edit(`${event.target.checked ? "" : "no-"}tweak=${tweak.key}`);
    const isOnlyWords = !game.paper && problems.length === 0 && tweaks.filter((other) => other.on).length === 1;
    function makePlayable() {
      const [words, beneath] = [spec, `${spec},no-tweak=${tweak.key}`];
      const declare = (edits) => post("/_/same-rules", { rules: words, coded: [beneath, ...edits].join(",") }).then(() => refresh(words));
      playableDialog({ reference: beneath, boardOf }, tweak.text, declare);
    }
    return h("div.variant.tweak",
      h("label", h("input.switch", { type: "checkbox", role: "switch", id: `tweak-${tweak.key}`, checked: tweak.on, onchange }), h("span", tweak.text)),
      tweak.on && h("div.row.links",
        button(".link", "Mend the wording", () => mendWording(tweak, () => refresh(spec))),
        isOnlyWords && button(".link", "Make it playable", makePlayable)));
  }

  /** Most often the code is one more variant, on top of the rules beneath the words. */
  async function chooseCode({ game, tweaks }) {
    const beneath = [spec, ...tweaks.filter((it) => it.on).map((it) => `no-tweak=${it.key}`)].join(",");
    const variants = game.variants.filter((it) => !it.on).map((it) => ({ reference: `${beneath},${it.name}`, label: `${it.title}, in place of the words` }));
    const known = (await loadMenus()).rule_sets.filter((it) => it.playable && (game.paper || it.game === game.name));
    declareSame(spec, [...variants, ...known], () => refresh(spec));
  }

  function save() {
    const name = h("input", { required: true, maxlength: 80, autofocus: true });
    const note = whyBox();
    dialog("Save these rules", "Save", async () => {
      const made = await post("/api/rule-sets", { name: name.value, rules: spec, note: note.value });
      saved.push(made);
      await choose(`@${made.slug}`);
      toast(`Saved. In commands, this is ${made.slug}.`);
    }, field("Name", name), field("Why", note));
  }

  /** Rules that are saved already keep their one entry in the Diary. */
  function rename(entry) {
    const name = h("input", { required: true, maxlength: 80, autofocus: true, value: entry.name });
    const note = whyBox(entry.note);
    dialog("Save these rules", "Save", async () => {
      const given = { name: name.value, archived: false, ...(note.value !== entry.note && { note: note.value }) };
      const { slug } = await patch(`/api/rule-sets/${encodeURIComponent(entry.slug)}`, given);
      await refresh(`@${slug}`);
      toast(`Saved. In commands, this is ${slug}.`);
    }, h("p.hint", `They are in the Diary already, as “${entry.name}”. Saving changes that entry.`), field("Name", name), field("Why", note));
    name.select();
  }

  const noBots = h("p.card.no-bots");
  const actions = h("div.row.actions");
  const asked = query.get("spec");
  await load(asked || sessionStorage.spec || defaultSpec(games[0])).catch(async (error) => {
    await load(defaultSpec(games[0]));
    if (asked) trouble.textContent = error.message;
  });
  if (!signal.aborted) {
    onReturn((earlier) => {
      document.querySelector("dialog")?.close();
      carry(earlier.get("spec"));
      return load(earlier.get("spec") ?? spec).catch((error) => toast(error.message));
    });
  }
  return [
    heading("Rules", "Flip a rule and see what it does. Then play it, or log a game from the table.",
      h("a.button.quiet", { href: "/diary" }, "Diary"),
      h(`a.button.quiet.${broken ? "alarm" : ""}`, { href: "/plugins" }, broken ? `${count(broken, "plugin")} did not load` : "Plugins")),
    trouble,
    choosers,
    h("div.columns", switches, h("div.beside", h("section.card.rule-sheet", { "aria-label": "Rule sheet" }, paper), h("div.dock", noBots, effect.element, pins.element, actions))),
  ];
}
