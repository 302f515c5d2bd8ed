// The page's end of the worker. It sends actions, and keeps the latest snapshot.

import type { Action, PageSnapshot } from "snapshots";
import { download } from "./files";
import type { FromWorker, PythonRequest, ToWorker, Update } from "./messages";
import { BrowserStorage, SAVED_GAME } from "./storage";
import { Watchdog } from "./watchdog";

const CHANGED = "$changed";
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export interface State {
  site: PageSnapshot | null;
  /** The share of Python that has been downloaded. */
  progress: number;
  failure: string;
  remark: string;
  storageRefused: boolean;
  /** Whether the snapshot comes after every action that has been sent. */
  caughtUp: boolean;
}

export class Connection {
  state: State = {
    site: null,
    progress: 0,
    failure: "",
    remark: "",
    storageRefused: false,
    caughtUp: false,
  };
  private readonly storage = new BrowserStorage();
  private readonly listeners = new Set<() => void>();
  private worker = this.startWorker();
  private sent = 0;
  private readonly watchdog = new Watchdog(() => this.fail("Python has stopped answering."));

  constructor() {
    document.addEventListener("visibilitychange", () => {
      this.post({ type: "visibility", hidden: document.hidden });
      this.tellOfOtherTabs(); // A tab that was frozen has missed the storage's events.
    });
    addEventListener("storage", ({ key }) => {
      if (!key?.includes("/state/")) this.tellOfOtherTabs();
    });
    lessMotion.addEventListener("change", () => this.tellOfMotion());
    this.tellOfMotion();
  }

  /** Ask for an action. Those that come before Python is ready wait their turn. */
  readonly send = (action: Action): void => this.request({ action });

  request(request: PythonRequest): void {
    this.sent += 1;
    this.post({ type: "request", request });
    this.watchdog.expectAnswer();
    this.change({ caughtUp: false });
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  restartWithNewGame(): void {
    this.storage.write({ [SAVED_GAME]: btoa("{}") }); // Its flight is still in the logbook.
    this.restart();
  }

  /** Start Python again, where the player was. */
  restart(): void {
    this.worker.terminate();
    this.worker = this.startWorker();
    this.sent = 0;
    this.change({ site: null, progress: 0, failure: "" });
    this.send({ kind: "Visit", fragment: location.hash });
    this.tellOfMotion();
  }

  change(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    worker.onerror = (event) => this.fail(event.message || "A file of the page did not arrive.");
    const start = { files: this.storage.files(), pageUrl: location.href };
    worker.postMessage({ type: "start", ...start } satisfies ToWorker);
    return worker;
  }

  private tellOfMotion(): void {
    this.send({ kind: "ReduceMotion", jumps: lessMotion.matches });
  }

  private tellOfOtherTabs(): void {
    const stored = this.storage.takeOthersChanges();
    if (Object.keys(stored).length > 0) this.request({ stored });
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if (message.type === "failure") return this.fail(message.cause);
    // Any message shows that the worker is alive, so the wait starts again.
    this.watchdog.stop();
    this.watchdog.expectAnswer();
    if (message.type === "update") return this.take(message.update);
    this.change({ progress: message.bytes / message.total });
  }

  private take({ changes, stored, downloads, remark, received, delay }: Update): void {
    this.storage.write(stored);
    downloads.forEach(download);
    const caughtUp = received === this.sent;
    if (caughtUp && (delay === null || document.hidden)) this.watchdog.stop();
    const { state } = this;
    this.change({
      site: changes ? (withChanges(state.site, changes) as PageSnapshot) : state.site,
      remark: remark || state.remark,
      storageRefused: this.storage.refused,
      caughtUp,
    });
  }

  private fail(cause: string): void {
    this.worker.terminate();
    this.watchdog.stop();
    this.change({ failure: this.state.failure || cause });
  }
}

/** Apply Python's changes to a snapshot. Parts that have not changed stay the very same objects. */
function withChanges(old: unknown, changes: unknown): unknown {
  if (typeof changes !== "object" || changes === null || !(CHANGED in changes)) return changes;
  const fields = { ...(old as Record<string, unknown>) };
  for (const [name, value] of Object.entries(changes)) {
    if (name !== CHANGED) fields[name] = withChanges(fields[name], value);
  }
  return fields;
}
