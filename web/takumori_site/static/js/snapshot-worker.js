// Makes the snapshot, away from the page's thread: installs the wheels, imports the app, and stores it all.

import { pack, restoreFiles, walk } from "./image.js";
import { BASE, SHELF } from "./shelf.js";

// A snapshot cannot hold on to JavaScript objects, and micropip keeps many. So one Python installs the
// wheels, and another, which is given the files, is the one that is photographed.
async function installed(loadPyodide, packages) {
  const pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, packages: ["micropip"], stdout() {} });
  await pyodide.pyimport("micropip").install(packages);
  pyodide.unpackArchive(await (await fetch(`${BASE}pyscript/bytecode.zip`)).arrayBuffer(), "zip");
  const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
  return [sitePackages, pyodide.FS.cwd()].flatMap((folder) => [...walk(pyodide.FS, folder)]).filter(([path]) => !path.includes("/micropip"));
}

async function make({ address, packages }) {
  const { loadPyodide } = await import(`${BASE}pyodide/pyodide.mjs`);
  const files = await installed(loadPyodide, packages);
  const pyodide = await loadPyodide({ indexURL: `${BASE}pyodide/`, _makeSnapshot: true });
  restoreFiles(pyodide.FS, files);
  pyodide.runPython("from takumori_ui.browser import warm; warm(); del warm");
  await (await caches.open(SHELF)).put(address, new Response(pack(pyodide.makeMemorySnapshot(), files)));
}

onmessage = ({ data }) =>
  make(data).then(
    () => postMessage(true),
    (error) => {
      console.warn("Starts will go without a snapshot.", error);
      postMessage(false);
    },
  );
