// Keeps the address and the place on show in step, so that links and the back button work.

import type { Page } from "snapshots";
import type { Connection } from "../python/connection";

const PLACES: readonly string[] = [
  "game",
  "bug",
  "calculator",
  "pdp8",
  "logbook",
  "class",
] satisfies Page[];

/** Return the page of the address as it is now, which is known before Python has loaded. */
export function pageOfAddress(): Page {
  const name = location.hash.slice(1).replace(/\/+$/, "").toLowerCase() || "game";
  return PLACES.includes(name) ? (name as Page) : "link";
}

export function followAddress(python: Connection): void {
  let visited = pageOfAddress();
  function visit(): void {
    visited = pageOfAddress();
    python.send({ kind: "Visit", fragment: location.hash });
  }
  addEventListener("hashchange", visit);
  visit();

  // If Python has had every visit and shows another page, an action led there, as "Fly it" does.
  python.subscribe(() => {
    const { site, caughtUp } = python.state;
    if (!site || !caughtUp || site.page === visited) return;
    history.pushState(null, "", `#${site.page}`);
    visit();
  });
}
