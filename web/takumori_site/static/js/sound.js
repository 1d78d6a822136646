// Dice and moments, synthesised. A game's style sheet names its instrument: `--voice: triangle 440`.

const LANDING = 0.34;
/** An open audio device drains the battery. */
const IDLE_MS = 20_000;

let audio;
let noise;
let timer;

/** Safari starts audio only within a tap, and a live seat's result comes after it. */
export function wakeSound() {
  if (!audio) return;
  if (audio.state !== "running") audio.resume().catch(() => {});
  clearTimeout(timer);
  timer = setTimeout(() => audio.suspend(), IDLE_MS);
}

/** `rounds` of dice, then a moment's `tune`: its notes, as css/14-cues.css describes them. */
export function playSound(rounds, tune) {
  if (!globalThis.AudioContext) return;
  audio ??= new AudioContext();
  wakeSound();
  const asked = performance.now();
  // A refused `resume` waits for the next tap, which must not hear this roll.
  audio.resume().then(() => performance.now() - asked < 500 && schedule(rounds, tune), () => {});
}

function schedule(rounds, tune) {
  const now = audio.currentTime;
  const [wave, pitch] = getComputedStyle(document.documentElement).getPropertyValue("--voice").trim().split(" ");
  const play = (start, [at, steps, length, slide = 0]) => note(wave, pitch * 2 ** (steps / 12), start + at, length, slide);
  if (rounds) [0, 0.07, 0.16, 0.23, 0.28, 0.31].forEach((at, bounce) => clack(now + at, 0.5 * 0.75 ** bounce));
  for (let round = 1; round < rounds; round++) play(now, [0.06 * round, 2 * round, 0.08]);
  for (const each of tune) play(now + (rounds ? LANDING : 0), each);
}

/** Plays `source` through `last`, dying away. */
function strike(source, last, at, length, volume) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, at);
  gain.gain.linearRampToValueAtTime(volume, at + 0.003);
  gain.gain.exponentialRampToValueAtTime(0.001, at + length);
  last.connect(gain).connect(audio.destination);
  source.start(at);
  source.stop(at + length);
}

function clack(at, volume) {
  if (!noise) {
    noise = audio.createBuffer(1, 4096, audio.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: 4096 }, () => Math.random() * 2 - 1), 0);
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1800 + 1600 * Math.random(), Q: 4 });
  strike(source, source.connect(body), at, 0.05, 2 * volume);
}

function note(type, frequency, at, length, slide) {
  const source = new OscillatorNode(audio, { type, frequency });
  source.detune.setValueAtTime(0, at);
  source.detune.linearRampToValueAtTime(100 * slide, at + length);
  const soft = new BiquadFilterNode(audio, { type: "lowpass", frequency: 2400 });
  strike(source, source.connect(soft), at, length, type === "sine" || type === "triangle" ? 0.18 : 0.07);
}
