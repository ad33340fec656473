// Work that the server does in the background: starting it, showing its progress, and cancelling it.

import { get, post, remove } from "./api.js";
import { button, h, render } from "./dom.js";
import { sentence } from "./words.js";

const POLL_MS = 200;

/** A public simulation has figures alone, so its pictures are fetched whenever those change. */
async function withPictures(job, before) {
  const isSame = JSON.stringify([job.status, job.comparison]) === JSON.stringify([before.status, before.comparison]);
  return !job.comparison || isSame ? job : { ...job, ...(await get(`/_/simulations/${job.id}/pictures`)) };
}

/**
 * One job at a time. `show(result, finished)` is called as results come, and `status` holds the bar.
 * A job goes on when its screen is left, and starting the same one again joins it.
 */
export function jobRunner(signal, show) {
  const status = h("div.job");
  let [current, starts] = [null, Promise.resolve()];

  /** Starts and stops wait in line, so that a cancel can never land on the job that follows it. */
  const inTurn = (action) => (starts = starts.then(action, action));

  async function cancel() {
    const job = current;
    current = null;
    if (job?.status === "running") await remove(job.path).catch(() => null);
  }

  async function follow(job, again) {
    const bar = h("progress", { "aria-label": "Progress" });
    const stopped = (message) => render(status, message, button("", "Carry on", again));
    render(status, bar, button("", "Cancel", () => inTurn(cancel).then(() => stopped(h("span.hint", "Cancelled, so there is no verdict. The games so far are kept.")))));
    for (let seen; current === job && !signal.aborted;) {
      Object.assign(bar, { max: job.planned, value: job.done });
      const stamp = JSON.stringify([job.status, job.result]);
      if (job.result && stamp !== seen) show(job.result, job.status === "done");
      seen = stamp;
      if (job.status === "done") return render(status);
      if (job.status !== "running") return stopped(job.error ? h("p.problem", sentence(job.error)) : h("span.hint", "Cancelled."));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      Object.assign(job, await get(job.path).then((latest) => withPictures(latest, job)).catch((error) => ({ status: "failed", error: error.message })));
    }
  }

  /** `home` is where the job is found by its id, once `path` has started it. */
  const begin = (path, home, body) => inTurn(async () => {
    await cancel();
    try {
      const job = await withPictures(await post(path, body), {});
      follow((current = { ...job, path: `${home}/${job.id}` }), () => begin(path, home, body));
    } catch (error) {
      render(status, h("p.problem", { role: "alert" }, error.message));
    }
  });

  return {
    status,
    start: (kind, body) => begin(`/_/jobs/${kind}`, "/_/jobs", body),
    simulate: (body) => begin("/api/simulations", "/api/simulations", body),
    stop: () => inTurn(cancel).then(() => render(status)),
  };
}
