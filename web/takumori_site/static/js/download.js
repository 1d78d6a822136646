// Fetching a release's files, with progress and with errors that name the file.

import { BASE } from "./shelf.js";

export class DownloadError extends Error {}

async function fetchOrFail(name, address, options) {
  const response = await fetch(address, options).catch(() => {});
  if (!response?.ok) throw new DownloadError(`${name}: ${response?.status ?? "no connection"}`);
  return response;
}

export async function latestRelease() {
  const response = await fetchOrFail("release.json", `${BASE}release.json?latest`, { cache: "no-store" });
  // A network's sign-in page answers in the server's place.
  return response.json().catch(() => Promise.reject(new DownloadError("release.json: not JSON")));
}

async function readAll(name, response, onBytes) {
  const reader = response.body.getReader();
  const chunks = [];
  try {
    for (let part; !(part = await reader.read()).done; ) {
      chunks.push(part.value);
      onBytes(part.value.length);
    }
  } catch {
    throw new DownloadError(`${name}: cut off`);
  }
  return new Blob(chunks);
}

/** Downloads [name, file] entries side by side. One failure does not stop the others, so a retry has less to do. */
export async function downloadAll(entries, { addressOf, cache, onFile, onProgress }) {
  const total = entries.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  const downloads = entries.map(async ([name, file]) => {
    const response = await fetchOrFail(name, addressOf(name, file), { cache });
    const content = await readAll(name, onFile ? response.clone() : response, (count) => onProgress?.((done += count) / total));
    await onFile?.(name, file, response, content);
  });
  const failed = (await Promise.allSettled(downloads)).find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** Where nothing can be installed, this fills the HTTP cache, and gives the same progress and the same errors. */
export async function prefetch(onProgress) {
  await downloadAll(Object.entries((await latestRelease()).files), { addressOf: (name) => BASE + name, onProgress });
}
