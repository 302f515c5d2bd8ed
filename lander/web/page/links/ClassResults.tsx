import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LeagueTable, SharedFlightsSnapshot } from "snapshots";
import { usePerform } from "../app/perform";
import { Chart } from "../widgets/Chart";

// The paste has pupils' names in it, so it is kept with this tab's history, and nowhere else.
let lastPaste = typeof history.state === "string" ? history.state : "";

export function ClassResults({ shared }: { shared: SharedFlightsSnapshot }): JSX.Element {
  const perform = usePerform();
  const [text, setText] = useState(lastPaste);
  useEffect(() => {
    lastPaste = text;
    perform({ kind: "RankLinks", text });
    // Safari limits how often the history may change, so this waits for a pause in the typing.
    const pause = setTimeout(() => history.replaceState(text, ""), 400);
    return () => clearTimeout(pause);
  }, [perform, text]);

  const { summary, leagues, plot, refused, notices } = shared.results;
  return (
    <div class="sheet class-results">
      <h1>Rank a class</h1>
      <label>
        Paste everyone's links here: a whole chat, or the cells of a form's spreadsheet.
        <textarea
          rows={4}
          value={text}
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <p role="status" class="aside">
        {shared.ranking && "Flying them again…"}
        {!shared.ranking && summary}
        {!shared.ranking &&
          !text &&
          "Each pilot gets a link from Share, in the game. Nothing leaves this device."}
      </p>
      <Remarks heading="Not ranked" remarks={refused} />
      <Remarks heading="Worth a look" remarks={notices} />
      <div class="standings">
        <div>
          {leagues.map((league) => (
            <League key={league.title} league={league} />
          ))}
        </div>
        {plot && <Chart plot={plot} about="The descents" />}
      </div>
      {leagues.length > 0 && (
        <div class="buttons">
          <button onClick={() => perform({ kind: "SaveRanking" })}>
            Save it for a spreadsheet
          </button>
        </div>
      )}
    </div>
  );
}

function League({ league: { title, table } }: { league: LeagueTable }): JSX.Element {
  const align = (column: number): string => (table.columns[column]?.figures ? "figure" : "word");
  return (
    <table>
      <caption>{title}</caption>
      <thead>
        <tr>
          {table.columns.map(({ heading }, column) => (
            <th scope="col" class={align(column)}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.rows.map(({ cells }) => (
          <tr>
            {cells.map((cell, column) => (
              <td class={align(column)}>
                <bdi>{cell}</bdi>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Remarks({
  heading,
  remarks,
}: {
  heading: string;
  remarks: readonly string[];
}): JSX.Element | null {
  if (!remarks.length) return null;
  return (
    <section class="remarks">
      <h2>{heading}</h2>
      <ul>
        {remarks.map((words) => (
          <li>{words}</li>
        ))}
      </ul>
    </section>
  );
}
