import type { JSX } from "preact";
import type { Screen } from "snapshots";
import { Icon } from "../widgets/Icon";

const PLACES: [Screen, string][] = [
  ["game", "game"],
  ["bug", "bug"],
  ["calculator", "calculator"],
  ["pdp8", "PDP-8"],
];

export function Header({
  screen,
  openMenu,
}: {
  screen: Screen;
  openMenu: () => void;
}): JSX.Element {
  return (
    <header class="header">
      <span class="brand">Lander</span>
      <nav aria-label="Tabs">
        {PLACES.map(([place, name]) => (
          <a key={place} href={`#${place}`} aria-current={place === screen ? "page" : undefined}>
            <span class="if-wide">The </span>
            {name}
          </a>
        ))}
      </nav>
      <button class="quiet" onClick={openMenu} aria-haspopup="dialog" aria-label="Menu">
        <Icon name="menu" />
        <span class="if-wide">Menu</span>
      </button>
    </header>
  );
}
