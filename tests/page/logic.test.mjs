// The logic that is the page's own. test_page_logic.py bundles this, and runs it under Node.

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { screenOfAddress } from "../../lander/web/page/app/address.ts";
import { stretchesOf } from "../../lander/web/page/bug/stretches.ts";
import { viewOfDescent } from "../../lander/web/page/game/descent.ts";
import { withChanges } from "../../lander/web/page/python/changes.ts";
import { closedUp } from "../../lander/web/page/widgets/narrowTable.ts";
import { spaced } from "../../lander/web/page/widgets/ticks.ts";

test("an address names a screen in any case, and anything else is a link", () => {
  const screens = { "": "game", "#Bug": "bug", "#bug/": "bug", "#v=1&rates=0": "link" };
  for (const [hash, screen] of Object.entries(screens)) {
    globalThis.location = { hash };
    equal(screenOfAddress(), screen);
  }
});

test("changes replace only what they name, and leave the rest the same objects", () => {
  const old = { a: { b: 1, c: [2] }, d: { e: 3 } };
  const changed = withChanges(old, { $changed: true, a: { $changed: true, b: null } });
  deepEqual(changed, { a: { b: null, c: [2] }, d: { e: 3 } });
  equal(changed.d, old.d);
  deepEqual(withChanges(old, { $changed: true, d: { f: 4 } }).d, { f: 4 });
});

test("a row of the table is closed up with its signs, and other lines are left", () => {
  const row = "     150              0    130       - 114.21       358.0      K=:8";
  equal(closedUp(row), " 150   0  130  -114.21   358.0  K=:8");
  equal(closedUp("FUEL OUT AT   220.30 SECS"), "FUEL OUT AT   220.30 SECS");
});

test("ticks that would touch are left out, but never zero", () => {
  const ticks = [-1, 0, 1, 3].map((value) => ({ at: value / 10, label: String(value) }));
  deepEqual(
    spaced(ticks, 0.15).map(({ label }) => label),
    ["0", "3"],
  );
});

test("a value that comes back starts a stretch of its own", () => {
  const lengths = stretchesOf([..."aabaccc"]).map(({ value, length }) => value + length);
  deepEqual(lengths, ["a2", "b1", "a1", "c3"]);
});

test("the sky has room for the whole descent, and shows its last feet", () => {
  const heightAt = (height) => viewOfDescent({ height, trail: [], pointers: [] }).height;
  deepEqual([-1, 0, 500].map(heightAt), [0, 0, 1]);
  equal(heightAt(10 / 5280) > 0.05 && heightAt(120) < 1, true);
});
