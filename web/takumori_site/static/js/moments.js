// Plays the cue that comes with a new result. The style sheets do the motion, while <html> has `data-cue`.

import { playSound, wakeSound } from "./sound.js";
import { afterPaint } from "./timing.js";

/** Longer than any of the cue's animations. */
const CUE_MS = 1400;
const BUZZES = {
  "": [14],
  critical: [20, 50, 20, 50, 70],
  fumble: [170],
  clue: [25, 70, 25],
  fall: [90, 70, 200],
  madness: [40, 30, 40, 30, 40, 30, 220],
};

const page = document.documentElement;
let timer;

function skip() {
  clearTimeout(timer);
  delete page.dataset.cue;
}

/** `cue` is the words of `takumori_ui.staging`. */
export function playCue(cue) {
  if (document.hidden) return;
  const words = cue.split(" ");
  const moment = words.includes("hushed") ? "" : (words.find((word) => word in BUZZES) ?? "");
  const rounds = words.includes("tumble") ? Number(cue.match(/rounds-(\d)/)?.[1] ?? 1) : 0;

  skip();
  page.dataset.cue = cue;
  timer = setTimeout(skip, CUE_MS);
  // The morph keeps the last result's elements, whose animations may have run already. They fill forwards, to be found here.
  requestAnimationFrame(() => {
    for (const each of document.getAnimations()) if (each.animationName?.startsWith("cue-")) each.currentTime = 0;
  });

  // Before the first tap, a browser refuses both and logs an error.
  if (navigator.userActivation?.hasBeenActive === false) return;
  afterPaint(() => {
    if (words.includes("sound")) playSound(rounds, moment);
    if (words.includes("vibration")) navigator.vibrate?.(BUZZES[moment]);
  });
}

// The tap that skips still does whatever it was aimed at.
for (const type of ["pointerdown", "keydown", "hashchange"]) addEventListener(type, skip, true);
addEventListener("click", wakeSound);
