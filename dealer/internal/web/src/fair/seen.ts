import { randomId } from "../api/http";
import type { View } from "../api/types";
import { notebook } from "../state/session";

/** What this browser saw and sent before a deal. It is what the dealer is later held to. */
export interface Seen {
  commitment: string;
  clientSeed: string;
  position: number;
  /** The dealer acknowledged the move that carried the seed. */
  accepted: boolean;
}

const rounds = notebook<Seen>("seen", 2000);

export const seenIn = (table: string, round: string) => rounds.get(`${table}/${round}`);
export const noteSeen = (table: string, round: string, seen?: Seen) => rounds.set(`${table}/${round}`, seen);

/** The seed to send in a round. It is drawn after the commitment is known, and again if that changes. */
export function seedFor(table: string, { round, commitment, position }: View): Seen {
  const earlier = seenIn(table, round);
  if (earlier?.commitment === commitment && earlier.position === position) return earlier;
  return { commitment, position, clientSeed: randomId(), accepted: false };
}
