// Keeps the address and the place on show in step, so that links and the back button work.

import type { Route } from "snapshots";
import type { Connection } from "../python/connection";

const PLACES: readonly string[] = ["game", "bug", "calculator", "pdp8", "class"] satisfies Route[];

/** Return the route of the address as it is now, which is known before Python has loaded. */
export function routeOfAddress(): Route {
  const name = location.hash.slice(1) || "game";
  return PLACES.includes(name) ? (name as Route) : "link";
}

export function followAddress(python: Connection): void {
  const visit = (): void => python.send({ kind: "Visit", fragment: location.hash });
  addEventListener("hashchange", visit);
  visit();

  // An action can lead to another place too, as "Fly this" does.
  let shown = routeOfAddress();
  python.subscribe(() => {
    const { site, caughtUp } = python.state;
    if (!site || !caughtUp || site.route === shown) return;
    shown = site.route;
    if (shown !== routeOfAddress()) history.pushState(null, "", `#${shown}`);
  });
}
