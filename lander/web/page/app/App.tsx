// The whole page: its header, the place on show, and whatever opens over them.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Route, SiteSnapshot } from "snapshots";
import { Article } from "../bug/Article";
import { Calculator } from "../calculator/Calculator";
import { Game } from "../game/Game";
import { ClassResults } from "../links/ClassResults";
import { LinkCard } from "../links/LinkCard";
import { ShareDialog } from "../links/ShareDialog";
import { Panel } from "../panel/Panel";
import type { Connection, State } from "../python/connection";
import { AboutDialog } from "./AboutDialog";
import { routeOfAddress } from "./address";
import { FailureDialog } from "./FailureDialog";
import { Header } from "./Header";
import { Loading } from "./Loading";
import { MenuDialog } from "./MenuDialog";
import { OriginalsDialog } from "./OriginalsDialog";
import { type DialogName, PerformContext, performer } from "./perform";

const TITLES: Record<Route, string> = {
  game: "Lander: the Moon landing game of 1969",
  bug: "Lander: the bug that hid for 55 years",
  calculator: "Lander: the Mathemagician calculator",
  pdp8: "Lander: the PDP-8/I",
  class: "Lander: rank a class",
  link: "Lander: a shared flight",
};

const scrolledTo = new Map<Route, number>();

export function App({ python }: { python: Connection }): JSX.Element {
  const { site, progress, failure, remark, storageRefused } = usePythonState(python);
  const [dialog, open] = useState<DialogName | null>(null);
  const perform = useMemo(() => performer(python, open), [python]);
  const close = (): void => open(null);
  const route = site?.route ?? routeOfAddress();

  useEffect(() => {
    document.title = TITLES[route];
    open(null);
  }, [route]);
  useRememberedScroll(route);

  return (
    <PerformContext.Provider value={perform}>
      <Header route={route} openMenu={() => open("menu")} />
      <main class={`place-${route}`}>
        <div role="status">
          {storageRefused && (
            <p class="warning">
              This browser will not let the page keep anything, so a reload would lose your work.
            </p>
          )}
          {remark && !dialog && (
            <p class="warning">
              {remark} <button onClick={() => python.change({ remark: "" })}>OK</button>
            </p>
          )}
        </div>
        <Place route={route} site={site} progress={progress} />
      </main>
      {dialog === "menu" && <MenuDialog menu={site?.menu ?? []} open={open} onClose={close} />}
      {dialog === "share" && site?.game && <ShareDialog game={site.game} onClose={close} />}
      {dialog === "originals" && site && (
        <OriginalsDialog python={python} site={site} onClose={close} />
      )}
      {dialog === "about" && <AboutDialog onClose={close} />}
      {failure && <FailureDialog python={python} />}
    </PerformContext.Provider>
  );
}

interface PlaceProps {
  route: Route;
  site: SiteSnapshot | null;
  progress: number;
}

function Place({ route, site, progress }: PlaceProps): JSX.Element {
  // The game is drawn at once, and takes rates while Python is still on its way.
  if (route === "game") return <Game site={site} progress={progress} />;
  if (site?.article) return <Article article={site.article} />;
  if (site?.calculator && site.leds) {
    return <Calculator calculator={site.calculator} leds={site.leds} fixtures={site.fixtures} />;
  }
  if (site?.panel) return <Panel panel={site.panel} menu={site.menu} fixtures={site.fixtures} />;
  if (site?.shared && route === "link") return <LinkCard shared={site.shared} />;
  if (site?.shared) return <ClassResults shared={site.shared} />;
  return <Loading progress={progress} withScene />;
}

/** Come back to each place where it was left, so that a reader can fly a chapter and read on. */
function useRememberedScroll(route: Route): void {
  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    scrollTo(0, scrolledTo.get(route) ?? 0);
    const remember = (): void => void scrolledTo.set(route, scrollY);
    addEventListener("scroll", remember);
    return () => removeEventListener("scroll", remember);
  }, [route]);
}

function usePythonState(python: Connection): State {
  const [state, setState] = useState(python.state);
  useLayoutEffect(() => python.subscribe(() => setState(python.state)), [python]);
  return state;
}
