import { useCallback } from "preact/hooks";
import { Button } from "../../ui/Button";
import { save } from "../../ui/save";
import { getTill, type Watch } from "../api";
import { hasSeveralCurrencies, money } from "../currencies";
import { dayOf, midnight, period, tally, zone } from "../format";
import { Day, Figures, Heading, Section, Select, Signed } from "../kit/controls";
import { Grid, type Column } from "../kit/Grid";
import { JobControl, useJob } from "../kit/Job";
import { refine } from "../route";
import { may } from "../staff";
import type { Till, TillLine } from "../types";

/** Without it, Excel reads a name such as 陳 in another encoding. */
const byteOrderMark = "\ufeff";

export function TillPage({ query }: { query: URLSearchParams }) {
  const today = dayOf(new Date());
  const yesterday = dayOf(midnight(today, -1));
  const [from, to] = [query.get("from") ?? today, query.get("to") ?? today];
  // A cashier comes to close their own, and an operator or an auditor to see them all.
  const whose = query.get("whose") ?? (may("audit") ? "all" : "own");
  const job = useJob(
    useCallback(
      async (watch: Watch) => {
        if (to && to < from) throw new Error("the first day is after the last");
        return getTill({ ...period(from, to), timeZone: zone, own: whose === "own" }, watch);
      },
      [from, to, whose],
    ),
    true,
  );
  const answer = job.value;
  const used = answer?.tills.filter(({ lines }) => lines.length > 0);
  const days = from === to ? from : `${from} to ${to}`;
  const download = () => save(`till ${days}.csv`, "text/csv", byteOrderMark + (answer?.csv ?? ""));
  return (
    <>
      <Heading title={`${whose === "own" ? "Your till" : "The till"}, ${days}`} />
      <section class="panel controls">
        <div class="row">
          <Day label="First day" value={from} onChange={(day) => refine({ from: day })} />
          <Day label="Last day" value={to} onChange={(day) => refine({ to: day })} />
          <Select
            label="Whose"
            value={whose}
            choices={[
              ["own", "Your token's"],
              ["all", "Everyone's"],
            ]}
            onChange={(one) => refine({ whose: one })}
          />
        </div>
        <div class="row">
          <Button class="button small" onPress={() => refine({ from: today, to: today })}>
            Today
          </Button>
          <Button class="button small" onPress={() => refine({ from: yesterday, to: yesterday })}>
            Yesterday
          </Button>
          <Button class="button small" disabled={!answer} onPress={download}>
            Save as CSV
          </Button>
          <Button class="button small" disabled={!answer} onPress={() => print()}>
            Print
          </Button>
        </div>
        <JobControl job={job} verb="Count the till" again="Refresh" />
      </section>
      <p class="fine">
        Days are counted in {zone}. Adjustments move no cash, so they are not in the net. The play money given to guests
        and demos is left out.
      </p>
      {used?.length === 0 && <p class="empty">Nothing was paid in or out.</p>}
      {used?.map((till) => till.total && <InCurrency key={till.currency} till={till} total={till.total} />)}
    </>
  );
}

function InCurrency({ till, total }: { till: Till; total: TillLine }) {
  const suffix = hasSeveralCurrencies() ? `, ${till.currency}` : "";
  const counted = (cents: string, times: string, noun: string) => (
    <span>
      {money(cents, till)} <small class="fine">{tally(times, noun)}</small>
    </span>
  );
  const figures: Column<TillLine>[] = [
    { title: "Paid in", figure: true, cell: (line) => counted(line.depositsCents, line.deposits, "deposit") },
    { title: "Paid out", figure: true, cell: (line) => counted(line.withdrawalsCents, line.withdrawals, "withdrawal") },
    { title: "Net", figure: true, cell: (line) => <Signed cents={line.netCents} of={till} /> },
  ];
  if (total.adjustments !== "0") {
    const cell = (line: TillLine) => counted(line.adjustmentsCents, line.adjustments, "adjustment");
    figures.push({ title: "Adjusted", figure: true, cell });
  }
  const day: Column<TillLine> = { title: "Day", cell: (line) => line.day || "Total" };
  const cashier: Column<TillLine> = { title: "Cashier", cell: (line) => line.cashier && <bdi>{line.cashier}</bdi> };
  const grid = (title: string, rows: TillLine[], heads: Column<TillLine>[]) => (
    <Section title={title + suffix}>
      <Grid label={title + suffix} rows={rows} total={total} none="" columns={[...heads, ...figures]} />
    </Section>
  );
  return (
    <>
      <Figures
        figures={[
          [`Paid in${suffix}`, money(total.depositsCents, till)],
          [`Paid out${suffix}`, money(total.withdrawalsCents, till)],
          [`Net${suffix}`, <Signed key="net" cents={total.netCents} of={till} />],
        ]}
      />
      {grid("By day and cashier", till.lines, [day, cashier])}
      {till.days.length > 1 && till.cashiers.length > 1 && (
        <>
          {grid("By day", till.days, [day])}
          {grid("By cashier", till.cashiers, [{ ...cashier, cell: (line) => <bdi>{line.cashier || "Total"}</bdi> }])}
        </>
      )}
    </>
  );
}
