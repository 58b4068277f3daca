// Working with the network off, and still meeting a republished site.

import { SITE, fetchJson, page } from "./page.js";

const WORKER = `${SITE}service-worker.js`;
const PATIENCE_MS = 5000;

export const isControlled = () => navigator.serviceWorker?.controller?.scriptURL === WORKER;

// Resolves once the service worker sees this page's requests, or can't. Plain http and private windows have none.
export async function startServiceWorker() {
  try {
    const registering = navigator.serviceWorker.register(WORKER);
    if (isControlled()) return void registering.catch(() => {}); // offline, it can't look for a newer one
    const controlled = new Promise((resolve) => {
      navigator.serviceWorker.addEventListener("controllerchange", () => isControlled() && resolve());
      setTimeout(resolve, PATIENCE_MS);
    });
    (await registering).active?.postMessage("claim");
    await controlled;
  } catch {
    reloadIfStale().catch(console.warn);
  }
}

// Without a service worker, the browser may have taken this page from its cache without asking the server.
async function reloadIfStale() {
  const response = await fetch(location.pathname, { cache: "no-cache" });
  const newest = await response.text();
  if (response.ok && !Object.values(page.folders).every((folder) => newest.includes(folder))) location.reload();
}

// Fetches the other lessons of this language, and lets go of what earlier builds left.
export async function prepareForOffline() {
  if (!isControlled()) return;
  const cache = await caches.open(`tensorkit ${SITE}`);
  const finished = `${SITE}${page.folders.course}${page.folders.jupyter}${page.language}/finished`;
  if (await cache.match(finished)) return;
  const addresses = ["", ...(await fetchJson(`${SITE}${page.language}/offline.json`))].map((each) => SITE + each);
  const loaded = performance.getEntriesByType("resource").map((each) => each.name); // some came before the worker
  for (const address of new Set([...addresses, ...loaded.filter((each) => each.startsWith(`${SITE}static/`))])) {
    if (address.startsWith(`${SITE}static/`) && (await cache.match(address, { ignoreVary: true }))) continue;
    await (await fetch(address, { priority: "low" })).arrayBuffer();
  }
  const current = Object.values(page.folders).map((folder) => SITE + folder);
  for (const { url } of await cache.keys()) {
    if (url.startsWith(`${SITE}static/`) && !current.some((folder) => url.startsWith(folder))) await cache.delete(url);
  }
  await cache.put(finished, new Response());
}
