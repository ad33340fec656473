// Watching a game that is not a session: one that bots played, or a list of actions.

import { get, post } from "../../lib/api.js";
import { replay } from "../replay.js";
import { button, h, heading } from "../../lib/dom.js";
import { pinButton, standingNote } from "../../rules/pins.js";
import { foldedSheet } from "../../lib/sheet.js";

export const numberedPlayers = (length) => Array.from({ length }, (_, seat) => `Player ${seat + 1}`);

/** With a `source`, such as "hunt", the line can be pinned. It opens at the step `from`, or at the end. */
export async function lineOfPlay(rules, names, actions, { source, from } = {}) {
  const played = await replay(names.map((name) => ({ name })), (step) => post("/_/replay", { rules, players: names.length, actions, step }), from);
  const pin = source && actions.length > 0 &&
    h("div.row", pinButton({ line: { rules, players: names.length, actions, source }, played }));
  return h("div.game.replay", played.table,
    h("div.side", played.seats, h("div.prompt.card", played.controls), h("div.more.stack.tight", pin, played.moves, foldedSheet({ rules_id: rules }))));
}

const back = () => button("", "Back", () => history.back());

/** A pinned exploit is played under the rules that it was found under, and opens where `other` rules part from it. */
async function watchExploit(uid, other, signal) {
  const { title, origin, rules, label, names, actions, standing } = await get(`/_/exploits/${encodeURIComponent(uid)}`, { rules: other });
  return [
    heading(title, `${origin}. It was found under ${label}.`, back()),
    standing && standingNote(standing, other, signal),
    await lineOfPlay(rules, names, actions, { from: standing?.step }),
  ];
}

export async function watchScreen({ query, signal }) {
  if (query.has("exploit")) return watchExploit(query.get("exploit"), query.get("rules"), signal);
  const rules = await get("/api/rules", { spec: query.get("rules") });
  const [players, game, stream] = ["players", "game", "stream"].map((name) => Number(query.get(name)));
  const { names, actions } = query.has("bot")
    ? await post("/_/simulated-game", { rules: [query.get("rules")], bots: query.getAll("bot"), players, game, stream })
    : { names: numberedPlayers(Math.min(players || 2, 16)), actions: query.get("actions")?.split(";") ?? [] };
  const source = query.has("bot") ? "simulation" : ["hunt", "sweep"].includes(query.get("source")) ? query.get("source") : "link";
  return [
    heading(rules.full_label, `${query.has("bot") ? "A game between bots" : "A line of play"}. It is not among your sessions.`, back()),
    await lineOfPlay(query.get("rules"), names, actions, { source }),
  ];
}
