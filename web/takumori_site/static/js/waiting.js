// What the user does on the last screen while Python starts: it is acknowledged now, and done once later.

import { isPlainEnter } from "./events.js";
import { follow } from "./keys.js";
import { root } from "./screen.js";
import { send } from "./session.js";

const commandLine = () => root.querySelector("[data-testid=command]");

/** Starts recording, and returns the function that replays the record on the live frame. */
export function recordEarlyInput() {
  const listening = new AbortController();
  const on = (type, listener) => root.addEventListener(type, listener, { signal: listening.signal });
  /** By control, so that tapping again out of impatience does not roll twice. */
  const wishes = new Map();
  let text;
  let typedSinceWish = false;

  function wish(element, attribute) {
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

  return function replay() {
    listening.abort();
    for (const wished of wishes.values()) {
      type(wished.text);
      const key = wished.keyIn(root);
      if (key !== undefined) send("handle", key, wished.attribute === "data-enter" ? wished.text : "");
    }
    if (typedSinceWish) type(text);
  };
}
