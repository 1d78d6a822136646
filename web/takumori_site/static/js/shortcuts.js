// Keyboard shortcuts. The frame lists its own under `#keys`: see `takumori_ui/shortcuts.py`.

import { setStatus } from "./device.js";
import { topDialog } from "./dialogs.js";
import { isComposing, isTextField } from "./fields.js";
import { root } from "./screen.js";

function chordOf({ key, ctrlKey, metaKey, shiftKey }) {
  // Without Ctrl, Shift is only how a layout reaches `?` or a digit.
  const held = ctrlKey || metaKey ? `mod+${shiftKey ? "shift+" : ""}` : "";
  return held + key.toLowerCase();
}

function pressed(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.repeat || event.altKey || isComposing(event) || document.getElementById("failure")) return;
  if (isTextField(target) || target instanceof HTMLSelectElement) {
    if (key === "Escape" && !topDialog()) target.blur();
    return;
  }
  if (!/^\S$/.test(key)) return;
  // No media query tells of a tablet's keyboard. This draws the keys before they are looked up.
  setStatus("keyboard", true);
  const binding = [...root.querySelectorAll("#keys > *")].find(({ dataset }) => dataset.key === chordOf(event));
  if (!binding) return;
  event.preventDefault();
  const { press, focus } = binding.dataset;
  const controls = press ? root.querySelectorAll(press) : [];
  (controls.length === 1 ? controls[0] : binding).click();
  if (focus) root.querySelector(focus)?.focus();
}

export const listenForShortcuts = () => addEventListener("keydown", pressed);
