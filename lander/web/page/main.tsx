// The page starts here. It starts Python first, since that takes longest, and then draws itself.

import { render } from "preact";
import { App } from "./app/App";
import { followAddress } from "./app/address";
import { followVisibleArea } from "./app/visibleArea";
import { Connection } from "./python/connection";
import "./page.css";

const python = new Connection();
followAddress(python);
followVisibleArea();

const root = document.querySelector("#page");
if (root) {
  root.replaceChildren();
  render(<App python={python} />, root);
}

// The service worker waits for Python, so that it finds the large files in the browser's cache.
const stopWaiting = python.subscribe(() => {
  if (!python.state.site) return;
  stopWaiting();
  // A page that is not served securely has no service worker, and works only online.
  if ("serviceWorker" in navigator) {
    navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
  }
});
