import { randomId } from "../api/http";
import type { Shuffling, View } from "../api/types";
import { notebook } from "../state/session";

/** What this browser saw and sent before a deal. It is what the dealer is later held to. */
export interface Seen {
  commitment: string;
  clientSeed: string;
  position: number;
  game?: string;
  /** How the dealer said that it would shuffle, at a domino table. */
  shuffling?: Shuffling;
  /** The dealer acknowledged the move that carried the seed. */
  accepted: boolean;
}

const rounds = notebook<Seen>("seen", 2000);

export const seenIn = (table: string, round: string) => rounds.get(`${table}/${round}`);
export const noteSeen = (table: string, round: string, seen?: Seen) => rounds.set(`${table}/${round}`, seen);

/** The seed to send in a round. It is drawn after the dealer has bound itself, and again if the terms change. */
export function seedFor(table: string, { round, commitment, position, table: listing, western }: View): Seen {
  const [earlier, shuffling] = [seenIn(table, round), western?.shuffling];
  const sameShuffling = JSON.stringify(earlier?.shuffling) === JSON.stringify(shuffling);
  if (earlier?.commitment === commitment && earlier.position === position && sameShuffling) return earlier;
  return { commitment, position, game: listing?.game, shuffling, clientSeed: randomId(), accepted: false };
}
