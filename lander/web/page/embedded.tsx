// The explorer alone, for a frame in somebody's article. It has no Python.

import { show } from "./app/show";
import { Explorer } from "./bug/Explorer";

const units = new URLSearchParams(location.search).get("units") === "si" ? "si" : "imperial";
show(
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
);
