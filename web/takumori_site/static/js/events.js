// Turns what the user does into calls of `App.handle`, by the keys in `data-*` attributes.

import { listenForCodes } from "./codes.js";
import { onDismiss } from "./dialogs.js";
import { paste, upload } from "./documents/index.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { isComposing, isTextField, uncommitted, valueOf } from "./fields.js";
import { onHold } from "./hold.js";
import { root } from "./screen.js";
import { freeze, keyOf, send, thaw } from "./session.js";
import { listenForShortcuts } from "./shortcuts.js";
import { PREFIX, SCREEN_KEY } from "./storage.js";
import { onHide } from "./timing.js";

function handle(control, attribute, value = "") {
  const key = keyOf(control, attribute);
  if (key !== undefined) send("handle", key, value);
}

export const isPlainEnter = (event) => event.key === "Enter" && !isComposing(event);

/** Some keyboards never stop composing, and a tap must act on the text that is in view. */
const composing = new WeakSet();

function commit(field = document.activeElement) {
  if (!uncommitted.delete(field)) return;
  if (composing.delete(field)) handle(field, "data-input", field.value);
  handle(field, "data-change", field.value);
}

/** An action comes after whatever has been typed so far, and is painted together with it. */
function act(control, attribute, value) {
  freeze();
  commit();
  handle(control, attribute, value);
  thaw();
}

function typed(event) {
  const { target } = event;
  if (isTextField(target)) uncommitted.add(target);
  if (event.isComposing) return void composing.add(target);
  composing.delete(target);
  handle(target, "data-input", valueOf(target));
}

export function listen() {
  ignoreDoubleTaps();
  listenForCodes();
  listenForShortcuts();
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-tap]");
    if (button) act(button, "data-tap");
    // A checkbox or a link has yet to act, and a frame painted now would undo that.
    else if (target.closest("a, button")) commit();
  });
  root.addEventListener("input", typed);
  root.addEventListener("paste", paste);
  root.addEventListener("compositionend", typed);
  root.addEventListener("change", ({ target }) => {
    if ("file" in target.dataset) upload(target);
    else if (isTextField(target)) commit(target);
    else act(target, "data-change", valueOf(target));
  });
  // A short number is typed anew, not mended.
  root.addEventListener("focusin", ({ target }) => target.matches("[data-overtype] input[inputmode]") && target.select());
  root.addEventListener("focusout", ({ target }) => commit(target));
  root.addEventListener("keydown", (event) => {
    const { target } = event;
    if (!("enter" in target.dataset) || !isPlainEnter(event)) return;
    event.preventDefault();
    act(target, "data-enter", target.value);
  });
  root.addEventListener("submit", (event) => event.preventDefault());
  onHold(root, (element) => act(element, "data-hold"));
  onDismiss(root, (dialog) => act(dialog, "data-close"));

  // A press takes the focus from a field, whose new value may move the very button that is being pressed.
  // Touches send mouse events too. A <select> keeps the release to itself.
  root.addEventListener("mousedown", ({ button, target }) => {
    if (button === 0 && uncommitted.has(document.activeElement) && !target.closest("select")) freeze();
  });
  for (const end of ["mouseup", "dragend", "blur"]) addEventListener(end, () => setTimeout(thaw));

  onHide(() => commit());
  addEventListener("popstate", () => commit());
  addEventListener("storage", ({ key }) => {
    if (key === null || (key.startsWith(PREFIX) && key !== SCREEN_KEY)) send("storage_changed");
  });
  // A page that comes back from the back-forward cache has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && send("storage_changed"));
}
