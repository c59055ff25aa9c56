import { useCallback } from "preact/hooks";
import { hundredths } from "../../money";
import { gameTitle } from "../../state/games";
import { Button } from "../../ui/Button";
import { capitalized } from "../../words";
import { getReport, type Watch } from "../api";
import { currencies, money } from "../currencies";
import { dayOf, midnight, period, tally, zone } from "../format";
import { Day, Figures, Heading, Section, Select, Signed } from "../kit/controls";
import { Grid } from "../kit/Grid";
import { JobControl, useJob } from "../kit/Job";
import { AccountLink } from "../kit/links";
import { Adjustments } from "../money/Transfers";
import { refine } from "../route";
import type { Report, ReportLine } from "../types";
import { HoldChart, largest } from "./HoldChart";

const mostLines = 500;

export function ReportPage({ query }: { query: URLSearchParams }) {
  const today = dayOf(new Date());
  const daysAgo = (days: number) => dayOf(midnight(today, -days));
  const [from, to, by] = [query.get("from") ?? today, query.get("to") ?? today, query.get("by") ?? "table"];
  const currency = query.get("currency") ?? "";
  const codes = currencies.get().map(({ code }) => code);
  const job = useJob(
    useCallback(
      async (watch: Watch) => {
        if (to && to < from) throw new Error("the first day is after the last");
        const request = { ...period(from, to), by, timeZone: zone };
        const first = await getReport({ ...request, currency }, watch);
        const reports = [first];
        for (const other of currency ? [] : first.otherCurrencies)
          reports.push(await getReport({ ...request, currency: other }, watch));
        return reports;
      },
      [from, to, by, currency],
    ),
    true,
  );
  const periods: [string, Record<string, string>][] = [
    ["Today", { from: today, to: today, by: "table" }],
    ["Yesterday", { from: daysAgo(1), to: daysAgo(1), by: "table" }],
    ["30 days", { from: daysAgo(29), to: today, by: "day" }],
  ];
  return (
    <>
      <Heading title={from === to ? `Report for ${from}` : `Report, ${from} to ${to}`} />
      <section class="panel controls">
        <div class="row">
          <Day label="First day" value={from} onChange={(day) => refine({ from: day })} />
          <Day label="Last day" value={to} onChange={(day) => refine({ to: day })} />
          <Select
            label="By"
            value={by}
            choices={["table", "game", "player", "day"].map((one) => [one, capitalized(one)])}
            onChange={(one) => refine({ by: one })}
          />
          {codes.length > 1 && (
            <Select
              label="Currency"
              value={currency}
              choices={["", ...codes].map((code) => [code, code || "Each in turn"])}
              onChange={(one) => refine({ currency: one })}
            />
          )}
        </div>
        <div class="row">
          {periods.map(([label, filters]) => (
            <Button key={label} class="button small" onPress={() => refine(filters)}>
              {label}
            </Button>
          ))}
          <span class="fine">Days are counted in {zone}.</span>
        </div>
        <JobControl job={job} verb="Make the report" again="Refresh" />
      </section>
      {job.value?.map(
        (report) => report.total && <Lines key={report.currency} report={report} total={report.total} by={by} />,
      )}
    </>
  );
}

/** Hold as a share of the wagers, to the nearest hundredth of a per cent. */
function holdRate({ holdCents, wagersCents }: ReportLine): string {
  const [hold, wagers] = [BigInt(holdCents), BigInt(wagersCents)];
  return wagers === 0n ? "–" : `${hundredths((20_000n * hold + (hold < 0n ? -wagers : wagers)) / (2n * wagers))}%`;
}

function Lines({ report, total, by }: { report: Report; total: ReportLine; by: string }) {
  const { lines, adjustments } = report;
  const inCurrency = report.otherCurrencies.length > 0 ? `, ${report.currency}` : "";
  const nameOf = (line: ReportLine) => (by === "game" ? gameTitle(line.key) : line.name || line.key);
  const head = (line: ReportLine) =>
    line === total ? "Total" : by === "player" ? <AccountLink id={line.key} name={line.name} /> : nameOf(line);
  return (
    <>
      <Figures
        figures={[
          [`Wagers${inCurrency}`, money(total.wagersCents, report)],
          [`Hold${inCurrency}`, <Signed key="hold" cents={total.holdCents} of={report} />],
          ["Hold, of wagers", holdRate(total)],
          ["Commission and fees", money(total.commissionCents, report)],
        ]}
      />
      <Section title={`Hold by ${by}${inCurrency}`}>
        <p class="fine">Hold is what the house kept of the stakes that were settled, commission and fees included.</p>
        <HoldChart lines={lines} of={report} nameOf={nameOf} />
        <Grid
          label="Report"
          rows={largest(lines, mostLines)}
          total={total}
          none="No stake was settled in this period."
          columns={[
            { title: capitalized(by), cell: head },
            { title: "Stakes", figure: true, cell: (line) => BigInt(line.stakes).toLocaleString("en-US") },
            { title: "Wagers", figure: true, cell: (line) => money(line.wagersCents, report) },
            { title: "Paid back", figure: true, cell: (line) => money(line.winsCents, report) },
            { title: "Commission", figure: true, cell: (line) => money(line.commissionCents, report) },
            { title: "Hold", figure: true, cell: (line) => <Signed cents={line.holdCents} of={report} /> },
            { title: "Of wagers", figure: true, cell: holdRate },
          ]}
        />
        {lines.length > mostLines && (
          <p class="fine">
            These are the {mostLines} largest of {tally(lines.length, "line")}, and the total is of them all.{" "}
            <code>paigow report</code> writes every one.
          </p>
        )}
      </Section>
      <Section title={`Adjustments${inCurrency}`}>
        <Adjustments rows={adjustments} />
      </Section>
    </>
  );
}
