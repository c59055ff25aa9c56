import type { Table } from "../api/types";
import { money } from "../money";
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

type PayTable = Table["payTables"][number];

const asks = (conditions: object) => Object.keys(conditions).length > 0;

function lineName({ name, when, banker }: PayTable["lines"][number]): string {
  if (!asks(banker)) return name;
  return `${name} (${asks(when) ? "your hand and the banker’s" : "the banker’s hand"})`;
}

/** A house's own lines are in the order that they are tried, and a shipped bet's by what they pay. */
function payLines({ pays, lines }: PayTable): [string, string][] {
  const listed = lines.filter((line) => line.pays.toLowerCase() !== "drop");
  const all = [...Object.entries(pays), ...listed.map((line): [string, string] => [lineName(line), line.pays])];
  const own = listed.some((line) => asks(line.when) || asks(line.banker));
  const ordered = own ? all : all.toSorted(([, a], [, b]) => worth(b) - worth(a));
  return ordered.map(([line, odds]) => [named(line), toOne(odds)]);
}

/** The largest sum comes first. */
const envyLines = ({ envy }: PayTable): [string, string][] =>
  Object.entries(envy?.paysCents ?? {})
    .toSorted(([, a], [, b]) => Number(b) - Number(a))
    .map(([line, cents]) => [named(line), money(cents)]);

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
          {payTable.envy && (
            <>
              <h3>Envy, for each other player who holds</h3>
              <Terms terms={envyLines(payTable)} />
            </>
          )}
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
