// The stored form of a snapshot. Python's files live outside its memory, so they are packed along with it:
// the length of an index, the index in JSON, the files, and then the memory.

const ALIGNMENT = 16;
const aligned = (offset) => Math.ceil(offset / ALIGNMENT) * ALIGNMENT;

export function* walk(FS, folder) {
  for (const name of FS.readdir(folder)) {
    const path = `${folder}/${name}`;
    if (name === "." || name === "..") continue;
    if (FS.isDir(FS.stat(path).mode)) yield* walk(FS, path);
    else yield [path, FS.readFile(path)];
  }
}

export function pack(memory, files) {
  const index = new TextEncoder().encode(JSON.stringify(files.map(([path, bytes]) => [path, bytes.length])));
  const head = new Blob([new Uint32Array([index.length]), index, ...files.map(([, bytes]) => bytes)]);
  return new Blob([head, new Uint8Array(aligned(head.size) - head.size), memory]);
}

export function unpack(buffer) {
  let offset = 4;
  const take = (length) => new Uint8Array(buffer, (offset += length) - length, length);
  const index = JSON.parse(new TextDecoder().decode(take(new Uint32Array(buffer, 0, 1)[0])));
  // Copied, so that the files do not keep the whole picture in memory.
  const files = index.map(([path, length]) => [path, take(length).slice()]);
  return { files, memory: new Uint8Array(buffer, aligned(offset)) };
}

export function restoreFiles(FS, files) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, bytes] of files) FS.writeFile(path, bytes, { canOwn: true });
}
