import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { usePerform } from "../app/perform";

const hasMouse = matchMedia("(pointer: fine)");

/** A Teletype's keyboard, as a field whose line is typed when Return is pressed. */
export function Keyboard({ label, waits }: { label: string; waits?: boolean }): JSX.Element {
  const perform = usePerform();
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => {
    if (hasMouse.matches && !waits) field.current?.focus();
  }, [waits]);

  function typeLine(event: Event, more = "\r"): void {
    event.preventDefault();
    if (!field.current) return;
    perform({ kind: "Type", text: field.current.value + more });
    field.current.value = "";
  }

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    if (/[\r\n]/.test(text)) typeLine(event, `${text.trimEnd().replace(/\r?\n/g, "\r")}\r`);
  }

  return (
    <form class="keyboard" onSubmit={typeLine}>
      <input
        ref={field}
        type="text"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        onPaste={onPaste}
      />
      <button onMouseDown={(event) => event.preventDefault()}>Return</button>
      <button type="button" onClick={() => perform({ kind: "Stop" })}>
        Stop
      </button>
    </form>
  );
}
