// Runs updates.py, in a Python of its own: the lesson's may be loading, or busy for ever.

import { SITE, page } from "./page.js";

// For each [work, into], what `carry_over` gives; or null, if one of the two is damaged.
export async function carryOver(pairs) {
  const worker = new Worker(new URL("carrying-worker.js", import.meta.url), { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(JSON.parse(data.results)));
      worker.onerror = reject;
      worker.postMessage({ python: SITE + page.folders.python, pairs: JSON.stringify(pairs) });
    });
  } finally {
    worker.terminate();
  }
}
