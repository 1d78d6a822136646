// Starts Pyodide and PyScript, side by side, and has PyScript run the page's Python.

import { restoreFiles, unpack, walk } from "./image.js";
import { hideIndexedDB } from "./no-database.js";
import { BASE } from "./shelf.js";

const PYODIDE = `${BASE}pyodide/`;
const WASM = `${PYODIDE}pyodide.asm.wasm`;
const PATIENCE_SECONDS = 120;
const WASM_PAGE = 65536;

const script = document.querySelector("script[type=py]");
let pyodide;
let loading;

/** Asks for everything at once. Left alone, each file would be fetched only after the one before. */
export function preload() {
  if (loading) return loading;
  loading = {
    compiled: WebAssembly.compileStreaming(fetch(WASM)),
    runtime: import(`${PYODIDE}pyodide.mjs`),
    glue: import(`${PYODIDE}pyodide.asm.mjs`),
    interpreter: import(`${BASE}interpreter.js`),
  };
  // A failure is reported by whatever comes to need the file.
  Promise.allSettled(Object.values(loading));
  return loading;
}

/** The wheels as micropip installed them, and the bytecode of PyScript's own package. */
export function installedFiles() {
  const folders = [pyodide.runPython("__import__('site').getsitepackages()[0]"), "pyscript/__pycache__"];
  return folders.flatMap((folder) => [...walk(pyodide.FS, folder)]).filter(([path]) => !path.includes("/micropip"));
}

/** Pyodide restores a snapshot into the memory that it starts with, which the app has outgrown. */
function makeRoom(memory, bytes) {
  memory.grow(Math.max(0, Math.ceil((bytes - memory.buffer.byteLength) / WASM_PAGE)));
}

/** Pyodide would fetch its WebAssembly anew, compile it when all else has arrived, and wait for ever if that failed. */
function lendCompiled(compiled, image, fail) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  compiled.catch(fail);
  globalThis.fetch = (address, options) => (String(address) === WASM ? Promise.resolve() : fetch(address, options));
  WebAssembly.instantiateStreaming = async (_, imports) => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const instance = WebAssembly.instantiate(await compiled, imports);
    instance.catch(fail);
    if (image) makeRoom((await instance).exports.memory, (await image).memory.length);
    return { module: await compiled, instance: await instance };
  };
}

async function fromScratch(runtime) {
  const bytecode = fetch(`${BASE}pyscript/bytecode.zip`).then((response) => response.arrayBuffer());
  pyodide = await (await runtime).loadPyodide({ indexURL: PYODIDE, packages: ["micropip"] });
  pyodide.unpackArchive(await bytecode, "zip");
  return pyodide;
}

async function fromSnapshot(runtime, image) {
  // The wheels are in it, as micropip installed them.
  script.setAttribute("config", JSON.stringify({ ...JSON.parse(script.getAttribute("config")), packages: undefined }));
  pyodide = await (await runtime).loadPyodide({ indexURL: PYODIDE, _loadSnapshot: image.then(({ memory }) => memory) });
  restoreFiles(pyodide.FS, (await image).files);
  return pyodide;
}

async function launch(host, snapshot, fail) {
  const image = snapshot?.arrayBuffer().then(unpack);
  const { compiled, runtime } = preload();
  lendCompiled(compiled, image, fail);
  globalThis.takumoriInterpreter = image ? fromSnapshot(runtime, image) : fromScratch(runtime);

  const { hooks } = await import(`${BASE}pyscript/core.js`);
  // PyScript turns its hooks for workers into code with eval, which the page's policy forbids.
  for (const callbacks of Object.values(hooks.worker)) callbacks.clear();
  hooks.main.onReady.add(({ interpreter, io }) => {
    interpreter.registerJsModule("takumori_host", host);
    io.stderr = (problem) => (problem instanceof Error ? fail(problem) : console.error(problem));
  });
}

/** Counts ticks rather than time, because a phone may freeze the page for hours. */
function watchForSilence(fail) {
  let seconds = 0;
  return setInterval(() => ++seconds === PATIENCE_SECONDS && fail(new Error(`No start in ${seconds} seconds.`)), 1000);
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
