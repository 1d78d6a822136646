// Makes the snapshot, away from the page's thread. The page's own Python cannot be photographed: it holds
// JavaScript objects, and the user's tables. So one new Python installs the rules, and another imports the app.

import { APP_CACHE } from "./app-cache.js";
import { LIBRARY, pack, startingFrom, walk } from "./image.js";
import { APP_PACKS, INSTALLER_PACKS, PYODIDE, barePyodide, installPack, readPack } from "./packs.js";
import { MAKE_SNAPSHOT, takeSnapshot } from "./patches.js";

/** The app's files once micropip has installed the rules wheel. Nothing of the installer is among them. */
async function installedFiles(runtime) {
  const reading = [APP_PACKS, INSTALLER_PACKS].map((names) => Promise.all(names.map(readPack)));
  const [pyodide, app, installer] = await Promise.all([barePyodide(runtime), ...reading]);
  for (const each of app) installPack(pyodide, each);
  const tools = new Set(installer.flatMap((each) => installPack(pyodide, each)));
  await pyodide.runPythonAsync(`
    import importlib, sys
    sys.path.append("/wheels")
    importlib.invalidate_caches()
    import installing, micropip
    await micropip.install("emfs:" + installing.prepare("/wheels", "${LIBRARY}/site-packages"))
  `);
  const files = [LIBRARY, "/home/pyodide/pyscript"].flatMap((folder) => [...walk(pyodide.FS, folder)]);
  // A Pyodide that finds a package's metadata as it starts counts it as loaded, and then refuses to make a snapshot.
  return files.filter(([path]) => !tools.has(path) && !path.includes(".dist-info/"));
}

onmessage = async ({ data: { address, games, identity } }) => {
  try {
    // Pyodide sets itself up differently on iOS, and knows an iPad by its touch points, which a worker is not told.
    for (const [name, value] of Object.entries(identity)) Object.defineProperty(navigator, name, { value });
    const runtime = await import(`${PYODIDE}pyodide.mjs`);
    const files = await installedFiles(runtime);
    const pyodide = await runtime.loadPyodide({ indexURL: PYODIDE, ...startingFrom(files), ...MAKE_SNAPSHOT });
    const loaded = new Set(pyodide.runPython(`__import__("takumori_ui.browser").browser.warm(${JSON.stringify(games)})`).split("\n"));
    const stillNeeded = files.filter(([path]) => !loaded.has(path));
    await (await caches.open(APP_CACHE)).put(address, new Response(pack(takeSnapshot(pyodide), stillNeeded), { headers: { games } }));
    postMessage("stored");
  } catch (error) {
    console.warn("Starts will go without a snapshot.", error);
    postMessage("failed");
  }
};
