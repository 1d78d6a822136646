// What is shown before Python has started: the last screen again, or on a first visit the first one or an invitation.

import FIRST_SCREEN from "./first-screen.json";
import { isInvitation, showInvitation } from "./invitation.js";
import { isRoom } from "./room.js";
import { paint } from "./screen.js";
import { PREFIX, SCREEN_KEY, names, read, remove, write } from "./storage.js";
import { onHide } from "./timing.js";

/** A larger screen is not worth the room that it would take from the tables. */
const LARGEST = 150_000;
const QUIET_MS = 400;

/** A screen is good only for the build that drew it, and the table and viewer that it was drawn for. */
const stamp = () => `${document.documentElement.dataset.build} ${read(`${PREFIX}device`) ?? ""}`;

let unsaved;
let timer;

export function rememberScreen(frame) {
  unsaved = { stamp: stamp(), frame };
  clearTimeout(timer);
  timer = setTimeout(save, QUIET_MS);
}

function save() {
  if (!unsaved || isRoom()) return;
  if (unsaved.frame.html.length > LARGEST) remove(SCREEN_KEY);
  else if (unsaved.stamp === stamp()) write(SCREEN_KEY, JSON.stringify(unsaved));
  unsaved = undefined;
}

/** Call after `listen`, so that what is committed as the page hides is in the screen that is saved. */
export const saveScreenOnHide = () => onHide(save);

/** Whether there was a screen to show. An address with no fragment goes back to where the user was. */
export function showLastScreen(beforePainting) {
  if (isRoom()) return false; // The last screen is the GM's.
  try {
    const { stamp: drawnFor, frame } = JSON.parse(read(SCREEN_KEY));
    const route = new URL(frame.route, location.href).hash;
    if (drawnFor !== stamp() || (location.hash || route) !== route) return false;
    if (!location.hash) history.replaceState(null, "", route);
    beforePainting();
    // Dialogs do not outlive the page, and one would stand in the way of an early tap.
    paint({ ...frame, html: frame.html.replace(/<dialog.*?<\/dialog>/gs, "") });
    return true;
  } catch {
    return false;
  }
}

/** Python drew them ahead of time: `tests/core/test_start.py` writes the file, and holds it to the views. */
export function showFirstScreen() {
  const { start: frame, invitation } = FIRST_SCREEN[document.documentElement.lang];
  if (names().some((key) => key.startsWith(PREFIX))) return false;
  if (isInvitation(location.hash)) return showInvitation(invitation);
  if (!["", "#/", frame.route].includes(location.hash)) return false;
  history.replaceState(null, "", frame.route);
  paint(frame);
  return true;
}
