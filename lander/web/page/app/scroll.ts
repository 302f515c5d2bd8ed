// Coming back to each page where it was left, after a visit to another or after a reload.

import { useLayoutEffect } from "preact/hooks";
import type { Page } from "snapshots";
import { remembered } from "./remembered";

const READERS_MOVES = ["wheel", "pointerdown", "keydown"];
const scrolledTo = remembered<Partial<Record<Page, number>>>("scroll", {});

export function useRememberedScroll(page: Page | undefined): void {
  useLayoutEffect(() => {
    if (!page) return;
    history.scrollRestoration = "manual";
    // A page grows as Python works it out, so it is scrolled again until it is long enough.
    let wanted: number | null = scrolledTo[page] ?? 0;
    const listening = new AbortController();
    const growth = new ResizeObserver(() => wanted !== null && scrollTo(0, wanted));
    growth.observe(document.body);
    scrollTo(0, wanted);
    function remember(): void {
      if (wanted !== null && scrollY >= wanted - 1) wanted = null;
      if (page) scrolledTo[page] = wanted ?? scrollY;
    }
    addEventListener("scroll", remember, listening);
    for (const move of READERS_MOVES) addEventListener(move, () => (wanted = null), listening);
    return () => {
      listening.abort();
      growth.disconnect();
    };
  }, [page]);
}
