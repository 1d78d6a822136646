// A PDF's lines as Markdown: without what every page repeats, and with headings, tables and whole sentences.

import { couldBeHeading, levelsBySize } from "./headings.js";

const PAGE_NUMBER = /^[-–—―~〜(（[<\s]*(?:p\.?|page)?\s*(\d{1,3})\s*(?:\/\s*\d{1,3}|ページ|頁)?[-–—―~〜)）\]>\s]*$/i;
const ENDED = /[。．！？!?」』”…]$|\.$/;
/** Such a line is never joined to the one above: a secret could end up in a public sentence. */
const BEGINS_ANEW = /^([■□◆◇●○▼▽▶★☆※•◦①-⑳【]|・[^・]|[-*] |\d{1,2}[.)．）](?!\d)|[^\s、。「」:：]{1,12}[:：])/;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return groups;
}

/** The outermost lines of a page, if they stand in its margin and apart from the rest. */
function marginal({ lines, width, height }) {
  const level = lines.map((line) => (line.vertical ? [line.start, line.end] : [line.place - line.size / 2, line.place + line.size / 2]));
  return lines.filter((line, at) => {
    const [top, bottom] = level[at];
    if (line.vertical && bottom - top > 3 * line.size) return Math.abs(-line.place - width / 2) > 0.45 * width;
    const isBeside = ([from, to]) => from < bottom && to > top && to - from < 3 * line.size;
    if (bottom < 0.12 * height) return level.every((other) => isBeside(other) || other[0] > bottom + line.size);
    return top > 0.86 * height && level.every((other) => isBeside(other) || other[1] < top - 0.8 * line.size);
  });
}

/** Page numbers go. So do running heads, but for the first of each that the text does not have anyway. */
function furniture(pages, body) {
  const groups = groupBy(
    pages.flatMap((page, at) => marginal(page).filter(({ size }) => size < 1.2 * body).map((line) => ({ line, at }))),
    ({ line, at }) => {
      const text = line.text.normalize("NFKC");
      const number = PAGE_NUMBER.exec(text)?.[1];
      if (number) return `\0${number - at}`;
      // A number counts the pages only if it stands apart: HO1 and HO2 are two heads.
      const counted = (cell) => cell.replace(PAGE_NUMBER, (_, each) => `\0${each - at}`);
      return `${Math.round(line.place / line.size)} ${line.cells.map(counted).join(" ")}`;
    },
  );
  const found = new Set();
  for (const [key, members] of groups) {
    const count = new Set(members.map(({ at }) => at)).size;
    const isNumber = key[0] === "\0";
    if (isNumber ? count < 2 && key !== "\x001" : count < Math.max(2, Math.min(3, pages.length))) continue;
    const lines = new Set(members.map(({ line }) => line));
    const isKnown = isNumber || pages.some((page) => page.lines.some((line) => line.text === members[0].line.text && !lines.has(line)));
    for (const line of [...lines].slice(isKnown ? 0 : 1)) found.add(line);
  }
  // A page that was printed from another kind has its number wherever that one ended.
  const dashed = pages.flatMap((page) => page.lines).filter(({ text }) => /^[-–—―] ?\d{1,3} ?[-–—―]$/.test(text));
  const countsUp = dashed.every((line, at) => Number(/\d+/.exec(line.text)) === at + 1);
  if (countsUp && dashed.length > 1 && dashed.every((line) => line.size <= body)) for (const line of dashed) found.add(line);
  return found;
}

const isProse = ({ text }) => /[ぁ-ゖ].*[ぁ-ゖ]|[a-z]{2} [a-z]{2}/.test(text);

/** Whether a line stops because it has reached the margin of its column. `ends` has all prose by where it ends. */
function isFull(line, at, lines, page, ends) {
  const { size, start, end } = line;
  if (end - start < 10 * size || line.cells.length > 1 || ENDED.test(line.text)) return false;
  // English wraps before a whole word, and Japanese a character or two early to keep punctuation off a line's head.
  const slack = size * (2.1 + 0.6 * (/^[!-~]+/.exec(lines[at + 1]?.text ?? "")?.[0].length ?? 0));
  const peers = lines.filter((each) => each.size === size && each.vertical === line.vertical && Math.abs(each.start - start) < 2.5 * size);
  const margin = peers.reduce((most, each) => Math.max(most, each.end), 0);
  const isMargin = margin > 0.8 * (line.vertical ? page.height : page.width) || [0, 1].flatMap((less) => ends.get(Math.round(margin / size) - less) ?? []).length > 1;
  const isLikeNeighbour = [lines[at - 1], lines[at + 1]].some((each) => peers.includes(each) && Math.abs(each.end - end) < size / 4 && isProse(each) && !ENDED.test(each.text));
  return isProse(line) && ((isMargin && margin - end < slack) || (isLikeNeighbour && end - start > 16 * size));
}

/** Marks the lines that stand in columns, with as many cells as their neighbours. */
function findRows(lines) {
  for (let from = 0, to = 1; from < lines.length; from = to++) {
    const width = lines[from].cells.length;
    const isRow = (line) => line?.cells.length === width && !line.level && !/(\. ?){4}|…{3}/.test(line.text);
    while (isRow(lines[from]) && isRow(lines[to])) to++;
    if (width > 1 && to - from > (width > 2 ? 1 : 2)) lines.slice(from, to).forEach((line, at) => (line.row = at + 1));
  }
}

function written({ text, cells, level, row }) {
  if (level) return `${"#".repeat(level)} ${/^([A-Za-z] ){3,}[A-Za-z]$/.test(text) ? text.replaceAll(" ", "") : text}`;
  if (!row) return text;
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |${row === 1 ? `\n|${" --- |".repeat(cells.length)}` : ""}`;
}

/** `blank` lists the pages that have no text. */
export function proseOf(pages) {
  const dropped = furniture(pages, levelsBySize(pages.flatMap((page) => page.lines)).body);
  const kept = pages.map((page) => page.lines.filter((line) => !dropped.has(line)));
  const lines = kept.flat();
  const ends = groupBy(lines.filter(isProse), (line) => Math.round(line.end / line.size));
  kept.forEach((own, number) =>
    own.forEach((line, at) => {
      const step = (line.place - own[at - 1]?.place) / line.size;
      // The first line of a page or a column has no step from the one above.
      Object.assign(line, { isFull: isFull(line, at, own, pages[number], ends), step: step > 0.5 ? step : undefined });
    }),
  );
  const { body, levelOf, deepest } = levelsBySize(lines);
  const steps = lines.filter((line) => line.step && line.size === body).map((line) => line.step).sort((a, b) => a - b);
  const isApart = (line) => line.step > 1.25 * steps[steps.length >> 2];
  const prose = lines.filter((line) => line.isFull || ENDED.test(line.text));
  const uses = groupBy(prose.flatMap((line) => [...new Set(line.fonts)]), (font) => font);
  const proseFonts = new Set([...uses.keys()].filter((font) => uses.get(font).length > prose.length / 30));
  const isInOwnFont = (line) =>
    line.size >= body && !/[:：]/.test(line.text) && line.text.length <= 30 && couldBeHeading(line.text) && line.cells.length < 3 && !line.fonts.some((font) => proseFonts.has(font));
  lines.forEach((line, at) => {
    const opensProse = lines[at + 1]?.fonts.some((font) => proseFonts.has(font));
    line.level = levelOf(line) || (isInOwnFont(line) && opensProse && (isApart(line) || !line.step) ? deepest : 0);
  });
  findRows(lines);

  let wasWrapped = false;
  const parts = lines.map((line, at) => {
    const above = lines[at - 1];
    if (!above) return written(line);
    const isIndented = line.step && line.start - above.start > 0.6 * line.size;
    const isNear = Math.abs(above.size - line.size) <= 1 && above.level === line.level && !line.row && (line.level ? line.step < 1.7 : !isApart(line));
    // The lines of a list's item, or of a speech, hang under its first word.
    const hangs = !isIndented || (!wasWrapped && (BEGINS_ANEW.test(above.text) || /^[「『]/.test(above.text)));
    const runsOn = isNear && (line.level ? above.size === line.size : above.isFull && hangs) && !BEGINS_ANEW.test(line.text);
    const endsParagraph = wasWrapped && ENDED.test(above.text) && Math.abs(above.end - lines[at - 2].end) > 2.1 * above.size;
    wasWrapped = runsOn;
    if (runsOn) return ((line.level && !above.isFull) || (/[!-,.-~]$/.test(above.text) && /^[!-~]/.test(line.text)) ? " " : "") + line.text;
    const isBlock = line.level || above.level || line.row === 1 || above.row || isApart(line) || isIndented || endsParagraph || (!line.step && ENDED.test(above.text));
    return (isBlock && !(line.row > 1) ? "\n\n" : "\n") + written(line);
  });
  return { text: parts.join(""), blank: kept.flatMap((own, at) => (own.length ? [] : [at + 1])) };
}
