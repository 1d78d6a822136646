// The packed form of Python's files, as they are shipped, and of a snapshot, which has its memory too.
// Much of the memory is zeros, and only the other pages are kept.
// Layout: the length of an index, the index in JSON, the files, Pyodide's header, and the runs of pages.

import { restoreFiles } from "./patches.js";

const PAGE = 4096;

export function* walk(FS, folder) {
  for (const name of FS.readdir(folder)) {
    const path = `${folder}/${name}`;
    if (name === "." || name === "..") continue;
    if (FS.isDir(FS.stat(path).mode)) yield* walk(FS, path);
    else yield [path, FS.readFile(path)];
  }
}

/** The [start, end] of each stretch of pages that are not all zero. */
function usedRuns(memory) {
  const runs = [];
  for (let start = 0; start < memory.length; start += PAGE) {
    const end = Math.min(start + PAGE, memory.length);
    if (!memory.subarray(start, end).some((byte) => byte)) continue;
    if (runs.at(-1)?.[1] === start) runs.at(-1)[1] = end;
    else runs.push([start, end]);
  }
  return runs;
}

export function pack({ header, memory }, files) {
  const runs = usedRuns(memory);
  const contents = { files: files.map(([path, bytes]) => [path, bytes.length]), header: header.length, size: memory.length, runs };
  const index = new TextEncoder().encode(JSON.stringify(contents));
  const parts = [...files.map(([, bytes]) => bytes), header, ...runs.map((run) => memory.subarray(...run))];
  return new Blob([new Uint32Array([index.length]), index, ...parts]);
}

/** Throws if the buffer is shorter than its index says. */
export function unpack(buffer) {
  let offset = 4;
  const take = (length) => new Uint8Array(buffer, (offset += length) - length, length);
  const index = JSON.parse(new TextDecoder().decode(take(new Uint32Array(buffer, 0, 1)[0])));
  // Copied, so that they do not keep the whole buffer alive.
  const files = index.files.map(([path, length]) => [path, take(length).slice()]);
  const header = take(index.header ?? 0).slice();
  return { files, header, size: index.size, runs: (index.runs ?? []).map(([start, end]) => [start, take(end - start)]) };
}

/** Where the builder puts the standard library. Pyodide's own packages and the app's are in a folder inside. */
export const LIBRARY = "/lib/python3.14";

/** The options with which Pyodide starts from these files, which may be on their way. Tracebacks do without columns. */
export const startingFrom = (files) => ({
  env: { PYTHONPATH: LIBRARY, PYTHONNODEBUGRANGES: "1" },
  fsInit: async (FS) => restoreFiles(FS, await files),
});
