// Starts Pyodide and PyScript, side by side, and has PyScript run the page's Python.

import { restoreFiles, unpack, walk } from "./image.js";
import { hideIndexedDB } from "./no-database.js";
import { BASE } from "./shelf.js";

const DOUBT_SECONDS = 10;
const PATIENCE_SECONDS = 120;

const script = document.querySelector("script[type=py]");
let pyodide;

/** The wheels as micropip installed them, and the bytecode of PyScript's own package. */
export function installedFiles() {
  const folders = [pyodide.runPython("__import__('site').getsitepackages()[0]"), "pyscript/__pycache__"];
  return folders.flatMap((folder) => [...walk(pyodide.FS, folder)]).filter(([path]) => !path.includes("/micropip"));
}

async function fromScratch(loadPyodide) {
  const bytecode = fetch(`${BASE}pyscript/bytecode.zip`).then((response) => response.arrayBuffer());
  pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, packages: ["micropip"] });
  pyodide.unpackArchive(await bytecode, "zip");
  return pyodide;
}

async function fromSnapshot(loadPyodide, image) {
  pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, _loadSnapshot: image.then(({ memory }) => memory) });
  restoreFiles(pyodide.FS, (await image).files);
  return pyodide;
}

async function launch(host, snapshot, fail) {
  const image = snapshot?.arrayBuffer().then(unpack);
  if (snapshot) script.setAttribute("config", JSON.stringify({ ...JSON.parse(script.getAttribute("config")), packages: undefined }));
  const { loadPyodide, version } = await import(`${BASE}pyodide/pyodide.mjs`);
  const ready = snapshot ? fromSnapshot(loadPyodide, image) : fromScratch(loadPyodide);
  globalThis.takumoriInterpreter = { version, ready };

  const { hooks } = await import(`${BASE}pyscript/core.js`);
  // PyScript turns its hooks for workers into code with eval, which the page's policy forbids.
  for (const callbacks of Object.values(hooks.worker)) callbacks.clear();
  hooks.main.onReady.add(({ interpreter, io }) => {
    interpreter.registerJsModule("takumori_host", host);
    io.stderr = (problem) => (problem instanceof Error ? fail(problem) : console.warn(problem));
  });
}

/** Pyodide waits for ever when its WebAssembly is refused. Ticks are counted because a phone may freeze the page. */
function watchForSilence(fail) {
  let seconds = 0;
  return setInterval(() => {
    seconds += 1;
    if (seconds === DOUBT_SECONDS && !pyodide) WebAssembly.compileStreaming(fetch(`${BASE}pyodide/pyodide.asm.wasm`)).catch(fail);
    if (seconds === PATIENCE_SECONDS) fail(new Error(`Python did not start in ${seconds} seconds.`));
  }, 1000);
}

/** Resolves once Python has called `host.connect`, with the arguments that it gave. */
export function startPython(host, snapshot) {
  const starting = new AbortController();
  const restoreIndexedDB = hideIndexedDB();
  let watch;
  return new Promise((resolve, reject) => {
    // PyScript and Pyodide report most failures only as stray rejections.
    addEventListener("unhandledrejection", (event) => reject(event.reason), { signal: starting.signal });
    watch = watchForSilence(reject);
    launch({ ...host, connect: (...calls) => resolve(calls) }, snapshot, reject).catch(reject);
  }).finally(() => {
    starting.abort();
    clearInterval(watch);
    restoreIndexedDB();
  });
}
