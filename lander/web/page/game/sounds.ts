// A Teletype's noises. They are synthesised here, and are not recordings.

import type { Printed } from "snapshots";

const MARGIN_BELL_COLUMN = 64;
const MOST_STRIKES = 3;
const CHARACTER_SECONDS = 0.1;
const BELL_HERTZ = [2093, 3140, 5410];

/** Make the sound of whatever has been printed since `before`. */
export function playChanges(audio: BaseAudioContext, before: Printed, after: Printed): void {
  const now = audio.currentTime;
  const strikes = Math.min(after.characters - before.characters, MOST_STRIKES);
  for (let n = 0; n < strikes; n++) {
    const at = now + n * CHARACTER_SECONDS;
    knock(audio, at, { hertz: 320, seconds: 0.07, loudness: 0.5 }); // The clutch takes hold.
    knock(audio, at + 0.035, { hertz: 2400, seconds: 0.03, loudness: 0.8 }); // The hammer falls.
  }
  if (strikes > 0 && after.column < before.column - 1) {
    knock(audio, now + 0.08, { hertz: 160, seconds: 0.2, loudness: 1.6 }); // The carriage returns.
  }
  const nearsMargin = before.column < MARGIN_BELL_COLUMN && after.column >= MARGIN_BELL_COLUMN;
  if (nearsMargin || after.bells > before.bells) ring(audio, now);
}

interface Knock {
  hertz: number;
  seconds: number;
  loudness: number;
}

/** Play a burst of noise that dies away, heard through a resonance. */
function knock(audio: BaseAudioContext, at: number, { hertz, seconds, loudness }: Knock): void {
  const length = Math.ceil(seconds * audio.sampleRate);
  const buffer = new AudioBuffer({ length, sampleRate: audio.sampleRate });
  const noise = (_: unknown, n: number): number => (2 * Math.random() - 1) * (1 - n / length) ** 3;
  buffer.copyToChannel(Float32Array.from({ length }, noise), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: 1.5 }))
    .connect(new GainNode(audio, { gain: loudness }))
    .connect(audio.destination);
  source.start(at);
}

function ring(audio: BaseAudioContext, at: number): void {
  for (const [n, frequency] of BELL_HERTZ.entries()) {
    const seconds = 1.2 / (n + 1);
    const tone = new OscillatorNode(audio, { frequency });
    const loudness = new GainNode(audio);
    loudness.gain
      .setValueAtTime(0.12 / (n + 1), at)
      .exponentialRampToValueAtTime(1e-4, at + seconds);
    tone.connect(loudness).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}
