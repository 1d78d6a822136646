// Installs the app for use offline, and fetches updates, which wait on the shelf until the user agrees.

import { setStatus } from "./device.js";
import { BASE, IN_USE, SHELF, addressOf, releaseInUse } from "./shelf.js";
import { snapshotAddress } from "./snapshot.js";

const WORKER = `${BASE}service-worker.js`;
const page = document.documentElement;
const { build } = page.dataset;

/** A newer release, all of which is on the shelf. */
let update;

export class DownloadError extends Error {}

/** Service workers need HTTPS or localhost, and a browser that blocks storage throws at the question. */
function workers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** A copy of the app in a folder above this one has a worker too. */
export const isInstalled = () => workers()?.controller?.scriptURL === WORKER;

async function fetchOrFail(address, options) {
  const response = await fetch(address, options).catch(() => {});
  if (!response?.ok) throw new DownloadError(`${new URL(address).pathname}: ${response?.status ?? "no connection"}`);
  return response;
}

const latestRelease = async () => (await fetchOrFail(`${BASE}release.json?latest`, { cache: "no-store" })).json();
const addressesOf = (release) => Object.entries(release.files).map(([name, file]) => addressOf(name, file));
const use = async (release) => (await caches.open(SHELF)).put(IN_USE, new Response(JSON.stringify(release)));
/** One tab at a time, or one could clear away what another is downloading. */
const exclusively = (task) => navigator.locks.request(SHELF, task);

async function missingFrom(shelf, release) {
  const present = new Set((await shelf.keys()).map((request) => request.url));
  return Object.entries(release.files).filter(([name, file]) => !present.has(addressOf(name, file)));
}

async function sha256Of(response, onBytes) {
  const reader = response.body.getReader();
  const chunks = [];
  for (let part; !(part = await reader.read()).done; ) {
    chunks.push(part.value);
    onBytes(part.value.length);
  }
  const hash = await crypto.subtle.digest("SHA-256", await new Blob(chunks).arrayBuffer());
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Downloads what the shelf lacks of a release. Whole files are kept, so a second try goes on from there. */
async function stock(release, onProgress = () => {}) {
  const shelf = await caches.open(SHELF);
  const missing = await missingFrom(shelf, release);
  const total = missing.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  const downloads = missing.map(async ([name, file]) => {
    const address = addressOf(name, file);
    const response = await fetchOrFail(address, { cache: "no-store" });
    const hash = await sha256Of(response.clone(), (count) => onProgress((done += count) / total)).catch(() => {});
    if (hash !== file.sha256) throw new DownloadError(`${name}: incomplete, or not the file that release.json lists`);
    await shelf.put(address, response);
  });
  const failed = (await Promise.allSettled(downloads)).find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** The first visit. Python then starts from the shelf, so nothing is downloaded twice. */
export async function install(onProgress) {
  const registration = await workers()?.register(WORKER);
  if (!registration) return;
  const release = await exclusively(async () => {
    const latest = await latestRelease();
    await stock(latest, onProgress);
    await use(latest);
    return latest;
  });
  await new Promise((resolve) => {
    workers().addEventListener("controllerchange", () => isInstalled() && resolve());
    // After a forced reload the worker is there, but has to be asked to take the page.
    registration.active?.postMessage("claim");
    if (isInstalled()) resolve();
    setTimeout(resolve, 10_000);
  });
  // This page came from an HTTP cache, and is older than the files.
  if (release.build !== build && isInstalled()) await new Promise(() => location.reload());
}

async function isWhole(release) {
  return Boolean(release) && (await missingFrom(await caches.open(SHELF), release)).length === 0;
}

export async function checkOffline() {
  const ready = isInstalled() && (await isWhole(await releaseInUse()));
  setStatus("offline_ready", ready);
  page.toggleAttribute("data-offline-ready", ready);
  return ready;
}

/** Whether an update is waiting. Also puts back any file that the browser or another site has removed. */
export async function checkForUpdate() {
  if (!isInstalled()) return false;
  await exclusively(async () => {
    const current = await releaseInUse();
    // Without a connection there may still be an update that another tab has applied.
    const latest = (navigator.onLine && (await latestRelease().catch(() => {}))) || current;
    await stock(latest);
    if (!(await isWhole(current))) await use(latest);
    update = latest.build === build ? undefined : latest;
    if (latest !== current) await clearAway([await releaseInUse(), latest]);
  }).catch(() => {});
  await checkOffline();
  setStatus("update_ready", Boolean(update));
  return Boolean(update);
}

async function clearAway(releases) {
  const shelf = await caches.open(SHELF);
  const needed = new Set([IN_USE, snapshotAddress(releases[0].build), ...releases.flatMap(addressesOf)]);
  for (const request of await shelf.keys()) if (!needed.has(request.url)) await shelf.delete(request);
}

export async function applyUpdate() {
  await exclusively(async () => (await isWhole(update)) && use(update));
  location.reload();
}
