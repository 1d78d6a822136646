// Makes the snapshot, away from the page's thread. The page's own Python cannot be photographed: it holds
// JavaScript objects, and the user's tables. So a new one is given the same files, and imports the app.

import { pack, restoreFiles } from "./image.js";
import { BASE, SHELF } from "./shelf.js";

onmessage = async ({ data: { address, files } }) => {
  try {
    const { loadPyodide } = await import(`${BASE}pyodide/pyodide.mjs`);
    const pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, _makeSnapshot: true });
    restoreFiles(pyodide.FS, files);
    pyodide.runPython("from takumori_ui.browser import warm; warm(); del warm");
    // All of the app has been imported, so its bytecode is in the memory now.
    const stillNeeded = files.filter(([path]) => !/\/takumori.*\.pyc$/.test(path));
    await (await caches.open(SHELF)).put(address, new Response(pack(pyodide.makeMemorySnapshot(), stillNeeded)));
  } catch (error) {
    console.warn("Starts will go without a snapshot.", error);
  }
  postMessage("done");
};
