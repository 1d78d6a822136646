// The loop between the page and Python: pass on an event, ask for a frame, paint it.

import { followFrame } from "./codes.js";
import { rememberScreen } from "./early.js";
import { follow } from "./keys.js";
import { reportFault } from "./messages.js";
import { playCue } from "./moments.js";
import { followReader } from "./reader.js";
import { announce, paint, root } from "./screen.js";

let python;
/** The fragment that Python knows of. While the address differs, a `hashchange` is on its way. */
let fragment;
let painting = false;
let frozen = false;
let unpainted;

export const isConnected = () => Boolean(python);

/** The games of this phone's tables, with spaces between their ids. */
export const gamesPlayed = () => python.call("games");

/** Shows the first frame. Unlike later faults, one in here means that the start has failed. */
export function connect(call, render) {
  fragment = location.hash;
  call("navigate", fragment);
  show(render(), "replaceState");
  python = { call, render };
  followReader((view, positions) => send("handle", view.dataset.scrolled, positions));
  addEventListener("hashchange", () => send("navigate", (fragment = location.hash)));
}

/** Calls the app, by one of the names in `browser.start`, and renders unless it says false. With no name it only renders. */
export function send(name, ...values) {
  if (!python) return;
  // Removing a focused field fires its `change` in the middle of a morph.
  if (painting) return queueMicrotask(() => send(name, ...values));
  try {
    if (name && python.call(name, ...values) === false) return;
    // A redirect takes the place of the address that led to it, or Back would never get past it.
    show(python.render(), name === "navigate" ? "replaceState" : "pushState");
  } catch (error) {
    reportFault(error);
  }
}

function show([html, title, language, theme, game, route, announcement, live, cue], historyMethod) {
  if (location.hash === fragment && new URL(route, location.href).hash !== fragment) {
    history[historyMethod](null, "", route);
    fragment = location.hash;
  }
  document.documentElement.toggleAttribute("data-live", Boolean(live));
  const frame = { html, title, language, theme, game, route };
  rememberScreen(frame);
  unpainted = { frame, announcement: announcement || unpainted?.announcement, cue: cue || unpainted?.cue };
  if (!frozen) thaw();
}

/** A control's key as Python knows it, which may be in a frame that is not on the screen yet. */
export function keyOf(control, attribute) {
  if (!unpainted || !control.hasAttribute(attribute)) return control.getAttribute(attribute) ?? undefined;
  const newest = Object.assign(document.createElement("template"), { innerHTML: unpainted.frame.html });
  return follow(control, attribute, root)(newest.content);
}

/** Keeps the page still under a finger, while Python goes on. */
export function freeze() {
  frozen = true;
}

export function thaw() {
  frozen = false;
  if (!unpainted) return;
  const { frame, announcement, cue } = unpainted;
  unpainted = undefined;
  painting = true;
  try {
    // First, so that a layout which the painting forces is not made stale at once.
    if (cue) playCue(cue);
    paint(frame);
    if (announcement) announce(announcement);
    followFrame();
  } finally {
    painting = false;
  }
}
