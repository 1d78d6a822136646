// Every place where the start reaches into Pyodide or PyScript. docs/performance.md says what each is worth, and
// tests/browser/host/test_patches.py fails when an upgrade breaks one.

const WASM_PAGE = 65536;

/** Pyodide's options for snapshots are private. */
export const MAKE_SNAPSHOT = { _makeSnapshot: true };

/** A snapshot is a header, whose second word is its length, and then the memory. */
export function takeSnapshot(pyodide) {
  const whole = pyodide.makeMemorySnapshot();
  const [, length] = new Uint32Array(whole.buffer, 0, 2);
  return { header: whole.subarray(0, length), memory: whole.subarray(length) };
}

/** Pyodide is given only the header, and the pages go straight into its memory: it would want them all in one array first. */
export const loadSnapshot = (image, glue) => ({
  _loadSnapshot: image.then(({ header }) => header),
  async createPyodideModule(settings) {
    const module = await (await glue).default(settings);
    let end = 0;
    // Emptying the list lets go of the pages. Past the last, the memory is as yet untouched.
    for (const [start, bytes] of (await image).runs.splice(0)) {
      module.HEAPU8.fill(0, end, start).set(bytes, start);
      end = start + bytes.length;
    }
    return module;
  },
});

/** Pyodide restores a snapshot into the memory that it starts with, which the app has outgrown. */
function makeRoom(memory, bytes) {
  memory.grow(Math.max(0, Math.ceil((bytes - memory.buffer.byteLength) / WASM_PAGE)));
}

/**
 * Pyodide would fetch its WebAssembly anew, which on a first visit is not stored yet, compile it when all else has
 * arrived, and wait for ever if that failed. Both functions are put back as soon as it has asked.
 */
export function lendCompiled(address, compiled, image, fail) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  compiled.catch(fail);
  globalThis.fetch = (asked, options) => (String(asked) === address ? Promise.resolve() : fetch(asked, options));
  WebAssembly.instantiateStreaming = async (_, imports) => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const instance = WebAssembly.instantiate(await compiled, imports);
    instance.catch(fail);
    if (image) makeRoom((await instance).exports.memory, (await image).size);
    return { module: await compiled, instance: await instance };
  };
}

/** Makes Emscripten's nodes directly: `FS.writeFile` would walk each path several times, for hundreds of files. */
export function restoreFiles(FS, files) {
  const folders = new Map();
  for (const [path, bytes] of files) {
    const slash = path.lastIndexOf("/");
    const folder = path.slice(0, slash);
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const parent = folders.get(folder);
    const node = parent.node_ops.mknod(parent, path.slice(slash + 1), 0o100644, 0);
    Object.assign(node, { contents: bytes, usedBytes: bytes.length });
  }
}

/** PyScript turns its hooks for workers into code with eval, which the page's policy forbids. */
export function dropWorkerHooks(hooks) {
  for (const callbacks of Object.values(hooks.worker)) callbacks.clear();
}

function request(result) {
  const pending = {};
  queueMicrotask(() => pending.onsuccess({ target: { result } }));
  return pending;
}

const store = { getAllKeys: () => request([]), clear: () => request() };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };

/**
 * PyScript opens its package cache in IndexedDB even when told never to use it, and cannot start where that is
 * blocked or full. So it is shown an empty database. Returns the function that brings the real one back.
 */
export function hideIndexedDB() {
  const real = Object.getOwnPropertyDescriptor(globalThis, "indexedDB") ?? { value: undefined };
  Object.defineProperty(globalThis, "indexedDB", { configurable: true, value: { open: () => request(database) } });
  return () => Object.defineProperty(globalThis, "indexedDB", real);
}
