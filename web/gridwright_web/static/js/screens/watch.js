// Watching a game that is not a session: one that bots played, or a list of actions.

import { get, post } from "../api.js";
import { replay } from "../board/replay.js";
import { button, h, heading } from "../dom.js";
import { foldedSheet } from "../sheet.js";

export async function lineOfPlay(rules, names, actions) {
  const played = await replay(names.map((name) => ({ name })), (step) => post("/_/replay", { rules, players: names.length, actions, step }));
  return h("div.game.replay", played.table,
    h("div.side", played.seats, h("div.prompt.card", played.controls), h("div.more.stack.tight", played.moves, foldedSheet({ rules_id: rules }))));
}

export async function watchScreen({ query }) {
  const rules = await get("/api/rules", { spec: query.get("rules") });
  const [players, game, stream] = ["players", "game", "stream"].map((name) => Number(query.get(name)));
  const { names, actions } = query.has("bot")
    ? await post("/_/simulated-game", { rules: [query.get("rules")], bots: query.getAll("bot"), players, game, stream })
    : { names: Array.from({ length: Math.min(players || 2, 16) }, (_, seat) => `Player ${seat + 1}`), actions: query.get("actions")?.split(";") ?? [] };
  return [
    heading(rules.label, `${query.has("bot") ? "A game between bots" : "A line of play"}. It is not among your sessions.`, button("", "Back", () => history.back())),
    await lineOfPlay(query.get("rules"), names, actions),
  ];
}
