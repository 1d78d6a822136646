// The cache that holds the app, shared by the page, which fills it, and the service worker, which reads it.
// Files are stored under their hashes, so two releases stand side by side and share what they have in common.
// One entry says which release is in use, so a switch is a single write.

/** This copy's folder. Every script of the site sits at its top. */
export const BASE = new URL(".", location.href).href;

/** Other copies of the app, and other sites, may share the origin. */
export const APP_CACHE = `takumori:${new URL(BASE).pathname}`;

export const IN_USE = `${BASE}release.json?in-use`;

/** Some hosts redirect `index.html` to its folder, and a redirected response cannot answer a navigation. */
export const addressOf = (name, { sha256 }) => `${BASE}${name === "index.html" ? "" : name}?v=${sha256}`;

export const lookUp = (address) => caches.match(address, { cacheName: APP_CACHE, ignoreVary: true });

export const releaseAt = async (address) => (await lookUp(address))?.json();

export const releaseInUse = () => releaseAt(IN_USE);

/** False too where the browser has no cache, or blocks it. */
export async function isStored(name) {
  try {
    return Boolean(await lookUp(addressOf(name, (await releaseInUse()).files[name])));
  } catch {
    return false;
  }
}
