// Work that the server does in the background: starting or rejoining it, showing its progress, and cancelling it.

import { get, post, remove } from "./api.js";
import { button, h, render } from "./dom.js";
import { sentence } from "./words.js";

const POLL_MS = 200;
const RETRY_MS = 1000;

/** A public simulation has figures alone, so its pictures are fetched whenever those change. */
async function withPictures(job, before) {
  const isSame = JSON.stringify([job.status, job.comparison]) === JSON.stringify([before.status, before.comparison]);
  return !job.comparison || isSame ? job : { ...job, ...(await get(`/_/simulations/${job.id}/pictures`)) };
}

/**
 * Follows one job at a time. `show(result, finished)` is called as results come, and `status` holds the bar.
 * A job goes on when its screen is left, and starting the same one again joins it.
 */
export function jobRunner(signal, show, { cancelled = "Cancelled, so there is no verdict. The games so far are kept.", failed = () => null } = {}) {
  const status = h("div.job");
  let [current, starts] = [null, Promise.resolve()];

  /** Starts and stops wait in line, so that a cancel can never land on the job that follows it. */
  const inTurn = (action) => (starts = starts.then(action, action));

  async function cancel() {
    const job = current;
    current = null;
    if (job?.status === "running") await remove(job.path).catch(() => null);
  }

  /** Only the server can say that a job has ended. A request that fails is made again. */
  async function poll(job) {
    try {
      Object.assign(job, await withPictures(await get(job.path), job), { trouble: null });
    } catch (error) {
      Object.assign(job, error.status === 404 ? { status: "forgotten", error: error.message } : { trouble: "Gridwright is not answering. Still trying…" });
    }
  }

  async function follow(job, again) {
    const [bar, trouble, refused] = [h("progress", { "aria-label": "Progress" }), h("span.hint", { role: "status" }), h("p.problem", { role: "alert" })];
    const stopped = (message, label) => render(status, message, button("", label, again));
    const askToCancel = () => remove(job.path).catch(() => (refused.textContent = "It was not cancelled, since Gridwright did not answer. Try again."));
    render(status, bar, trouble, button("", "Cancel", () => inTurn(askToCancel)), refused);
    for (let seen; current === job && !signal.aborted;) {
      Object.assign(bar, { max: job.planned ?? 1, value: job.done ?? 0 });
      if (trouble.textContent !== (job.trouble ?? "")) trouble.textContent = job.trouble ?? "";
      const stamp = JSON.stringify([job.status === "done", job.result]);
      if (job.result && stamp !== seen) show(job.result, job.status === "done");
      seen = stamp;
      if (job.status === "done") return render(status);
      if (job.status === "cancelled") return stopped(h("span.hint", cancelled), "Carry on");
      if (job.status === "failed") failed();
      if (job.status !== "running") return stopped(h(job.status === "failed" ? "p.problem" : "p.caution", sentence(job.error)), "Ask again");
      await new Promise((resolve) => setTimeout(resolve, job.trouble ? RETRY_MS : POLL_MS));
      await poll(job);
    }
  }

  /** `home` is where the job is found by its id, once `path` has started it. */
  const begin = (path, home, body) => inTurn(async () => {
    await cancel();
    const again = () => begin(path, home, body);
    try {
      const job = await withPictures(await post(path, body), {});
      follow((current = { ...job, path: `${home}/${job.id}` }), again);
    } catch (error) {
      failed();
      render(status, h("p.problem", { role: "alert" }, error.message), error.unanswered && button("", "Try again", again));
    }
  });

  /** Follow a job that has been started. The one that was being followed goes on. `again` asks for it afresh. */
  async function join(id, again) {
    const job = (current = { id, path: `/_/jobs/${encodeURIComponent(id)}`, status: "running" });
    await poll(job);
    if (current === job) follow(job, again);
  }

  return {
    status,
    join,
    isRunning: () => current?.status === "running",
    start: (kind, body) => begin(`/_/jobs/${kind}`, "/_/jobs", body),
    simulate: (body) => begin("/api/simulations", "/api/simulations", body),
    stop: () => inTurn(cancel).then(() => render(status)),
  };
}
