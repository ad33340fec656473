// The form for an evening's plan: who is here, which versions to try, and how many games.

import { button, field, form, h, render } from "../lib/dom.js";

const LISTED_VERSIONS = 6;

function tick(label, value, chosen) {
  const onchange = ({ target }) => (target.checked ? chosen.add(value) : chosen.delete(value));
  return h("label.check", h("input", { type: "checkbox", checked: chosen.has(value), onchange }), label);
}

function peopleField(known, here) {
  const [names, ticks] = [new Set([...here, ...known]), h("div.ticks", { role: "group", "aria-label": "Who is here" })];
  const typed = h("input", { placeholder: "New name, new name…", "aria-label": "New names", autocomplete: "off" });
  const draw = () => render(ticks, [...names].map((name) => tick(name, name, here)));
  function addTyped() {
    for (const text of typed.value.split(",").map((part) => part.trim()).filter(Boolean)) {
      const name = [...names].find((other) => other.toLowerCase() === text.toLowerCase()) ?? text;
      names.add(name);
      here.add(name);
    }
    typed.value = "";
    draw();
  }
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !typed.value.trim()) return;
    event.preventDefault();
    addTyped();
  });
  draw();
  return { element: h("div.stack.tight", h("h2", "Who is here?"), ticks, h("div.row.add-names", typed, button("", "Add", addTyped))), addTyped };
}

/** The ticked rule sets and a few more of their game are listed. Any other is in a menu. */
function versionsField(menus, chosen) {
  const { game } = [...chosen][0];
  const others = menus.rule_sets.filter((rules) => rules.game === game && (rules.group === "Saved" || rules.sessions > 0));
  const [listed, element] = [new Set([...chosen, ...others.slice(0, LISTED_VERSIONS)]), h("div.stack.tight")];
  function add(rules) {
    listed.add(rules);
    chosen.add(rules);
    draw();
  }
  const draw = () => render(element, h("h2", "Which versions?"),
    h("div.ticks.down", { role: "group", "aria-label": "Versions" }, [...listed].map((rules) => tick(rules.label, rules, chosen))),
    menus.select(null, add, { id: "another-version", blank: "Add another version…", "aria-label": "Another version", among: menus.rule_sets.filter((rules) => !listed.has(rules)) }));
  draw();
  return element;
}

/** `start` is what the form starts with. `submit` is given the same fields, with each rule set as its reference. */
export function choicesForm(menus, start, submit) {
  const [here, chosen] = [new Set(start.people), new Set(start.versions)];
  const people = peopleField(menus.players, here);
  const [players, games] = [start.players, start.games].map((value) => h("input", { type: "number", min: 1, inputmode: "numeric", placeholder: "Automatic", value }));
  function send() {
    people.addTyped();
    if (here.size === 0) throw new Error("Tick who is here, or type their names.");
    if (chosen.size === 0) throw new Error("Tick at least one version.");
    return submit({ rules: [...chosen].map((rules) => rules.reference), people: [...here], players: players.value, games: games.value });
  }
  return form(".stack", send, people.element, versionsField(menus, chosen),
    h("div.pair", field("Players at a table", players), field("Games to play", games)),
    h("div.row", h("button.primary", "Make the plan")));
}
