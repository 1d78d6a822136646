// Installs the app for use offline, and fetches updates, which wait in the cache until the user agrees.

import { setStatus } from "./device.js";
import { DownloadError, counter, download, everyOne, latestRelease, neededToStart } from "./download.js";
import { APP_CACHE, BASE, IN_USE, addressOf, releaseAt, releaseInUse } from "./app-cache.js";
import { snapshotAddress } from "./snapshot.js";

const WORKER = `${BASE}service-worker.js`;
const NEWEST = `${BASE}release.json?newest`;
/** Reading the cache waits for any write to it, so the largest write lets Python's start read first. */
const HEAD_START_MS = 500;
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

const note = async (address, release) => (await caches.open(APP_CACHE)).put(address, new Response(JSON.stringify(release)));
/** One tab at a time, or one could clear away what another is downloading. */
const exclusively = (task) => navigator.locks.request(APP_CACHE, task);

async function missingFrom(release) {
  const present = new Set((await (await caches.open(APP_CACHE)).keys()).map((request) => request.url));
  return Object.entries(release.files).filter(([name, file]) => !present.has(addressOf(name, file)));
}

const isWhole = async (release) => Boolean(release) && (await missingFrom(release)).length === 0;

export async function canStartFromCache() {
  const release = isControlled() && (await releaseInUse());
  return Boolean(release) && neededToStart(await missingFrom(release)).length === 0;
}

/** Downloads a file and checks it. `keep` then stores it. */
async function receive([name, file], onBytes) {
  const { response, content } = await download(name, addressOf(name, file), { cache: "no-store" }, onBytes);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") !== file.sha256) {
    throw new DownloadError(`${name}: not the file that release.json lists`);
  }
  // Under the host's own `max-age`, a browser would reuse scripts and styles from its memory after an update.
  // WebAssembly is never reused so, and its compiled code is kept only with the response as it came.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", "Cache-Control": "no-cache" };
  const copy = () => new Response(content, { headers });
  const keep = async () => (await caches.open(APP_CACHE)).put(addressOf(name, file), name.endsWith(".wasm") ? response : copy());
  return { copy, keep };
}

const store = (entries, onBytes) => everyOne(entries.map(async (entry) => (await receive(entry, onBytes)).keep()));

/** Downloads what the cache lacks of a release. */
async function stock(release, onProgress) {
  const missing = await missingFrom(release);
  await store(missing, counter(missing, onProgress));
}

async function use(release) {
  await note(NEWEST, release);
  await note(IN_USE, release);
}

function takenOver({ active }) {
  return new Promise((resolve) => {
    workers().addEventListener("controllerchange", () => isControlled() && resolve());
    // After a forced reload the worker is there, but has to be asked to take the page.
    active?.postMessage("claim");
    if (isControlled()) resolve();
    setTimeout(resolve, 10_000);
  });
}

/**
 * The runtime comes first and alone, so that it can start while the app follows. `begin` is called at that point,
 * with the WebAssembly, which is not stored yet, and a promise of the app.
 */
async function stockInStages(release, onProgress, begin) {
  const missing = neededToStart(await missingFrom(release));
  const onBytes = counter(missing, onProgress);
  const largest = missing.find(([name]) => name.endsWith(".wasm"));
  const ofStage = (stage) => missing.filter((entry) => entry !== largest && entry[1].stage === stage);
  const wasm = largest && receive(largest, onBytes);
  try {
    await everyOne([wasm, store(ofStage("runtime"), onBytes).then(() => use(release))]);
    // What cannot be stored is fetched again when it is needed.
    const app = store(ofStage("app"), onBytes).catch((error) => error instanceof DownloadError && Promise.reject(error));
    begin({ wasm: (await wasm)?.copy(), app });
    await Promise.race([app, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
  } finally {
    await (await wasm)?.keep();
  }
}

/** The first visit. Python starts from the cache, so nothing is downloaded twice. Resolves as soon as it can begin. */
export async function install(onProgress) {
  const registered = workers().register(WORKER);
  registered.catch(() => {});
  const [release, inUse] = await Promise.all([latestRelease(), releaseInUse()]);
  // A release that works offline gives way only to a whole one.
  if (release.build === build && !(await isWhole(inUse))) {
    const begun = new Promise((begin, fail) => exclusively(() => stockInStages(release, onProgress, begin)).catch(fail));
    return (await Promise.all([begun, registered.then(takenOver)]))[0];
  }
  const registration = await registered;
  await exclusively(() => stock(release, onProgress).then(() => use(release)));
  await takenOver(registration);
  // This page came from an HTTP cache, and is older than the files.
  if (release.build !== build && isControlled()) await new Promise(() => location.reload());
}

/** Fetches what a first visit did not wait for. */
export const completeInstallation = () => exclusively(async () => stock(await releaseInUse()));

export async function checkOffline() {
  const ready = await isWhole(await releaseInUse());
  setStatus("offline_ready", ready);
  page.toggleAttribute("data-offline-ready", ready);
}

/** Whether an update is waiting. Also puts back any file that the browser or another site has removed. */
export async function checkForUpdate() {
  // Being offline is the usual thing. What was downloaded earlier is still on offer.
  await fetchUpdate().catch(() => {});
  const newest = await releaseAt(NEWEST);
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
    await clearAway(await releaseInUse(), await releaseAt(NEWEST));
  });
}

async function clearAway(inUse, newest = inUse) {
  const files = [inUse, newest].flatMap((release) => Object.entries(release.files));
  const needed = new Set([IN_USE, NEWEST, snapshotAddress(inUse.build), ...files.map((entry) => addressOf(...entry))]);
  const cache = await caches.open(APP_CACHE);
  for (const request of await cache.keys()) if (!needed.has(request.url)) await cache.delete(request);
}

export async function applyUpdate() {
  const newest = await releaseAt(NEWEST);
  if (await isWhole(newest)) await note(IN_USE, newest);
  location.reload();
}
