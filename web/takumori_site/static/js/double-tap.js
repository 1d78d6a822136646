// One tap is one action. A finger that comes down twice must not press what the first tap brought under it,
// so for a moment that spot is covered. The rest of the screen takes taps as ever.

import { topDialog } from "./dialogs.js";
import { isComposing } from "./fields.js";
import { nameOf } from "./keys.js";
import { afterPaint } from "./timing.js";

const DOUBLE_TAP_MS = 350;
/** However long Python took, the cover outlasts the taps that queued up meanwhile. */
const AFTER_PAINT_MS = 100;
const REACH_PX = 32;

const ACTS = "[data-tap], a, dialog";
/** Made to be tapped in quick succession. */
const REPEATS = "[data-tap][data-repeats], :is([data-repeats], .keypad, .stepper) [data-tap]";

/** An element, so that hit testing sees it: nothing under it lights up, and automation waits for it to go. */
const cover = Object.assign(document.createElement("div"), { id: "tap-cover" });
let spot;

/** Runs `change`, which may replace the dialog that the cover lies in. Outside the top one it would be inert. */
export function underCover(change) {
  cover.remove();
  change();
  if (spot) (topDialog() ?? document.body).append(cover);
}

function coverUp({ clientX: x, clientY: y, timeStamp }) {
  const mine = { x, y };
  Object.assign(cover.style, { left: `${x - REACH_PX}px`, top: `${y - REACH_PX}px`, padding: `${REACH_PX}px` });
  underCover(() => (spot = mine));
  const lift = () => spot === mine && underCover(() => (spot = undefined));
  afterPaint(() => setTimeout(lift, Math.max(AFTER_PAINT_MS, timeStamp + DOUBLE_TAP_MS - performance.now())));
}

/** Goes by the point, because a dialog carries the cover along while it slides in. */
const isCovered = ({ clientX: x, clientY: y }) => Boolean(spot) && Math.max(Math.abs(x - spot.x), Math.abs(y - spot.y)) < REACH_PX;

/** Enter acts once too, though it is held or bounces. A blank command line would repeat its last command. */
function ignoreDoubleEnters() {
  let last = -Infinity;
  addEventListener("input", () => (last = -Infinity), true);
  addEventListener("keydown", (event) => {
    const { key, target, timeStamp, repeat } = event;
    if (key !== "Enter" || isComposing(event) || target.matches(`textarea, ${REPEATS}`)) return;
    const submits = target.matches("[data-enter]");
    if (repeat || (submits && timeStamp - last < DOUBLE_TAP_MS)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (submits) last = timeStamp;
  }, true);
}

export function ignoreDoubleTaps() {
  ignoreDoubleEnters();
  let isSecond = false;
  let pressed;

  function swallow(event) {
    // A click from the keyboard has no `detail`.
    if (!isSecond || (event.type === "click" && !event.detail)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const repeaterName = (element) => {
    const control = element?.closest(REPEATS);
    return control ? nameOf(control) : undefined;
  };

  addEventListener("pointerdown", (event) => (isSecond = isCovered(event)), true);
  for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, swallow, true);

  // The control is noted before the app has acted, and compared after.
  addEventListener("click", ({ target, detail }) => {
    const control = target.closest(ACTS);
    const acts = detail && control && (control.nodeName !== "DIALOG" || control === target);
    pressed = acts ? { repeater: repeaterName(target) } : undefined;
  }, true);
  addEventListener("click", (event) => {
    if (!pressed) return;
    underCover(() => (spot = undefined));
    const { repeater } = pressed;
    if (repeater === undefined || repeater !== repeaterName(document.elementFromPoint(event.clientX, event.clientY))) coverUp(event);
  });
}
