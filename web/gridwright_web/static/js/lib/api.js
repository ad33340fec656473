// Talking to the server.

import { timeLimit, waitFor } from "./waiting.js";
import { refusal } from "./words.js";

/** A path with a query. Commas, colons and @ are left readable, because rule sets are made of them. */
export function address(path, query = {}) {
  const pairs = Object.entries(query)
    .flatMap(([name, value]) => [value].flat().map((one) => [name, one]))
    .filter(([, value]) => value !== null && value !== undefined && value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(value).replace(/%(2C|3A|40|3D)/g, decodeURIComponent)}`);
  return pairs.length ? `${path}?${pairs.join("&")}` : path;
}

/** Resolves once the whole reply has come. The server's own refusals are JSON, but others may not be. */
async function fetchReply(path, options) {
  const response = await fetch(path, options);
  return { response, reply: await (response.ok ? response.json() : response.json().catch(() => ({ message: response.statusText }))) };
}

async function call(method, path, body, signal, key) {
  const isJson = body && !(body instanceof FormData);
  const headers = { ...(isJson && { "Content-Type": "application/json" }), ...(key && { "Idempotency-Key": key }) };
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  const timer = setTimeout(stop, timeLimit(method, path));
  signal?.addEventListener("abort", stop, { signal: stopper.signal });
  let response, reply;
  try {
    signal?.throwIfAborted();
    ({ response, reply } = await waitFor(fetchReply(path, { method, headers, body: isJson ? JSON.stringify(body) : body, signal: stopper.signal })));
  } catch {
    const advice = location.pathname.startsWith("/join/") ? "check the Wi-Fi" : "start it again with “gridwright serve”";
    // In the past tense, since this may still be on show when the server is back.
    throw Object.assign(new Error(`Gridwright was not answering just then. If that goes on, ${advice}; nothing saved is lost.`), { unanswered: true });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return reply;
  throw Object.assign(new Error(refusal(reply.kind, reply.message)), { status: response.status, kind: reply.kind, session: reply.session });
}

export const get = (path, query, signal) => call("GET", address(path, query), undefined, signal);
export const post = (path, body, signal) => call("POST", path, body, signal);
export const patch = (path, body) => call("PATCH", path, body);
export const remove = (path) => call("DELETE", path);

/** An idempotency key. A phone's page is not a secure context, so it has no `crypto.randomUUID`. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** However often this is sent with one key, the server stores it once. */
export const postWithKey = (path, body, key) => call("POST", path, body, undefined, key);

/** Gives a `post` for one form or button. Until it succeeds, the same request has the same key, so a retry stores nothing twice. */
export function retryablePost() {
  const keys = new Map();
  return async (path, body) => {
    const request = JSON.stringify([path, body]);
    if (!keys.has(request)) keys.set(request, newKey());
    const reply = await postWithKey(path, body, keys.get(request));
    keys.clear();
    return reply;
  };
}

/** Wraps a loader so that only its most recent call reaches `show`. */
export function latestOnly(load, show) {
  let calls = 0;
  return async (...given) => {
    const call = ++calls;
    const result = await load(...given);
    if (call === calls) show(result);
  };
}
