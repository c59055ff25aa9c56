// Holds the dealer to the dominoes that it showed this browser during a deal.
import type { View, WesternResult } from "../api/types";
import { samePieces } from "../pieces/holding";
import { notebook } from "../state/session";
import type { Step } from "./check";

export interface Shown {
  position: number;
  /** Every tile that the player was shown in hand or laid. From a row, those turned up, in order. */
  tiles: string[];
  row: boolean;
  /** Which of the deal's draws were the player's, from 0. */
  draws: number[];
}

const deals = notebook<Shown>("shown", 2000);

/** Notes go by commitment, since a restored dealer may number another deal the same. */
export const shownUnder = (commitment: string) => deals.get(commitment);

export function noteShown({ commitment, position, plays, western }: View): void {
  if (!western?.layout || position === 0) return;
  const earlier = shownUnder(commitment);
  const own = plays.filter((play) => play.position === position);
  const row = western.hand.length === 0 && western.seats.some((seat) => seat.row.length > 0);
  const now = row
    ? own.flatMap((play) => play.move?.turnUp?.tile ?? [])
    : [...western.hand, ...own.flatMap((play) => play.move?.lay?.tile ?? [])];
  // What was shown earlier stays in the note, even if this view denies it.
  const tiles = [...(earlier?.tiles ?? [])];
  tiles.push(...(row ? now.slice(tiles.length) : without(now, tiles)));
  const draws = plays.filter((play) => play.move?.draw).flatMap((play, i) => (play.position === position ? i : []));
  if (tiles.length > (earlier?.tiles.length ?? 0)) deals.set(commitment, { position, tiles, row, draws });
}

function without(tiles: string[], known: string[]): string[] {
  const rest = [...tiles];
  for (const tile of known) if (rest.includes(tile)) rest.splice(rest.indexOf(tile), 1);
  return rest;
}

export function againstShown(result: WesternResult, { position, tiles, row, draws }: Shown): Step {
  const dealt = result.seats[position - 1]?.dealt.split(" ") ?? [];
  const boneyard = result.boneyard.split(" ");
  // After one pass through a row, its tiles come round again.
  const holds = row
    ? dealt.length > 0 && dealt.slice(0, tiles.length).every((tile, i) => tile === tiles[i])
    : samePieces(tiles, [...dealt, ...draws.map((i) => boneyard[i] ?? "")]);
  return { claim: "The tiles that you were shown in play are those that your seat was dealt and drew", holds };
}
