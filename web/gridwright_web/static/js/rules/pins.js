// Pinned exploits: the button that pins one, and the Rules screen's list of which are still allowed.

import { address, get, latestOnly, patch, post, remove } from "../lib/api.js";
import { afterAnyClick, button, dialog, field, h, render, toast } from "../lib/dom.js";
import { jobRunner } from "../lib/jobs.js";
import { go } from "../lib/router.js";
import { count } from "../lib/words.js";

const titleInput = (value) => h("input", { required: true, maxlength: 80, autofocus: true, autocomplete: "off", value });

/** The exploits that were pinned from a session. `load()` fetches them again. */
function sessionPins(session) {
  const element = h("div.session-pins");
  const draw = (pins) => render(element, pins.map(({ uid, title, steps }) =>
    h("p.hint", `Pinned as an exploit, up to move ${steps}: `, h("a", { href: address("/watch", { exploit: uid }) }, title))));
  const load = () => get(`/_/sessions/${session}/exploits`).then(draw, () => render(element, h("p.hint", "Its pinned exploits could not be loaded.")));
  load();
  return { element, load };
}

/**
 * Pins a `session`, by its number, or a `line`: `{ rules, players, actions, source }`. `played` is its replay.
 * A session's button comes with a list of its pins.
 */
export function pinButton({ session, line, played }) {
  const pins = session && sessionPins(session);
  function ask() {
    const [title, shown, steps, isSupposed] = [titleInput(), played.step(), played.steps, played.isSupposed()];
    const cut = h("input", { type: "checkbox", checked: shown > 0 && shown < steps });
    async function pin() {
      const end = cut.checked ? shown : steps;
      const { summary, rules } = await (line
        ? post("/_/exploits", { ...line, title: title.value, actions: line.actions.slice(0, end) })
        : post(`/_/sessions/${session}/exploits`, { title: title.value, step: end }));
      toast(summary, h("a", { href: address("/rules", { spec: rules }) }, "Try rules against it"));
      pins?.load();
    }
    dialog("Pin as an exploit", "Pin", pin,
      h("p.hint", "The Rules screen will show whether the rules there still allow it."),
      field("Title", title),
      isSupposed && h("p.caution", "The move on show was not played, so it is not kept. To pin it, branch from here and play it."),
      cut.checked
        ? h("label.check", cut, `Only up to move ${shown} of ${steps}, ${isSupposed ? "just before it" : "which is on show"}`)
        : h("p", `This keeps the whole game: ${count(steps, "move")}.`));
  }
  return [button("", "Pin as an exploit", ask), pins?.element];
}

/** Asks Sweep for a change to `rules` that stops a line. `findLine()` gives its own `{ rules, players, actions }`. */
export function stopButton(selector, rules, findLine, attributes) {
  async function ask() {
    const line = await findLine();
    const { id } = await post("/_/jobs/sweep", { rules, suggest: true, players: line.players, line: { rules: line.rules, actions: line.actions } });
    await go(address("/sweep", { rules, job: id }));
  }
  return button(selector, "Find a rule that stops this", ask, attributes);
}

/** Only for an exploit that still works under the `rules`, or that has a similar line which does. */
function stopExploitButton(selector, { uid, status, similar }, rules) {
  const pinned = () => get(`/_/exploits/${uid}`).then((exploit) => ({ ...exploit, players: exploit.names.length }));
  return ["allowed", "similar"].includes(status) && h("div.row", stopButton(selector, rules, status === "similar" ? () => similar : pinned, { id: `stop-${uid}` }));
}

const CANCELLED = { cancelled: "No similar line was looked for.", resume: "Look now" };

/** "Stopped" is not shown in its reassuring colour until the hunt for a similar line has ended. */
const standingTag = ({ status, label, is_hunting }) => h(is_hunting ? "span.tag" : `span.tag.exploit-${status}`, is_hunting ? `${label} so far` : label);

/** What the hunt for a similar line came to, if there is one. */
export function similarLine({ is_hunting, similar }) {
  if (!similar) return is_hunting && h("p.hint", "Only this exact line has been tried so far.");
  const { rules, players, actions, sentence } = similar;
  if (!actions) return h("p.hint", sentence);
  return h("p", sentence, " ", h("a", { href: address("/watch", { rules, players, actions: actions.join(";"), source: "hunt" }) }, "Watch the similar line"));
}

/** What the `rules` make of one exploit, above its replay. */
export function standingNote(standing, rules, signal) {
  const note = h("div.stack.tight", { "aria-live": "polite" });
  const draw = (latest) => render(note, h("p", standingTag(latest), ` under ${standing.under}. ${latest.text}`), similarLine(latest),
    stopExploitButton("", latest, rules));
  const hunt = jobRunner(signal, (standings) => draw(standings.find(({ uid }) => uid === standing.uid) ?? standing), CANCELLED);
  draw(standing);
  if (standing.is_hunting) hunt.start("similar-lines", { rules });
  return h("div.exploit-standing", note, hunt.status);
}

const TALLIED = { allowed: "still allowed", similar: "with a similar line", escapable: "with a way out" };

/** "2 still allowed, 1 stopped" */
function tally(standings) {
  const counts = new Map();
  for (const { status, is_hunting } of standings) {
    const words = is_hunting ? "not settled" : (TALLIED[status] ?? status);
    counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  return [...counts].sort().map(([words, number]) => `${number} ${words}`).join(", ");
}

/** Gives the panel, and `update(spec)`. It is empty while the game has no pins, and for switches that conflict. */
export function pinsPanel(signal) {
  let spec;
  const hunt = jobRunner(signal, draw, CANCELLED);
  const [gist, list] = [h("span.hint", { "aria-live": "polite" }), h("div.exploit-list")];
  // On a phone it shares the foot of the screen with the buttons, so it starts folded.
  const open = !matchMedia("(max-width: 860px)").matches;
  const card = h("details.card.exploits", { open }, h("summary", h("b", "Pinned exploits"), " ", gist), list, hunt.status);
  const element = h("div.exploits-place");

  const load = latestOnly(async () => {
    card.ariaBusy = "true";
    hunt.stop();
    const outcome = spec ? await get("/_/exploits", { rules: spec }).then((standings) => ({ standings }), (error) => ({ error })) : { standings: [] };
    await afterAnyClick();
    return outcome;
  }, ({ standings, error }) => {
    card.ariaBusy = "false";
    if (error) {
      // What is on show was about other rules.
      gist.textContent = "Not checked";
      return render(list, h("p.problem", { role: "alert" }, error.message, " ", button(".link", "Try again", load)));
    }
    if (standings.length === 0) return card.remove();
    draw(standings);
    if (standings.some(({ is_hunting }) => is_hunting)) hunt.start("similar-lines", { rules: spec });
  });

  function draw(standings) {
    const [{ status, text }] = standings;
    const hasOneReason = status === "unknown" && standings.every((it) => it.text === text);
    gist.textContent = tally(standings);
    render(list, hasOneReason && h("p.hint", text), standings.map((it) => row(it, hasOneReason)));
    if (!element.contains(card)) element.append(card);
  }

  function row(standing, isExplained) {
    const { uid, title, origin, text } = standing;
    const action = (verb, act) => button(".link", verb, () => act(standing), { id: `${verb}-${uid}`, "aria-label": `${verb} ${title}` });
    return h("div.exploit",
      h("div.row.spread", h("b", title), standingTag(standing)),
      text && !isExplained && h("p", text),
      similarLine(standing),
      stopExploitButton(".link", standing, spec),
      h("div.row.spread", h("span.hint", origin), h("div.row.links",
        h("a", { id: `watch-${uid}`, href: address("/watch", { exploit: uid, rules: spec }), "aria-label": `Watch ${title}` }, "Watch"),
        action("Rename", rename), action("Remove", unpin))));
  }

  function rename({ uid, title }) {
    const input = titleInput(title);
    dialog("Rename this exploit", "Rename", () => patch(`/_/exploits/${uid}`, { title: input.value }).then(load), field("Title", input));
  }

  async function unpin({ uid, title }) {
    const restore = () => post(`/_/exploits/${uid}/restore`).then(load).then(() => toast("It is pinned again."));
    await remove(`/_/exploits/${uid}`);
    toast(`“${title}” is removed.`, button(".link", "Undo", restore));
    await load();
  }

  function update(wanted) {
    spec = wanted;
    return load();
  }

  return { element, update };
}
