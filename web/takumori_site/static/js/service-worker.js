// Answers from the release in use. It knows no release of its own: a browser replaces a service worker
// whenever it likes, and an update must wait until the user agrees.

import { BASE, addressOf, lookUp, releaseInUse } from "./app-cache.js";

let release;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  release = undefined;
  event.waitUntil(clients.claim());
});

addEventListener("fetch", (event) => {
  const { url, mode, method } = event.request;
  const navigating = mode === "navigate";
  const { origin, pathname, search } = new URL(url);
  // The page downloads a release with a query on each address, to get past this worker.
  if (method !== "GET" || !url.startsWith(BASE) || (search && !navigating)) return;
  const name = (origin + pathname).slice(BASE.length) || "index.html";
  event.respondWith(stored(name, navigating).catch(() => {}).then((found) => found ?? fetch(event.request)));
});

async function stored(name, navigating) {
  if (navigating || !release) release = await releaseInUse();
  const file = release?.files[name];
  return file && lookUp(addressOf(name, file));
}
