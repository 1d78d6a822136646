// Fetching a release's files, with progress and with errors that name the file.

import { BASE } from "./app-cache.js";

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

/** A release's [name, file] entries that a start waits for. */
export const neededToStart = (entries) => entries.filter(([, { stage }]) => stage !== "later");

/** Turns counts of bytes into the fraction of `entries` that has arrived. */
export function counter(entries, onProgress) {
  const total = entries.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  return (count) => onProgress?.((done += count) / total);
}

/** The response, still unread, and its content. */
export async function download(name, address, options, onBytes) {
  const response = await fetchOrFail(name, address, options);
  const reader = response.clone().body.getReader();
  const chunks = [];
  let size = 0;
  try {
    for (let part; !(part = await reader.read()).done; size += part.value.length) {
      chunks.push([part.value, size]);
      onBytes(part.value.length);
    }
  } catch {
    throw new DownloadError(`${name}: cut off`);
  }
  const content = new Uint8Array(size);
  for (const [chunk, offset] of chunks) content.set(chunk, offset);
  return { response, content };
}

/** Like `Promise.all`, but one failure does not cut the others short, so a retry has less to do. */
export async function everyOne(downloads) {
  const failed = (await Promise.allSettled(downloads)).find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** Where nothing can be installed, this fills the HTTP cache, and gives the same progress and the same errors. */
export async function prefetch(onProgress) {
  const entries = neededToStart(Object.entries((await latestRelease()).files));
  const onBytes = counter(entries, onProgress);
  await everyOne(entries.map(([name]) => download(name, BASE + name, {}, onBytes)));
}
