// A PDF's text. Both halves of pdf.js run here, so that the page's thread has none of it, nor its polyfills.

import "./pdf-no-canvas.js";
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { Util, getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { linesOf } from "./pdf-lines.js";
import { proseOf } from "./pdf-prose.js";
import { Refusal, faultOf } from "./refusal.js";

/** Each report has the page drawn again. */
const REPORT_MS = 100;
/** pdf.js goes on without a font whose map it cannot get, and the font's text would be missing. */
let lacking;

class CMapReaderFactory {
  async fetch({ name }) {
    const response = await fetch(`cmaps/${encodeURIComponent(name)}.bcmap`).catch(() => {});
    if (response?.ok) return { cMapData: new Uint8Array(await response.arrayBuffer()), isCompressed: true };
    throw (lacking = new Refusal(response ? "fonts" : "unavailable"));
  }
}

async function read({ bytes, limits }) {
  const options = { CMapReaderFactory, isEvalSupported: false, useWorkerFetch: false, useWasm: false, disableFontFace: true, verbosity: 0 };
  const pdf = await getDocument({ data: bytes, ...options }).promise.catch((error) => {
    throw error.name === "PasswordException" ? new Refusal("locked") : error;
  });
  const total = pdf.numPages;
  if (total > limits.pages) throw new Refusal("too_many_pages");
  const pages = [];
  let [length, reported] = [0, 0];
  for (let done = 0; done < total; done++) {
    if (Date.now() > reported + REPORT_MS) {
      postMessage({ step: { done, total } });
      reported = Date.now();
    }
    const page = await pdf.getPage(done + 1);
    const { width, height, transform } = page.getViewport({ scale: 1 });
    const { items } = await page.getTextContent();
    if (lacking) throw lacking;
    const lines = linesOf(items.map((item) => ({ ...item, transform: Util.transform(transform, item.transform) })));
    pages.push({ width, height, lines });
    length += lines.reduce((sum, line) => sum + line.text.length, 0);
    // Running heads are yet to go, so Python has the last word on the length.
    if (length > 1.2 * limits.characters) throw new Refusal("too_long");
    page.cleanup();
  }
  const { text, blank } = proseOf(pages);
  if (!text) throw new Refusal("scan");
  if (3 * text.match(/[〓\p{Co}]/gu)?.length > text.length) throw new Refusal("fonts");
  return { text, blank };
}

onmessage = ({ data }) => read(data).catch(faultOf).then((step) => postMessage({ step }));
