import type { Table } from "../api/types";
import { gameNamed, gameTitle } from "../state/games";
import { Sheet } from "../ui/Sheet";
import { named, titled } from "../words";

const plain = (value: string) => ({ true: "yes", false: "no" })[value] ?? value.replace(/m0s$/, "m");

const toOne = (odds: string) => (/^\d+$/.test(odds) ? `${Number(odds).toLocaleString("en-US")} to 1` : odds);

/** A push counts as nothing. */
function worth(odds: string): number {
  const [win = "0", stake = "1"] = odds.match(/[\d.]+/g) ?? [];
  return Number(win) / Number(stake);
}

/** A house's own lines are in the order that they are tried, and a shipped bet's by what they pay. */
function payLines({ pays, lines }: Table["payTables"][number]): [string, string][] {
  const listed = lines.filter((line) => line.pays.toLowerCase() !== "drop");
  const all = [...Object.entries(pays), ...listed.map((line): [string, string] => [line.name, line.pays])];
  const own = listed.some((line) => Object.keys(line.when).length > 0);
  const ordered = own ? all : all.toSorted(([, a], [, b]) => worth(b) - worth(a));
  return ordered.map(([line, odds]) => [named(line), toOne(odds)]);
}

/** The table's rules and pay tables, as the dealer states them. */
export function Rules({ table }: { table: Table }) {
  return (
    <Sheet opener="Rules" title={`${gameTitle(table.game)} at this table`}>
      {table.rules.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {table.payTables.map((payTable) => (
        <section key={payTable.name}>
          <h3>Side bet: {named(payTable.name)}</h3>
          <Terms terms={payLines(payTable)} />
        </section>
      ))}
      <details class="options">
        <summary>Every option of this table</summary>
        <dl>
          {gameNamed(table.game)?.options.map(
            ({ key, description }) =>
              table.options[key] && (
                <div key={key}>
                  <dt>
                    {titled(key)}: {plain(table.options[key])}
                  </dt>
                  <dd>{description}</dd>
                </div>
              ),
          )}
        </dl>
      </details>
    </Sheet>
  );
}

function Terms({ terms }: { terms: [string, string][] }) {
  return (
    <dl class="terms columns">
      {terms.map(([key, value]) => (
        <div key={key}>
          <dt>{key}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
