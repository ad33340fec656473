// Compare: which version to keep, and whether the games can tell.

import { address, get, latestOnly } from "../../lib/api.js";
import { MOST_ARMS, armTag } from "../../lib/arms.js";
import { answerCard, cautions, gameCards, metricCards, ruleDifferences } from "../comparison.js";
import { button, emptyState, field, h, heading, render, showProblem } from "../../lib/dom.js";
import { jobRunner } from "../../lib/jobs.js";
import { drawn } from "../../lib/markup.js";
import { loadMenus } from "../../rules/menus.js";
import { voiceCards } from "../../sessions/notes.js";
import { portraitCards, watchCard } from "../portraits.js";
import { reportForm } from "../report-form.js";
import { keepingPlace } from "../../lib/redrawing.js";
import { go, remember } from "../../lib/router.js";
import { count, day, listed } from "../../lib/words.js";

const GAMES = 400;
const MORE_THAN_AUTO = 10000;
const NO_BOT = "none";

const REASONS = { "other player counts": "with another number of players" };

const leftOut = (arm) => Object.entries(arm.left_out).map(([reason, games]) => `${games} ${REASONS[reason] ?? reason}`).join(", ");

const gamesPlayed = ({ arms }) => arms.flatMap((arm) => [arm.n, ...Object.values(arm.left_out)]).reduce((sum, games) => sum + games);

/** The rule sets in the address or else those played last, made up to two with those that have been played most. */
async function startingArms(menus, references) {
  const arms = [];
  if (references.length === 0) references = await get("/_/compare/latest");
  for (const reference of references.slice(0, MOST_ARMS)) arms.push(await menus.find(reference));
  const busiest = menus.rule_sets.toSorted((one, other) => other.sessions - one.sessions);
  if (arms.length === 0) arms.push(busiest[0]);
  if (arms.length > 1) return arms;
  arms.push(another(busiest, arms));
  const [baseline] = await get("/_/compare/order", { rules: arms.map((arm) => arm.reference) });
  return baseline === arms[0].reference ? arms : arms.toReversed();
}

/** Of the same game, and for the same number of players if there is one. With no other, the first again. */
function another(among, arms) {
  const others = among.filter((it) => !arms.includes(it) && it.game === arms[0].game);
  return others.find((it) => it.players.some((seats) => arms[0].players.includes(seats))) ?? others[0] ?? arms[0];
}

function whyBotsCannotPlay(arms, { letters, arms: [{ players }] }) {
  const uncoded = arms.map((arm, index) => !arm.playable && letters[index]).filter(Boolean);
  if (uncoded.length > 0) return `Bots cannot play these: there is no code for the rules of ${new Intl.ListFormat("en-GB").format(uncoded)}.`;
  if (!arms[0].players.some((seats) => arms.every((arm) => arm.players.includes(seats)))) return "Bots cannot play these: they have no number of players in common.";
  return !arms.every((arm) => arm.players.includes(players)) && `Bots cannot play these rules with ${count(players, "player")}.`;
}

/** `name` may have a strength or a restriction after it, as in `mcts:400`. */
function aboutBot(menus, name) {
  const about = menus.bots.find((it) => it.name === name.split(/[:,]/)[0])?.about;
  return about && h("p.hint", h("b", `The ${name} bot. `), about);
}

/** Skill against luck, which is slow, so it waits to be asked. */
function skillCard(signal, asked, menus) {
  const body = h("div.stack.tight");
  const job = jobRunner(signal, (matches) => render(body, matches.map(({ match, chart }) => h("div", h("h4", match), drawn(chart))),
    h("div", menus.bots.filter(({ name }) => matches.some(({ match }) => match.split(" ").includes(name))).map(({ name }) => aboutBot(menus, name)))));
  const reset = () => job.stop().then(() => render(body, h("div.row", button("", "Measure it", () => job.start("skill", asked()).then(() => render(body)), { id: "skill" }))));
  return { reset, element: h("section.card.stack.tight", h("div", h("h3", "Skill against luck"),
    h("p.hint", "How often each bot beats the next weaker one. At the dotted line, luck decides everything. It takes a minute or two.")), body, job.status) };
}

export async function compareScreen({ query, signal }) {
  const menus = await loadMenus();
  const arms = await startingArms(menus, query.getAll("rules"));
  const [choosers, botRow, aboutBots, results] = [h("div.stack.tight"), h("div.row"), h("div", { role: "status" }), h("div.stack")];
  let [players, bot, games, choices] = [query.get("players"), query.get("bot"), query.get("games") === "auto" ? "auto" : Number(query.get("games")) || GAMES, query.has("choices")];
  const [saver, unchecked] = [h("a.button", { download: true }, "Save a report"), h("span.hint", "It may lack the stronger bot's games, which are not finished.")];
  const report = h("div.row", saver, unchecked);
  const strongerTick = h("input", { id: "stronger", type: "checkbox", onchange: () => chooseBots(() => (wantsStronger = !wantsStronger)) });
  const strongerBox = h("label.check", strongerTick, "Check against stronger play (minutes)");
  const [figuresPart, fold, slowerQuestions] = [h("div.stack"), h("details.fold", { open: query.has("charts"), ontoggle: () => fold.open !== isFoldOpen && draw() }), h("div.stack")];
  const days = { since: query.get("since"), until: query.get("until") };
  let [isFoldOpen, wantsNames, exploitColumns] = [fold.open, query.get("names") !== "false", []];
  const namesTick = h("label.check", h("input", { type: "checkbox", checked: !wantsNames, onchange: () => ((wantsNames = !wantsNames), draw()) }), "Without names");
  const dayField = (label, end) => field(label, h("input", { id: end, type: "date", min: "1900-01-01", max: "9999-12-31", value: days[end],
    onchange: ({ target }) => target.validity.valid && change(() => (days[end] = target.value || null)) }));
  const dates = h("details", { open: Boolean(days.since || days.until) }, h("summary", "Only between dates"), h("div.row.dates", dayField("From", "since"), dayField("Up to", "until")));
  const [charts, datesNotice] = [h("div"), h("div")];
  fold.append(h("summary", { id: "fold" }, "Charts ", h("span.hint", "Every figure, spreads and games to watch")), charts);
  const problem = h("p.problem", { role: "alert" });
  let people, bots, stronger;
  // Until someone chooses a bot or none, the first few games come with the usual bot's view.
  let botIsChosen = Boolean(bot);
  if (bot === NO_BOT) bot = null;
  let wantsStronger = query.has("stronger");

  const asked = () => ({ rules: arms.map((arm) => arm.reference), players: people.arms[0].players });
  const simulation = () => ({ ...asked(), bots: [bot], games, choices });
  const reported = () => ({ ...(days.since && { since: days.since }), ...(days.until && { until: days.until }), ...(!wantsNames && { names: false }) });
  const more = () => (games === "auto" ? MORE_THAN_AUTO : 4 * games);
  const isEarly = () => people.games.length > 0;
  const botsOnShow = () => bots && { bot, games, choices, ...(!bots.distributions && { so_far: gamesPlayed(bots) }) };
  // A longer report waits for a bot that someone chose.
  const botsInFull = () => (bot && botIsChosen ? { bot, games, choices, stronger: wantsStronger && bots?.can_check_stronger !== false } : botsOnShow());
  const fullReport = reportForm(signal, report, () => ({ ...asked(), ...reported(), ...botsInFull() }),
    () => listed(arms.map((arm) => arm.label)));
  const skill = skillCard(signal, asked, menus);
  const job = jobRunner(signal, (comparison, finished) => {
    [bots, stronger] = [comparison, comparison.stronger];
    draw();
    if (finished && wantsStronger && comparison.can_check_stronger) check.start("compare-stronger", simulation());
  });
  const check = jobRunner(signal, (result) => {
    stronger = result;
    draw();
  });
  signal.addEventListener("abort", check.stop);
  const exploits = jobRunner(signal, (columns) => {
    exploitColumns = columns;
    draw();
  }, { failed: () => (problem.textContent = "The table has no wall-ins or pinned exploits, since they could not be fetched. Reload to try again.") });
  const load = latestOnly(() => get("/_/compare", { rules: arms.map((arm) => arm.reference), players, ...days }), (comparison) => {
    people = comparison;
    if (signal.aborted) return;
    problem.textContent = "";
    exploitColumns = [];
    exploits.start("exploit-columns", asked());
    keepingPlace(() => {
      drawChoosers();
      drawPeople();
      skill.reset();
      askBots(() => null);
    });
  });

  function change(action) {
    action();
    return load().catch((error) => showProblem(problem, error));
  }

  function clearDates() {
    for (const input of dates.querySelectorAll("input")) input.value = "";
    return change(() => (days.since = days.until = null));
  }

  function chooseBots(action) {
    botIsChosen = true;
    askBots(action);
  }

  function askBots(action) {
    action();
    const obstacle = whyBotsCannotPlay(arms, people);
    if (!botIsChosen) [bot, games] = isEarly() ? [menus.bots[0].name, "auto"] : [null, GAMES];
    if (obstacle) [bot, botIsChosen] = [null, botIsChosen && !bot];
    bots = stronger = null;
    wantsStronger &&= Boolean(bot);
    check.stop();
    if (bot) job.start(botIsChosen ? "compare" : "compare-preview", { ...asked(), bot, games, choices });
    else job.stop();
    render(slowerQuestions, !obstacle && skill.element);
    render(botRow, obstacle ? h("span.hint", obstacle) : [h("span.hint", "Bots' games too"),
      [{ name: null }, ...menus.bots].map(({ name }) =>
        button(".chip", name ?? "None", () => chooseBots(() => ([bot, games] = [name, GAMES])), { id: `bot-${name}`, "aria-pressed": String(name === bot) })),
      bot && [button("", `Run more: ${count(more(), "game")} each`, () => chooseBots(() => (games = more())), { id: "run-more" }),
        strongerBox,
        h("label.check", h("input", { id: "choices", type: "checkbox", checked: choices, onchange: () => chooseBots(() => (choices = !choices)) }), "Count choices (slow)")]]);
    draw();
  }

  function armRow(arm, index) {
    const figures = people.arms[index];
    const choose = (chosen) => change(() => ([arms[index], players] = [chosen, null]));
    return h("div.arm", armTag(index, people.letters),
      menus.select(arm, choose, { id: `arm-${index}`, "aria-label": `Rule set ${people.letters[index]}` }),
      arms.length > 2 ? button(".quiet", "×", () => change(() => arms.splice(index, 1)), { "aria-label": `Remove ${people.letters[index]}` }) : h("span"),
      h("span.hint", h("b", count(figures.n, "game")), " by people", figures.first_timer_games > 0 && `, ${figures.first_timer_games} with a first-timer`, figures.raters > 0 && `, with feedback from ${figures.raters} ${figures.raters === 1 ? "person" : "different people"}`,
        leftOut(figures) && `; left out: ${leftOut(figures)}`));
  }

  function drawChoosers() {
    const counted = people.arms[0].players;
    // A game on paper allows any number, so only those that have been played are offered.
    const counts = [...new Set([...arms.flatMap((arm) => (arm.playable ? arm.players : [])), ...people.player_counts, counted])].sort((one, other) => one - other);
    render(choosers,
      arms.map(armRow),
      menus.rule_sets.filter((it) => it.game === arms[0].game).length === 1 && arms.every((it) => it.game === arms[0].game) &&
        h("p.hint", "This game has one rule set so far. To have something to compare it with, ", h("a", { href: address("/rules", { spec: arms[0].reference }) }, "change a rule"), " and play again."),
      h("div.row.spread",
        arms.length < MOST_ARMS && button(".link", "+ Add a rule set", () => change(() => arms.push(another(menus.rule_sets, arms))), { id: "add-arm" }),
        counts.length > 1 && h("div.row", { role: "group", "aria-label": "Players" }, h("span.hint", "Players"), counts.map((it) =>
          button(".chip", it, () => change(() => (players = it)), { id: `count-${it}`, "aria-pressed": String(it === counted) })))));
  }

  /** The charts are slow to draw, so they wait until their fold is opened. */
  function drawCharts(sides) {
    isFoldOpen = fold.open;
    fold.hidden = sides.length === 0;
    render(charts, fold.open && h("div.stack",
      h("p.hint", "A dot with a bar is what the games show, and the range that they leave open. The grey band is a difference too small to matter.",
        sides[0]?.comparison === people && " Under 10 games, each game or person is a dot of its own, and a filled ring is a yes."),
      h("div.metrics", metricCards(sides), watchCard(sides)), h("div.metrics", portraitCards(sides))));
  }

  /** All that stays put while the bots play. */
  function drawPeople() {
    const ends = [days.since && `from ${day(days.since)}`, days.until && `up to ${day(days.until)}`].filter(Boolean);
    datesNotice.hidden = ends.length === 0;
    render(datesNotice, ends.length > 0 && h("p.caution", `Only people's games ${ends.join(" ")} are counted. `, button(".link", "Count all dates", clearDates)));
    render(results,
      ruleDifferences(people.rule_differences, arms.map((_, index) => armTag(index, people.letters))),
      voiceCards(people.said, people.letters).toReversed(),
      isEarly() && [h("h2", "The games so far"), gameCards(people)]);
  }

  function draw() {
    if (signal.aborted) return;
    remember(address("/compare", { rules: asked().rules, players, bot: botIsChosen ? bot ?? NO_BOT : null, games: botIsChosen && bot && games !== GAMES ? games : null, choices: (bot && choices) || null, stronger: wantsStronger || null, ...reported(), charts: fold.open || null }));
    [strongerTick.checked, strongerBox.hidden] = [wantsStronger, bots?.can_check_stronger === false];
    const described = [bot, stronger?.bot].filter(Boolean);
    if (aboutBots.dataset.bots !== `${described}`) render(aboutBots, described.map((name) => aboutBot(menus, name)));
    aboutBots.dataset.bots = described;
    const sides = [
      people.arms.some((arm) => arm.n > 0) && { title: "People", comparison: people },
      bots && { title: `The ${bot} bot`, comparison: bots, asked: simulation() },
      stronger && { title: `The ${stronger.bot} bot`, comparison: stronger.comparison, asked: { ...simulation(), bots: stronger.bots } },
    ].filter(Boolean);
    const playable = !whyBotsCannotPlay(arms, people);
    const nothing = !bot && emptyState("No games to compare yet",
      playable ? "Bots can play some now. Or play and log your own under each of these rule sets." : "Log a few games under each of these rule sets.",
      playable && button(".primary", "Ask the bots", () => chooseBots(() => (bot = menus.bots[0].name))),
      h("a.button", { href: address("/log", { rules: arms[0].reference }) }, "Log a game"),
      arms[0].playable && h("a.button", { href: address("/play", { rules: arms[0].reference }) }, "Play"));
    keepingPlace(() => {
      render(figuresPart,
        sides[0]?.comparison !== people && cautions(people.warnings),
        sides.length > 0 ? sides.map(({ comparison }, index) => answerCard(comparison, index === 0 ? exploitColumns : [])) : nothing,
        stronger && h("section.card.stack.tight", { "aria-label": "With stronger play" }, h("h2", stronger.summary), stronger.findings.map((it) => h("p", it.sentence))),
        bots?.arms.map((arm, index) => leftOut(arm) && h("p.caution", `Left out of the bots' games under ${people.letters[index]}: ${leftOut(arm)}.`)));
      drawCharts(sides);
    });
    const isChecked = Boolean(stronger?.comparison.distributions);
    saver.href = address("/_/report", { ...asked(), ...reported(), ...botsOnShow(), stronger: (wantsStronger && isChecked) || null });
    unchecked.hidden = !stronger || isChecked;
  }

  await load();
  const planner = button("", "Plan an evening", () => go(address("/rota", { rules: arms.map((arm) => arm.reference) })));
  return [heading("Compare", "Which version to keep, and why.", planner, report, namesTick, fullReport.opener), fullReport.element,
    datesNotice, figuresPart, job.status, check.status, fold,
    h("div.card.stack.tight", h("h3", "What to compare"), choosers, dates, problem, h("hr"), botRow, aboutBots), results, slowerQuestions];
}
