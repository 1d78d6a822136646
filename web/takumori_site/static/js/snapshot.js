// A picture of Python's memory with the app already imported, which spares a start most of its work.
// It is made on the device, after the first start of each build, because it would double the download.

import { APP_CACHE, BASE, lookUp, releaseInUse } from "./app-cache.js";

const RETRY_MS = 24 * 60 * 60 * 1000;
const PATIENCE_MS = 120_000;

export const snapshotAddress = (build) => `${BASE}snapshot?v=${build}`;

export async function findSnapshot(build) {
  const response = await lookUp(snapshotAddress(build));
  return response?.ok ? response : undefined;
}

/** Leaves in its place the time at which another may be tried. Until then, starts go without. */
export async function giveUpSnapshot(build) {
  await (await caches.open(APP_CACHE)).put(snapshotAddress(build), new Response(String(Date.now() + RETRY_MS), { status: 410 }));
}

const openGame = () => document.documentElement.dataset.game ?? "";

/**
 * A snapshot holds only the games that this phone plays, or all while it plays none. Once another is opened it is
 * dropped, and the next start makes a new one: a start from a snapshot lacks the files to do so.
 */
export function dropSnapshotForNewGames(build) {
  const address = snapshotAddress(build);
  const check = async () => {
    const games = (await lookUp(address))?.headers.get("games");
    if (games && openGame() && !games.split(" ").includes(openGame())) await (await caches.open(APP_CACHE)).delete(address);
  };
  const checkInTurn = () => navigator.locks.request(address, check).catch(console.warn);
  new MutationObserver(checkInTurn).observe(document.documentElement, { attributeFilter: ["data-game"] });
  checkInTurn();
}

/** `installedFiles` gives what the start has put into the running Python. */
export function ensureSnapshot(build, installedFiles, gamesPlayed) {
  return navigator.locks.request(snapshotAddress(build), async () => {
    const known = await lookUp(snapshotAddress(build));
    if (known && (known.ok || Date.now() < Number(await known.text()))) return;
    if ((await releaseInUse())?.build !== build) return;
    const files = await installedFiles();
    const games = `${gamesPlayed()} ${openGame()}`.trim();
    const worker = new Worker(`${BASE}snapshot-worker.js`, { type: "module" });
    const { userAgent, platform, maxTouchPoints } = navigator;
    worker.postMessage({ address: snapshotAddress(build), files, games, identity: { userAgent, platform, maxTouchPoints } });
    await new Promise((resolve) => setTimeout((worker.onmessage = worker.onerror = resolve), PATIENCE_MS));
    worker.terminate();
  });
}
