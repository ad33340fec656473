// On Compare: a report with more in it. A hunt or a solve takes a while, so the server makes it as a job.

import { button, field, form, h, render } from "./dom.js";
import { jobRunner } from "./jobs.js";

const PARTS = {
  hunt: ["A hunt", "The quickest way that bots find to wall someone in."],
  solve: ["A solve", "Who wins with best play: exact where it can be, and otherwise an estimate."],
};

/** `asked()` gives the comparison on the screen. `reset()` is for when its rule sets change. */
export function reportForm(signal, asked) {
  const ticks = Object.keys(PARTS).map((value) => h("input", { type: "checkbox", value }));
  const seconds = h("input", { type: "number", min: 1, max: 3600, placeholder: "Hunt 10, solve 60" });
  const ready = h("div.row");
  const job = jobRunner(signal, ({ name, text }) => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
    render(ready, h("span", { role: "status" }, "It is ready."), h("a.button.primary", { href, download: name }, `Save ${name}`));
  });

  function start() {
    render(ready);
    const parts = ticks.filter((it) => it.checked).map((it) => it.value);
    return job.start("report", { ...asked(), parts, seconds: seconds.valueAsNumber || null });
  }

  const element = form(".card.stack.tight", start,
    h("h2", "Add to the report"),
    Object.values(PARTS).map(([title, about], index) => h("label.check", ticks[index], h("span", h("b", title), " ", h("span.hint", about)))),
    h("div.options", field("Seconds for each rule set", seconds)),
    h("div.stack.tight", h("div.row", h("button", "Make the report"), ready), job.status));
  element.hidden = true;
  const opener = button(".quiet", "Add to it…", () => (opener.ariaExpanded = String(!(element.hidden = !element.hidden))), { "aria-expanded": "false" });
  return { opener, element, reset: () => job.stop().then(() => render(ready)) };
}
