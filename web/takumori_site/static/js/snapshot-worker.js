// Makes the snapshot, away from the page's thread. The page's own Python cannot be photographed: it holds
// JavaScript objects, and the user's tables. So a new one is given the same files, and imports the app.

import { pack, restoreFiles } from "./image.js";
import { BASE, SHELF } from "./shelf.js";

onmessage = async ({ data: { address, files } }) => {
  try {
    const { loadPyodide } = await import(`${BASE}pyodide/pyodide.mjs`);
    const pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, _makeSnapshot: true });
    restoreFiles(pyodide.FS, files);
    const loaded = new Set(pyodide.runPython("__import__('takumori_ui.browser').browser.warm()").split("\n"));
    const stillNeeded = files.filter(([path]) => !loaded.has(path));
    await (await caches.open(SHELF)).put(address, new Response(pack(pyodide.makeMemorySnapshot(), stillNeeded)));
  } catch (error) {
    console.warn("Starts will go without a snapshot.", error);
  }
  postMessage("done");
};
