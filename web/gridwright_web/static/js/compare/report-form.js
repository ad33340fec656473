// On Compare: a report with more in it. A hunt or a solve takes a while, so the server makes it as a job.

import { post } from "../lib/api.js";
import { button, field, form, h, render } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { jobRunner } from "../lib/jobs.js";

const PARTS = {
  pins: ["The pinned exploits", "Which of these rule sets still allow each one."],
  hunt: ["A hunt", "The quickest way that bots find to wall someone in."],
  solve: ["A solve", "Who wins with best play: exact where it can be, and otherwise an estimate."],
};

/**
 * `asked()` gives the comparison on the screen, and `named()` its rule sets in words.
 * `plain` holds the way to a report with nothing added, which is hidden while this form is open.
 * A report goes on being made whatever is looked at meanwhile, and waits here until it is saved or put away.
 */
export function reportForm(signal, plain, asked, named) {
  const unsaved = draft("report");
  const earlier = unsaved.read();
  const ticks = Object.keys(PARTS).map((value) => h("input", { type: "checkbox", value, checked: earlier?.request.parts.includes(value) }));
  const seconds = h("input", { type: "number", min: 1, max: 3600, placeholder: "Hunt 10, solve 60", value: earlier?.request.seconds });
  const [about, ready] = [h("p.hint", { role: "status" }), h("div.row")];
  let subject;
  const job = jobRunner(signal, ({ name, text }) => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    render(about, `A report on ${subject} is ready.`);
    render(ready, h("a.button.primary", { href, download: name, onclick: unsaved.drop }, "Save it"));
  });

  function join({ id, request, names }) {
    subject = names;
    render(about, `A report on ${names}.`, request.bot && ` It includes the ${request.bot} bot's games${"so_far" in request ? " so far" : ", so it waits for those"}.`);
    render(ready);
    return job.join(id, () => element.requestSubmit());
  }

  async function start() {
    const parts = ticks.filter((it) => it.checked).map((it) => it.value);
    const [request, names] = [{ ...asked(), parts, seconds: seconds.valueAsNumber || null }, named()];
    const isSame = JSON.stringify(request) === JSON.stringify(unsaved.read()?.request);
    if (isSame && job.isRunning()) return;
    await job.stop();
    const { id } = await post("/_/jobs/report", request);
    unsaved.keep({ id, request, names });
    await join({ id, request, names });
  }

  function showForm(isShown) {
    [element.hidden, plain.hidden] = [!isShown, isShown];
    opener.textContent = isShown ? "Add nothing to the report" : "Add to it…";
    opener.ariaExpanded = String(isShown);
    if (!isShown && !job.isRunning()) unsaved.drop();
  }

  const opener = button(".quiet", "Add to it…", () => showForm(element.hidden));
  const element = form(".card.stack.tight", start,
    h("h2", "Add to the report"),
    h("p.hint", "It always has the tables that Compare shows, of people's games and of bots'."),
    Object.values(PARTS).map(([title, what], index) => h("label.check", ticks[index], h("span", h("b", `${title}.`), " ", h("span.hint", what)))),
    h("div.options", field("Seconds for each rule set", seconds)),
    h("div.stack.tight", h("div.row", h("button", "Make the report"), ready), about, job.status));
  showForm(Boolean(earlier));
  if (earlier) join(earlier);
  return { opener, element };
}
