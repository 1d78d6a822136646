// Turns web pages, Word files and PDFs into text. The libraries for each load when it is first needed.

import { BASE } from "../app-cache.js";
import { keyOf, send } from "../session.js";
import { reportFault } from "../messages.js";

/** One more than Python accepts, so that it can refuse a huge choice without reading all of it. */
const FILE_BYTES = 64 * 1024 * 1024 + 1;
const HAS_STRUCTURE = /<(h[1-6]|table|li|blockquote|ruby)\b/i;
/** Chromium takes seconds to type more lines than this. */
const TYPED_LINES = 200;

/** A browser remembers a failed import, so one is made only of what can be fetched. */
async function webPage() {
  const address = `${BASE}web-page.js`;
  await (await fetch(address)).blob();
  return import(address);
}

/** A control that takes several files gives Python a list of them. */
export async function upload(input) {
  const files = [];
  let room = FILE_BYTES;
  try {
    for (const file of input.files) {
      files.push([file.name, new Uint8Array(await file.slice(0, room).arrayBuffer())]);
      room -= Math.min(room, file.size);
    }
    const key = files.length && input.isConnected ? keyOf(input, "data-file") : undefined;
    if (key !== undefined) send(...(input.multiple ? ["upload_all", key, files] : ["upload", key, ...files[0]]));
  } catch (error) {
    reportFault(error);
  }
  // Otherwise choosing the same file again would be no change.
  input.value = "";
}

let running;

/** Sends `Conversion`s until one has a text or a fault, or Python calls `stopConverting`. */
export function convert(kind, bytes, characters, pages) {
  stopConverting();
  const limits = { characters, pages };
  const job = (running = {});
  const tell = (step) => running === job && send("converted", step);
  const unavailable = () => tell({ fault: "unavailable" });
  const fromHtml = (html) => webPage().then(({ fileText }) => tell(fileText(html, limits)), unavailable);
  if (kind === "html") return void fromHtml(bytes);
  job.worker = new Worker(`${BASE}${kind}-worker.js`, { type: "module" });
  job.worker.onerror = unavailable;
  job.worker.onmessage = ({ data: { step, html } }) => (step ? tell(step) : html !== undefined && fromHtml(html));
  job.worker.postMessage({ bytes, limits }, [bytes.buffer]);
}

export function stopConverting() {
  running?.worker?.terminate();
  running = undefined;
}

/** A web page's headings, lists and tables are only in the clipboard's HTML. Any other paste is left to the browser. */
export async function paste(event) {
  const { target: field, clipboardData } = event;
  if (!("pages" in field.dataset)) return;
  const [html, plain] = ["html", "plain"].map((type) => clipboardData.getData(`text/${type}`));
  if (!HAS_STRUCTURE.test(html) || !plain.trim().includes("\n")) return;
  event.preventDefault();
  const around = () => [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
  const text = await webPage().then(({ pastedText }) => pastedText(html, plain, ...around())).catch(() => plain);
  insert(field, text.replace(/\r\n?/g, "\n"));
}

function insert(field, text) {
  const isFocused = document.activeElement === field;
  // Only typing enters the field's own undo history.
  if (isFocused && text.split("\n").length <= TYPED_LINES && document.execCommand("insertText", false, text)) return;
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  for (const type of isFocused ? ["input"] : ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}
