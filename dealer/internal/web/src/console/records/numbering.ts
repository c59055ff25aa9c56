// A restore skips round numbers, so a round's neighbours are not always one away.
interface Numbered {
  lost: { first: string; last: string }[];
}

const runAt = (table: Numbered | undefined, round: number) =>
  table?.lost.find(({ first, last }) => Number(first) <= round && round <= Number(last));

/** The number of the round before this one, or 0. */
export const roundBefore = (table: Numbered | undefined, round: number) =>
  Number(runAt(table, round - 1)?.first ?? round) - 1;

/** The number of the round after this one. After 0 comes the table's first. */
export const roundAfter = (table: Numbered | undefined, round: number) =>
  Number(runAt(table, round + 1)?.last ?? round) + 1;
