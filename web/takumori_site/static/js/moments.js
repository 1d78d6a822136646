// Plays the cue that comes with a new result. The style sheets do the motion, while <html> has `data-cue`.

import { playSound, wakeSound } from "./sound.js";
import { afterPaint } from "./timing.js";

/** Longer than any of the cue's animations. */
const CUE_MS = 1400;
const PLAIN_BUZZ = [14];

const page = document.documentElement;
let timer;

function skip() {
  clearTimeout(timer);
  delete page.dataset.cue;
}

/** The `tune` or `buzz` that the style sheets give the moment among these words, as lists of numbers. */
function staged(what, words) {
  const style = getComputedStyle(page);
  const value = words.map((word) => style.getPropertyValue(`--${what}-${word}`).trim()).find(Boolean);
  return value && !words.includes("hushed") ? value.split(",").map((list) => list.trim().split(" ").map(Number)) : [];
}

/** `cue` is the words of `takumori_ui.cues`. */
export function playCue(cue) {
  if (document.hidden) return;
  const words = cue.split(" ");
  const rounds = words.includes("tumble") ? Number(cue.match(/rounds-(\d)/)?.[1] ?? 1) : 0;

  skip();
  page.dataset.cue = cue;
  timer = setTimeout(skip, CUE_MS);
  // The morph keeps the last result's elements, whose animations may have run already. They fill forwards, to be found here.
  requestAnimationFrame(() => {
    for (const each of document.getAnimations()) if (each.animationName?.startsWith("cue-") && each.currentTime) each.currentTime = 0;
  });

  // Before the first tap, a browser refuses both and logs an error.
  if (navigator.userActivation?.hasBeenActive === false) return;
  afterPaint(() => {
    if (words.includes("sound")) playSound(rounds, staged("tune", words));
    if (words.includes("vibration")) navigator.vibrate?.(staged("buzz", words)[0] ?? PLAIN_BUZZ);
  });
}

// The tap that skips still does whatever it was aimed at. It skips as it acts, so that the two make one frame.
// A touch that turns into scrolling ends in `pointercancel`.
for (const type of ["click", "pointercancel", "keydown", "hashchange"]) addEventListener(type, skip, true);
addEventListener("click", wakeSound);
