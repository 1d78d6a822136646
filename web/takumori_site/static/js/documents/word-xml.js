// Rewrites what mammoth would lose of a Word file: ruby, fields, shapes, automatic numbers and headings with no style.

import { DOMParser, XMLSerializer } from "@xmldom/xmldom";
import { commonest, couldBeHeading, levelsBySize } from "./headings.js";

const parse = (xml) => new DOMParser().parseFromString(xml ?? "<none/>", "text/xml");
const all = (node, name) => Array.from(node.getElementsByTagName(name));
const child = (node, name) => Array.from(node?.childNodes ?? []).find((each) => each.nodeName === name);
const at = (node, ...path) => path.reduce(child, node);
const valueAt = (node, ...path) => at(node, ...path)?.getAttribute("w:val") ?? undefined;
const textOf = (node) => (node ? all(node, "w:t").map((each) => each.textContent).join("") : "");
const byAttribute = (page, name, key) => new Map(all(page, name).map((each) => [each.getAttribute(key), each]));

function make(page, name, ...children) {
  const element = page.createElementNS(page.documentElement.namespaceURI, name);
  for (const each of children) element.appendChild(typeof each === "string" ? page.createTextNode(each) : each);
  return element;
}

function setProperty(paragraph, name, value) {
  const page = paragraph.ownerDocument;
  const properties = child(paragraph, "w:pPr") ?? paragraph.insertBefore(make(page, "w:pPr"), paragraph.firstChild);
  const element = properties.insertBefore(make(page, name), properties.firstChild);
  if (value) element.setAttributeNS(page.documentElement.namespaceURI, "w:val", value);
  return element;
}

function keepWords(page) {
  const replace = (node, name, ...children) => node.parentNode.replaceChild(make(page, name, ...children), node);
  for (const ruby of all(page, "w:ruby")) replace(ruby, "w:t", `${textOf(child(ruby, "w:rubyBase"))}（${textOf(child(ruby, "w:rt"))}）`);
  // Older files have ruby as an equation, whose code may be spread over several runs.
  let code = "";
  for (const each of all(page, "*")) {
    if (each.nodeName === "w:fldChar") code = "";
    if (each.nodeName !== "w:instrText") continue;
    const ruby = /\\o(?:\\a.)?\(\\s\\up ?\d+\((.*)\),(.*)\)/.exec((code += each.textContent));
    if (ruby) replace(each, "w:t", `${ruby[2]}（${ruby[1]}）`);
    if (ruby) code = "";
  }
  for (const each of all(page, "w:cr")) replace(each, "w:br");
  for (const each of all(page, "m:oMath")) replace(each, "w:r", make(page, "w:t", each.textContent));
  for (const name of ["w:fldSimple", "w:dir", "w:bdo", "m:oMathPara", "v:oval"]) {
    for (const each of all(page, name)) replace(each, "w:smartTag", ...Array.from(each.childNodes));
  }
}

const lettered = (letters) => (count) => [...letters][count - 1] ?? count;
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const KANJI = ["", ..."一二三四五六七八九"];
const inKanji = (count) => (count > 99 ? count : `${count > 19 ? KANJI[Math.floor(count / 10)] : ""}${count > 9 ? "十" : ""}${KANJI[count % 10]}`);
const NUMERALS = {
  decimalEnclosedCircle: lettered("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
  lowerLetter: lettered(LATIN),
  upperLetter: lettered(LATIN.toUpperCase()),
  lowerRoman: lettered(ROMAN),
  upperRoman: lettered(ROMAN.map((each) => each.toUpperCase())),
  aiueoFullWidth: lettered("アイウエオカキクケコサシスセソタチツテト"),
  irohaFullWidth: lettered("イロハニホヘトチリヌルヲワカヨタレソツネ"),
  japaneseCounting: inKanji,
  ideographDigital: inKanji,
};

/** Gives each numbered paragraph in turn its number. mammoth would count from 1 again after any other paragraph. */
function counter(numbering) {
  const [lists, kinds] = [byAttribute(numbering, "w:num", "w:numId"), byAttribute(numbering, "w:abstractNum", "w:abstractNumId")];
  const [counted, begun] = [new Map(), new Set()];
  return (id, depth) => {
    const list = lists.get(id);
    const kind = kinds.get(valueAt(list, "w:abstractNumId"));
    const levels = kind ? byAttribute(kind, "w:lvl", "w:ilvl") : new Map();
    const level = levels.get(String(depth));
    if (!level || valueAt(level, "w:numFmt") === "bullet") return undefined;
    const startOf = (at) => Number(valueAt(levels.get(String(at)), "w:start") ?? 1);
    const restart = !begun.has(`${id} ${depth}`) && valueAt(byAttribute(list, "w:lvlOverride", "w:ilvl").get(String(depth)), "w:startOverride");
    const counts = (counted.get(kind) ?? []).slice(0, depth + 1);
    counts[depth] = restart ? Number(restart) : (counts[depth] ?? startOf(depth) - 1) + 1;
    counted.set(kind, counts);
    begun.add(`${id} ${depth}`);
    const numeral = (at) => (NUMERALS[valueAt(levels.get(String(at)), "w:numFmt")] ?? String)(counts[at] ?? startOf(at));
    return (valueAt(level, "w:lvlText") ?? "").replace(/%(\d)/g, (_, place) => numeral(place - 1));
  };
}

export function mended(xml, stylesXml, numberingXml) {
  const [page, sheet] = [parse(xml), parse(stylesXml)];
  const styles = byAttribute(sheet, "w:style", "w:styleId");
  const usual = [...styles.values()].find((each) => each.getAttribute("w:default") === "1" && each.getAttribute("w:type") === "paragraph");
  const defaults = at(sheet.documentElement, "w:docDefaults", "w:rPrDefault");
  const numberOf = counter(parse(numberingXml));
  keepWords(page);

  const paragraphs = all(page, "w:p").map((node) => {
    const chain = [];
    let style = styles.get(valueAt(node, "w:pPr", "w:pStyle")) ?? usual;
    for (; style && !chain.includes(style); style = styles.get(valueAt(style, "w:basedOn"))) chain.push(style);
    const inherited = (own, ...path) => [own, ...chain, defaults].map((each) => valueAt(each, ...path)).find(Boolean);
    const runs = all(node, "w:r").map((run) => ({ run, text: textOf(run).trim() })).filter(({ text }) => text);
    const name = valueAt(chain[0], "w:name") ?? "";
    const outline = Number(inherited(node, "w:pPr", "w:outlineLvl") ?? 9);
    const list = inherited(node, "w:pPr", "w:numPr", "w:numId");
    return {
      node,
      text: textOf(node).trim(),
      size: Number(commonest(runs, ({ run }) => inherited(run, "w:rPr", "w:sz") ?? 20)),
      isBold: runs.every(({ run }) => at(run, "w:rPr", "w:b") && !/^(0|false)$/.test(valueAt(run, "w:rPr", "w:b"))),
      isTitle: /^title$/i.test(name),
      level: Number(/^heading (\d)$/i.exec(name)?.[1]) || (outline < 9 ? outline + 1 : 0),
      number: numberOf(list, Number(inherited(node, "w:pPr", "w:numPr", "w:ilvl") ?? 0)),
      standsAlone: node.parentNode.nodeName === "w:body" && !all(node, "w:br").some((each) => !each.getAttribute("w:type")),
    };
  }).filter(({ text }) => text);

  const hasTitle = paragraphs.some(({ isTitle }) => isTitle);
  const hasStyles = paragraphs.some(({ level }) => level);
  const { levelOf, deepest } = levelsBySize(paragraphs.filter(({ isTitle }) => !isTitle));
  const isBoldName = ({ isBold, text }) => isBold && text.length <= 30 && couldBeHeading(text) && !/[:：]/.test(text);
  const guessed = (each) => (each.standsAlone && !hasStyles ? levelOf(each) || (isBoldName(each) ? deepest : 0) : 0);
  for (const each of paragraphs) {
    const { node, number } = each;
    const level = each.level || guessed(each);
    if (level || each.isTitle) setProperty(node, "w:pStyle", `Heading${each.isTitle ? 1 : Math.min(6, level + hasTitle)}`);
    if (number === undefined) continue;
    // The first of two properties counts, and a list that does not exist is none.
    const none = setProperty(node, "w:numPr");
    for (const name of ["w:ilvl", "w:numId"]) none.appendChild(make(page, name)).setAttributeNS(page.documentElement.namespaceURI, "w:val", "0");
    node.insertBefore(make(page, "w:r", make(page, "w:t", `${number} `)), child(node, "w:pPr").nextSibling);
  }
  return new XMLSerializer().serializeToString(page);
}
