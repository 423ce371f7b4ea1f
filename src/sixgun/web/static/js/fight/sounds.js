// Gunshots, made from noise in the browser. They are off until they are asked for.

import { redraw } from "../lib/app.js";
import { tick } from "../lib/controls.js";
import { recall, remember } from "../lib/storage.js";

/** @import { TaleLine } from "api" */

const MOST_AT_ONCE = 8;
const SECONDS_APART = 0.35;

/** @type {AudioContext | undefined} */
let audio;

const wanted = () => recall("sounds") === "on";

/** A browser lets a page make sounds only once it has been touched. */
function wake() {
  if (!wanted()) return;
  audio ??= new AudioContext();
  audio.resume();
}

addEventListener("click", wake);

export function soundSwitch() {
  return tick("Sounds", wanted(), (on) => {
    remember("sounds", on ? "on" : null);
    wake();
    play([{ tone: "hit" }]);
    redraw();
  });
}

/** @param {Pick<TaleLine, "tone" | "secret">[]} lines */
export function play(lines) {
  if (!audio || !wanted()) return;
  const shots = lines.filter(
    ({ tone, secret }) => !secret && ["hit", "miss", "fall"].includes(tone),
  );
  for (const [n, { tone }] of shots.slice(0, MOST_AT_ONCE).entries()) {
    const when = audio.currentTime + n * SECONDS_APART;
    bang(audio, when);
    if (tone === "miss") slide(audio, when + 0.06, { from: 2800, to: 700, loudness: 0.07 });
    else slide(audio, when, { from: 130, to: 35, loudness: tone === "fall" ? 0.9 : 0.5 });
  }
}

/**
 * @param {AudioContext} context
 * @param {number} when
 */
function bang(context, when) {
  const noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
  noise
    .getChannelData(0)
    .set(Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1));
  const source = context.createBufferSource();
  source.buffer = noise;
  const muffle = context.createBiquadFilter();
  muffle.frequency.setValueAtTime(6000, when);
  muffle.frequency.exponentialRampToValueAtTime(250, when + 0.3);
  source.connect(muffle).connect(dying(context, when, 0.7));
  source.start(when);
}

/**
 * A falling note: high for a ricochet, low for a thud.
 * @param {AudioContext} context
 * @param {number} when
 * @param {{ from: number, to: number, loudness: number }} note
 */
function slide(context, when, { from, to, loudness }) {
  const tone = context.createOscillator();
  tone.frequency.setValueAtTime(from, when);
  tone.frequency.exponentialRampToValueAtTime(to, when + 0.4);
  tone.connect(dying(context, when, loudness));
  tone.start(when);
  tone.stop(when + 0.5);
}

/** @type {(context: AudioContext, when: number, loudness: number) => GainNode} */
function dying(context, when, loudness) {
  const volume = context.createGain();
  volume.gain.setValueAtTime(loudness, when);
  volume.gain.exponentialRampToValueAtTime(0.001, when + 0.5);
  volume.connect(context.destination);
  return volume;
}
