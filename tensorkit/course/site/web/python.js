// The lesson's Python: saying what it is doing, running cells in turn, and stopping it.

import { dismiss, notify, setState } from "./notices.js";
import { $, SITE, page, words } from "./page.js";

const LONG_MS = 700; // Stop is offered for a cell that takes longer

let open, gate = new Promise((resolve) => (open = resolve));
let isReady = false;
let queue = Promise.resolve();
let life = { hasEnded: false }; // of one Python, until it is stopped
let batch = null; // the cells of one command, such as Run All

// JupyterLite would drop a cell that is run before there is a kernel, and every cell behind an error.
export function runInTurn(cell, run) {
  if (!batch) queueMicrotask(() => (batch = null));
  const [ownBatch, ownLife] = [(batch ??= { hasFailed: false }), life];
  dismiss("stopped");
  cell.addClass("waiting");
  if (document.body.dataset.python === "loading") setState("loading", words.waiting);
  const result = queue.then(async () => {
    try {
      await gate;
      if (ownBatch.hasFailed || ownLife.hasEnded || cell.isDisposed) return false;
      cell.addClass("ran");
      return await run();
    } catch (error) {
      if (cell.model?.getMetadata("tags")?.includes("raises-exception")) return true;
      ownBatch.hasFailed = true;
      throw error;
    } finally {
      cell.removeClass("waiting");
    }
  });
  queue = result.catch(() => {});
  return result;
}

// Pyodide would fetch these later, with no sign of progress, and would wait for ever for one that failed.
export async function downloadPython() {
  const bar = $("#top progress");
  bar.max = Object.values(page.downloads).reduce((total, size) => total + size);
  bar.hidden = false;
  let received = 0;
  async function download(path) {
    const response = await fetch(SITE + path, { priority: "low" });
    if (!response.ok) throw new Error(`${response.status} ${path}`);
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) bar.value = received += part.value.length;
  }
  await Promise.all(Object.keys(page.downloads).map(download)).finally(() => (bar.hidden = true));
}

export function sayLoadFailed(error) {
  console.error(error);
  setState("failed", "");
  notify("failed", words.loadFailed, { label: words.reload, action: () => location.reload(), isUrgent: true });
}

// Returns a function that starts Python again, and a promise of the first time that it is ready.
export function watchPython(session, kernels, save) {
  const firstReady = gate;
  let current = null, timer;

  async function load() {
    const kernel = await kernels.getModel(session.session?.kernel?.id);
    if (!kernel || kernel === current) return;
    current = kernel;
    try {
      await kernel.ready;
    } catch (error) {
      return kernel.isDisposed || sayLoadFailed(error);
    }
    await session.session.kernel.info;
    if (kernel !== current) return;
    isReady = true;
    setState("ready");
    open();
  }

  function end() {
    if (!isReady) return;
    isReady = false;
    life.hasEnded = true;
    life = { hasEnded: false };
    gate = new Promise((resolve) => (open = resolve));
    for (const node of document.querySelectorAll(".ran")) node.classList.remove("ran");
    setState("loading");
  }

  session.statusChanged.connect((_, status) => {
    clearTimeout(timer);
    if (status === "restarting") end();
    else if (!isReady) load();
    else if (status === "busy") timer = setTimeout(setState, LONG_MS, "running");
    else setState("ready");
  });
  session.ready.then(load);

  async function restart() {
    await save();
    if (!isReady) return;
    end();
    await session.restartKernel();
  }

  // A browser can't interrupt Python, but it can end it and start another.
  async function stop() {
    if (!isReady || session.session.kernel.status !== "busy") return;
    notify("stopped", words.stopped);
    await restart();
  }
  kernels.interrupt = $("#stop").onclick = stop;
  return { restart, firstReady };
}
