// A page's pieces of text as lines, in the order in which the file has them. That keeps columns apart.
// `start` and `end` run along a line, and `place` across lines, so that vertical text is like any other.

import { commonest } from "./headings.js";

/** Fonts share a glyph between a radical and its kanji, and files name the radical. Unicode relates only the Kangxi ones. */
const RADICALS = "⺟母⺠民⻁虎⻄西⻑長⻘青⻝食⻣骨⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻲亀⼾戸⿊黒";
const UPRIGHT = "︐，︓：︔；︕！︖？︙…︰‥︱―︵（︶）︷｛︸｝﹇［﹈］";
const USUAL_FORM = new Map((RADICALS + UPRIGHT).match(/../g).map((pair) => [...pair]));
const WIDE = "\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}ー・：";
const SPACED_OUT = new RegExp(`(?<![${WIDE}])[${WIDE}](?: [${WIDE}]){2,}(?![${WIDE}])`, "gu");

/** 〓 stands for a character that the file does not name. Leaving it out could change a number. */
const cleaned = (text) =>
  text
    .replace(/[\u2e80-\u2fdf\ufe10-\ufe19\ufe30-\ufe48]/g, (each) => USUAL_FORM.get(each) ?? each.normalize("NFKC"))
    .replace(/.[\u3099\u309a]/g, (each) => each.normalize())
    .replace(/[\0-\x08\x0e-\x1f\ufffd]/g, "〓")
    .replace(/\s/g, (each) => (each === "\u3000" ? each : " "));

function piecesOf(items) {
  const shown = items
    .map(({ str, transform: [a, b, c, d, x, y], width, height, dir, fontName }, at) => {
      const spaced = at > 0 && /\s$/.test(items[at - 1].str);
      const [size, isDown] = [Math.hypot(c, d), dir === "ttb"];
      return { text: cleaned(str), x, y, size, length: isDown ? height : width, isDown, isTurned: Math.abs(b) > Math.abs(a), font: fontName, spaced };
    })
    .filter(({ text, length }) => text.trim() && (length || /[^〓]/.test(text)));
  // Most programs set vertical text one upright character at a time.
  const isStacked = ({ text, x, y, size }, next) =>
    text.length === 1 && next && Math.abs(next.x - x) < size / 4 && next.y > y && next.y - y < 1.5 * size;
  const vertical = commonest(shown.map((each, at) => ({ ...each, runsDown: Boolean(each.isDown || each.isTurned || isStacked(each, shown[at + 1])) })), (each) => each.runsDown);
  return shown.map(({ x, y, length, isDown, isTurned, ...piece }) => {
    const { size, text } = piece;
    if (isDown || isTurned) return { ...piece, vertical: true, start: y, end: y + length, place: -x - (isDown ? 0 : 0.35 * size) };
    if (vertical && text.length <= 3 && length < 1.5 * size) return { ...piece, vertical, start: y - 0.88 * size, end: y + 0.12 * size, place: -x - length / 2 };
    return { ...piece, vertical: false, start: x, end: x + length, place: y - 0.35 * size };
  });
}

/** Shadows and false bold print the same text twice. */
function withoutShadows(pieces) {
  const seen = new Map();
  return pieces.filter((piece) => {
    const twins = seen.get(piece.text) ?? seen.set(piece.text, []).get(piece.text);
    const near = Math.min(0.15 * piece.size, (piece.end - piece.start) / 2);
    return !twins.some((each) => Math.abs(each.start - piece.start) < near && Math.abs(each.place - piece.place) < 0.15 * piece.size) && twins.push(piece);
  });
}

/** Small kana beside a word go after it, in brackets, wherever the file has them. */
function withRuby(pieces) {
  const readings = new Map();
  const largest = pieces.reduce((most, each) => Math.max(most, each.size), 0);
  const rest = pieces.filter((ruby) => {
    if (ruby.size > 0.62 * largest || !/^[\p{sc=Hira}\p{sc=Kana}ー・ ]+$/u.test(ruby.text)) return true;
    const last = ruby.end - 0.75 * ruby.size;
    const base = pieces.find(({ size, place, start, end, vertical }) =>
      vertical === ruby.vertical && ruby.size < 0.62 * size && start <= last && last < end && place - ruby.place > 0.5 * size && place - ruby.place < 1.1 * size);
    if (!base) return true;
    const letters = [...base.text];
    const widths = letters.map((each) => (each < "\u2000" ? 1 : 2));
    let left = ((last - base.start) / (base.end - base.start)) * widths.reduce((sum, each) => sum + each);
    let under = widths.findIndex((each) => (left -= each) < 0);
    // A long reading overhangs the kana after its word.
    if (under > 0 && /\p{sc=Hira}/u.test(letters[under]) && /\p{sc=Han}/u.test(letters[under - 1])) under--;
    const own = readings.get(base) ?? readings.set(base, []).get(base);
    own[under] = (own[under] ?? "") + ruby.text.replaceAll(" ", "");
    return false;
  });
  const read = (piece) => [...piece.text].map((each, at) => (readings.get(piece)[at] ? `${each}\0${readings.get(piece)[at]}\x01` : each)).join("");
  return rest.map((piece) => (readings.has(piece) ? { ...piece, text: read(piece) } : piece));
}

/** A word whose characters each had a reading gets them as one. */
const bracketed = (text) =>
  text.replace(/(?:[^\0\x01]\0[^\x01]*\x01)+/gu, (word) => `${word.replace(/\0[^\x01]*\x01/g, "")}（${word.replace(/[^\0\x01]\0|\x01/gu, "")}）`);

function cellText(pieces, size) {
  const join = (least) =>
    pieces.map((piece, at) => {
      const gap = at ? (piece.start - pieces[at - 1].end) / size : 0;
      const isLatin = at && /[!-~]$/.test(pieces[at - 1].text) && /^[!-~]/.test(piece.text);
      return (gap > 0.4 || (piece.spaced && (isLatin || gap > least)) ? " " : "") + piece.text;
    }).join("").trim().replace(/ +/g, " ");
  // In a letter-spaced line, every character stands alone. A row of digits is no word.
  const loose = join(0).split(" ");
  const isSpacedOut = loose.length > 2 && loose.every((each) => each.length < 2) && 2 * loose.filter((each) => each > "\u2000").length > loose.length;
  return bracketed(isSpacedOut ? loose.join("") : join(0.18).replace(SPACED_OUT, (run) => run.replaceAll(" ", "")));
}

function lineOf(pieces) {
  const size = commonest(pieces, (each) => Math.round(2 * each.size) / 2);
  const cells = [[]];
  pieces.forEach((piece, at) => (at && piece.start - pieces[at - 1].end > 1.1 * size ? cells.push([piece]) : cells.at(-1).push(piece)));
  const texts = cells.map((cell) => cellText(cell, size));
  const { start, vertical, text: opening } = pieces[0];
  const { place } = pieces.reduce((a, b) => (b.size > a.size ? b : a));
  const indent = /^\u3000*/.exec(opening)[0].length * size;
  return { cells: texts, text: texts.join(" "), size, start: start + indent, end: pieces.at(-1).end, place, vertical, fonts: pieces.map((each) => each.font) };
}

/** `items` are pdf.js's, with their transforms from the top left of the page as it is shown. */
export function linesOf(items) {
  const lines = [];
  for (const piece of withRuby(withoutShadows(piecesOf(items)))) {
    const last = lines.at(-1)?.at(-1);
    const size = Math.max(piece.size, last?.size);
    const follows = last?.vertical === piece.vertical && Math.abs(piece.place - last.place) < 0.6 * size && piece.start > last.end - 1.1 * size;
    if (follows) lines.at(-1).push(piece);
    else lines.push([piece]);
  }
  return lines.map(lineOf);
}
