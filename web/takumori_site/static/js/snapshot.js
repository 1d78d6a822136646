// A picture of Python's memory with the app already imported, which spares a start most of its work.
// It is made on the device, after the first start of each build, because it would double the download.

import { BASE, SHELF, lookUp, releaseInUse } from "./shelf.js";

export const snapshotAddress = (build) => `${BASE}snapshot?v=${build}`;

/** The stored response, unless there is none or this build has been found not to work with one. */
export async function findSnapshot(build) {
  const response = await lookUp(snapshotAddress(build)).catch(() => {});
  return response?.ok ? response : undefined;
}

/** Leaves a mark in its place, so that this build goes without from now on. */
export async function giveUpSnapshot(build) {
  await (await caches.open(SHELF)).put(snapshotAddress(build), new Response(null, { status: 410 }));
}

/** Whether there is a snapshot in the end. */
export function ensureSnapshot(build, packages) {
  return navigator.locks.request(snapshotAddress(build), async () => {
    const known = await lookUp(snapshotAddress(build));
    if (known || (await releaseInUse())?.build !== build) return Boolean(known?.ok);
    const worker = new Worker(`${BASE}snapshot-worker.js`, { type: "module" });
    worker.postMessage({ address: snapshotAddress(build), packages });
    const { data: made } = await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
    worker.terminate();
    return Boolean(made);
  });
}
