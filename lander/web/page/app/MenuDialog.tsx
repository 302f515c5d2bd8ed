import type { JSX } from "preact";
import type { MenuGroup, MenuItem } from "snapshots";
import { Dialog } from "../widgets/Dialog";
import { FLYING_TOOLS } from "../widgets/Toolbar";
import { type DialogName, usePerform } from "./perform";

const IN_THE_TOOLBAR = new Set<string | undefined>(FLYING_TOOLS.map(([, , { kind }]) => kind));

interface Props {
  menu: readonly MenuGroup[];
  /** Whether to leave out the flying tools, which the game's toolbar always has. */
  isGames: boolean;
  open: (dialog: DialogName) => void;
  onClose: () => void;
}

function showChoices({ currentTarget: submenu }: { currentTarget: HTMLDetailsElement }): void {
  if (submenu.open) submenu.scrollIntoView({ block: "nearest" });
}

/** Lists all that the place on show can do now, and then what belongs to the whole site. */
export function MenuDialog({ menu, isGames, open, onClose }: Props): JSX.Element {
  const perform = usePerform();

  function line({ label, action, choices, is_on }: MenuItem): JSX.Element {
    if (!action) {
      return (
        <details key={label} onToggle={showChoices}>
          <summary>{label.replace(/\.\.\.$/, "")}</summary>
          {choices.map(line)}
        </details>
      );
    }
    const choose = (): void => {
      onClose();
      perform(action);
    };
    return (
      <button onClick={choose} aria-pressed={is_on ?? undefined}>
        {label}
      </button>
    );
  }

  function rankAClass(): void {
    onClose();
    location.assign("#class");
  }

  return (
    <Dialog title="Menu" class="menu" onClose={onClose}>
      <div class="groups">
        {menu.map(({ heading, items }) => (
          <section key={heading}>
            <h3>{heading}</h3>
            {items.filter(({ action }) => !isGames || !IN_THE_TOOLBAR.has(action?.kind)).map(line)}
          </section>
        ))}
        <section>
          <h3>Lander</h3>
          <button onClick={rankAClass}>Rank a class's flights</button>
          <button onClick={() => open("serial")}>Connect a real terminal</button>
          <button onClick={() => open("help")}>How to play</button>
          <button onClick={() => open("about")}>About this page</button>
        </section>
      </div>
    </Dialog>
  );
}
