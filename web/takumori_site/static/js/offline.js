// Installs the app for use offline, and fetches updates, which wait on the shelf until the user agrees.

import { setStatus } from "./device.js";
import { DownloadError, downloadAll, latestRelease } from "./download.js";
import { BASE, IN_USE, SHELF, addressOf, noted, releaseInUse } from "./shelf.js";
import { snapshotAddress } from "./snapshot.js";

const WORKER = `${BASE}service-worker.js`;
const NEWEST = `${BASE}release.json?newest`;
const page = document.documentElement;
const { build } = page.dataset;

/** Service workers need HTTPS or localhost, and a browser that blocks storage throws at the question. */
function workers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** A copy of the app in a folder above this one has a worker too. */
export const isControlled = () => workers()?.controller?.scriptURL === WORKER;

const note = async (address, release) => (await caches.open(SHELF)).put(address, new Response(JSON.stringify(release)));
/** One tab at a time, or one could clear away what another is downloading. */
const exclusively = (task) => navigator.locks.request(SHELF, task);

async function missingFrom(release) {
  const present = new Set((await (await caches.open(SHELF)).keys()).map((request) => request.url));
  return Object.entries(release.files).filter(([name, file]) => !present.has(addressOf(name, file)));
}

const isWhole = async (release) => Boolean(release) && (await missingFrom(release)).length === 0;

async function shelve(name, file, response, content) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  if (Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") !== file.sha256) {
    throw new DownloadError(`${name}: not the file that release.json lists`);
  }
  await (await caches.open(SHELF)).put(addressOf(name, file), response);
}

/** Downloads what the shelf lacks of a release. */
async function stock(release, onProgress) {
  await downloadAll(await missingFrom(release), { addressOf, cache: "no-store", onFile: shelve, onProgress });
}

/** The first visit. Python then starts from the shelf, so nothing is downloaded twice. */
export async function install(onProgress) {
  const [registration, release] = await Promise.all([workers().register(WORKER), latestRelease()]);
  const { active } = registration;
  await exclusively(async () => {
    await stock(release, onProgress);
    await note(NEWEST, release);
    await note(IN_USE, release);
  });
  await new Promise((resolve) => {
    workers().addEventListener("controllerchange", () => isControlled() && resolve());
    // After a forced reload the worker is there, but has to be asked to take the page.
    active?.postMessage("claim");
    if (isControlled()) resolve();
    setTimeout(resolve, 10_000);
  });
  // This page came from an HTTP cache, and is older than the files.
  if (release.build !== build && isControlled()) await new Promise(() => location.reload());
}

export async function checkOffline() {
  const ready = await isWhole(await releaseInUse());
  setStatus("offline_ready", ready);
  page.toggleAttribute("data-offline-ready", ready);
}

/** Whether an update is waiting. Also puts back any file that the browser or another site has removed. */
export async function checkForUpdate() {
  // Being offline is the usual thing. What was downloaded earlier is still on offer.
  await fetchUpdate().catch(() => {});
  const newest = await noted(NEWEST);
  const ready = newest?.build !== build && (await isWhole(newest));
  setStatus("update_ready", ready);
  return ready;
}

async function fetchUpdate() {
  const latest = navigator.onLine && (await latestRelease().catch(() => {}));
  await exclusively(async () => {
    if (latest) {
      await stock(latest);
      await note(NEWEST, latest);
      if (!(await isWhole(await releaseInUse()))) await note(IN_USE, latest);
    }
    await clearAway(await releaseInUse(), await noted(NEWEST));
  });
}

async function clearAway(inUse, newest = inUse) {
  const files = [inUse, newest].flatMap((release) => Object.entries(release.files));
  const needed = new Set([IN_USE, NEWEST, snapshotAddress(inUse.build), ...files.map((entry) => addressOf(...entry))]);
  const shelf = await caches.open(SHELF);
  for (const request of await shelf.keys()) if (!needed.has(request.url)) await shelf.delete(request);
}

export async function applyUpdate() {
  const newest = await noted(NEWEST);
  if (await isWhole(newest)) await note(IN_USE, newest);
  location.reload();
}
