// Which chips there are. Amounts are cents.

/** Each thousand times larger than the last: 1, 5, 25, 100 and 500, then 1K, 5K and so on. */
const wholeChips = [1n, 1000n, 1_000_000n].flatMap((scale) => [1n, 5n, 25n, 100n, 500n].map((n) => n * scale * 100n));

/** Every chip that a casino would have, smallest first. */
export const denominations = [1n, 5n, 10n, 25n, 50n, ...wholeChips];

/** The most chips that fit in the rack on a phone. */
const rackSize = 6;

/** The chips for a table's limits. The first is the least bet, so that any one chip is a bet that the table takes. */
export function rackFor(least: bigint, most: bigint): bigint[] {
  let rack = [least, ...denominations.filter((value) => least < value && value <= most)];
  while (rack.length > rackSize) {
    // The chip that is missed least is the one nearest to the chip below it.
    const steps = rack.map((value, i) => Number(value) / Number(rack[i - 1] ?? 0));
    rack = rack.toSpliced(steps.lastIndexOf(Math.min(...steps)), 1);
  }
  return rack;
}
