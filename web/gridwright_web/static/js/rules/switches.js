// On the Rules screen: a game's options, and its variants' switches by group. `edit(...edits)` changes the rules.

import { button, field, h } from "../lib/dom.js";
import { capital, listed, refusal, sentence } from "../lib/words.js";

const titleOf = (name, game) => game.variants.find((variant) => variant.name === name)?.title ?? name;

/** A problem, with its variants called what their switches are. */
export function worded({ variants, message, page_message: pageMessage, clash, needs }, game) {
  const titles = variants.map((name) => titleOf(name, game));
  if (needs && !pageMessage) return `${titles[0]} needs ${titleOf(needs, game)}.`;
  return clash ? `${titles.join(" conflicts with ")}: ${clash}. Turn one of them off.` : refusal("rules", pageMessage ?? message);
}

export function optionsCard(game, problems, edit) {
  return game.options.length > 0 && h("section.card", h("h2", "Options"),
    h("div.options", game.options.map((option) => optionField(option, "", edit))),
    problems.filter((problem) => problem.variants.includes(game.name)).map((problem) => h("p.problem", worded(problem, game))));
}

/** The variants named in `first` lead, and the rest follow by group. So a switch stays where it is when it is flipped. */
export function variantsCard(game, first, problems, edit) {
  if (game.variants.length === 0) return h("p.hint", "No installed variant fits this game.");
  const groups = game.groups.map((group) => [group, game.variants.filter((variant) => variant.group === group)]);
  const rows = (variants, leads) => variants.filter((variant) => first.has(variant.name) === leads).map((variant) => variantRow(variant, game, problems, edit));
  return h("section.card.flush.group.switches",
    h("h2", "Switches", h("span.hint", `${game.variants.filter((variant) => variant.on).length} on`)),
    groups.map(([, variants]) => rows(variants, true)),
    groups.map(([group, variants]) => {
      const rest = rows(variants, false);
      return rest.length > 0 && [h("h3", group), rest];
    }));
}

/** A touch screen has no tooltip, so a tap on words that are cut short shows the rest, and flips nothing. */
function unfold(event) {
  const line = event.currentTarget.lastElementChild;
  if (!line.contains(event.target) || event.target.matches("b") || line.scrollWidth <= line.clientWidth) return;
  event.preventDefault();
  event.currentTarget.classList.add("unfolded");
}

function variantRow(variant, game, problems, edit) {
  const { name, title, rule, on, unfit, needs, options } = variant;
  const rivals = game.variants.filter((other) => other.on && variant.conflicts.includes(other.name));
  const onchange = (event) => edit(event.target.checked ? name : `no-${name}`);
  const aside = (text) => h("span.hint.aside", text);

  /** The remedy's button goes with the problem, so the switch takes the focus and keeps its place on the screen. */
  function mend(...edits) {
    document.getElementById(`variant-${name}`).focus({ preventScroll: true });
    edit(...edits);
  }

  function remedy(problem) {
    if (problem.needs) return button(".link", `Turn on ${titleOf(problem.needs, game)}`, () => mend(problem.needs));
    const others = new Set([...rivals.map((rival) => rival.name), ...problem.variants.filter((other) => other !== name)]);
    return problem.variants.length > 1 && button(".link", "Keep this one", () => mend(...[...others].map((other) => `no-${other}`)));
  }

  return h(`div.variant.${on ? "on" : ""}.${unfit ? "unfit" : ""}`,
    h("label", { title: !on && (unfit ? sentence(unfit) : rule), onclick: unfold },
      h("input.switch", { type: "checkbox", role: "switch", id: `variant-${name}`, checked: on, disabled: Boolean(unfit), onchange, "aria-label": title }),
      h("span", h("b", title), " ",
        needs.length > 0 && aside(`Needs ${listed(needs.map((needed) => titleOf(needed, game)))}.`),
        !on && rivals.length > 0 && aside(`Not together with ${listed(rivals.map((rival) => rival.title))}.`),
        unfit ? aside(sentence(`Does not apply: ${unfit}`)) : h("span.hint.rule", rule))),
    on && options.length > 0 && h("div.options", options.map((option) => optionField(option, `${name}.`, edit))),
    problems.filter((problem) => problem.variants.includes(name)).map((problem) => h("p.problem", worded(problem, game), remedy(problem))));
}

function optionField({ name, label, type, value, low, high, choices }, prefix, edit) {
  const id = `option-${prefix}${name}`;
  const set = (wanted) => edit(`${prefix}${name}=${wanted}`);
  if (type === "switch") {
    return h("label.check", h("input", { id, type: "checkbox", checked: value, onchange: (event) => set(event.target.checked) }), label);
  }
  if (type === "choice") {
    return field(label, h("select", { id, onchange: (event) => set(event.target.value) },
      choices.map((choice) => h("option", { value: choice, selected: choice === value }, capital(choice)))));
  }

  // The field can outlive this drawing (see renderAroundTyping), so these read everything from the field itself.
  const oninput = ({ target }) => (target.dataset.edited = "yes");
  function onchange({ target }) {
    if (!target.validity.valid) {
      target.nextElementSibling.textContent = `Use a whole number from ${target.min} to ${target.max}.`;
      return;
    }
    delete target.dataset.edited;
    return set(target.valueAsNumber);
  }
  return field(label, [h("input", { id, type: "number", required: true, min: low, max: high, value, oninput, onchange }), h("span.problem", { role: "alert" })]);
}
