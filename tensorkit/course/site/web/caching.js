// The service worker's part in working offline. It keeps whatever the site's pages load.

const SITE = self.registration.scope;
const SITE_CACHE = `tensorkit ${SITE}`;
const PATIENCE_MS = 4000; // a connection that is slower than this gets the kept page

async function fetchAndKeep(event, key, options) {
  const response = await fetch(event.request, options);
  if (response.status === 200) {
    const copy = response.clone();
    event.waitUntil(caches.open(SITE_CACHE).then((cache) => cache.put(key, copy)).catch(console.warn));
  }
  return response;
}

const kept = (key) => caches.match(key, { cacheName: SITE_CACHE, ignoreVary: true }).catch(() => undefined);

async function keptFirst(event, key) {
  return (await kept(key)) ?? fetchAndKeep(event, key);
}

async function newestFirst(event, key) {
  const newest = fetchAndKeep(event, key, { cache: "no-cache" });
  const old = await kept(key);
  if (!old) return newest;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, old));
  return Promise.race([newest.then((response) => (response.status < 500 ? response : old), () => old), late]);
}

self.addEventListener("fetch", (event) => {
  const key = event.request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  if (event.request.method !== "GET" || !key.startsWith(SITE)) return;
  event.respondWith((key.startsWith(`${SITE}static/`) ? keptFirst : newestFirst)(event, key));
});

// A forced reload gives a page without its service worker, and the page then asks for it.
self.addEventListener("message", (event) => event.waitUntil(self.clients.claim()));
