// A Word file as HTML, made away from the page's thread.

import JSZip from "jszip";
import mammoth from "mammoth";
import { Refusal, faultOf } from "./refusal.js";
import { mended } from "./word-xml.js";

/** In characters. Word wraps each character of text in up to a hundred of XML. */
const XML_LIMIT = 64 * 1024 * 1024;
const HAS_TEXT = /^word\/(document\d*|footnotes|endnotes)\.xml$/;

/** The parts that hold text, by name. Pictures are never unpacked. */
async function partsOf(bytes) {
  const parts = new Map();
  let room = XML_LIMIT;
  for (const file of (await JSZip.loadAsync(bytes)).file(/\.(xml|rels)$/)) {
    let text = "";
    await new Promise((resolve, reject) => {
      const stream = file.internalStream("string");
      const add = (chunk) => ((room -= chunk.length) < 0 ? reject(new Refusal("too_long"), stream.pause()) : (text += chunk));
      stream.on("data", add).on("error", reject).on("end", resolve).resume();
    });
    parts.set(file.name, text.replace(/^\ufeff/, ""));
  }
  return parts;
}

async function toHtml(bytes) {
  const parts = await partsOf(bytes);
  const zip = new JSZip();
  for (const [name, xml] of parts) {
    zip.file(name, HAS_TEXT.test(name) ? mended(xml, parts.get("word/styles.xml"), parts.get("word/numbering.xml")) : xml);
  }
  const { value } = await mammoth.convertToHtml(
    { arrayBuffer: await zip.generateAsync({ type: "arraybuffer" }) },
    {
      convertImage: () => [],
      includeEmbeddedStyleMap: false,
      styleMap: ["p[style-name='Quote'] => blockquote > p:fresh", "p[style-name='Intense Quote'] => blockquote > p:fresh"],
    },
  );
  return value.replace(/ ?<a href="#(foot|end)note-ref-\d+">↑<\/a>/g, "");
}

onmessage = ({ data }) => toHtml(data.bytes).then((html) => postMessage({ html }), (error) => postMessage({ step: faultOf(error) }));
