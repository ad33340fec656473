// A pattern's sentence, with a control in each blank. The server says what the blanks come to, or why they are refused.

import { post } from "../lib/api.js";
import { h, showProblem } from "../lib/dom.js";
import { sentence } from "../lib/words.js";
import { areaPainter } from "./area-painter.js";

/** A number that has words, such as "the end", shows as an empty box with those words in it. */
function numberBlank({ label, value, words, low, high }, set) {
  const [[special, placeholder] = []] = words;
  const input = h("input", { type: "number", "aria-label": label, min: low, max: high, placeholder, value: value === special ? "" : value });
  const fit = () => input.style.setProperty("--length", (input.value || input.placeholder).length);
  input.addEventListener("input", () => {
    fit();
    set(input.value === "" && !input.validity.badInput ? (special ?? "") : input.value);
  });
  fit();
  return input;
}

function menuBlank({ label, value, words }, set) {
  return h("select", { "aria-label": label, onchange: ({ target }) => set(target.value) },
    words.map(([choice, text]) => h("option", { value: String(choice), selected: choice === value }, text)));
}

/** A step of a dialog, for the pattern or copy `name`. Its `save` gives `apply` the edits that put the rule in force. */
export async function blanksStep({ reference, boardOf }, { name, blanks, unused }, apply) {
  const values = Object.fromEntries(Object.entries(blanks).map(([blank, value]) => [blank, String(value)]));
  const ask = () => post("/_/blanks", { rules: reference, name, blanks: values });
  const first = await ask();
  const [finished, problem] = [h("p.finished", { role: "status" }), h("p.problem", { role: "alert" })];
  const painters = new Map();
  let latest;

  function show(filling) {
    finished.textContent = filling.sentence ?? "";
    showProblem(problem, new Error(filling.problem ? sentence(filling.problem) : ""));
    for (const area of filling.areas) painters.get(area.blank)?.show(area);
  }

  /** Gives what the blanks come to now. Only the latest answer is shown. `report` is given a failure to ask. */
  async function check(report) {
    const isUnpainted = [...painters.keys()].some((blank) => values[blank] === "");
    const asking = (latest = isUnpainted ? { problem: "paint at least one cell, or choose an area by name", areas: [] } : ask());
    try {
      const filling = await asking;
      if (asking === latest) show(filling);
      return filling;
    } catch (error) {
      if (asking === latest) {
        finished.textContent = "";
        report(error);
      }
      throw error;
    }
  }

  function control(blank) {
    function set(value) {
      values[blank.name] = String(value);
      check((error) => showProblem(problem, error)).catch(() => null); // It is on show already.
    }
    if (blank.type === "number") return numberBlank(blank, set);
    const isPainted = blank.type === "area" && !blank.words.some(([area]) => area === blank.value);
    if (blank.type !== "area" || !first.board) return menuBlank(isPainted ? { ...blank, words: [...blank.words, [blank.value, blank.value]] } : blank, set);
    const menu = menuBlank({ ...blank, value: isPainted ? "" : blank.value, words: [...blank.words, ["", "the cells I paint"]] }, (value) => {
      if (value === "") painter.clear();
      else set(value);
    });
    const painter = areaPainter(boardOf(first), blank, (cells) => {
      menu.value = "";
      set(cells);
    });
    painters.set(blank.name, painter);
    return menu;
  }

  async function save() {
    const { problem: refused, edits } = await check(() => (problem.textContent = "")); // The dialog shows a failure.
    if (refused) {
      problem.scrollIntoView({ block: "nearest" });
      throw new Error("This rule cannot be used as it stands. Change a blank, or press Cancel.");
    }
    await apply(edits, name);
  }

  const form = h("p.blanks", first.form.map((part) => (typeof part === "string" ? part : control(part))));
  show(first);
  const outcome = h("div.as-filled", finished, problem);
  return { content: [h("div.stack.tight", h("h3", first.title), unused && h("p.caution", `${sentence(unused)} Check its blanks.`), form, outcome), [...painters.values()].map((painter) => painter.element)], focus: form.querySelector("input, select"), save };
}
