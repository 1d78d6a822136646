// What QR codes need of the page: the camera while a frame shows one, pictures, and a timer that turns codes over.

import { reportFault } from "./messages.js";
import { root } from "./screen.js";
import { keyOf, send } from "./session.js";
import { onHide, onShow } from "./timing.js";

const TURN_MS = 800;

const scanner = () => import(new URL("scanner.js", document.baseURI).href);

function tell(element, attribute, value = "") {
  const key = element.isConnected ? keyOf(element, attribute) : undefined;
  if (key !== undefined) send("handle", key, value);
}

let camera;
let timer;

function useCamera(video) {
  if (camera?.video === video) return;
  camera?.running.abort();
  camera = video && { video, running: new AbortController() };
  if (!camera) return;
  const { running } = camera;
  const fail = (reason) => running.signal.aborted || tell(video, "data-fault", reason);
  if (!navigator.mediaDevices) return fail("insecure");
  scanner()
    .then(({ watch }) => watch(video, running.signal, (text) => tell(video, "data-scan", text)))
    .catch((error) => fail(error.name));
}

/** Call after each frame is painted. */
export function followFrame() {
  useCamera((!document.hidden && root.querySelector("video[data-scan]")) || undefined);
  const turning = !document.hidden && root.querySelector("[data-timer]");
  if (!turning) return;
  timer ??= setTimeout(() => {
    timer = undefined;
    tell(root.querySelector("[data-timer]") ?? turning, "data-timer");
  }, TURN_MS);
}

async function readPictures(input) {
  const files = [...input.files];
  input.value = "";
  const { readPicture } = await scanner();
  for (const file of files) {
    await readPicture(file).then(
      (text) => (text ? tell(input, "data-scan", text) : tell(input, "data-fault", "no code")),
      () => tell(input, "data-fault", "no picture"),
    );
  }
}

export function listenForCodes() {
  root.addEventListener("change", ({ target }) => "scan" in target.dataset && readPictures(target).catch(reportFault));
  onHide(() => useCamera(undefined));
  onShow(followFrame);
}
