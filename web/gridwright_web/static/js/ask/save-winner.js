// Saving rules that a sweep has found, with a note of where they came from.

import { post } from "../lib/api.js";
import { button, dialog, field, h, render } from "../lib/dom.js";

/** `which` tells the button from its neighbours, and `about` says what is saved. */
export function saveButton({ reference, origin }, which, about, usualName = "") {
  const element = h("span", button("", "Save…", ask, { "aria-label": `Save ${which}` }));
  function ask() {
    const name = h("input", { required: true, maxlength: 80, autofocus: true, value: usualName.slice(0, 80) });
    const why = h("textarea", { rows: 3, maxlength: 15000, placeholder: "What makes it worth a playtest?" });
    dialog("Save these rules", "Save", async () => {
      const saved = await post("/api/rule-sets", { name: name.value, rules: reference, note: `${why.value.trim()}\n${origin}`.trim() });
      render(element, h("a", { href: "/diary" }, `Saved in the Diary as ${saved.name}`));
    }, h("p", about), field("Name", name), field("Why", why), h("p.hint", `The Diary will add: ${origin}`));
  }
  return element;
}
