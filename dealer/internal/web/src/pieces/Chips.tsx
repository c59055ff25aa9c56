import { shortMoney, type Cents } from "../money";

/** The chips in the rack, in cents, smallest first. */
export const denominations = [1n, 5n, 25n, 100n, 500n, 1000n].map((units) => units * 100n);

export function Chip({ value }: { value: bigint }) {
  return (
    <svg class={`chip chip-${String(value / 100n)}`} viewBox="-20 -20 40 40" aria-hidden="true">
      <circle r="19.5" class="clay" />
      <circle r="17" class="inserts" pathLength="48" />
      <circle r="12" class="inlay" />
      <text y="4">{shortMoney(value).replace(",000", "K")}</text>
    </svg>
  );
}

/** An amount as a pile of chips. It is for show: the figure stands beside it. */
export function ChipPile({ amount }: { amount: Cents }) {
  const pile: bigint[] = [];
  let rest = BigInt(amount);
  for (const value of denominations.toReversed()) {
    for (; rest >= value && pile.length < 6; rest -= value) pile.unshift(value);
  }
  return (
    <span class="chip-pile">
      {pile.map((value, i) => (
        <span key={i} style={{ "--i": i }}>
          <Chip value={value} />
        </span>
      ))}
    </span>
  );
}
