// The dialog that gets the originals. No other part of the page asks another host for anything.
// Python checks whatever arrives.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PageSnapshot, Source } from "snapshots";
import type { Connection } from "../python/connection";
import { chooseFiles, readFile } from "../python/files";
import { Dialog } from "../widgets/Dialog";
import { hasOriginals } from "./perform";

const TIMEOUT_MILLISECONDS = 15_000;

interface Props {
  python: Connection;
  site: PageSnapshot;
  onClose: () => void;
}

export function OriginalsDialog({ python, site, onClose }: Props): JSX.Element {
  const [busy, setBusy] = useState(false);
  const missing = site.facts.sources.filter(({ title }) => !site.originals.includes(title));

  async function fromGitHub(): Promise<void> {
    setBusy(true);
    for (const source of missing) {
      python.request({ file: await readFile("What arrived", await fetchFirstOf(source)) });
    }
  }

  async function fromFiles(): Promise<void> {
    for (const file of await chooseFiles(true)) {
      python.request({ file: await readFile(file.name, file) });
    }
  }

  function attempt(work: () => Promise<void>): void {
    python.change({ remark: "" });
    work()
      .catch((error: Error) => python.change({ remark: error.message }))
      .finally(() => setBusy(false));
  }

  function close(): void {
    python.change({ remark: "" });
    onClose();
  }

  function watch(): void {
    close();
    python.send({ kind: "ShowGame" });
  }

  return (
    <Dialog title="The original programs" onClose={close}>
      <p>
        Jim Storer's listing and DEC's tapes are their work, so this site does not carry them. With
        them you fly his very program, and can watch it run on the PDP-8. The last two are for the
        lesson that starts from empty core.
      </p>
      <ul>
        {site.facts.sources.map(({ title }) => (
          <li key={title}>
            {title}: <b>{site.originals.includes(title) ? "here" : "not here yet"}</b>
          </li>
        ))}
      </ul>
      <p role="status">{busy ? "Downloading…" : python.state.remark}</p>
      <div class="buttons">
        {missing.length > 0 && (
          <>
            <button class="primary" disabled={busy} onClick={() => attempt(fromGitHub)}>
              Get them from GitHub
            </button>
            <button onClick={() => attempt(fromFiles)}>Choose my own copies…</button>
          </>
        )}
        {hasOriginals(site) && (
          <>
            <button onClick={close}>Done</button>
            <button onClick={watch}>Watch it on the PDP-8</button>
          </>
        )}
      </div>
    </Dialog>
  );
}

async function fetchFirstOf({ title, urls }: Source): Promise<Blob> {
  for (const url of urls) {
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const response = await fetch(url, { signal, credentials: "omit" }).catch(() => null);
    if (response?.ok) return response.blob();
  }
  throw new Error(`${title} could not be downloaded. Try again later, or choose your own copy.`);
}
