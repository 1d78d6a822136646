// Starts Pyodide and PyScript, side by side, and has PyScript run the page's Python.

import { startingFrom, unpack } from "./image.js";
import { dropWorkerHooks, hideIndexedDB, lendCompiled, loadSnapshot } from "./patches.js";
import { BASE, isStored } from "./app-cache.js";
import { isControlled } from "./offline.js";
import { PYODIDE, barePyodide, installPack, packFile, readPack } from "./packs.js";

const WASM = `${PYODIDE}pyodide.asm.wasm`;
const LATER = packFile("later");
const PATIENCE_SECONDS = 120;

let pyodide;
let loading;

/** Asks for everything at once. Left alone, each file would be fetched only after the one before. */
export function preload(wasm) {
  if (loading) return loading;
  loading = {
    compiled: WebAssembly.compileStreaming(wasm ?? fetch(WASM)),
    runtime: import(`${PYODIDE}pyodide.mjs`),
    glue: import(`${PYODIDE}pyodide.asm.mjs`),
    interpreter: import(`${BASE}interpreter.js`),
  };
  // A failure is reported by whatever comes to need the file.
  Promise.allSettled(Object.values(loading));
  return loading;
}

/** The libraries that a start does not need, from their arrival until Python wants one. A snapshot has them already. */
let laterPack;
let hasLater = false;

async function readLater() {
  laterPack = await readPack("later").catch(() => {});
}

/** An import cannot wait for a promise. Only one in a first visit's first moments comes to this. */
function readLaterAtOnce() {
  const request = new XMLHttpRequest();
  request.open("GET", BASE + LATER, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}

/** Says whether Python now has those libraries. */
function installLater() {
  try {
    if (!hasLater) installPack(pyodide, laterPack ?? readLaterAtOnce());
    hasLater = true;
  } catch (error) {
    console.warn(error);
  }
  laterPack = undefined;
  return hasLater;
}

async function fromScratch(runtime, app) {
  const packs = Promise.resolve(app).then(() => Promise.all(["libraries", "app"].map(readPack)));
  pyodide = await barePyodide(runtime);
  for (const pack of await packs) installPack(pyodide, pack);
  // A start waits for it only if it is stored: there may be no network to turn to later.
  if (await isStored(LATER)) await readLater();
  // Otherwise an installation brings it, where there can be one.
  else if (!isControlled()) readLater();
  return pyodide;
}

async function fromSnapshot(runtime, glue, image) {
  hasLater = true;
  const options = { ...startingFrom(image.then(({ files }) => files)), ...loadSnapshot(image, glue) };
  pyodide = await (await runtime).loadPyodide({ indexURL: PYODIDE, ...options });
  return pyodide;
}

async function launch(host, snapshot, { wasm, app }, fail) {
  const image = snapshot?.arrayBuffer().then(unpack);
  const { compiled, runtime, glue } = preload(wasm);
  lendCompiled(WASM, compiled, image, fail);
  globalThis.takumoriInterpreter = image ? fromSnapshot(runtime, glue, image) : fromScratch(runtime, app);

  const { hooks } = await import(`${BASE}pyscript/core.js`);
  dropWorkerHooks(hooks);
  hooks.main.onReady.add(({ interpreter, io }) => {
    interpreter.registerJsModule("takumori_host", host);
    io.stderr = (problem) => (problem instanceof Error ? fail(problem) : console.error(problem));
  });
}

/** Counts ticks rather than time, because a phone may freeze the page for hours. A slow download is not silence. */
function watchForSilence(fail, download) {
  let seconds = -Infinity;
  Promise.resolve(download).then(() => (seconds = 0), fail);
  return setInterval(() => ++seconds === PATIENCE_SECONDS && fail(new Error(`No start in ${seconds} seconds.`)), 1000);
}

/** Resolves once Python has called `host.connect`, with the arguments that it gave. `arriving` is from `install`. */
export function startPython(host, snapshot, arriving = {}) {
  const starting = new AbortController();
  const restoreIndexedDB = hideIndexedDB();
  let watch;
  return new Promise((resolve, reject) => {
    // PyScript and Pyodide report most failures only as stray rejections.
    addEventListener("unhandledrejection", (event) => reject(event.reason), { signal: starting.signal });
    watch = watchForSilence(reject, arriving.app);
    launch({ ...host, installLater, connect: (...calls) => resolve(calls) }, snapshot, arriving, reject).catch(reject);
  }).finally(() => {
    starting.abort();
    clearInterval(watch);
    restoreIndexedDB();
  });
}
