// Paints a frame by morphing the page, which keeps focus, scrolling and half-typed Japanese.

import { Idiomorph } from "idiomorph";
import { syncDialogs, topDialog } from "./dialogs.js";
import { underCover } from "./double-tap.js";
import { isBeingTyped, revisionOf, selectLine, uncommitted } from "./fields.js";
import { holdPlace } from "./reader.js";

export const root = document.getElementById("app");
const announcer = document.getElementById("announcer");
const themeColour = document.querySelector("meta[name=theme-color]");

const HAS_OWN_STATE = "input, textarea, select, option, details";

/** Frames are parsed here. Given a string, idiomorph would make a new document for each. */
const parser = document.createElement("template");

let shown = {};
/** How Python last wanted each <details>. The user's choice stands until that changes. */
let declaredOpen = new WeakMap();
/** The elements that asked for focus or scrolling in the last frame, with what they stood for. */
const marked = { "data-autofocus": new Map(), "data-reveal": new Map(), "data-select": new Map() };
/** How far each `data-place` was scrolled when it was last shown. */
const places = new Map();

export function paint(frame) {
  const moved = frame.route !== shown.route;
  if (moved) declaredOpen = new WeakMap();
  const page = document.documentElement;
  const restyled = frame.theme !== shown.theme || frame.game !== shown.game;
  if (restyled) Object.assign(page.dataset, { theme: frame.theme, game: frame.game });
  if (page.lang !== frame.language) page.lang = frame.language;
  if (document.title !== frame.title) document.title = frame.title;
  document.getElementById("boot")?.remove();

  const left = root.querySelector("[data-place]");
  const place = left?.dataset.place;
  if (left) places.set(place, left.scrollTop);
  const keepReading = holdPlace();
  if (moved || frame.html !== shown.html || root.contains(document.activeElement)) underCover(() => morph(frame.html));
  if (moved && shown.route) scrollTo(0, 0);
  newlyMarked("data-autofocus", moved)?.focus();
  keepReading();
  const revealed = newlyMarked("data-reveal", moved);
  revealed?.scrollIntoView({ block: "centred" in revealed.dataset ? "center" : "nearest" });
  const entered = root.querySelector("[data-place]");
  if (entered && entered.dataset.place !== place) entered.scrollTop = places.get(entered.dataset.place) ?? 0;
  selectLine(newlyMarked("data-select", moved));
  if (restyled) requestAnimationFrame(() => (themeColour.content = getComputedStyle(document.body).backgroundColor));
  shown = frame;
}

/** Most of a frame is as it was, and the browser compares far faster than a morph can. */
const isUnchanged = (old, next) =>
  old.isEqualNode(next) && !old.matches?.(HAS_OWN_STATE) && !old.querySelector?.(HAS_OWN_STATE);

function morph(html) {
  const focused = document.activeElement;
  const typing = isBeingTyped(focused);
  const revision = typing && revisionOf(focused);
  let wanted;

  function beforeNodeMorphed(old, next) {
    if (isUnchanged(old, next)) return false;
    if (old === focused) wanted = next.value;
    if (old.nodeName === "DETAILS") {
      const declared = next.open;
      if (declaredOpen.get(old) === declared) next.open = old.open;
      declaredOpen.set(old, declared);
    }
    if (old.nodeName === "DIALOG") next.toggleAttribute("open", old.open);
    if (old.classList?.contains("holding") && "hold" in next.dataset) next.classList.add("holding");
  }

  if (announcer.parentNode !== document.body) document.body.append(announcer);
  parser.innerHTML = `<div id="${root.id}">${html}</div>`;
  // Taking the focus away has the page laid out. In the middle of a morph, that work would be done twice.
  for (const dialog of root.querySelectorAll("dialog[id]")) if (!parser.content.getElementById(dialog.id)) dialog.remove();
  const callbacks = { beforeNodeMorphed, beforeAttributeUpdated: (_, element) => element !== root };
  Idiomorph.morph(root, parser.content.firstChild, { ignoreActiveValue: typing, callbacks });

  if (typing && wanted !== undefined && revisionOf(focused) !== revision) {
    if (focused.value !== wanted) focused.value = wanted;
    uncommitted.delete(focused);
  }
  for (const details of root.querySelectorAll("details")) {
    if (!declaredOpen.has(details)) declaredOpen.set(details, details.open);
  }
  syncDialogs(root, focused);
}

/** The last element with this attribute that did not have it in the frame before. */
function newlyMarked(attribute, moved) {
  const before = moved ? new Map() : marked[attribute];
  // In the document, words come and go as it scrolls.
  const elements = [...root.querySelectorAll(`[${attribute}]:not(#document *)`)];
  const now = new Map(elements.map((element) => [element, `${element.id}\n${element.getAttribute(attribute)}`]));
  marked[attribute] = now;
  return elements.findLast((element) => before.get(element) !== now.get(element));
}

export function announce(text) {
  // Behind a modal dialog everything is inert, live regions too. A region that has just moved needs a moment.
  const dialog = topDialog();
  dialog?.append(announcer);
  // A new node is read out even when it says the same as the last.
  const say = () => announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  if (dialog) setTimeout(say, 100);
  else say();
}
