// Reads QR codes from the camera and from pictures. It is loaded only once the scanner is opened.

import decodeQR from "qr/decode.js";

const PAUSE_MS = 80;
/** A code that stays in view is reported again only after this long. */
const REPEAT_MS = 1500;
/** In pixels. Safari refuses a canvas as large as a phone's photo. */
const LONGEST_SIDE = 2400;

const surface = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

function decode(source, width, height, effort) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const size = [Math.ceil(width * scale), Math.ceil(height * scale)];
  [surface.canvas.width, surface.canvas.height] = size;
  // A code may be drawn on a transparent ground.
  surface.fillStyle = "#fff";
  surface.fillRect(0, 0, ...size);
  surface.drawImage(source, 0, 0, ...size);
  try {
    return decodeQR(surface.getImageData(0, 0, ...size), effort);
  } catch {
    return undefined; // That is how the library says that it found none.
  }
}

/** The code's text, if there is one. Rejects a file that is no picture. */
export async function readPicture(file) {
  const picture = await createImageBitmap(file);
  try {
    return decode(picture, picture.width, picture.height, { effort: Infinity, timeLimit: 2000 });
  } finally {
    picture.close();
  }
}

/** Shows the camera in `video` and reports its codes until `signal` aborts. Rejects if the camera fails. */
export async function watch(video, signal, onCode) {
  if (signal.aborted) return;
  const wanted = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  const stop = () => stream.getTracks().forEach((track) => track.stop());
  // The dialog may have closed while the browser was asking for permission.
  if (signal.aborted) return stop();
  signal.addEventListener("abort", stop);
  Object.assign(video, { srcObject: stream, muted: true });
  await video.play();
  let last = {};
  while (!signal.aborted) {
    if (!stream.active) throw new Error("The camera stopped.");
    const text = video.videoWidth && decode(video, video.videoWidth, video.videoHeight, { timeLimit: PAUSE_MS });
    if (text && (text !== last.text || Date.now() > last.until)) {
      last = { text, until: Date.now() + REPEAT_MS };
      onCode(text);
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}
