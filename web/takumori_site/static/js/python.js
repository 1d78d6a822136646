// Starts Pyodide and PyScript, side by side, and has PyScript run the page's Python.

import { restoreFiles, unpack } from "./image.js";
import { BASE } from "./shelf.js";

const script = document.querySelector("script[type=py]");
const config = JSON.parse(script.getAttribute("config"));

/** The wheels that micropip installs. */
export const packages = config.packages.map((path) => new URL(path, BASE).href);

async function fromScratch(loadPyodide) {
  const bytecode = fetch(`${BASE}pyscript/bytecode.zip`).then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, packages: ["micropip"] });
  pyodide.unpackArchive(await bytecode, "zip");
  return pyodide;
}

async function fromSnapshot(loadPyodide, image) {
  const pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, _loadSnapshot: image.then(({ memory }) => memory) });
  restoreFiles(pyodide.FS, (await image).files);
  return pyodide;
}

/** Resolves once Python has called `host.connect`, with the arguments that it gave. */
export function startPython(host, snapshot) {
  return new Promise((resolve, reject) => {
    // PyScript and Pyodide report most failures only as stray rejections.
    const starting = new AbortController();
    addEventListener("unhandledrejection", (event) => reject(event.reason), { signal: starting.signal });
    const connect = (...calls) => {
      starting.abort();
      resolve(calls);
    };
    launch({ ...host, connect }, snapshot, reject).catch(reject);
  });
}

async function launch(host, snapshot, fail) {
  const image = snapshot?.arrayBuffer().then(unpack);
  // A snapshot holds the wheels as micropip installed them.
  if (snapshot) script.setAttribute("config", JSON.stringify({ ...config, packages: undefined }));
  const { loadPyodide, version } = await import(`${BASE}pyodide/pyodide.mjs`);
  const ready = snapshot ? fromSnapshot(loadPyodide, image) : fromScratch(loadPyodide);
  globalThis.takumoriInterpreter = { version, ready };

  const { hooks } = await import(`${BASE}pyscript/core.js`);
  // PyScript turns its hooks for workers into code with eval, which the page's policy forbids.
  for (const callbacks of Object.values(hooks.worker)) callbacks.clear();
  hooks.main.onReady.add(({ interpreter, io }) => {
    interpreter.registerJsModule("takumori_host", host);
    io.stderr = fail;
  });
}
