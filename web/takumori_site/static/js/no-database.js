// PyScript opens its package cache in IndexedDB even when told never to use it, and cannot start where
// that is blocked or full. So for the length of the start it is shown an empty database.

function request(result) {
  const pending = {};
  queueMicrotask(() => pending.onsuccess({ target: { result } }));
  return pending;
}

const store = { getAllKeys: () => request([]), clear: () => request() };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };

/** Returns the function that brings the real one back. */
export function hideIndexedDB() {
  const real = Object.getOwnPropertyDescriptor(globalThis, "indexedDB") ?? { value: undefined };
  Object.defineProperty(globalThis, "indexedDB", { configurable: true, value: { open: () => request(database) } });
  return () => Object.defineProperty(globalThis, "indexedDB", real);
}
