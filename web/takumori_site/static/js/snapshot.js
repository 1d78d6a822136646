// A picture of Python's memory with the app already imported, which spares a start most of its work.
// It is made on the device, after the first start of each build, because it would double the download.

import { APP_CACHE, BASE, isStored, lookUp, releaseInUse } from "./app-cache.js";
import { APP_PACKS, INSTALLER_PACKS, packFile } from "./packs.js";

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

/** A snapshot holds only the games that this phone plays, or all while it plays none. */
async function isDue(known) {
  if (!known) return true;
  if (!known.ok) return Date.now() >= Number(await known.text());
  const games = known.headers.get("games");
  return Boolean(games && openGame()) && !games.split(" ").includes(openGame());
}

/** A phone that could not make one is spared further tries until its next start. */
let failed = false;

/** Makes one if there is none, or if the open game is not in it. The old one serves until then. */
export function ensureSnapshot(build, gamesPlayed) {
  const address = snapshotAddress(build);
  return navigator.locks.request(address, async () => {
    if (failed || !(await isDue(await lookUp(address))) || (await releaseInUse())?.build !== build) return;
    // What is not stored would come from the server unchecked, and might be of another release.
    for (const name of [...APP_PACKS, ...INSTALLER_PACKS]) if (!(await isStored(packFile(name)))) return;
    const games = `${gamesPlayed()} ${openGame()}`.trim();
    const worker = new Worker(`${BASE}snapshot-worker.js`, { type: "module" });
    const { userAgent, platform, maxTouchPoints } = navigator;
    worker.postMessage({ address, games, identity: { userAgent, platform, maxTouchPoints } });
    const answer = await new Promise((resolve) => setTimeout((worker.onmessage = worker.onerror = resolve), PATIENCE_MS));
    failed = answer?.data !== "stored";
    worker.terminate();
  });
}
