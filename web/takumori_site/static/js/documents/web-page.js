// HTML as Markdown. It is parsed into a document of its own, which runs nothing and fetches nothing.

import Turndown from "turndown";
import { Refusal, faultOf } from "./refusal.js";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
/** Hidden panels, tabs and closed details are not among these: a scenario often sits in them. */
const NOT_TEXT = "script, noscript, template, iframe, audio, video, canvas, datalist, title, desc, rp";
const KEEPS_LINES = /white-space(-collapse)?\s*:\s*(pre|break-spaces)/i;
/** Noncharacters, which stand for the ends of bold text until its neighbours are known. */
const [BOLD, END_BOLD] = "\ufdd0\ufdd1";

const block = (text) => `\n\n${text}\n\n`;
const oneLine = (text) => text.trim().replace(/\s*\n\s*/g, " ");
const lettersIn = (text) => text.replace(/[^\p{L}\p{N}]+/gu, "").length;
const unbold = (text) => text.replace(/[\ufdd0\ufdd1]/g, "");

/** Even there, the page's policy would report each style, handler and base as a violation. So they get other names first. */
function parse(html) {
  const quiet = html.replace(/<\/?[a-z][^<>]*>/gi, (tag) =>
    tag
      .replace(/(?<=[\s"'/])(style|on[a-z]+)(?=\s*=)/gi, "data-$1")
      .replace(/^<style(?=[\s>])/i, "<noframes data-css")
      .replace(/^<\/style(?=[\s>])/i, "</noframes")
      .replace(/^<(base|link|meta)(?=[\s/>]).*/is, ""),
  );
  return new DOMParser().parseFromString(quiet, "text/html");
}

/** The elements whose line breaks show. */
function preformatted(page) {
  const found = [...page.querySelectorAll("[data-style]")].filter((each) => KEEPS_LINES.test(each.getAttribute("data-style")));
  for (const sheet of page.querySelectorAll("[data-css]")) {
    for (const rule of sheet.textContent.replace(/\/\*.*?\*\//gs, "").split("}")) {
      const [declarations, selector] = rule.split("{").reverse();
      try {
        if (KEEPS_LINES.test(declarations)) found.push(...page.querySelectorAll(selector));
      } catch {
        // A selector that this browser does not know matches nothing.
      }
    }
  }
  return found.filter((each) => !each.closest("pre, textarea"));
}

function breakLines(element) {
  for (const node of [...element.childNodes]) {
    if (node.nodeType === Node.ELEMENT_NODE && !node.matches("pre, textarea")) breakLines(node);
    if (node.nodeType !== Node.TEXT_NODE || !node.data.includes("\n")) continue;
    node.replaceWith(...node.data.split("\n").flatMap((line) => [element.ownerDocument.createElement("br"), line]).slice(1));
  }
}

/** Without their styles, tabs would run together, and so would the numbers in two labelled boxes. */
function separate(page) {
  const isNamed = (each) => /[a-z]{3}/.test(each.getAttribute("class") ?? "") && !each.hasAttribute("data-style");
  for (const each of page.querySelectorAll(":is(a, button, label, option, span, text) + *")) {
    const before = each.previousSibling;
    if (before.nodeType !== Node.ELEMENT_NODE) continue;
    const touches = /\w$/.test(before.textContent) && /^\w/.test(each.textContent);
    const areBoxes = touches && isNamed(before) && isNamed(each);
    if (before.localName === "span" ? areBoxes : before.localName === each.localName) each.before(" ");
  }
}

/** A table that only places things on the page. */
const isLayout = (table) =>
  Boolean(table.querySelector(`table, blockquote, pre, ${HEADINGS}`)) || [...table.rows].every((row) => row.cells.length < 2);

function pipeTable(table, textOf) {
  const rows = [...table.rows].map(() => []);
  [...table.rows].forEach((row, y) => {
    let x = 0;
    for (const cell of row.cells) {
      while (rows[y][x] !== undefined) x++;
      const span = Math.min(cell.colSpan, 30);
      for (const covered of rows.slice(y, y + (cell.rowSpan || rows.length))) for (let at = x; at < x + span; at++) covered[at] = "";
      rows[y][x] = textOf(cell);
    }
  });
  // Markdown drops the cells that the first row has no place for.
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const [head, ...rest] = rows.filter((row) => row.length).map((row) => `| ${Array.from({ length: width }, (_, x) => row[x] ?? "").join(" | ")} |`);
  return [head, `|${" --- |".repeat(width)}`, ...rest].join("\n");
}

function converter() {
  const service = new Turndown({ br: "", hr: "---" });
  // The result is read and edited as typed text is. Backslashes would spoil 1D6*5 and [目星].
  service.escape = (text) => text;
  const rule = (filter, replacement) => service.addRule("", { filter, replacement });
  const cells = new Map();
  const captions = new Map();

  rule(["a", "em", "i"], (content) => content);
  rule("img", (_, node) => (node.closest(HEADINGS)?.textContent.trim() === "" ? node.alt : ""));
  rule("input", (_, node) => (/^(text|number)$/.test(node.type) ? ` ${node.value} ` : ""));
  rule("rt", (content) => `（${content}）`);
  rule(["s", "del", "strike"], (content) => (content.includes("\n") ? content : `~~${content}~~`));
  rule(["b", "strong"], (content, node) => {
    const isPlain = content.includes("\n") || /font-weight:\s*(normal|400)/.test(node.getAttribute("data-style"));
    return isPlain ? content : BOLD + unbold(content) + END_BOLD;
  });
  rule(["summary", "legend"], (content) => block(content.trim()));
  rule("dt", (content) => `\n\n${content.trim()}\n`);
  rule("dd", (content) => `\n${content.trim()}\n`);
  rule(
    (node) => node.matches(`${HEADINGS}, [role=heading]`),
    (content, node) => {
      const level = Math.min(6, Math.max(1, Number(node.nodeName[1]) || Number(node.getAttribute("aria-level")) || 2));
      return block(`${"#".repeat(level)} ${oneLine(unbold(content)).replace(/^#+ /, "")}`);
    },
  );
  rule(["ul", "ol"], (content, node) => (node.parentNode.nodeName === "LI" ? `\n${content.trim()}\n\n` : block(content)));
  rule("li", (content, node) => {
    const mark = node.hasAttribute("data-number") ? `${node.getAttribute("data-number")}. ` : "- ";
    return `\n${mark}${content.trim().replace(/\n(?=.)/g, `\n${" ".repeat(mark.length)}`)}\n`;
  });
  rule("pre", (_, node) => {
    const text = node.textContent.replace(/^\n+|\s+$/g, "");
    const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
    // Some pages are one block of plain text, whose headings a fence would hide.
    return block(2 * text.length > node.ownerDocument.body.dataset.length ? text : `${fence}\n${text}\n${fence}`);
  });
  rule(["th", "td"], (content, node) => {
    cells.set(node, oneLine(unbold(content)).replaceAll("|", "\\|"));
    return block(content);
  });
  rule("caption", (content, node) => {
    captions.set(node.parentNode, block(content.trim()));
    return block(content.trim());
  });
  rule("table", (content, node) =>
    isLayout(node) ? block(content) : (captions.get(node) ?? "") + block(pipeTable(node, (cell) => cells.get(cell) ?? "")),
  );
  return service;
}

/** Bold is kept where Markdown would read it as bold, and where it cuts no number or dice in two. */
function withBold(text) {
  return text.replaceAll(END_BOLD + BOLD, "").replace(/\ufdd0([^\ufdd0\ufdd1]*)\ufdd1/g, (whole, words, at, all) => {
    const isClear = (inner, outer = " ") =>
      /\s/.test(outer) || (/[\p{L}\p{N}]/u.test(inner) && !/[\w+\-*/×／＋０-９]/.test(outer));
    const fits = words && !words.includes("*") && isClear(words[0], all[at - 1]) && isClear(words.at(-1), all[at + whole.length]);
    return fits ? `**${words}**` : words;
  });
}

function markdown(page, limit = Infinity) {
  for (const each of preformatted(page)) breakLines(each);
  for (const each of page.querySelectorAll(`${NOT_TEXT}, [data-css]`)) each.remove();
  if (lettersIn(page.body.textContent) > limit) throw new Refusal("too_long");
  for (const each of page.querySelectorAll("textarea, xmp")) {
    each.replaceWith(Object.assign(page.createElement("pre"), { textContent: each.textContent }));
  }
  for (const each of page.querySelectorAll("pre br")) each.replaceWith("\n");
  for (const each of page.querySelectorAll("pre :is(div, p)")) if (!each.textContent.endsWith("\n")) each.append("\n");
  for (const list of page.querySelectorAll("ol")) {
    let next = list.start;
    for (const item of list.querySelectorAll(":scope > li")) {
      if (item.hasAttribute("value")) next = item.value;
      item.setAttribute("data-number", next++);
    }
  }
  separate(page);
  // Japanese has no space where its source goes on to another line.
  for (const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const node = walker.currentNode;
    if (!node.parentNode.closest("pre")) node.data = node.data.replace(/(?<=[、。])\n[ \t\n]*(?=[^\0-~])/g, "");
  }
  page.body.dataset.length = page.body.textContent.length;
  return unbold(withBold(converter().turndown(page.body))).replaceAll("\u00a0", " ").replace(/\n[ \n]*\n/g, "\n\n").trim();
}

/** A file states its own encoding, as Japanese pages in Shift_JIS do. */
function decode(bytes) {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, 4096));
  const stated = /^(?!ï»¿).*?<meta[^>]+charset\s*=\s*["']?([\w-]+)/is.exec(head)?.[1];
  try {
    return new TextDecoder(stated ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("encoding");
  }
}

/** The `Conversion` of a file's bytes, or of the HTML that was made of a Word file. */
export function fileText(html, limits) {
  try {
    const page = parse(typeof html === "string" ? html : decode(html));
    return { text: markdown(page, limits.characters) };
  } catch (error) {
    return faultOf(error);
  }
}

/** Editors and code viewers offer coloured HTML too. What they show is already text for a program to read. */
function isSource(page, plain) {
  const hashes = plain.match(/^#{1,6} \S/gm)?.length ?? 0;
  const isMarkdown = hashes > 0 && hashes >= page.querySelectorAll(HEADINGS).length;
  const isData = /^\s*(```|\[?\s*\{\s*"|<\?xml|<character)|\{\s*"(kind|takumori)"\s*:/.test(plain);
  const hasStructure = page.querySelector(`${HEADINGS}, blockquote, ruby, li + li`) || [...page.querySelectorAll("table")].some((each) => !isLayout(each));
  return isMarkdown || isData || /^\|? ?:?-{3,}:? ?\|/m.test(plain) || !hasStructure;
}

/** What to put between `before` and `after`. A heading, a list or a table has to have its lines to itself. */
export function pastedText(html, plain, before, after) {
  const page = parse(html);
  if (isSource(page, plain)) return plain;
  const text = markdown(page);
  if (lettersIn(text) < 0.9 * lettersIn(plain)) return plain;
  const isBlock = (line) => /^\s*(#+ |[->|`]|\d+\. )/.test(line);
  const lines = text.split("\n");
  const lead = isBlock(lines[0]) && /[^\n]$/.test(before) ? "\n\n" : "";
  return lead + text + (isBlock(lines.at(-1)) && after && !after.startsWith("\n\n") ? "\n\n" : "");
}
