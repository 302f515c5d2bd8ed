// Keeps the address and the place on show in step, so that links and the back button work.

import type { Screen } from "snapshots";
import type { Connection } from "../python/connection";

/** The slides link to this address, which opens the class's ranking in SI units. See screens.py. */
const CLASS_IN_SI = "class-si";

export const TITLES: Record<Screen, string> = {
  game: "Lander: the Moon landing game of 1969",
  bug: "Lander: the bug that hid for 55 years",
  calculator: "Lander: the Mathemagician calculator",
  pdp8: "Lander: the PDP-8/I",
  charts: "Lander: the bug that hid for 55 years",
  logbook: "Lander: your logbook",
  class: "Lander: rank a class",
  link: "Lander: a shared flight",
};

/** Return the screen of the address as it is now, which is known before Python has loaded. */
export function screenOfAddress(): Screen {
  const name = location.hash.slice(1).replace(/\/+$/, "").toLowerCase() || "game";
  if (name === CLASS_IN_SI) return "class";
  return Object.hasOwn(TITLES, name) && name !== "charts" ? (name as Screen) : "link";
}

let addressBeforeLogbook = "#game";

export function leaveLogbook(): void {
  location.assign(addressBeforeLogbook);
}

export function followAddress(python: Connection): void {
  let visited = screenOfAddress();
  function visit(): void {
    visited = screenOfAddress();
    python.send({ kind: "Visit", fragment: location.hash });
    // "#class-si" becomes "#class", so that a reload does not undo the reader's choice of units.
    if (visited === "class") history.replaceState(history.state, "", "#class");
    if (visited !== "logbook") addressBeforeLogbook = location.hash || "#game";
  }
  addEventListener("hashchange", visit);
  visit();

  // An action such as "Fly it" can take Python to another screen, and then the address must follow.
  python.subscribe(() => {
    const { site, caughtUp } = python.state;
    if (!site || !caughtUp || site.screen === visited) return;
    history.pushState(null, "", `#${site.screen}`);
    visit();
  });
}
