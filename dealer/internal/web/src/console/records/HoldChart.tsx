import { toneOf } from "../../money";
import type { Priced } from "../currencies";
import { Signed } from "../kit/controls";
import type { ReportLine } from "../types";

const mostBars = 31;

const sizeOf = ({ holdCents }: ReportLine) => BigInt(holdCents.replace("-", ""));

/** The lines whose hold is largest, either way, in their own order. */
export function largest(lines: ReportLine[], most: number): ReportLine[] {
  const kept = new Set(lines.toSorted((a, b) => Number(sizeOf(b) - sizeOf(a))).slice(0, most));
  return lines.filter((line) => kept.has(line));
}

interface Props {
  lines: ReportLine[];
  of: Priced;
  nameOf: (line: ReportLine) => string;
}

/** A bar for each line: to the right for what the house won, and to the left for what it lost. */
export function HoldChart({ lines, of, nameOf }: Props) {
  if (lines.length === 0) return null;
  const shown = largest(lines, mostBars);
  const holds = shown.map((line) => BigInt(line.holdCents));
  const least = holds.reduce((a, b) => (b < a ? b : a), 0n);
  const most = holds.reduce((a, b) => (b > a ? b : a), 0n);
  const x = (cents: bigint) => Number((1000n * (cents - least)) / (most - least || 1n));
  return (
    <figure>
      <ul class="chart" aria-label="Chart of hold">
        {shown.map((line) => {
          const [zero, end] = [x(0n), x(BigInt(line.holdCents))];
          return (
            <li key={line.key}>
              <bdi>{nameOf(line)}</bdi>
              <svg viewBox="0 0 1000 10" preserveAspectRatio="none" aria-hidden="true" class={toneOf(line.holdCents)}>
                <rect x={Math.min(zero, end)} y="2" width={Math.abs(end - zero)} height="6" />
                <path d={`M${zero} 0v10`} />
              </svg>
              <Signed cents={line.holdCents} of={of} />
            </li>
          );
        })}
      </ul>
      {shown.length < lines.length && (
        <figcaption class="fine">The chart has the {mostBars} largest, either way.</figcaption>
      )}
    </figure>
  );
}
