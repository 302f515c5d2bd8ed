// The 1969 game's place: the sky with its instruments, the controls, and the Teletype.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { ChangedSetting, LunarSnapshot, MenuItem, Readings, PageSnapshot } from "snapshots";
import { usePerform } from "../app/perform";
import { Sky } from "../sky/Sky";
import { Caption, Words } from "../widgets/Caption";
import { FLYING_TOOLS, type Tool, Toolbar } from "../widgets/Toolbar";
import { viewOfDescent } from "./descent";
import { Instruments } from "./Instruments";
import { Keyboard } from "../widgets/Keyboard";
import { Paper } from "../widgets/Paper";
import { SoundSwitch } from "./SoundSwitch";
import { Throttle } from "./Throttle";

const EDITING_KEYS: Record<string, string> = { Enter: "\r", Backspace: "\b" };
const TOOLS: Tool[] = [
  ["practice", "Practice", { kind: "Practise" }],
  ...FLYING_TOOLS,
  ["share", "Share", { kind: "ShareFlight" }],
];

interface Props {
  game: LunarSnapshot;
  site: PageSnapshot;
  caughtUp: boolean;
}

export function Game({ game, site: { ruler, facts }, caughtUp }: Props): JSX.Element {
  const { descent, instruments } = game;
  const view = useMemo(() => descent && viewOfDescent(descent, ruler), [descent, ruler]);
  const landing = instruments?.now.verdict ? instruments.now : null;
  const typesCommands = !game.flies || game.at_prompt;
  const forbidden = new Set(game.forbidden.map(({ kind }) => kind));

  return (
    <div class={`game ${descent ? "" : "paper-only"} ${typesCommands ? "commanding" : ""}`}>
      <h1 class="screen-reader-only">The Moon landing game of 1969</h1>
      <div class="scene">
        {view && <Sky view={view} />}
        {instruments && <Instruments instruments={instruments} />}
        {descent?.aftermath && instruments && <Result now={instruments.now} />}
      </div>
      <section class="teletype" aria-label="Teletype">
        <Introduction offer={game.offer} />
        <Paper paper={game.paper} />
        <UnderThePaper game={game} />
      </section>
      <div class="flight-controls">
        <Settings settings={game.changed_settings} />
        <Caption message={game.caption} returnKey={typesCommands ? undefined : "Burn"} />
        {typesCommands && <Keyboard />}
        {!typesCommands && landing && <AfterLanding next={game.next_flight} landing={landing} />}
        {!typesCommands && !landing && (
          <Throttle stops={facts.throttle} game={game} caughtUp={caughtUp} />
        )}
        <Toolbar tools={TOOLS.filter(([, , action]) => !forbidden.has(action.kind))} />
      </div>
    </div>
  );
}

/** Fills the room above the paper, until the paper needs it. */
function Introduction({ offer }: { offer: LunarSnapshot["offer"] }): JSX.Element {
  return (
    <div class="introduction if-wide">
      <h2>Land on the Moon, as they did in 1969</h2>
      <p>
        The game had no screen. It typed its figures on a roll of paper, like the one below, and
        every digit here is the one that it would have typed.
      </p>
      <p>
        <Words message={offer} />
      </p>
    </div>
  );
}

function Result({ now }: { now: Readings }): JSX.Element {
  return (
    <p class={`result ${now.signal}`}>
      <strong>{now.verdict}</strong> {now.speed}
    </p>
  );
}

/**
 * Replaces the throttle after a landing. It has no button where Burn was, so that pressing Burn
 * once too often does not start a new flight.
 */
function AfterLanding({ next, landing }: { next: MenuItem; landing: Readings }): JSX.Element {
  const { label, action } = next;
  const perform = usePerform();
  useEffect(() => {
    // The paper asks for YES or NO, so letters go to it, and then the Enter that ends them.
    let hasTyped = false;
    function answer(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || document.querySelector("dialog")) return;
      const text = /^[a-z]$/i.test(event.key) ? event.key : hasTyped && EDITING_KEYS[event.key];
      if (!text) return;
      event.preventDefault();
      hasTyped = text !== "\r";
      perform({ kind: "Type", text });
    }
    addEventListener("keydown", answer);
    return () => removeEventListener("keydown", answer);
  }, [perform]);
  return (
    <div class="after-landing">
      <button class="primary" onClick={() => action && perform(action)}>
        {label}
      </button>
      <dl>
        <dt>Impact</dt>
        <dd translate={false}>{landing.speed}</dd>
        <dt>Fuel left</dt>
        <dd translate={false}>{landing.fuel}</dd>
      </dl>
    </div>
  );
}

function UnderThePaper({ game }: { game: LunarSnapshot }): JSX.Element {
  const perform = usePerform();
  return (
    <div class="platen">
      <SoundSwitch paper={game.paper} isOn={game.sound} />
      {!game.at_prompt && (
        <button class="quiet if-wide" onClick={() => perform({ kind: "Stop" })}>
          FOCAL's prompt
        </button>
      )}
    </div>
  );
}

/** Lists whatever makes this game other than the usual one. A press puts a setting back. */
function Settings({ settings }: { settings: readonly ChangedSetting[] }): JSX.Element {
  const perform = usePerform();
  return (
    <div class="settings">
      {settings.map(({ label, action }) =>
        action ? (
          <button key={label} aria-label={`${label}: undo`} onClick={() => perform(action)}>
            <bdi>{label}</bdi> ×
          </button>
        ) : (
          <bdi key={label}>{label}</bdi>
        ),
      )}
    </div>
  );
}
