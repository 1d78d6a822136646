// What Python's `Platform` needs from the device.

import { send } from "./session.js";
import { afterPaint, onShow } from "./timing.js";

/** The fields of `takumori_ui.platform.Status`. */
export const status = {
  offline_ready: false,
  update_ready: false,
  installed: matchMedia("(display-mode: standalone)").matches || navigator.standalone === true,
  persistent: false,
  can_share: "share" in navigator,
  can_keep_awake: "wakeLock" in navigator,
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
export const print = () => afterPaint(() => window.print());

export function download(name, bytes, type) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function shareOr(data, otherwise) {
  if (!navigator.canShare?.(data)) otherwise();
  else navigator.share(data).catch((error) => error.name === "AbortError" || otherwise());
}

export const share = (name, bytes, type) => shareOr({ files: [new File([bytes], name, { type })] }, () => download(name, bytes, type));
export const shareLink = (title, url) => shareOr({ title, url }, () => copy(url));

export function copy(text) {
  // A page served over plain HTTP has no clipboard API.
  const theOldWay = () => {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    document.execCommand("copy");
    document.removeEventListener("copy", fill);
  };
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(theOldWay);
  else theOldWay();
}

let awake = false;
let wakeLock;

function renewWakeLock() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = awake ? navigator.wakeLock?.request("screen").catch(refused) : undefined;
}

export function keepAwake(wanted) {
  if (wanted === awake) return;
  awake = wanted;
  renewWakeLock();
}

// The browser lets go of the lock whenever the page is hidden.
onShow(renewWakeLock);
