// Python's files as the builder packs them, and a Pyodide that starts from them.

import { BASE } from "./app-cache.js";
import { startingFrom, unpack } from "./image.js";
import { restoreFiles } from "./patches.js";

export const PYODIDE = `${BASE}pyodide/`;

/** What the snapshot's worker reads beside the standard library: the app's packs, and those that install the rules. */
export const APP_PACKS = ["libraries", "app", "later"];
export const INSTALLER_PACKS = ["installer", "wheel"];

export const packFile = (name) => `python/${name}.bin`;

async function fetchPack(name) {
  const response = await fetch(BASE + packFile(name));
  if (!response.ok) throw new Error(`${packFile(name)}: ${response.status}`);
  return response;
}

export const readPack = async (name) => (await fetchPack(name)).arrayBuffer();

/** A Pyodide with only its standard library. `runtime` is a promise of pyodide.mjs. */
export async function barePyodide(runtime) {
  const stdlib = fetchPack("stdlib").then(({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  return (await runtime).loadPyodide({ indexURL: PYODIDE, ...startingFrom(stdlib.then((pack) => unpack(pack).files)) });
}

/** Puts a pack's files in place, and returns their paths. */
export function installPack(pyodide, pack) {
  const decompress = pyodide.runPython("lambda pack: __import__('lzma').decompress(pack.to_bytes())");
  const bytes = decompress(pack);
  const { files } = unpack(bytes.toJs().buffer);
  restoreFiles(pyodide.FS, files);
  for (const proxy of [bytes, decompress]) proxy.destroy();
  return files.map(([path]) => path);
}
