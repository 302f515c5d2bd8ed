// The 1969 game's place: the sky with its instruments, the controls, and the Teletype.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ChangedSetting, LunarSnapshot, Readings, PageSnapshot } from "snapshots";
import { Loading } from "../app/Loading";
import { usePerform } from "../app/perform";
import { Sky } from "../sky/Sky";
import { AT_THE_START } from "../sky/view";
import { Caption, Words } from "../widgets/Caption";
import { FLYING_TOOLS, type Tool, Toolbar } from "../widgets/Toolbar";
import { viewOfDescent } from "./descent";
import { Instruments } from "./Instruments";
import { Keyboard } from "../widgets/Keyboard";
import { Paper } from "../widgets/Paper";
import { SoundSwitch } from "./SoundSwitch";
import { Throttle } from "./Throttle";

const SHORT_PAPER_LINES = 16;
const TOOLS: Tool[] = [
  ["practice", "Practice", { kind: "Practise" }],
  ...FLYING_TOOLS,
  ["share", "Share", { kind: "ShareFlight" }],
];

export function Game({
  site,
  progress,
  isCurrent,
}: {
  site: PageSnapshot | null;
  progress: number;
  isCurrent: boolean;
}): JSX.Element {
  const game = site?.content.kind === "LunarSnapshot" ? site.content : undefined;
  const descent = game?.descent;
  const instruments = game?.instruments;
  const ruler = site?.ruler;
  const view = useMemo(
    () => (descent ? viewOfDescent(descent, ruler) : AT_THE_START),
    [descent, ruler],
  );
  const paperOnly = Boolean(game && !descent);
  const isDown = Boolean(instruments?.now.verdict);
  const typesCommands = paperOnly || Boolean(game?.at_prompt);

  return (
    <div class={paperOnly ? "game paper-only" : "game"}>
      {game && <h1 class="screen-reader-only">The Moon landing game of 1969</h1>}
      <div class="scene">
        <Sky view={view} />
        {!game && <Loading progress={progress} />}
        {instruments && <Instruments instruments={instruments} />}
        {descent?.aftermath && instruments && <Result now={instruments.now} />}
      </div>
      <section class="teletype" aria-label="Teletype">
        {game && game.paper.lines.length < SHORT_PAPER_LINES && <Introduction offer={game.offer} />}
        <Paper paper={game?.paper} />
        {game && <UnderThePaper game={game} />}
      </section>
      {/* Until Python has come, nobody can see which flight a press would go to. */}
      <div class="flight-controls" inert={!game}>
        {game && <Settings settings={game.changed_settings} />}
        <Caption
          message={withoutYes(game?.caption ?? [])}
          returnKey={typesCommands ? undefined : "Burn"}
        />
        {typesCommands && <Keyboard label="Type to FOCAL" autofocus />}
        {!typesCommands && isDown && <AfterLanding />}
        {!typesCommands && !isDown && (
          <Throttle
            key={Boolean(game)}
            stops={site?.facts.throttle ?? []}
            game={game}
            isCurrent={isCurrent}
          />
        )}
        <Toolbar tools={TOOLS} />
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

/** Drop a caption's closing advice to type YES, since the Fly again button takes its place. */
function withoutYes(message: LunarSnapshot["caption"]): LunarSnapshot["caption"] {
  const last = message.at(-2);
  const endsWithYes = typeof last === "object" && last.kind === "Type" && last.text === "YES\r";
  return endsWithYes ? message.slice(0, -2) : message;
}

function Result({ now }: { now: Readings }): JSX.Element {
  return (
    <p class={`result ${now.signal}`}>
      <strong>{now.verdict}</strong> {now.speed}
    </p>
  );
}

/** Takes the throttle's place. It does not take the focus, or one Return too many would press it. */
function AfterLanding(): JSX.Element {
  const perform = usePerform();
  return (
    <div class="after-landing">
      <button class="primary" onClick={() => perform({ kind: "FlyAgain" })}>
        Fly again
      </button>
      <button onClick={() => perform({ kind: "ShareFlight" })}>Share this flight</button>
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
