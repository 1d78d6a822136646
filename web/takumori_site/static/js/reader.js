// Python draws only a stretch of the document, between two blanks that stand for the rest. This keeps the words still
// when the stretch changes, and tells Python where the reader is: see `takumori_ui/book/reader.py`.

import { afterPaint, onHide } from "./timing.js";

const SETTLED_MS = 150;
const READ_MS = 1500;
/** How far down the view a section counts as visited. */
const READING_LINE = 0.6;

const root = document.getElementById("app");
const find = () => document.getElementById("document");
const topOf = (element, view) => element.getBoundingClientRect().top - view.getBoundingClientRect().top;
const blocksOf = (view) => [...view.querySelectorAll("[data-at]")];
const drawnOf = (view) => view.dataset.drawn.split(" ").map(Number);

/** Python keeps the block at the top. How far into it the view was lasts only while the page does. */
let reported = {};
/** The blank above, and how many pixels a character takes. */
let above = 0;
let density = 1;
/** Where the page itself has scrolled to, which is no news. */
let placed;
let touched;
let width;

function setBlanks(view, wanted) {
  const [start, end, length] = drawnOf(view);
  if (end > start) density = view.firstElementChild.offsetHeight / (end - start);
  above = start === 0 ? 0 : wanted > 0 ? wanted : start * density;
  // On the root, whose attributes no frame touches.
  root.style.setProperty("--above", `${above}px`);
  root.style.setProperty("--below", `${(length - end) * density}px`);
}

function scrollBy(view, pixels) {
  if (Math.abs(pixels) < 1) return;
  view.scrollTop += pixels;
  placed = view.scrollTop;
}

function goToPlace(view, jumped) {
  const at = Number(view.dataset.reading);
  const blocks = blocksOf(view);
  const block = blocks.findLast((each) => each.dataset.at <= at) ?? blocks[0];
  setBlanks(view, 0);
  if (!block) return;
  scrollBy(view, topOf(block, view) - (!jumped && reported.at === at ? reported.top : 0));
  if (jumped) keepInView(view, block.querySelector("mark"));
}

/** Its top matters most, if it is taller than the view. */
function keepInView(view, element) {
  if (!element?.isConnected) return;
  const top = topOf(element, view);
  scrollBy(view, Math.max(0, Math.min(top, top + element.offsetHeight + 8 - view.clientHeight)));
}

let lastJump;
let tell = () => {};

/** Call it before a frame is painted, and its result after. */
export function holdPlace() {
  const old = find();
  const leaves = old ? [...old.querySelectorAll(".leaves > [id]")] : [];
  const anchor = leaves.find((leaf) => topOf(leaf, old) + leaf.offsetHeight > 0 && topOf(leaf, old) < old.clientHeight);
  const [id, top, drawn] = [anchor?.id, anchor && topOf(anchor, old), old?.dataset.drawn];
  const [scrolled, height] = [old?.scrollTop, old?.clientHeight];

  return () => {
    const view = find();
    if (!view) return;
    const jumped = lastJump !== undefined && view.dataset.jump !== lastJump;
    const kept = view === old && !jumped && width === view.clientWidth && id && document.getElementById(id);
    [lastJump, width] = [view.dataset.jump, view.clientWidth];
    if ("landing" in view.dataset) afterPaint(() => view.isConnected && "landing" in view.dataset && tell(view, view.dataset.reading));
    if (!kept) return goToPlace(view, jumped);
    // The blank gives way rather than the scroll, which on iOS would stop a fling.
    if (view.dataset.drawn !== drawn) setBlanks(view, above + top - topOf(kept, view) + scrolled - view.scrollTop);
    scrollBy(view, topOf(kept, view) - top);
    if (view.clientHeight < height && touched?.isConnected && topOf(touched, view) < height) keepInView(view, touched);
  };
}

/** The block at this height of the view. In a blank, a guess at what stands there. */
function positionAt(view, y) {
  const [start, end, length] = drawnOf(view);
  const leaves = view.firstElementChild;
  const into = y - topOf(leaves, view);
  if (into < 0 && start > 0) return { at: Math.round(start * Math.max(0, 1 + into / above)), top: 0 };
  const past = into - leaves.offsetHeight;
  if (past > 0 && end < length) return { at: Math.min(length - 1, Math.round(end + past / density)), top: 0 };
  const block = blocksOf(view).findLast((each) => topOf(each, view) <= y + 1);
  return block ? { at: Number(block.dataset.at), top: topOf(block, view) } : { at: start, top: 0 };
}

export function followReader(send) {
  tell = send;
  // The last screen may have been painted before Python started.
  if (find()?.matches("[data-landing]")) afterPaint(() => holdPlace()());
  let settling, reading, frame;

  function report(hasRead = false) {
    settling = clearTimeout(settling);
    const view = find();
    if (!view) return;
    reported = positionAt(view, 0);
    const atEnd = view.scrollTop + view.clientHeight >= view.scrollHeight - 1;
    const readTo = hasRead ? ` ${positionAt(view, view.clientHeight * (atEnd ? 1 : READING_LINE)).at}` : "";
    if (readTo || reported.at !== Number(view.dataset.reading)) tell(view, `${reported.at}${readTo}`);
  }

  function drawAhead() {
    frame = undefined;
    const view = find();
    if (!view) return;
    const [start, end, length] = drawnOf(view);
    const top = topOf(view.firstElementChild, view);
    const bottom = top + view.firstElementChild.offsetHeight;
    if ((start > 0 && top > -view.clientHeight) || (end < length && bottom < 2 * view.clientHeight)) report();
  }

  root.addEventListener("scroll", ({ target }) => {
    if (target.id !== "document" || target.scrollTop === placed) return;
    placed = undefined;
    frame ??= requestAnimationFrame(drawAhead);
    clearTimeout(settling);
    clearTimeout(reading);
    settling = setTimeout(report, SETTLED_MS);
    reading = setTimeout(report, READ_MS, true);
  }, { capture: true, passive: true });

  root.addEventListener("click", (event) => {
    const { target } = event;
    clearTimeout(reading);
    const inside = target.closest("#document");
    touched = inside && target.closest("[data-tap]");
    // Dragging over words to copy them is no tap on their paragraph.
    if (touched?.matches(".block") && event.detail && !getSelection().isCollapsed) return event.stopPropagation();
    if (settling) report();
    // The dock is the whole document away by Tab, so the keys go there and come back.
    if (target.matches(".pick")) setTimeout(() => root.querySelector("#dock .selection button")?.focus());
    if (target.closest(".selection") && !event.detail) {
      const last = [...root.querySelectorAll('.pick[aria-pressed="true"]')].at(-1);
      setTimeout(() => root.contains(document.activeElement) || (root.querySelector("#dock .selection button") ?? last)?.focus());
    }
  }, true);

  addEventListener("resize", () => {
    const view = find();
    if (!view || view.clientWidth === width) return;
    width = view.clientWidth;
    goToPlace(view, false);
  });
  onHide(() => settling && report());
}
