// Work that the server does in the background: starting or rejoining it, showing its progress, and cancelling it.

import { get, post, remove } from "./api.js";
import { button, h, render } from "./dom.js";
import { sentence } from "./words.js";

const POLL_MS = 200;
const RETRY_MS = 1000;

/**
 * Follows one job at a time. `show(result, finished)` is called as results come, and `status` holds the bar.
 * Starting a job that is running joins it. One that is listed under Ask goes on when its screen is left. The server
 * drops any other once nobody polls it, and a screen that finds its job dropped starts it again.
 */
export function jobRunner(signal, show, { cancelled = "Cancelled, so there is no verdict. The games so far are kept.", resume = "Carry on", failed = () => null } = {}) {
  const status = h("div.job");
  let [current, starts] = [null, Promise.resolve()];

  /** Starts and stops wait in line, so that a cancel can never land on the job that follows it. */
  const inTurn = (action) => (starts = starts.then(action, action));

  async function cancel() {
    const job = current;
    current = null;
    if (job?.status === "running") await job.cancel().catch(() => null);
  }

  /** Only the server can say that a job has ended. A request that fails is made again. */
  async function poll(job) {
    try {
      Object.assign(job, await get(job.path), { trouble: null });
    } catch (error) {
      Object.assign(job, error.status === 404 ? { status: "forgotten", error: error.message } : { trouble: "Gridwright is not answering. Still trying…" });
    }
  }

  async function follow(job, again) {
    const [bar, trouble, refused] = [h("progress", { "aria-label": "Progress" }), h("span.hint", { role: "status" }), h("p.problem", { role: "alert" })];
    const stopped = (message, label) => render(status, message, button("", label, again));
    const askToCancel = () => job.cancel().catch(() => (refused.textContent = "It was not cancelled, since Gridwright did not answer. Try again."));
    render(status, bar, trouble, button("", "Cancel", () => inTurn(askToCancel)), refused);
    for (let seen; current === job && !signal.aborted;) {
      Object.assign(bar, { max: job.planned ?? 1, value: job.done ?? 0 });
      if (trouble.textContent !== (job.trouble ?? "")) trouble.textContent = job.trouble ?? "";
      const stamp = JSON.stringify([job.status === "done", job.result]);
      if (job.result && stamp !== seen) show(job.result, job.status === "done");
      seen = stamp;
      if (job.status === "done") return render(status);
      if (job.dropped && !job.isUnwanted) return again();
      if (job.status === "cancelled") return stopped(h("span.hint", cancelled), resume);
      if (job.status === "failed") failed();
      if (job.status !== "running") return stopped(h(job.status === "failed" ? "p.problem" : "p.caution", sentence(job.error)), "Ask again");
      await new Promise((resolve) => setTimeout(resolve, job.trouble ? RETRY_MS : POLL_MS));
      await poll(job);
    }
  }

  /** Another window may have started the same job, so Cancel only drops it. */
  const start = (kind, body) => inTurn(async () => {
    await cancel();
    const again = () => start(kind, body);
    try {
      const job = (current = await post(`/_/jobs/${kind}`, body));
      job.path = `/_/jobs/${job.id}`;
      job.cancel = () => {
        job.isUnwanted = true;
        return post(`${job.path}/drop`);
      };
      follow(job, again);
    } catch (error) {
      failed();
      render(status, h("p.problem", { role: "alert" }, error.message), error.unanswered && button("", "Try again", again));
    }
  });

  /** Follow a job that has been started. The one that was being followed goes on. `again` asks for it afresh. */
  async function join(id, again) {
    const job = (current = { id, path: `/_/jobs/${encodeURIComponent(id)}`, status: "running", cancel: () => remove(job.path) });
    await poll(job);
    if (current === job) follow(job, again);
  }

  return {
    status,
    join,
    isRunning: () => current?.status === "running",
    start,
    stop: () => inTurn(cancel).then(() => render(status)),
  };
}
