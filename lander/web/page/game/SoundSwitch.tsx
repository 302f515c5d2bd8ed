import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Printed } from "snapshots";
import { usePerform } from "../app/perform";
import { Icon } from "../widgets/Icon";
import { playChanges } from "./sounds";

/** Turns on a Teletype's true pace and its noise together. The page is silent until then. */
export function SoundSwitch({ paper, isOn }: { paper: Printed; isOn: boolean }): JSX.Element {
  const perform = usePerform();
  const audio = useRef<AudioContext | null>(null);
  const heard = useRef(paper);

  useEffect(() => {
    if (audio.current?.state === "running") playChanges(audio.current, heard.current, paper);
    heard.current = paper;
  }, [paper]);
  useEffect(() => {
    if (!isOn) return;
    // Otherwise an iPhone's silent switch would mute it.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) audioSession.type = "playback";
    const context = (audio.current = new AudioContext());
    // After a reload, a browser allows no sound until the visitor has done something.
    const listening = new AbortController();
    for (const kind of ["click", "keydown"]) {
      addEventListener(kind, () => void context.resume(), listening);
    }
    return () => {
      listening.abort();
      audio.current = null;
      void context.close();
    };
  }, [isOn]);

  return (
    <button
      class="quiet"
      aria-pressed={isOn}
      aria-label="Sound, at a Teletype's pace"
      onClick={() => perform({ kind: "ToggleSound" })}
    >
      <Icon name="sound" />
      <span class="if-wide">Sound, at a Teletype's pace</span>
    </button>
  );
}
