// The folder that has this version's files, and the figures that the build has put there.

import { useEffect, useState } from "preact/hooks";

const FOLDER = (document.currentScript as HTMLScriptElement | null)?.src;
const RETRY_MILLISECONDS = 3000;
const loads = new Map<string, Promise<unknown>>();

export function assetUrl(name: string): string {
  return new URL(name, FOLDER).href;
}

/** Run one of the build's scripts, which leaves its figures on its own element. */
export function loadFigures(name: string): Promise<unknown> {
  function attempt(resolve: (figures: unknown) => void): void {
    const script: HTMLScriptElement & { figures?: unknown } = document.createElement("script");
    script.src = assetUrl(`${name}.js`);
    script.onload = () => resolve(script.figures);
    script.onerror = () => setTimeout(attempt, RETRY_MILLISECONDS, resolve);
    document.head.append(script);
  }
  const load = loads.get(name) ?? new Promise(attempt);
  loads.set(name, load);
  return load;
}

/** Return the figures of this name, or those of the last name until they have come. */
export function useFigures<Figures>(name: string): Figures | undefined {
  const [figures, setFigures] = useState<Figures>();
  useEffect(() => {
    let isWanted = true;
    void loadFigures(name).then((loaded) => isWanted && setFigures(loaded as Figures));
    return () => void (isWanted = false);
  }, [name]);
  return figures;
}
