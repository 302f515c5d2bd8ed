// Doing what a button or a menu item stands for. Most actions simply go to Python.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Action, PageSnapshot } from "snapshots";
import type { Connection } from "../python/connection";
import { chooseFiles, readFile } from "../python/files";
import { forgetNews } from "./scroll";

export type Sharing = Extract<Action, { kind: "ShareFlight" | "ShareChallenge" }>;
/** The dialog that is open. The one for sharing a link is named by the action that opened it. */
export type DialogName = "menu" | "originals" | "serial" | "help" | "about" | Sharing;
export type Perform = (action: Action) => void;

export const PerformContext = createContext<Perform>(() => undefined);

export function usePerform(): Perform {
  return useContext(PerformContext);
}

/** Return a Perform that first asks the user for whatever an action lacks. */
export function performer(
  python: Connection,
  open: (dialog: DialogName) => void,
  onAction: () => void,
): Perform {
  async function withChosenFile(action: Extract<Action, { name?: string }>): Promise<void> {
    for (const chosen of await chooseFiles()) {
      const file = await readFile(chosen.name, chosen);
      python.request({ action: { ...action, name: file.name }, file });
    }
  }

  return (action) => {
    onAction();
    if (action.kind === "Burn") forgetNews();
    if (python.state.remark) python.change({ remark: "" });
    const lacksOriginals = needsOriginals(action) && !hasOriginals(python.state.site);
    if (action.kind === "FetchOriginals" || lacksOriginals) {
      open("originals");
    } else if ("name" in action && !action.name) {
      withChosenFile(action).catch((error: Error) => python.change({ remark: error.message }));
    } else {
      python.send(action);
      if (action.kind === "ShareFlight" || action.kind === "ShareChallenge") open(action);
    }
  };
}

function needsOriginals(action: Action): boolean {
  return action.kind === "ShowGame" || action.kind === "ToggleRuntime";
}

export function hasOriginals(site: PageSnapshot | null): boolean {
  const forTheGame = site?.facts.sources.filter((source) => source.runs_the_game);
  return forTheGame?.every(({ title }) => site?.originals.includes(title)) ?? false;
}
