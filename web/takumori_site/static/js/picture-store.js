// Pictures by name, in IndexedDB. Nothing here fails: what cannot be stored stays in memory.

const STORE = "pictures";
const PATIENCE_MS = 5000;

/** Taken now, since it is hidden while PyScript starts. A browser that blocks it may throw at its name. */
const factory = (async () => indexedDB)().catch(() => {});
const unsaved = new Map();
let database;

function open() {
  return (database ??= factory.then((databases) => new Promise((resolve, reject) => {
    const request = databases.open("takumori", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex("time", "time");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MS);
  })));
}

/** Gives the result of the request that `work` makes once it is committed, or undefined. */
async function transact(mode, work, retries = 1) {
  try {
    const transaction = (await open()).transaction(STORE, mode);
    const request = work(transaction.objectStore(STORE));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    // A browser may close the connection of a page in the background.
    database = undefined;
    return retries ? transact(mode, work, retries - 1) : undefined;
  }
}

/** Whether it was stored. As bytes, since Safari's private windows refuse a Blob. */
export async function put(name, bytes) {
  unsaved.set(name, bytes);
  const stored = await transact("readwrite", (store) => store.put({ bytes, time: Date.now() / 1000 }, name));
  if (stored) unsaved.delete(name);
  return Boolean(stored);
}

export const get = async (name) => unsaved.get(name) ?? (await transact("readonly", (store) => store.get(name)))?.bytes;

export const olderThan = async (time) =>
  (await transact("readonly", (store) => store.index("time").getAllKeys(IDBKeyRange.upperBound(time)))) ?? [];

export function remove(name) {
  unsaved.delete(name);
  return transact("readwrite", (store) => store.delete(name));
}
