// Pinned exploits: the button that pins one, and the Rules screen's list of which are still allowed.

import { address, get, latestOnly, patch, post, remove } from "../lib/api.js";
import { afterAnyClick, button, dialog, field, h, render, toast } from "../lib/dom.js";

const titleInput = (value) => h("input", { required: true, maxlength: 80, autofocus: true, autocomplete: "off", value });

/**
 * Pins a `session`, by its number, or a `line`: `{ rules, players, actions, source }`.
 * Either has `steps` actions, and `step()` gives how many of them are on show.
 */
export function pinButton({ session, line, steps, step }) {
  function ask() {
    const [title, shown] = [titleInput(), step()];
    const cut = h("input", { type: "checkbox", checked: shown > 0 && shown < steps });
    async function pin() {
      const end = cut.checked ? shown : steps;
      const { summary, rules } = await (line
        ? post("/_/exploits", { ...line, title: title.value, actions: line.actions.slice(0, end) })
        : post(`/_/sessions/${session}/exploits`, { title: title.value, step: end }));
      toast(summary, h("a", { href: address("/rules", { spec: rules }) }, "Try rules against it"));
    }
    dialog("Pin as an exploit", "Pin", pin,
      h("p.hint", "The Rules screen will show whether the rules there still allow it."),
      field("Title", title),
      cut.checked && h("label.check", cut, `Only up to move ${shown} of ${steps}, which is on show`));
  }
  return button("", "Pin as an exploit", ask);
}

export const standingTag = ({ status, label }) => h(`span.tag.exploit-${status}`, label);

/** "2 still allowed, 1 stopped" */
function tally(standings) {
  const counts = new Map();
  for (const { status } of standings) counts.set(status, (counts.get(status) ?? 0) + 1);
  return [...counts].sort().map(([status, number]) => `${number} ${status === "allowed" ? "still allowed" : status}`).join(", ");
}

/** Gives the panel, and `update(spec)`. It is empty while the game has no pins, and for switches that conflict. */
export function pinsPanel() {
  const [gist, list] = [h("span.hint", { "aria-live": "polite" }), h("div.exploit-list")];
  // On a phone it shares the foot of the screen with the buttons, so it starts folded.
  const open = !matchMedia("(max-width: 860px)").matches;
  const card = h("details.card.exploits", { open }, h("summary", h("b", "Pinned exploits"), " ", gist), list);
  const element = h("div.exploits-place");
  let spec;

  const load = latestOnly(async () => {
    card.ariaBusy = "true";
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
    const [{ status, text }] = standings;
    const hasOneReason = status === "unknown" && standings.every((it) => it.text === text);
    gist.textContent = tally(standings);
    render(list, hasOneReason && h("p.hint", text), standings.map((it) => row(it, hasOneReason)));
    if (!element.contains(card)) element.append(card);
  });

  function row(standing, isExplained) {
    const { uid, title, origin, text } = standing;
    const action = (verb, act) => button(".link", verb, () => act(standing), { id: `${verb}-${uid}`, "aria-label": `${verb} ${title}` });
    return h("div.exploit",
      h("div.row.spread", h("b", title), standingTag(standing)),
      text && !isExplained && h("p", text),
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
