// The explorer alone, for a frame in somebody's article. It has no Python.

import { render } from "preact";
import { surviveTranslation } from "./app/translation";
import { Explorer } from "./bug/Explorer";

const units = new URLSearchParams(location.search).get("units") === "si" ? "si" : "imperial";
const root = document.querySelector("#page");
surviveTranslation();
if (root) {
  root.replaceChildren();
  render(
    <main class="embedded">
      <Explorer
        units={units}
        watch={({ link }) => (
          <a class="button" href={`./${link}`} target="_blank">
            See this flight
          </a>
        )}
      />
    </main>,
    root,
  );
}
