// What the user does on the last screen while Python starts: it is acknowledged now, and done once later.

import { isPlainEnter } from "./events.js";
import { isInvitation } from "./invitation.js";
import { follow } from "./keys.js";
import { root } from "./screen.js";
import { send } from "./session.js";

const commandLine = () => root.querySelector("[data-testid=command]");

/** Starts recording, and returns the function that replays the record on the live frame, given the fragment that Python got. */
export function recordEarlyInput() {
  const shownFor = location.hash;
  const listening = new AbortController();
  const on = (type, listener) => root.addEventListener(type, listener, { signal: listening.signal });
  /** By control, so that tapping again out of impatience does not roll twice. */
  const wishes = new Map();
  let text;
  let typedSinceWish = false;

  function forget() {
    for (const element of wishes.keys()) element.removeAttribute("aria-busy");
    wishes.clear();
  }

  function wish(element, attribute) {
    // An invitation takes one answer, the last.
    if (isInvitation(shownFor)) forget();
    element.setAttribute("aria-busy", "true");
    wishes.set(element, { keyIn: follow(element, attribute, root), attribute, text: commandLine()?.value });
    typedSinceWish = false;
  }

  on("click", (event) => {
    const button = event.target.closest("[data-early][data-tap]");
    if (button) wish(button, "data-tap");
    else if (event.target.matches("input")) event.preventDefault();
  });
  on("keydown", (event) => {
    if (event.target === commandLine() && event.target.dataset.enter && isPlainEnter(event)) wish(event.target, "data-enter");
  });
  // Other fields would lose what is typed into them, so they take nothing yet.
  on("beforeinput", (event) => event.target === commandLine() || event.preventDefault());
  on("input", (event) => {
    if (event.target !== commandLine()) return;
    text = event.target.value;
    typedSinceWish = true;
  });

  function type(value) {
    const field = commandLine();
    if (!field || value === undefined) return;
    if (field.value !== value) field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  return function replay(fragment) {
    listening.abort();
    // A second link may have been opened in this tab meanwhile, and nobody has seen its question.
    if (isInvitation(fragment) && fragment !== shownFor) forget();
    for (const wished of wishes.values()) {
      type(wished.text);
      const key = wished.keyIn(root);
      if (key !== undefined) send("handle", key, wished.attribute === "data-enter" ? wished.text : "");
    }
    if (typedSinceWish) type(text);
  };
}
