// Talking to the server.

import { refusal } from "./words.js";

/** A path with a query. Commas, colons and @ are left readable, because rule sets are made of them. */
export function address(path, query = {}) {
  const pairs = Object.entries(query)
    .flatMap(([name, value]) => [value].flat().map((one) => [name, one]))
    .filter(([, value]) => value !== null && value !== undefined && value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(value).replace(/%(2C|3A|40|3D)/g, decodeURIComponent)}`);
  return pairs.length ? `${path}?${pairs.join("&")}` : path;
}

async function call(method, path, body, signal) {
  const sent = body instanceof FormData ? { body } : body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response;
  try {
    response = await fetch(path, { method, signal, ...sent });
  } catch {
    const advice = location.pathname.startsWith("/join/") ? "check the Wi-Fi" : "start it again with “gridwright serve”";
    // In the past tense, since this may still be on show when the server is back.
    throw Object.assign(new Error(`Gridwright was not answering just then. If that goes on, ${advice}; nothing saved is lost.`), { unanswered: true });
  }
  const reply = await response.json().catch(() => ({ message: response.statusText }));
  if (response.ok) return reply;
  throw Object.assign(new Error(refusal(reply.kind, reply.message)), { status: response.status });
}

export const get = (path, query, signal) => call("GET", address(path, query), undefined, signal);
export const post = (path, body, signal) => call("POST", path, body, signal);
export const patch = (path, body) => call("PATCH", path, body);
export const remove = (path) => call("DELETE", path);

/** Wraps a loader so that only its most recent call reaches `show`. */
export function latestOnly(load, show) {
  let calls = 0;
  return async (...given) => {
    const call = ++calls;
    const result = await load(...given);
    if (call === calls) show(result);
  };
}
