// What Python's `Platform` needs from the device.

import { send } from "./session.js";
import { afterPaint, onShow } from "./timing.js";

/** The same width as in `css/19-overview.css`. A phone on its side has it too, but not the height. */
const width = matchMedia("(min-width: 46rem)");
// This goes by the screen and not the window, whose height an on-screen keyboard halves.
const isWide = () => width.matches && Math.min(screen.width, screen.height) >= 500;
width.addEventListener("change", () => setStatus("wide", isWide()));

// An iPad calls itself a Mac, which has no touch screen. Only Apple's browsers have `standalone`.
const isIos = "standalone" in navigator && navigator.maxTouchPoints > 0;
/** WebKit bug 254545: the lock does nothing in the home-screen app before iOS 18.4, which also brought `Iterator`. */
const lockIsBroken = isIos && navigator.standalone && !("Iterator" in globalThis);

/** The fields of `takumori_ui.platform.DeviceStatus`. */
export const status = {
  offline_ready: false,
  can_go_offline: "serviceWorker" in navigator,
  secure: isSecureContext,
  update_ready: false,
  installed: matchMedia("(display-mode: standalone)").matches || navigator.standalone === true,
  apart_from_app: isIos && !navigator.standalone,
  persistent: false,
  relay_connected: false,
  can_share: "share" in navigator,
  can_download: navigator.standalone !== true,
  can_keep_awake: "wakeLock" in navigator && !lockIsBroken,
  awake_refused: false,
  pictures_unsaved: false,
  wide: isWide(),
  keyboard: matchMedia("(hover: hover) and (pointer: fine)").matches,
};

export function setStatus(name, value) {
  if (status[name] === value) return;
  status[name] = value;
  send();
}

/** A device may refuse any of these favours, and play goes on without them. */
const refused = () => {};

const notePersistence = (answer) => answer?.then((granted) => setStatus("persistent", granted), refused);
export const checkPersistence = () => notePersistence(navigator.storage?.persisted?.());
export const askToPersist = () => void notePersistence(navigator.storage?.persist?.());

export const utcOffset = () => -60 * new Date().getTimezoneOffset();
export const later = () => afterPaint(() => send("work"));
// Before the first tap, a browser refuses and logs an error.
export const vibrate = () => void (navigator.userActivation?.hasBeenActive && navigator.vibrate?.([120, 80, 120]));
export const print = () => afterPaint(() => window.print());

const answer = (ticket, promise) => void promise.then((value) => send("answer", ticket, value));

export function readSiteFile(ticket, name) {
  const text = fetch(name).then((response) => (response.ok ? response.text() : undefined));
  answer(ticket, text.catch(refused));
}

const fileOf = ([name, bytes, type]) => new File([bytes], name, { type });

export function download(parts) {
  const file = fileOf(parts);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function openShareSheet(data) {
  try {
    await navigator.share(data);
    return "shared";
  } catch (error) {
    return error.name === "AbortError" ? "cancelled" : "refused";
  }
}

export const share = (ticket, files) => answer(ticket, openShareSheet({ files: files.map(fileOf) }));
export const shareLink = (ticket, title, url) => answer(ticket, openShareSheet({ title, url }));

/** A page served over plain HTTP has no clipboard API. */
function copyByCommand(text) {
  let filled = false;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    filled = true;
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done && filled;
}

async function writeClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

export const copy = (ticket, text) => answer(ticket, writeClipboard(text));

let awake = false;
let wakeLock;

function renewWakeLock() {
  wakeLock?.then((lock) => lock?.release());
  const mine = (wakeLock = awake && !document.hidden ? navigator.wakeLock?.request("screen").catch(refused) : undefined);
  const note = (lost) => wakeLock === mine && !document.hidden && setStatus("awake_refused", lost);
  mine?.then((lock) => {
    note(!lock);
    // A device may also take it back, as when its battery runs low.
    if (lock) lock.onrelease = () => note(true);
  });
}

export function keepAwake(wanted) {
  if (wanted === awake) return;
  awake = wanted;
  renewWakeLock();
}

// The browser lets go of the lock whenever the page is hidden.
onShow(renewWakeLock);
// Safari may refuse a request that no tap led to, as at a start.
addEventListener("click", () => awake && status.awake_refused && renewWakeLock());
