import type { ComponentChildren } from "preact";
import { shortMoney } from "../../money";
import { money, type Priced } from "../currencies";
import { percent, tally } from "../format";
import { Signed } from "../kit/controls";
import { Grid, type Column } from "../kit/Grid";
import type { HouseRisk } from "../types";
import { withMargin } from "./question";

type Figure = [name: string, show: (risk: HouseRisk, of: Priced) => ComponentChildren];

function chance(share: number): string {
  if (share < 0.0001) return "under 0.01%";
  return share > 0.999 ? "over 99.9%" : percent(share, share < 0.01 ? 2 : 1);
}

const percentile = (name: string, wanted: number): Figure => [
  name,
  (risk, of) => <Signed cents={risk.percentiles.find((one) => one.percent === wanted)?.gainCents ?? "0"} of={of} />,
];

const figures: Figure[] = [
  ["Mean, exact", (risk, of) => <Signed cents={risk.meanCents} of={of} />],
  ["Standard deviation", (risk, of) => withMargin(risk.standardDeviationCents, risk.standardDeviationMarginCents, of)],
  ["Chance of a losing period", (risk) => chance(risk.losingShare)],
  percentile("1 period in 20 ends at or below", 5),
  percentile("1 in 100 ends at or below", 1),
  percentile("1 in 1,000 ends at or below", 0.1),
];

/** The house's result at the tables as they are, beside any with an option changed. */
export function Results({ now, changed, of }: { now: HouseRisk; changed?: HouseRisk; of: Priced }) {
  const floors: [title: string, risk: HouseRisk][] = [["As they are", now]];
  if (changed) floors.push(["With the change", changed]);
  const change = changed ? BigInt(changed.meanCents) - BigInt(now.meanCents) : 0n;
  return (
    <>
      {changed && (
        <p>
          With the change, the house makes {change < 0n ? `${money(-change, of)} less` : `${money(change, of)} more`} in
          a period on average.
        </p>
      )}
      <Grid
        label="The house's result"
        rows={figures}
        none=""
        columns={[
          { title: "In a period", cell: ([name]) => name },
          ...floors.map(([title, risk]): Column<Figure> => ({
            title,
            figure: true,
            cell: ([, show]) => show(risk, of),
          })),
        ]}
      />
      <div class="histograms">
        {floors.map(([title, risk]) => (
          <Histogram key={title} title={`How periods end: ${title.toLowerCase()}`} risk={risk} />
        ))}
      </div>
      <Grid
        label="Tables"
        rows={now.tables}
        none=""
        columns={[
          { title: "Table", cell: (table) => table.id },
          { title: "Players", figure: true, cell: (table) => table.seats },
          { title: "Wagers", cell: (table) => table.wagersCents.map(shortMoney).join(", ") },
          { title: "Side bets", cell: (table) => table.sideBets.join(", ") || "None" },
          ...floors.map(([title, risk]) => ({
            title,
            figure: true,
            cell: ({ id }: { id: string }) => (
              <Signed cents={risk.tables.find((table) => table.id === id)?.meanCents ?? "0"} of={of} />
            ),
          })),
        ]}
      />
      <p class="fine">
        A period has {tally(now.rounds, "round")} at each table. The means are exact. The rest comes from dealing, with
        jackpots at their exact chances, and a ± is a 95% interval. A bad period may be off by about three times that.
        No table has been changed.
      </p>
    </>
  );
}

function Histogram({ title, risk }: { title: string; risk: HouseRisk }) {
  const { histogram } = risk;
  const [least, most] = [histogram[0]?.fromCents ?? "0", histogram.at(-1)?.toCents ?? "0"];
  const bars = [
    { name: `Below ${shortMoney(least)}`, share: risk.shareBelowHistogram, loses: BigInt(least) <= 0n },
    ...histogram.map(({ fromCents, toCents, share }) => ({
      name: `${shortMoney(fromCents)} to ${shortMoney(toCents)}`,
      share,
      loses: BigInt(toCents) <= 0n,
    })),
    { name: `From ${shortMoney(most)}`, share: risk.shareAboveHistogram, loses: BigInt(most) < 0n },
  ];
  const tallest = Math.max(...bars.map(({ share }) => share));
  return (
    <figure>
      <figcaption class="fine">{title}</figcaption>
      <ul class="chart histogram" aria-label={title}>
        {bars.map(({ name, share, loses }) => (
          <li key={name}>
            <span>{name}</span>
            <svg viewBox="0 0 1 10" preserveAspectRatio="none" aria-hidden="true" class={loses ? "loss" : "gain"}>
              <rect y="1" width={share / tallest} height="8" />
            </svg>
            <span>{percent(share, 1)}</span>
          </li>
        ))}
      </ul>
    </figure>
  );
}
