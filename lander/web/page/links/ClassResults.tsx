import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ClassSnapshot, LeagueTable, Units } from "snapshots";
import { usePerform } from "../app/perform";
import { Chart } from "../widgets/Chart";

/** A league's title and its columns' headings are about as tall as this many rows. */
const LINES_OF_HEADING = 4;

interface Props {
  shown: ClassSnapshot;
  units: Units;
}

export function ClassResults({ shown, units }: Props): JSX.Element {
  const perform = usePerform();
  const [text, setText] = useState(shown.paste);
  const standings = useRef<HTMLDivElement>(null);

  function rank(paste: string): void {
    setText(paste);
    perform({ kind: "RankLinks", text: paste });
  }

  const { summary, leagues, chart, refused, notices, columns, name_columns } = shown.results;
  const lines = leagues.reduce((sum, { table }) => sum + table.rows.length + LINES_OF_HEADING, 0);

  function toggleColumn(column: number): void {
    const others = name_columns.filter((each) => each !== column);
    const chosen = name_columns.includes(column) ? others : [...others, column];
    perform({ kind: "ChooseNames", name_columns: chosen.sort((a, b) => a - b) });
  }

  return (
    <div class="sheet class-results">
      <h1>Rank a class</h1>
      <label>
        Paste everyone's links here: a whole chat, or the cells of a form's spreadsheet.
        <textarea
          rows={4}
          value={text}
          spellcheck={false}
          onInput={(event) => rank(event.currentTarget.value)}
        />
      </label>
      {columns.length > 0 && (
        <fieldset class="columns">
          <legend>Which column has the names?</legend>
          {columns.map(
            (heading, n) =>
              heading && (
                <label>
                  <input
                    type="checkbox"
                    checked={name_columns.includes(n + 1)}
                    onChange={() => toggleColumn(n + 1)}
                  />
                  <bdi>{heading}</bdi>
                </label>
              ),
          )}
        </fieldset>
      )}
      <p role="status" class="aside">
        {shown.ranking && "Flying them again…"}
        {!shown.ranking && summary}
        {!shown.ranking &&
          !text &&
          "Each player gets a link from Share, in the game. Nothing leaves this device."}
      </p>
      {!text && (
        <p class="aside">
          For a lesson, there are <a href="slides.html">slides</a> with a challenge on the first,
          and <a href="handout.html">a handout</a>.
        </p>
      )}
      <div class="standings" ref={standings} style={{ "--lines": lines }}>
        <div tabIndex={leagues.length ? 0 : undefined} role="group" aria-label="The ranking">
          {leagues.map((league) => (
            <League key={league.title} league={league} />
          ))}
        </div>
        {chart && <Chart plot={chart} about="Who braked when" />}
      </div>
      {leagues.length > 0 && (
        <label class="switch">
          <input
            type="checkbox"
            role="switch"
            checked={units === "si"}
            onChange={() =>
              perform({ kind: "ShowUnits", units: units === "si" ? "imperial" : "si" })
            }
          />
          <span>Metres and kilograms</span>
        </label>
      )}
      <div class="buttons">
        {leagues.length > 0 && document.fullscreenEnabled && (
          <button
            class="for-a-projector"
            onClick={() => void standings.current?.requestFullscreen()}
          >
            Fill the screen, for a projector
          </button>
        )}
        {leagues.length > 0 && (
          <button onClick={() => perform({ kind: "SaveRanking" })}>
            Save it for a spreadsheet
          </button>
        )}
        {text && (
          <button onClick={() => perform({ kind: "ForgetNames" })}>Forget these names</button>
        )}
      </div>
      <Remarks heading="Not ranked" remarks={refused} />
      <Remarks heading="Worth a look" remarks={notices} />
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
          <tr class={cells[0] === "1" ? "first-place" : undefined}>
            {cells.map((cell, column) => (
              <td class={align(column)}>{cell}</td>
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
