import type { Pip } from "../api/types";
import { faces } from "../state/faces";

const faceOf = (tile: string) => faces.get().find((face) => face.tile === tile);

export const tileName = (tile: string) => faceOf(tile)?.name ?? "";

/** A Chinese tile. Where its pips go, and their colours, come from the dealer's chart. */
export function Tile({ tile }: { tile: string }) {
  return <Pips pips={faceOf(tile)?.pips ?? []} label={`${tileName(tile)} ${tile}`} />;
}

export function Pips({ pips, label }: { pips: Pip[]; label: string }) {
  return (
    <svg class="piece tile" viewBox="0 0 44 104" role="img" aria-label={label}>
      {pips.map(({ column, row, red }) => {
        const [x, y] = [12 + 10 * column, 13 + 13 * row];
        return (
          <g key={`${column} ${row}`}>
            <circle cx={x} cy={y} r="5.6" class={red ? "red" : "white"} />
            <path d={`M${x - 4.3} ${y - 0.6}a4.35 4.35 0 0 1 8.6 0a5.4 5.4 0 0 0-8.6 0`} class="hollow" />
          </g>
        );
      })}
    </svg>
  );
}
