import { useCallback, useEffect } from "preact/hooks";
import { Loading, Notice } from "../../ui/Notice";
import { capitalized } from "../../words";
import { getReturns } from "../api";
import { money } from "../currencies";
import { percent } from "../format";
import { Heading, Section, Select } from "../kit/controls";
import { useFresh } from "../kit/fresh";
import { Grid } from "../kit/Grid";
import { refine } from "../route";
import type { BetReturn, TableReturn } from "../types";

/** The dealer counts the latest rounds each time that it is asked. */
const askEvery = 10_000;
const askWhileCounting = 1000;

const verdicts: Record<string, string> = {
  BAND_WITHIN: "Within",
  BAND_BELOW: "Too low",
  BAND_ABOVE: "Too high",
};

const isOutside = (bet?: BetReturn) => bet?.expected !== undefined && bet.expected.band !== "BAND_WITHIN";

export function ReturnsPage({ query }: { query: URLSearchParams }) {
  const days = query.get("days") === "30" ? 30 : 1;
  const read = useFresh(useCallback(() => getReturns(), []));
  const { value, reload } = read;
  useEffect(() => {
    const ticker = setInterval(() => document.hidden || reload(), value?.counting ? askWhileCounting : askEvery);
    return () => clearInterval(ticker);
  }, [value, reload]);

  const periodOf = (table: TableReturn) => table.periods.find((period) => period.days === days);
  const tables = value?.tables.filter(periodOf) ?? [];
  const outside = value?.tables.flatMap((table) =>
    table.periods
      .filter((period) => isOutside(period.total))
      .map((period) => `${table.tableId} over ${period.days === 1 ? "the last day" : "30 days"}`),
  );
  return (
    <>
      <Heading title="Return to player" />
      <section class="panel controls">
        <div class="row">
          <Select
            label="Period"
            value={String(days)}
            choices={[
              ["1", "The last day"],
              ["30", "The last 30 days"],
            ]}
            onChange={(chosen) => refine({ days: chosen })}
          />
        </div>
        <p class="fine">
          The exact return is for players who set by the house way, or in Face Up as well as they can. The band allows
          for chance, for how the players really set, and for any prize of over 100 to 1. An honest bet passes an edge
          of it less than once in a million looks.
        </p>
        {value?.counting && <p role="status">The dealer is still counting, so some rounds are not in these figures.</p>}
        {outside && outside.length > 0 && (
          <p class="warning">
            Outside the band: {outside.join("; ")}. Run an audit, which names the rounds or the players.
          </p>
        )}
        {value && <Notice error={read.error} />}
      </section>
      {!value && <Loading of={read} />}
      {value && tables.length === 0 && !value.counting && <p class="empty">No stake was settled in this period.</p>}
      {tables.map((table) => {
        const { bets = [], total } = periodOf(table) ?? {};
        return <Bets key={table.tableId} table={table} bets={bets} total={bets.length > 1 ? total : undefined} />;
      })}
    </>
  );
}

function Bets({ table, bets, total }: { table: TableReturn; bets: BetReturn[]; total?: BetReturn }) {
  const share = (of?: number) => (of === undefined ? "–" : percent(of, 2));
  const band = ({ expected }: BetReturn) => (expected ? `${share(expected.low)} to ${share(expected.high)}` : "–");
  const verdict = (bet: BetReturn) => (
    <span class={isOutside(bet) ? "loss" : undefined}>{verdicts[bet.expected?.band ?? ""] ?? "–"}</span>
  );
  return (
    <Section title={table.tableId}>
      <Grid
        label={`Return at ${table.tableId}`}
        rows={bets}
        total={total}
        none=""
        columns={[
          { title: "Bet", cell: ({ name }) => (name.includes("-") ? name : capitalized(name)) },
          { title: "Stakes", figure: true, cell: (bet) => BigInt(bet.stakes).toLocaleString("en-US") },
          { title: `Wagers ${table.currency}`.trim(), figure: true, cell: (bet) => money(bet.wagersCents, table) },
          { title: "Actual", figure: true, cell: (bet) => share(bet.actual) },
          { title: "Exact", figure: true, cell: (bet) => share(bet.expected?.exact) },
          { title: "By play", figure: true, cell: (bet) => share(bet.expected?.byPlay) },
          { title: "Band", figure: true, cell: band },
          { title: "Verdict", cell: verdict },
        ]}
      />
    </Section>
  );
}
