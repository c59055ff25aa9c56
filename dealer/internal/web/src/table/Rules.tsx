import type { Table } from "../api/types";
import { gameTitle } from "../state/games";
import { Sheet } from "../ui/Sheet";
import { named, titled } from "../words";

const plain = (value: string) => ({ true: "yes", false: "no" })[value] ?? value.replace(/m0s$/, "m");

/** The table's rules and pay tables, as the dealer states them. */
export function Rules({ table }: { table: Table }) {
  return (
    <Sheet opener="Rules" title={`${gameTitle(table.game)} at this table`}>
      {table.rules.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {table.payTables.map(({ name, pays }) => (
        <section key={name}>
          <h3>Side bet: {named(name)}</h3>
          <Terms
            terms={Object.entries(pays)
              .sort(([, a], [, b]) => Number(b) - Number(a))
              .map(([line, odds]) => [named(line), `${Number(odds).toLocaleString("en-US")} to 1`])}
          />
        </section>
      ))}
      <h3>House rules</h3>
      <Terms terms={Object.entries(table.options).map(([key, value]) => [titled(key), plain(value)])} />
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
