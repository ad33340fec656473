// Adding, rewording and retiring the feedback questions that a team asks about one game.

import { get, patch, post } from "../lib/api.js";
import { button, dialog, field, form, h, panel, render, showProblem } from "../lib/dom.js";

const KINDS = { scale: "1 to 5", yes_no: "Yes or no", text: "Text" };

const wordingBox = (attributes) => h("input", { required: true, maxlength: 120, autocomplete: "off", ...attributes });

async function editQuestions(game, changed) {
  const path = `/api/games/${encodeURIComponent(game)}/questions`;
  const [list, problem] = [h("div.stack.tight"), h("p.problem", { role: "alert" })];
  const draw = async () => render(list, (await get(path)).map(row));
  let isTouched = false;
  async function saving(request) {
    problem.textContent = "";
    isTouched = true;
    await request;
    await draw();
  }
  function row({ name, text, kind, retired }) {
    const change = (changes) => saving(patch(`${path}/${name}`, changes));
    function reword() {
      const box = wordingBox({ value: text });
      dialog("Reword this question", "Save", () => change({ text: box.value }), field("Question", box),
        h("p.hint", "It keeps the answers that it has. To ask something else, retire it and add another."));
    }
    const toggle = () => change({ retired: !retired }).catch((error) => showProblem(problem, error));
    const action = retired ? "Ask again" : "Retire";
    return h("div.row.spread",
      h("p", retired ? text : h("b", text), " ", h("span.hint", KINDS[kind], retired && " · retired")),
      h("div.row.links",
        button(".link", "Reword", reword, { id: `reword-${name}`, "aria-label": `Reword: ${text}` }),
        button(".link", action, toggle, { id: `retire-${name}`, "aria-label": `${action}: ${text}` })));
  }
  const box = wordingBox({ placeholder: "How tense was the ending?" });
  const kinds = h("select", Object.entries(KINDS).map(([value, label]) => h("option", { value }, label)));
  async function add() {
    await saving(post(path, { text: box.value, kind: kinds.value }));
    box.value = "";
  }
  await draw();
  const element = panel("Your own questions",
    h("p.hint", "Up to five, asked after the usual ones in every version of this game. A retired question keeps its answers."),
    list, problem,
    form(".stack.tight", add, field("New question", box), field("Answer", kinds), h("div.row", h("button.primary", "Add question"))));
  element.addEventListener("close", () => isTouched && changed());
}

/** `changed()` is called once the panel is closed, if anything may have changed. */
export const ownQuestionsButton = (game, changed = () => null) =>
  button(".link", "Your own questions…", () => editQuestions(game, changed), { id: "own-questions" });
