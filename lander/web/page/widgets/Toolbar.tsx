import type { JSX } from "preact";
import type { Action } from "snapshots";
import { usePerform } from "../app/perform";
import { LEAVES_THE_FOCUS } from "./fields";
import { Icon, type IconName } from "./Icon";

export type Tool = readonly [icon: IconName, label: string, action: Action];

export const FLYING_TOOLS: Tool[] = [
  ["hint", "Hint", { kind: "AskForHint" }],
  ["back", "Back", { kind: "TakeBack" }],
  ["autopilot", "Autopilot", { kind: "ToggleAutopilot" }],
  ["new", "New game", { kind: "NewGame" }],
];

export function steppingTools(stopped: boolean): Tool[] {
  return [
    [stopped ? "run" : "pause", stopped ? "Run" : "Pause", { kind: "RunOrPause" }],
    ["step", "Step", { kind: "StepOnce" }],
    ["speed", "Speed", { kind: "ChangeSpeed" }],
  ];
}

/** A row of the actions that a place needs most. */
export function Toolbar({ tools }: { tools: readonly Tool[] }): JSX.Element {
  const perform = usePerform();
  return (
    <div class="toolbar">
      {tools.map(([icon, label, action]) => (
        <button
          key={action.kind}
          class="quiet"
          {...LEAVES_THE_FOCUS}
          onClick={() => perform(action)}
        >
          <Icon name={icon} />
          {label}
        </button>
      ))}
    </div>
  );
}
