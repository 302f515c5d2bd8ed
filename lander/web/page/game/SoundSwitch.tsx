import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Printed } from "snapshots";
import { usePerform } from "../app/perform";
import { Icon } from "../widgets/Icon";
import { playChanges } from "./sounds";

/** Turns on a Teletype's true pace and its noise together. The page is silent until then. */
export function SoundSwitch({ paper, isSlow }: { paper: Printed; isSlow: boolean }): JSX.Element {
  const perform = usePerform();
  const [audio, setAudio] = useState<AudioContext | null>(null);
  const heard = useRef(paper);

  useEffect(() => {
    if (audio && isSlow) playChanges(audio, heard.current, paper);
    heard.current = paper;
  }, [audio, isSlow, paper]);
  useEffect(() => () => void audio?.close(), [audio]);

  const isOn = Boolean(audio) && isSlow;
  function toggle(): void {
    const wanted = !isOn;
    setAudio(wanted ? new AudioContext() : null);
    if (isSlow !== wanted) perform({ kind: "TogglePrintSpeed" });
  }

  return (
    <button
      class="quiet"
      aria-pressed={isOn}
      aria-label="Sound, at a Teletype's pace"
      onClick={toggle}
    >
      <Icon name="sound" />
      <span class="if-wide">Sound, at a Teletype's pace</span>
    </button>
  );
}
