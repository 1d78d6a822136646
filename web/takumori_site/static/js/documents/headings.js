// Headings in a document that only shows them by larger type.

/** The key whose items have the most characters. */
export function commonest(items, keyOf) {
  const counts = new Map();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + item.text.length);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export const couldBeHeading = (text) => text.length <= 60 && /[\p{L}\p{N}]/u.test(text) && !/[。．、，,]$|^[「“]/.test(text);

/** Gives the level of a line with a `text` and a `size`, or 0. `deepest` is the level under all of those. */
export function levelsBySize(lines) {
  const body = commonest(lines, (line) => line.size);
  const isLarge = (line) => line.size >= 1.12 * body && couldBeHeading(line.text);
  const sizes = [...new Set(lines.filter(isLarge).map((line) => line.size))].sort((a, b) => b - a);
  const levelOf = (line) => (isLarge(line) ? Math.min(6, sizes.indexOf(line.size) + 1) : 0);
  return { body, levelOf, deepest: Math.min(6, sizes.length + 1) };
}
