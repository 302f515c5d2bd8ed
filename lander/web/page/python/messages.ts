// What the page and its worker say to each other. See bridge.py for Python's side of it.

import type { Action } from "snapshots";
import type { PortNews } from "./serial";
import type { Files } from "./storage";

/** A file's name, and its contents in base64. */
export interface NamedFile {
  name: string;
  data: string;
}

/** An action, perhaps with its file; an original; another tab's writes; or a port's news. */
export interface PythonRequest {
  action?: Action;
  file?: NamedFile;
  stored?: Files;
  serial?: PortNews;
}

export interface Start {
  files: Files;
  pageUrl: string;
}

export type ToWorker =
  | ({ type: "start" } & Start)
  | { type: "request"; request: PythonRequest }
  | { type: "visibility"; hidden: boolean };

export interface Update {
  changes: unknown;
  stored: Files;
  downloads: NamedFile[];
  /** The bytes for the serial port, or null if there is none. */
  serial: number[] | null;
  remark: string;
  /** How many requests Python has had so far. */
  received: number;
  delay: number | null;
}

export type FromWorker =
  | { type: "progress"; bytes: number; total: number }
  | { type: "update"; update: Update }
  | { type: "failure"; cause: string };
