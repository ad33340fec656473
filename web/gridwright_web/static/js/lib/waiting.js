// How long a request may take, and saying so while one is slow.

const [SECOND, MINUTE] = [1000, 60_000];
const SLOW_AFTER_MS = 2 * SECOND;

/** The first pattern that matches a request's method and path gives its limit. */
const TIME_LIMITS = [
  // People at the table are waiting. A move carries its version, so it is safe to send it again.
  [/^\w+ \/_\/(links\/[\w-]+|sessions\/\d+)\/(view|actions|undo|draw|extensions|why-not)\b/, 10 * SECOND],
  // These may read or rewrite the whole journal, or have bots play a game.
  [/^\w+ \/(_|api)\/(import|preview|clashes|rename|compare|wins|same-rules|wording|simulated-game)/, 30 * MINUTE],
  [/^GET /, 30 * SECOND],
  // A write may have to wait for an import.
  [/^/, MINUTE],
];

export const timeLimit = (method, path) => TIME_LIMITS.find(([pattern]) => pattern.test(`${method} ${path}`))[1];

const slowRequests = new Set();

function showWaiting() {
  document.getElementById("waiting").textContent = slowRequests.size > 0 ? "Waiting for Gridwright…" : "";
}

/** Resolves as `request` does. If that is slow, the page says that it is waiting. */
export async function waitFor(request) {
  const timer = setTimeout(() => {
    slowRequests.add(request);
    showWaiting();
  }, SLOW_AFTER_MS);
  try {
    return await request;
  } finally {
    clearTimeout(timer);
    if (slowRequests.delete(request)) showWaiting();
  }
}
