// The whole page: its header, the place on show, and whatever opens over them.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Chapter, Screen, Units } from "snapshots";
import { Article } from "../bug/Article";
import { Calculator } from "../calculator/Calculator";
import { Game } from "../game/Game";
import { ClassResults } from "../links/ClassResults";
import { LinkCard } from "../links/LinkCard";
import { ShareDialog } from "../links/ShareDialog";
import { Panel } from "../panel/Panel";
import type { Connection, State } from "../python/connection";
import { AboutDialog } from "./AboutDialog";
import { screenOfAddress, TITLES } from "./address";
import { FailureDialog } from "./FailureDialog";
import { Header } from "./Header";
import { HelpDialog } from "./HelpDialog";
import { LineStatus } from "./LineStatus";
import { Loading, Progress } from "./Loading";
import { Logbook } from "./Logbook";
import { MenuDialog } from "./MenuDialog";
import { OriginalsDialog } from "./OriginalsDialog";
import { remembered } from "./remembered";
import { useRememberedScroll } from "./scroll";
import { SerialDialog } from "./SerialDialog";
import { type DialogName, PerformContext, performer } from "./perform";

/**
 * The reader's last units are remembered here, since the story is drawn before Python has loaded.
 */
export const lastSeen = remembered<{ units: Units }>("settings", { units: "imperial" });

export function App({ python }: { python: Connection }): JSX.Element {
  const [state, setState] = useState(python.state);
  useLayoutEffect(() => python.subscribe(() => setState(python.state)), [python]);
  const { site, progress, failure, remark, storageRefused, caughtUp } = state;
  const [dialog, open] = useState<DialogName | null>(null);
  const close = (): void => open(null);
  const screen = site?.screen ?? screenOfAddress();
  const [needsPython, setNeedsPython] = useState(false);
  const perform = useMemo(() => performer(python, open, () => setNeedsPython(true)), [python]);
  if (site) lastSeen.units = site.units;

  useEffect(() => {
    document.title = TITLES[screen];
    open(null);
  }, [screen]);
  useRememberedScroll(screen === "bug" ? screen : site?.screen, ownChapter(site)?.words);

  return (
    <PerformContext.Provider value={perform}>
      <Header screen={screen} openMenu={() => open("menu")} />
      <main class={`place-${screen}`}>
        <div role="status" class="warnings">
          {needsPython && !site && !failure && screen === "bug" && <Progress share={progress} />}
          {storageRefused && site && (
            <p class="warning">
              This browser will not let the page keep anything, so a reload would lose your work.
            </p>
          )}
          {site?.line && site.line !== "connected" && dialog !== "serial" && (
            <div class="warning">
              <LineStatus key={site.line} port={python.port} state={site.line} facts={site.facts} />
            </div>
          )}
          {remark && !dialog && (
            <p class="warning">
              {remark} <button onClick={() => python.change({ remark: "" })}>OK</button>
            </p>
          )}
        </div>
        <Place {...state} screen={screen} />
      </main>
      {dialog === "menu" && (
        <MenuDialog
          menu={site?.menu ?? []}
          isGames={screen === "game"}
          open={open}
          onClose={close}
        />
      )}
      {dialog && typeof dialog !== "string" && site?.content.kind === "LunarSnapshot" && (
        <ShareDialog game={site.content} sharing={dialog} caughtUp={caughtUp} onClose={close} />
      )}
      {dialog === "originals" && site && (
        <OriginalsDialog python={python} site={site} onClose={close} />
      )}
      {dialog === "serial" && site && (
        <SerialDialog port={python.port} site={site} onClose={close} />
      )}
      {dialog === "help" && <HelpDialog onClose={close} />}
      {dialog === "about" && <AboutDialog onClose={close} />}
      {/* The story needs no Python, until the reader asks to watch some of it. */}
      {failure && (screen !== "bug" || needsPython) && <FailureDialog python={python} />}
    </PerformContext.Provider>
  );
}

function ownChapter(site: State["site"]): Chapter | null {
  return site?.content.kind === "StorySnapshot" ? site.content.own_chapter : null;
}

function Place({ screen, site, progress, caughtUp }: State & { screen: Screen }): JSX.Element {
  // The story is drawn at once, while Python is still on its way.
  if (screen === "bug") return <Article own={ownChapter(site)} units={lastSeen.units} />;
  switch (site?.content.kind) {
    case "LunarSnapshot":
      return <Game game={site.content} site={site} caughtUp={caughtUp} />;
    case "CalculatorSnapshot":
      return <Calculator calculator={site.content} leds={site.leds} facts={site.facts} />;
    case "PanelSnapshot":
      return <Panel panel={site.content} facts={site.facts} />;
    case "LogbookSnapshot":
      return <Logbook logbook={site.content} />;
    case "LinkSnapshot":
      return <LinkCard link={site.content} />;
    case "ClassSnapshot":
      return <ClassResults key={site.content.forgotten} shown={site.content} units={site.units} />;
    default:
      return <Loading screen={screen} progress={progress} />;
  }
}
