// The file that is being previewed, with the answers given about it. Both outlast Back and a reload.

import { h } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { withoutConsent } from "./import-answers.js";

const LARGEST_MB = 50;
const LARGEST_KEPT = 1_500_000; // A browser keeps about 5 MB for a tab.

const [keptAnswers, keptBytes] = [draft("import answers"), draft("import bytes")];
let file;

function restored(name) {
  const bytes = keptBytes.read();
  return bytes === null ? undefined : new File([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))], name);
}

export const chosenFile = {
  /** Null if there is none. After a reload, a large one has its `name` and `answers` but no `file`. */
  read() {
    const kept = keptAnswers.read();
    return kept && { ...kept, file: (file ??= restored(kept.name)) };
  },

  keepAnswers: (answers) => keptAnswers.keep({ name: file.name, answers }),

  drop() {
    file = undefined;
    keptAnswers.drop();
    keptBytes.drop();
  },
};

/** Keeps a copy, because a browser cannot read a chosen file once it has been saved anew. */
async function choose(chosen) {
  if (chosen.size > LARGEST_MB * 1e6) throw new Error(`That file is larger than ${LARGEST_MB} MB. Split it or, if it is Gridwright's own export, use “gridwright import”.`);
  const buffer = await chosen.arrayBuffer().catch(() => Promise.reject(new Error("That file could not be read. Choose it again.")));
  const before = keptAnswers.read();
  chosenFile.drop();
  file = new File([buffer], chosen.name);
  chosenFile.keepAnswers(before?.name === file.name ? withoutConsent(before.answers) : []);
  if (file.size <= LARGEST_KEPT) keptBytes.keep(btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join("")));
}

/** A control for choosing or dropping a file. It calls `chosen()`, or `failed(message)`. */
export function filePicker(selector, content, chosen, failed) {
  async function onchange({ target }) {
    if (target.files.length === 0) return;
    await choose(target.files[0]).then(chosen, (error) => failed(error.message));
    target.value = ""; // Otherwise a browser tells of no change when the same file is chosen again.
  }
  return h(`label.file-picker${selector}`, content, h("input", { type: "file", "aria-label": "File to import", title: "", onchange }));
}
