// Makes the snapshot, away from the page's thread. The page's own Python cannot be photographed: it holds
// JavaScript objects, and the user's tables. So a new one is given the same files, and imports the app.

import { pack, startingFrom } from "./image.js";
import { MAKE_SNAPSHOT } from "./patches.js";
import { APP_CACHE, BASE } from "./app-cache.js";

onmessage = async ({ data: { address, files, games, identity } }) => {
  try {
    // Pyodide sets itself up differently on iOS, and knows an iPad by its touch points, which a worker is not told.
    for (const [name, value] of Object.entries(identity)) Object.defineProperty(navigator, name, { value });
    const { loadPyodide } = await import(`${BASE}pyodide/pyodide.mjs`);
    const pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, ...startingFrom(files), ...MAKE_SNAPSHOT });
    const loaded = new Set(pyodide.runPython(`__import__("takumori_ui.browser").browser.warm(${JSON.stringify(games)})`).split("\n"));
    const stillNeeded = files.filter(([path]) => !loaded.has(path));
    await (await caches.open(APP_CACHE)).put(address, new Response(pack(pyodide.makeMemorySnapshot(), stillNeeded), { headers: { games } }));
  } catch (error) {
    console.warn("Starts will go without a snapshot.", error);
  }
  postMessage("done");
};
