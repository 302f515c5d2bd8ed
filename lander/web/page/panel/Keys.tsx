import type { JSX, TargetedEvent } from "preact";
import { usePerform } from "../app/perform";
import { LEAVES_THE_FOCUS } from "../widgets/fields";

const LABEL = "Type on its Teletype";
/** Each has its button, its name on a modern keyboard, and its character. */
const SPECIAL_KEYS = [
  ["Return", "Enter", "\r"],
  ["Line Feed", "Ctrl-j", "\n"],
  ["Rubout", "Backspace", "\x7f"],
  ["Ctrl-C", "Ctrl-c", "\x03"],
] as const;

/** The PDP-8's own keyboard. Each key goes to the machine as it is struck, so the field stays empty. */
export function Keys(): JSX.Element {
  const perform = usePerform();
  const type = (text: string): void => perform({ kind: "Type", text });

  function typeField(event: TargetedEvent<HTMLInputElement>): void {
    const field = event.currentTarget;
    if ((event as Partial<InputEvent>).isComposing || !field.value) return;
    type(field.value);
    field.value = "";
  }

  function onKeyDown(event: KeyboardEvent): void {
    const name = event.ctrlKey ? `Ctrl-${event.key.toLowerCase()}` : event.key;
    const special = SPECIAL_KEYS.find((each) => each[1] === name);
    if (!special || event.isComposing) return;
    event.preventDefault();
    type(special[2]);
  }

  function onPaste(event: ClipboardEvent): void {
    event.preventDefault();
    type(event.clipboardData?.getData("text").replace(/\r?\n/g, "\r") ?? "");
  }

  return (
    <div class="keyboard single-keys">
      <input
        type="text"
        aria-label={LABEL}
        placeholder="Type here"
        autocomplete="off"
        autocapitalize="characters"
        autocorrect="off"
        spellcheck={false}
        onInput={typeField}
        onCompositionEnd={typeField}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      {SPECIAL_KEYS.map(([label, , character]) => (
        <button {...LEAVES_THE_FOCUS} onClick={() => type(character)}>
          {label}
        </button>
      ))}
    </div>
  );
}
